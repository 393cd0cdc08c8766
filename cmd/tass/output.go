package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tass/config"
	"tass/driver/finding"
	"tass/driver/format"
	"tass/driver/source"
	"tass/internal/overwrite"
	"tass/internal/terminal"
)

// output holds the flags of a command whose result is a report.
type output struct {
	formats      []string
	file, failOn string
	directory    string
	options      format.Options

	destinations []format.Destination
}

// addFlags also sets the command's PreRunE, so that an invalid flag value is
// reported before the run.
func (o *output) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&o.file, "output", "o", "", "write to `FILE` instead of standard output")
	cmd.Flags().StringVar(&o.directory, "report-dir", "", "print the text, and write each --format to a file in `DIR`")
	cmd.MarkFlagsMutuallyExclusive("output", "report-dir")
	o.addFormatFlags(cmd)
}

// addFormatFlags is addFlags for a command whose --output means something else.
func (o *output) addFormatFlags(cmd *cobra.Command) {
	var names, choices []string
	for _, f := range format.All {
		names = append(names, f.Name)
		choices = append(choices, cobra.CompletionWithDesc(f.Name, f.Doc))
	}
	flags := cmd.Flags()
	flags.StringSliceVarP(&o.formats, "format", "f", nil,
		"write `FORMAT[:FILE]`, one or several of "+strings.Join(names, ", "))
	flags.StringVar(&o.failOn, "fail-on", "error",
		"exit with 1 for a finding of at least this `SEVERITY`: error, warning, note or never")
	flags.BoolVar(&o.options.AllSites, "all-sites", false, "list every site of each cause, not only the first few")
	flags.BoolVar(&o.options.AllCauses, "all-causes", false, "list every cause, however many archives have findings")
	flags.BoolVar(&o.options.Notes, "notes", false, "also show notes, such as failures that the code guards against")
	registerListCompletion(cmd, "format", choices...)
	registerCompletion(cmd, "fail-on", "error", "warning", "note", "never")
	cmd.PreRunE = func(*cobra.Command, []string) error { return o.parseFlags() }
}

func (o *output) parseFlags() (err error) {
	if o.options.FailOn, err = config.ParseThreshold(o.failOn); err != nil {
		return fmt.Errorf("--fail-on: %w", err)
	}
	if o.directory != "" {
		if o.formats, err = assignReportFiles(o.formats, o.directory); err != nil {
			return err
		}
	}
	o.destinations, err = format.ParseDestinations(o.formats, o.file)
	return err
}

// printSkipped names the skipped inputs of a command that writes no report.
func printSkipped(inputs []finding.Skipped) {
	for _, skipped := range inputs {
		printDiagnostic("skipped " + skipped.Path + ": " + skipped.Reason)
	}
}

// checkPaths rejects a report file that would destroy data. inputs lists what
// the command reads, and others what else it writes.
func (o *output) checkPaths(inputs []string, others ...overwrite.Output) error {
	for _, d := range o.destinations {
		others = append(others, overwrite.Output{Path: d.Path, Type: format.FileType})
	}
	return overwrite.Check(inputs, others...)
}

// checkPathsWithBaseline is checkPaths for a run that may also write a baseline,
// which may replace the configured one. baseline.Open checks the content.
func (o *output) checkPathsWithBaseline(cfg *config.Config, baselinePath string) error {
	baseline := overwrite.Output{Path: baselinePath, Type: overwrite.Type{Name: "baseline"}}
	withoutBaseline := *cfg
	withoutBaseline.Baseline = ""
	if err := o.checkPaths(withoutBaseline.ListFiles(), baseline); err != nil {
		return err
	}
	return o.checkPaths([]string{cfg.Baseline})
}

// describeRun sets the options that identify the run. The title has the command and the base names of its
// first arguments or, without any, of the repository.
func describeRun(options *format.Options, cmd *cobra.Command, cfg *config.Config) {
	const maxNameCount = 2
	options.Repository = source.FindRepository(cfg)
	options.Version = cmd.Root().Version
	options.Title = cmd.Name()
	paths := cmd.Flags().Args()
	if len(paths) == 0 {
		paths = []string{options.Repository.Root}
	}
	for _, path := range paths[:min(len(paths), maxNameCount)] {
		options.Title += " " + filepath.Base(path)
	}
	if len(paths) > maxNameCount {
		options.Title += " …"
	}
}

// write writes the report in each format, and returns errCheckFailed if a finding reaches --fail-on.
func (o *output) write(cmd *cobra.Command, cfg *config.Config, r *finding.Report) (err error) {
	o.options.Color = terminal.SupportsColor(os.Stdout)
	describeRun(&o.options, cmd, cfg)
	o.options.FullCommand = formatFullCommand(cmd, "--all-causes")
	o.options.Warn = printDiagnostic
	for _, d := range o.destinations {
		err = errors.Join(err, d.Write(cmd.OutOrStdout(), r, o.options))
	}
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(o.destinations, format.Destination.ShowsSummary) {
		printDiagnostic(format.Summarize(r))
	}
	if r.HasFindingAtLeast(o.options.FailOn) {
		return errCheckFailed
	}
	return nil
}
