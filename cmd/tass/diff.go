package main

import (
	"slices"

	"github.com/spf13/cobra"

	"tass/config"
	"tass/driver"
	"tass/driver/baseline"
	"tass/driver/diff"
)

func newDiffCommand() *cobra.Command {
	var (
		flags    = configFlags{otherStateCount: 1}
		oldFlags oldStateFlags
		out      output
	)
	cmd := &cobra.Command{
		Use:   "diff [flags] {OLD NEW | --old-SETTING VALUE [INPUT...]}",
		Short: "Report the findings that a change of code, dependencies or platform adds",
		Long: `Report the findings that a change of code, dependencies or platform adds.

The new state is what tass check would check with the same flags. The old state
differs from it in the input OLD, or in what the --old-* flags set. Without an
INPUT, the inputs are those of ` + config.FileName + `.

Exit status: 0 no new error-level finding, 1 at least one, 2 tass could not do the job.`,
		Example: `  tass diff app-1.0.war app-1.1.war
  tass diff --old-release 17 --release 25 app.jar
  tass diff --old-classpath-file old.txt --classpath-file new.txt target/classes
  tass diff --old-config ../base/.tass.toml    compare with another built checkout`,
		RunE: func(cmd *cobra.Command, arguments []string) error {
			oldInput, inputs, err := oldFlags.splitArguments(arguments)
			if err != nil {
				return err
			}
			job, progress, err := newJob(&flags, inputs)
			if err != nil {
				return err
			}
			oldConfig, err := oldFlags.loadConfig(flags, job.Config, oldInput)
			if err != nil {
				return err
			}
			accepted, err := baseline.Open(job.Config, baseline.Request{})
			if err != nil {
				return err
			}
			if err := out.checkPaths(slices.Concat(job.Config.ListFiles(), oldConfig.ListFiles())); err != nil {
				return err
			}
			job.FindCallers = true
			defer attachCache(&job)()
			pair, err := driver.CheckPair(cmd.Context(), job, oldConfig)
			progress.Clear()
			if err != nil {
				return err
			}
			defer pair.Close()
			r, err := diff.Compare(pair)
			if err != nil {
				return err
			}
			accepted.RemoveAccepted(r, pair.New.Report)
			return out.write(cmd, job.Config, r)
		},
	}
	cmd.Flags().SortFlags = false
	oldFlags.addFlags(cmd)
	cmd.Flags().BoolVar(&out.options.Fixed, "fixed", false, "also list the findings that only the old state has")
	flags.addTargetFlags(cmd)
	flags.addAnalysisFlags(cmd)
	flags.addPolicyFlags(cmd)
	out.addFlags(cmd)
	flags.addConfigFlags(cmd)
	return cmd
}
