package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tass/config"
	"tass/driver"
	"tass/internal/contract"
	"tass/internal/contract/ltl"
	"tass/internal/contract/spec"
	"tass/internal/terminal"
	"tass/internal/textutil"
)

func newContractCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "contract",
		Short: "Enforce preconditions, postconditions, invariants and protocols at run time",
		Long: `Enforce contracts inside a running JVM, on any jar, with no source.

A contract file looks like this:

  [[contract]]
  class = "demo.BoundedStack"
  invariant = ["0 <= size && size <= items.length"]

  [contract.method."push(int x)"]
  requires = ["size < items.length"]
  ensures  = ["size == old(size) + 1"]`,
	}
	cmd.AddCommand(newContractCheckCommand(), newContractWeaveCommand(), newContractAgentCommand(),
		newContractEvalCommand(), newContractServeCommand())
	return cmd
}

func newContractServeCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "serve",
		Short:  "Weave classes for an agent, which starts this command",
		Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			job := driver.Job{Config: new(config.Config)}
			defer attachCache(&job)()
			return contract.Serve(cmd.Context(), os.Stdin, os.Stdout, job.Cache)
		},
	}
}

// contractFlags select the contract file and the code that it applies to.
type contractFlags struct {
	configFlags
	path     string
	builtins []string
}

func (c *contractFlags) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.path, "contracts", "",
		"read the contracts from `FILE` (default: the nearest "+config.FileName+")")
	cmd.Flags().StringSliceVar(&c.builtins, "builtin", nil,
		"also enforce the built-in rule sets `NAME,...`: "+strings.Join(spec.ListBuiltins(), ", "))
	registerCompletion(cmd, "builtin", spec.ListBuiltins()...)
	c.addConfigFlags(cmd)
	c.addTargetFlags(cmd)
	c.addClasspathFlags(cmd)
}

func (c *contractFlags) loadContracts(inputs []string) (*spec.File, *config.Config, error) {
	cfg, err := c.load(inputs)
	if err != nil {
		return nil, nil, err
	} else if c.path+cfg.Path == "" && len(c.builtins) == 0 {
		return nil, nil, errors.New("there are no contracts; name a file with --contracts or rules with --builtin, " +
			"or write them in " + config.FileName)
	}
	file, err := spec.Load(cmp.Or(c.path, cfg.Path), c.builtins...)
	return file, cfg, err
}

// weaveOrFail weaves in memory, prints the diagnostics, and fails if any is an error.
func weaveOrFail(cmd *cobra.Command, file *spec.File, cfg *config.Config) (*contract.Program, error) {
	p, err := contract.Weave(cmd.Context(), file, cfg)
	if err != nil {
		return nil, err
	}
	printSkipped(p.Report.Summary.Skipped)
	if problems := p.FormatDiagnostics(); problems != "" {
		fmt.Fprintln(os.Stderr, terminal.EscapeLines(problems))
	}
	if count := p.Report.Summary.Errors; count > 0 {
		return nil, errors.New("nothing was written, because of " + textutil.Pluralize(count, "error"))
	}
	return p, nil
}

func newContractCheckCommand() *cobra.Command {
	var c contractFlags
	var o output
	cmd := &cobra.Command{
		Use:     "check [INPUT...]",
		Short:   "Validate contracts against the code, without running or writing anything",
		Example: "  tass contract check --contracts stack.toml app.jar",
		RunE: func(cmd *cobra.Command, inputs []string) error {
			file, cfg, err := c.loadContracts(inputs)
			if err != nil {
				return err
			}
			if err := o.checkPaths(append(cfg.ListFiles(), file.Path)); err != nil {
				return err
			}
			p, err := contract.Weave(cmd.Context(), file, cfg)
			if err != nil {
				return err
			}
			return o.write(cmd, cfg, p.Report)
		},
	}
	c.addFlags(cmd)
	o.addFlags(cmd)
	return cmd
}

