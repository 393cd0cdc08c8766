package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"tass/driver"
	"tass/driver/format"
	"tass/internal/atomicfile"
	"tass/internal/overwrite"
	"tass/internal/terminal"
)

func newRangeCommand() *cobra.Command {
	var (
		flags            configFlags
		options          format.Options
		formatName, file string
	)
	cmd := &cobra.Command{
		Use:   "range [flags] [INPUT...]",
		Short: "Show the Java releases on which classes link, and the errors that set each bound",
		Long: `Show the Java releases on which classes link, and the errors that set each bound.

Exit status: 0 they link on some release, 1 on none, 2 tass could not complete the run.`,
		Example: `  tass range app.jar
  tass range --classpath 'lib/*' --format json app.jar`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			write, err := format.FindRangeFormat(formatName, file)
			if err != nil {
				return fmt.Errorf("--format: %w", err)
			}
			job, progress, err := newJob(&flags, inputs)
			if err != nil {
				return err
			}
			destination := overwrite.Output{Path: file, Type: format.FileType}
			if err := overwrite.Check(job.Config.ListFiles(), destination); err != nil {
				return err
			}
			defer attachCache(&job)()
			// Configured severities do not affect whether the code links.
			job.Config.ResetSeverities()
			r, err := driver.ComputeRange(cmd.Context(), job)
			progress.Clear()
			if err != nil {
				return err
			}
			options.Color = file == "" && terminal.SupportsColor(os.Stdout)
			describeRun(&options, cmd, job.Config)
			options.FullCommand = formatFullCommand(cmd, "--all-sites")
			err = atomicfile.WriteFileOrStream(cmd.OutOrStdout(), file, func(w io.Writer) error {
				return write(r, w, options)
			})
			if err == nil && !r.HasLinkableRelease() {
				return errCheckFailed
			}
			return err
		},
	}
	cmd.Flags().SortFlags = false
	flags.addAnalysisFlags(cmd)
	cmd.Flags().StringVarP(&formatName, "format", "f", "", "write `FORMAT`: text, json, markdown or html")
	cmd.Flags().StringVarP(&file, "output", "o", "", "write to `FILE` instead of standard output")
	cmd.Flags().BoolVar(&options.AllSites, "all-sites", false,
		"list every error that sets a bound, not only the first few")
	registerCompletion(cmd, "format", "text", "json", "markdown", "html")
	flags.addConfigFlags(cmd)
	return cmd
}
