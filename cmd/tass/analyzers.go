package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis"

	"tass/analyzers"
	"tass/config"
	"tass/driver"
	"tass/driver/baseline"
	"tass/driver/filter"
	"tass/driver/finding"
)

func newAnalyzersCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "analyzers [NAME]",
		Short:     "List the analyzers, or explain one",
		Example:   "  tass analyzers\n  tass analyzers missingmethod",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: listAnalyzerCompletions(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listAnalyzers(cmd.OutOrStdout())
			}
			// The driver's own rules appear in findings like analyzers.
			for _, rule := range []finding.Rule{filter.UnusedSuppression, baseline.FixedEntry} {
				if strings.EqualFold(args[0], rule.Name) {
					return explainAnalyzer(cmd.OutOrStdout(), driver.Descriptor{
						Analyzer: &analysis.Analyzer{Name: rule.Name, Doc: rule.Doc},
					})
				}
			}
			name, err := config.ParseAnalyzer(args[0], listAnalyzerNames())
			if err != nil {
				return err
			}
			return explainAnalyzer(cmd.OutOrStdout(), analyzers.Registry[slices.Index(listAnalyzerNames(), name)])
		},
	}
}

func explainAnalyzer(w io.Writer, a driver.Descriptor) error {
	_, err := fmt.Fprintf(w, "%s (%s by default): %s\n", a.Name, formatDefaultState(a), strings.TrimSpace(a.Doc))
	return err
}

func listAnalyzers(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tDEFAULT\tPURPOSE")
	for _, a := range analyzers.Registry {
		fmt.Fprintf(table, "%s\t%s\t%s\n", a.Name, formatDefaultState(a), getAnalyzerSummary(a))
	}
	return table.Flush()
}

func listAnalyzerNames() (names []string) {
	for _, a := range analyzers.Registry {
		names = append(names, a.Name)
	}
	return names
}

// listConfigurableAnalyzers returns the analyzer names that a configuration file may use.
func listConfigurableAnalyzers() []string { return append(listAnalyzerNames(), config.APIAnalyzer) }

func listAnalyzerCompletions() (choices []cobra.Completion) {
	for _, a := range analyzers.Registry {
		choices = append(choices, cobra.CompletionWithDesc(a.Name, getAnalyzerSummary(a)))
	}
	return choices
}

func getAnalyzerSummary(a driver.Descriptor) string {
	line, _, _ := strings.Cut(strings.TrimSpace(a.Doc), "\n")
	return line
}

func formatDefaultState(a driver.Descriptor) string {
	if a.IsOptional {
		return "off"
	}
	return "on"
}
