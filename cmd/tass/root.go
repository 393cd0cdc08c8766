package main

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tass/config"
)

// listCommands lists the commands in the order of the help text.
func listCommands() []*cobra.Command {
	return []*cobra.Command{
		// Checking.
		newCheckCommand(),
		newRangeCommand(),
		newAPICommand(),
		newDiffCommand(),
		newModulesCommand(),
		newJVMOptionsCommand(),
		newAnalyzersCommand(),

		// Setting up.
		newInitCommand(),
		newRuleDigestCommand(),

		// API usage.
		newDBCommand(),

		// Contracts.
		newContractCommand(),

		// Assertions.
		newVerifyCommand(),
		newViolationsCommand(),

		// Maintenance.
		newCacheCommand(),
		newSchemaCommand(),
		newVersionCommand(),
	}
}

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "tass",
		Short: "Check that compiled JVM code links on the platform where it has to run",
		Long: `tass checks that compiled JVM code links on the platform where it has to run.

Exit status: 0 no error-level finding, 1 at least one, 2 tass could not run.`,
		Example: `  tass check --release 11 target/classes   will this run on Java 11?
  tass range app.jar                       on which releases will it run?
  tass init                                write a .tass.toml for this repository`,
		Version:       getVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(explainFlagError)
	root.PersistentPreRunE = validateFlagGroups
	for _, cmd := range listCommands() {
		if cmd.HasSubCommands() {
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = requireSubcommand
		}
		root.AddCommand(cmd)
	}
	return root
}

// requireSubcommand rejects an unknown subcommand, for which cobra would print the help and exit with status 0.
func requireSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return cmd.Help()
	}
	var names []string
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	return config.NewUnknownNameError("command", args[0], names)
}

// validateFlagGroups rewords cobra's error for mutually exclusive flags.
func validateFlagGroups(cmd *cobra.Command, _ []string) error {
	err := cmd.ValidateFlagGroups()
	if err == nil {
		return nil
	}
	if set := regexp.MustCompile(`\[(\S+) (\S+)\] were all set`).FindStringSubmatch(err.Error()); set != nil {
		return fmt.Errorf("--%s and --%s are mutually exclusive", set[1], set[2])
	}
	return err
}

// explainFlagError suggests the closest flag name for an unknown flag.
func explainFlagError(cmd *cobra.Command, err error) error {
	if unknownFlag, ok := errors.AsType[*pflag.NotExistError](err); ok {
		typed := "--" + unknownFlag.GetSpecifiedName()
		if letters := unknownFlag.GetSpecifiedShortnames(); letters != "" {
			typed = "-" + letters // as in java's -classpath
		}
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		if closest, ok := config.FindClosestName(typed, names); ok {
			return fmt.Errorf("unknown flag %q; did you mean %q?", typed, closest)
		}
	}
	return fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
}
