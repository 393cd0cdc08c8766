package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"tass/config"
	"tass/driver/source"
	"tass/internal/assertion"
	"tass/internal/overwrite"
	"tass/internal/violation"
)

// verifyFlags holds the flags of tass verify.
type verifyFlags struct {
	assertion.Options
	report          output
	outputDirectory string
	check, compile  bool
}

func newVerifyCommand() *cobra.Command {
	var v verifyFlags
	cmd := &cobra.Command{
		Use:   "verify --output DIR SOURCE... [-- JAVAC_FLAG...]",
		Short: "Turn //VERIFY comments in Java sources into run-time checks",
		Long: `Verify copies Java sources to DIR, with a check replacing each
//VERIFY expr and /*VERIFY expr */ comment. Line numbers are preserved, and
DIR compiles without dependencies. A SOURCE is a directory, .java or .qis file.

The checked program logs each false statement to standard error, and continues.
It reads these system properties:

  tass.verify.log=nothing|false|true|both     the outcomes that are logged
  tass.verify.stack=nothing|false|true|both   the outcomes that get a stack trace
  tass.verify.panel=true|false                as --panel
  tass.verify.jmx=true|false                  the controls as the bean tass:type=Verify
  tass.on-violation=log|throw|quit            as --on-violation
  tass.log=FILE                               also write a log for tass violations`,
		Example: `  tass verify --compile --output out src && java -cp out demo.Main
  tass verify --compile --output out src -- -cp lib.jar -encoding ISO-8859-1
  tass verify --check --format sarif src`,
		RunE: v.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&v.outputDirectory, "output", "o", "", "write the sources to `DIR`")
	flags.BoolVar(&v.check, "check", false, "only report invalid markers, and write no source")
	flags.BoolVar(&v.Strip, "strip", false, "write plain Java, without markers or checks")
	flags.BoolVar(&v.compile, "compile", false, "also run javac, with the flags that follow --; the classes go to DIR")
	flags.BoolVar(&v.Panel, "panel", false, "open the control panel at the program's first false statement")
	flags.StringVar(&v.Policy, "on-violation", "log", "the `POLICY` for a false statement: log, throw or quit")
	flags.StringVar(&v.report.file, "report", "", "write the report to `FILE` instead of standard output")
	v.report.addFormatFlags(cmd)
	registerCompletion(cmd, "on-violation", "log", "throw", "quit")
	cmd.MarkFlagsMutuallyExclusive("check", "compile")
	for _, flag := range []string{"check", "panel", "on-violation"} {
		cmd.MarkFlagsMutuallyExclusive("strip", flag)
	}
	return cmd
}

// splitArguments splits args at --, and validates them against the flags.
func (v *verifyFlags) splitArguments(cmd *cobra.Command, args []string) (sources, javacFlags []string, err error) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args, javacFlags = args[:dash], args[dash:]
	}
	switch {
	case len(args) == 0:
		err = errors.New("missing SOURCE argument, as in: tass verify --output out src")
	case v.outputDirectory == "" && !v.check:
		err = errors.New("missing --output DIR; pass it, or --check to write no sources")
	case v.check && slices.Contains([]string{".json", ".sarif", ".xml", ".txt"}, filepath.Ext(v.outputDirectory)):
		err = fmt.Errorf("--output %s: --check writes no sources; for the report, pass --report FILE",
			v.outputDirectory)
	case len(javacFlags) > 0 && !v.compile:
		err = fmt.Errorf("passing %q to javac needs --compile", javacFlags)
	}
	return args, javacFlags, err
}

func (v *verifyFlags) run(cmd *cobra.Command, args []string) error {
	sources, javacFlags, err := v.splitArguments(cmd, args)
	if err != nil {
		return err
	}
	cfg := &config.Config{}
	v.Repository = source.FindRepository(cfg)
	result, err := assertion.Prepare(cmd.Context(), sources, v.Options)
	if err != nil {
		return err
	}
	if err := v.checkPaths(result); err != nil {
		return err
	}
	if v.check {
		return v.report.write(cmd, cfg, result.Report)
	}
	if result.Report.HasFindingAtLeast(config.Error) {
		if err := v.report.write(cmd, cfg, result.Report); err != nil {
			return err
		}
		return errors.New("nothing was written, because of the errors") // despite --fail-on never
	}
	isCompiled := true
	if v.compile {
		isCompiled, err = result.Compile(cmd.Context(), v.outputDirectory, javacFlags, os.Stderr)
	} else {
		err = result.Write(cmd.Context(), v.outputDirectory)
	}
	if err != nil {
		return err
	} else if !isCompiled {
		return errCheckFailed
	}
	return v.report.write(cmd, cfg, result.Report)
}

// checkPaths also keeps the report from replacing a generated source.
func (v *verifyFlags) checkPaths(result *assertion.Result) error {
	if v.check {
		return v.report.checkPaths(result.ListSources())
	}
	inputs := append(result.ListSources(), result.ListOutputs(v.outputDirectory)...)
	return v.report.checkPaths(inputs, overwrite.Output{Path: v.outputDirectory, Type: overwrite.Directory})
}

func newViolationsCommand() *cobra.Command {
	var s configFlags
	var out output
	cmd := &cobra.Command{
		Use:   "violations LOG...",
		Short: "Report the violations that a checked program has logged",
		Long: `Violations reads the logs of contracts and VERIFY statements, which a checked
program writes when it is run with java -Dtass.log=LOG. All the violations of one
clause at one call site form one finding. The LOG - is standard input.`,
		Example: `  java -Dtass.log=run.jsonl -cp out demo.Main
  tass violations --format sarif run.jsonl`,
		RunE: func(cmd *cobra.Command, logs []string) error {
			if len(logs) == 0 {
				return errors.New("missing LOG argument; create a log with java -Dtass.log=FILE")
			}
			cfg, err := s.load(nil)
			if err != nil {
				return err
			}
			if err := out.checkPaths(append(cfg.ListFiles(), logs...)); err != nil {
				return err
			}
			r, err := violation.Report(cmd.Context(), logs, cmd.InOrStdin(), cfg)
			if err != nil {
				return err
			}
			err = out.write(cmd, cfg, r)
			if truncated := r.Summary.Skipped; len(truncated) > 0 && (err == nil || errors.Is(err, errCheckFailed)) {
				return fmt.Errorf("%s: %s (%d in total); the report has all complete records",
					truncated[0].Path, truncated[0].Reason, len(truncated))
			}
			return err
		},
	}
	s.addConfigFlags(cmd)
	out.addFlags(cmd)
	return cmd
}
