package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"tass/config"
	"tass/driver"
	"tass/driver/baseline"
	"tass/internal/api"
)

// apiCommand holds the flags of tass api.
type apiCommand struct {
	flags    configFlags
	apiFlags config.APIFlags
	out      output
	request  baseline.Request
}

func newAPICommand() *cobra.Command {
	var c apiCommand
	cmd := &cobra.Command{
		Use:   "api [flags] OLD NEW",
		Short: "Report the binary-incompatible changes between two releases of a library",
		Long: `Report the binary-incompatible changes between two releases of a library, and the
version increment that semantic versioning requires for them.

OLD and NEW are each a jar or a directory of classes. Source compatibility is not checked.

Exit status: 0 no error-level finding, 1 at least one, 2 tass could not do the job.`,
		Example: `  tass api lib-1.4.jar target/classes
  tass api --exclude com.acme.internal --exclude-annotation Beta lib-1.4.jar lib-2.0.jar
  tass api --users 'clients/*' lib-1.4.jar lib-2.0.jar`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return fmt.Errorf("expected 2 arguments, OLD and NEW, but got %d", len(args))
			}
			return nil
		},
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.flags.addTargetFlags(cmd)
	c.flags.addClasspathFlags(cmd)
	flags.Lookup("classpath").Usage = "`PATHS` are the library's dependencies, as for java -cp"
	flags.StringArrayVar(&c.apiFlags.OldClasspath, "old-classpath", nil,
		"`PATHS` are the dependencies of OLD (default: those of NEW)")
	flags.StringArrayVar(&c.apiFlags.Exclude, "exclude", nil,
		"the packages, classes or members that match `PATTERN` are not API (repeatable)")
	flags.StringSliceVar(&c.apiFlags.ExcludeAnnotations, "exclude-annotation", nil,
		"declarations with the annotation `NAME` are not API (repeatable)")
	flags.StringArrayVar(&c.apiFlags.Users, "users", nil,
		"rank the changes by the clients in `PATHS` that they break: jars or usage databases")
	flags.StringArrayVar(&c.flags.Sources, "sources", nil, "search for source files in `DIR` (repeatable)")
	flags.BoolVar(&c.flags.NoCache, "no-cache", false, "neither read nor write the cache")
	c.out.addFlags(cmd)
	flags.StringVar(&c.flags.Baseline, "baseline", "", "fail only on changes that are not in `FILE`")
	flags.StringVar(&c.request.Write, "write-baseline", "", "accept all changes by writing them to `FILE`")
	flags.BoolVar(&c.request.Prune, "prune-baseline", false, "remove obsolete entries from the baseline")
	cmd.MarkFlagsMutuallyExclusive("write-baseline", "prune-baseline")
	c.flags.addConfigFlags(cmd)
	return cmd
}

func (c *apiCommand) run(cmd *cobra.Command, args []string) error {
	configureGC(1)
	loaded, err := c.flags.load(nil)
	if err != nil {
		return err
	}
	loaded.API.Baseline = cmp.Or(c.flags.Baseline, loaded.API.Baseline)
	oldConfig, cfg, err := c.apiFlags.CreateConfigs(*loaded, args[0], args[1])
	if err != nil {
		return err
	}
	users, err := c.apiFlags.ExpandUsers()
	if err != nil {
		return err
	}
	c.request.Notes = c.out.options.FailOn == config.Note
	accepted, err := baseline.Open(cfg, c.request)
	if err != nil {
		return err
	}
	allInputs := *cfg
	allInputs.Inputs = slices.Concat(args, users, oldConfig.Classpath)
	if err := c.out.checkPathsWithBaseline(&allInputs, c.request.Write); err != nil {
		return err
	}
	job := driver.Job{Config: cfg}
	defer attachCache(&job)()
	r, err := api.Compare(cmd.Context(), job, oldConfig, users)
	if err != nil {
		return err
	}
	status, err := accepted.Apply(r)
	if err != nil {
		return err
	}
	if status != "" {
		printDiagnostic(status)
	}
	api.RankByUsers(r)
	return c.out.write(cmd, cfg, r)
}
