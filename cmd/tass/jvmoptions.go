package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis"

	"tass/analyzers/access"
	"tass/analyzers/degraded"
	"tass/analyzers/encapsulation"
	"tass/analyzers/restricted"
	"tass/config"
	"tass/driver"
	"tass/driver/format"
)

func newJVMOptionsCommand() *cobra.Command {
	var flags configFlags
	cmd := &cobra.Command{
		Use:   "jvm-options [flags] [INPUT...]",
		Short: "Print the JVM options that the code needs, as a java @argfile",
		Long: `Print the JVM options that the code needs, as a java @argfile.

It lists --add-opens, --add-exports and --enable-native-access, each with its
reason, for one Java release. Options that the configuration or a manifest already
has are omitted. An option for code that handles the failure is marked as optional.

Exit status: 0 the options were printed, 2 tass could not complete the run.`,
		Example: `  tass jvm-options --release 17 --classpath 'lib/*' app.jar > app.options
  java @app.options -cp 'app.jar:lib/*' demo.Main`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			job, progress, err := newJob(&flags, inputs)
			if err != nil {
				return err
			}
			job.Registry = slices.DeleteFunc(slices.Clone(job.Registry), func(d driver.Descriptor) bool {
				return !slices.Contains([]*analysis.Analyzer{
					access.Analyzer, degraded.Analyzer, encapsulation.Analyzer, restricted.Analyzer,
				}, d.Analyzer)
			})
			// The code needs an option even if its finding is suppressed or disabled.
			job.Config.ResetSeverities()
			job.Config.Suppressions, job.Config.Analyzers = nil, config.Analyzers{}
			defer attachCache(&job)()
			r, err := driver.Check(cmd.Context(), job)
			progress.Clear()
			if err != nil {
				return err
			}
			if len(r.Summary.Targets) > 1 {
				return errors.New("the options depend on the release, and there are several; pass one with --release")
			}
			return format.WriteArgumentFile(cmd.OutOrStdout(), r)
		},
	}
	cmd.Flags().SortFlags = false
	flags.addTargetFlags(cmd)
	flags.addAnalysisFlags(cmd)
	for _, name := range []string{
		"enable", "disable", "min-api", "desugar-config", "max-class-version", "platform-packages",
	} {
		cmd.Flags().Lookup(name).Hidden = true
	}
	flags.addConfigFlags(cmd)
	return cmd
}
