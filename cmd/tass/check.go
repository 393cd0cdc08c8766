package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"tass/analyzers"
	"tass/config"
	"tass/driver"
	"tass/driver/baseline"
	"tass/internal/terminal"
	"tass/internal/textutil"
)

func newCheckCommand() *cobra.Command {
	var (
		flags   configFlags
		out     output
		request baseline.Request
		build   buildFlags
	)
	cmd := &cobra.Command{
		Use:   "check [flags] [INPUT...]",
		Short: "Check that classes link on a platform",
		Long: `Check that classes link on a platform.

An INPUT is a jar, war, ear or aar, a directory of classes or of jars, or a
.class file. Without any, the inputs are those of ` + config.FileName + `. The default
target is the Java release of the inputs' class version.

Exit status: 0 no error-level finding, 1 at least one, 2 tass could not do the job.`,
		Example: `  tass check --release 11 target/classes
  tass check --release 8,17,25 --classpath 'lib/*' app.jar
  tass check --platform api-versions.xml --min-api 21 library.aar
  tass check --format text,sarif:tass.sarif
  tass check --write-baseline tass.baseline    accept today's findings, then
  tass check --baseline tass.baseline          fail only on new ones`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			job, progress, err := newJob(&flags, inputs)
			if errors.Is(err, errNoInputs) && len(flags.BuildModels) > 0 && len(inputs) == 0 {
				printDiagnostic("no sources and no classes, so there is nothing to check")
				return nil
			} else if err != nil {
				return err
			}
			build.completeRequest(&request, job.Config)
			request.Notes = out.options.FailOn == config.Note
			accepted, err := baseline.Open(job.Config, request)
			if err != nil {
				return err
			}
			if err := out.checkPathsWithBaseline(job.Config, request.Write); err != nil {
				return err
			}
			job.FindCallers = accepted.NeedsCallers()
			defer attachCache(&job)()
			r, err := driver.Check(cmd.Context(), job)
			progress.Clear()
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
			return out.write(cmd, job.Config, r)
		},
	}
	cmd.Flags().SortFlags = false
	flags.addTargetFlags(cmd)
	flags.addAnalysisFlags(cmd)
	out.addFlags(cmd)
	flags.addPolicyFlags(cmd)
	cmd.Flags().StringVar(&request.Write, "write-baseline", "", "accept all findings by writing them to `FILE`")
	cmd.Flags().BoolVar(&request.Prune, "prune-baseline", false, "remove fixed entries from the baseline")
	cmd.MarkFlagsMutuallyExclusive("write-baseline", "prune-baseline")
	build.addFlags(cmd, &flags)
	flags.addConfigFlags(cmd)
	return cmd
}

// addPolicyFlags adds the flags that forbid APIs and accept findings.
func (s *configFlags) addPolicyFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&s.Forbidden, "forbidden", nil,
		"forbid the APIs in `FILE`, a forbidden-apis signature file (repeatable)")
	flags.StringSliceVar(&s.ForbiddenSets, "forbidden-set", nil,
		"forbid the APIs of the built-in set `NAME`; see tass analyzers forbidden")
	flags.StringVar(&s.Baseline, "baseline", "", "fail only on findings that are not in `FILE`")
}

// addAnalysisFlags adds the flags that check and range share.
func (s *configFlags) addAnalysisFlags(cmd *cobra.Command) {
	s.addClasspathFlags(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&s.Complete, "complete", false, "the inputs and the class path are the complete run-time class path")
	flags.StringArrayVar(
		&s.Entry,
		"entry",
		nil,
		"check only what the classes or methods that match `PATTERN` reach (repeatable)",
	)
	s.addModuleFlags(cmd)
	flags.StringArrayVar(&s.JVM.AddReads, "add-reads", nil, "the JVM adds the read edge `MODULE=OTHER` (repeatable)")
	flags.StringSliceVar(&s.AddExports, "add-exports", nil, "the JVM exports `MODULE/PACKAGE` (repeatable)")
	flags.StringSliceVar(&s.JVM.AddOpens, "add-opens", nil, "the JVM opens `MODULE/PACKAGE` (repeatable)")
	flags.StringSliceVar(&s.JVM.EnableNativeAccess, "enable-native-access", nil,
		"the JVM enables native access for `MODULE`, or ALL-UNNAMED (repeatable)")
	flags.StringArrayVar(&s.JVM.OptionFiles, "jvm-options", nil,
		"read the JVM's options from `FILE`: a java @argfile, jvm.config or jvm.options (repeatable)")
	flags.StringSliceVar(&s.Enable, "enable", nil, "enable the analyzers `A,B`, or all")
	flags.StringSliceVar(&s.Disable, "disable", nil, "disable the analyzers `A,B`, or all")
	flags.StringArrayVar(
		&s.Sources,
		"sources",
		nil,
		"search for source files in `DIR` (repeatable; default: the build tools' layouts)",
	)
	flags.BoolVar(&s.NoCache, "no-cache", false, "neither read nor write the cache")
	registerListCompletion(cmd, "enable", listAnalyzerCompletions()...)
	registerListCompletion(cmd, "disable", listAnalyzerCompletions()...)
}

var errNoInputs = errors.New("nothing to check: name a jar or a class directory, or set inputs in " +
	config.FileName + " (tass init writes one)")

func newJob(flags *configFlags, inputs []string) (driver.Job, *terminal.Progress, error) {
	configureGC(1 + flags.otherStateCount)
	cfg, err := flags.load(inputs)
	if err == nil && len(cfg.ListInputs()) == 0 {
		err = errNoInputs
	}
	if err == nil {
		for _, input := range cfg.Unbuilt {
			printDiagnostic(input + " is not built, so it is not checked")
		}
	}
	progress := terminal.NewProgress("checking")
	return driver.Job{
		Config: cfg, Registry: analyzers.Registry, Progress: progress.Update,
		OnEmptyInputs: func(inputs []string) {
			const maxNameCount = 3
			if len(inputs) > maxNameCount {
				inputs = []string{textutil.Pluralize(len(inputs), "input")}
			}
			printDiagnostic("no class files in " + strings.Join(inputs, ", ") + ", so nothing there is checked")
		},
	}, progress, err
}