func newContractWeaveCommand() *cobra.Command {
	var c contractFlags
	var out string
	cmd := &cobra.Command{
		Use:     "weave --output OUT [INPUT...]",
		Short:   "Write a copy of jars or class directories that checks its contracts as it runs",
		Example: "  tass contract weave --contracts stack.toml --output checked.jar app.jar\n  java -jar checked.jar",
		RunE: func(cmd *cobra.Command, inputs []string) error {
			file, cfg, err := c.loadContracts(inputs)
			if err != nil {
				return err
			}
			destination, err := contract.NewDestination(file, cfg, out)
			if err != nil {
				return err
			}
			p, err := weaveOrFail(cmd, file, cfg)
			if err != nil {
				return err
			}
			warnings, err := p.Write(cmd.Context(), destination)
			if err != nil {
				return err
			}
			for _, name := range contract.ListAgentOnlyBuiltins(file) {
				warnings = append(warnings, name+" checks only the direct calls in the inputs; "+
					"to cover the JDK and reflection, use tass contract agent")
			}
			for _, warning := range warnings {
				printDiagnostic("warning: " + warning)
			}
			printDiagnostic(fmt.Sprintf("wove %s and %s in %s into %s",
				textutil.Pluralize(p.MethodCount, "method"), textutil.Pluralize(p.CallSiteCount, "call site"),
				textutil.Pluralize(p.ClassCount, "class"), out))
			if p.RuntimeModulePath != "" {
				printDiagnostic("the woven modules require " + p.RuntimeModulePath + ", so keep it on the module path")
			}
			return nil
		},
	}
	c.addFlags(cmd)
	addRequiredOutputFlag(cmd, &out, "write to the jar or directory `OUT`; with several inputs, a directory for all")
	return cmd
}

func addRequiredOutputFlag(cmd *cobra.Command, out *string, usage string) {
	cmd.Flags().StringVarP(out, "output", "o", "", usage)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *out == "" {
			return errors.New("--output is required")
		}
		return nil
	}
}

func newContractAgentCommand() *cobra.Command {
	var c contractFlags
	var out string
	cmd := &cobra.Command{
		Use:   "agent --output AGENT.jar [INPUT...]",
		Short: "Write a Java agent that weaves contracts into classes as they load",
		Long: `Write a Java agent that weaves contracts into classes as they load.

The agent checks the contracts against the class path before the program starts.
Given inputs, tass checks them now as well, and the agent looks there too: name
the jars that the program loads from outside its class path.`,
		Example: "  tass contract agent --contracts stack.toml --output agent.jar\n" +
			"  java -javaagent:agent.jar -jar app.jar",
		RunE: func(cmd *cobra.Command, inputs []string) error {
			file, cfg, err := c.loadContracts(inputs)
			if err != nil {
				return err
			}
			if len(inputs) > 0 {
				if inputs, err = cfg.ExpandInputs(); err != nil {
					return err
				}
			}
			if err := contract.CheckAgentOutput(file, cfg, inputs, out); err != nil {
				return err
			}
			if len(inputs) > 0 {
				if _, err := weaveOrFail(cmd, file, cfg); err != nil {
					return err
				}
			}
			if err := contract.WriteAgent(file, inputs, out); err != nil {
				return err
			}
			printDiagnostic("run with: java -javaagent:" + out + " ...")
			return nil
		},
	}
	c.addFlags(cmd)
	addRequiredOutputFlag(cmd, &out, "write the agent to `AGENT.jar`, a name that it must keep")
	return cmd
}

func newContractEvalCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "eval FORMULA [TRACE]",
		Short: "Evaluate a temporal formula on a trace, or draw its automaton",
		Long: `Evaluate a temporal formula on a trace, or draw its automaton.

In TRACE, ";" separates states and "," the atoms that are true in one, so a,b;;c
has three states. A future-time formula (X WX F G U R W) is true or false after
a state once no continuation could change that; "end" is its verdict if the
trace ends there. A past-time formula (Y O H S) is evaluated in each state.`,
		Example: `  tass contract eval '!closed S opened' 'opened;;closed'
  tass contract eval --format dot 'G(acquired -> X(!acquired U released))' | dot -Tsvg`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return ltl.WriteEvaluation(cmd.OutOrStdout(), format, args[0], args[1:])
		},
	}
	cmd.Flags().StringVarP(&format, "format", "f", "text",
		"write `FORMAT`: text or json for verdicts, dot or mermaid for the automaton")
	registerCompletion(cmd, "format", "text", "json", "dot", "mermaid")
	return cmd
}
