package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tass/config"
	"tass/internal/atomicfile"
	"tass/internal/overwrite"
	"tass/internal/usage/report"
)

// requireArguments accepts exactly n positional arguments, or at least n if orMore is set.
func requireArguments(n int, orMore bool) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < n || len(args) > n && !orMore {
			return fmt.Errorf("usage: %s\nRun '%s --help' for more", cmd.UseLine(), cmd.CommandPath())
		}
		return nil
	}
}

// dbOutput holds the output flags of a db command.
type dbOutput struct{ format, file string }

func (o *dbOutput) addFlags(cmd *cobra.Command, formats ...string) {
	addChoiceFlag(cmd, &o.format, "format", "f", "the output format", formats...)
	cmd.Flags().StringVarP(&o.file, "output", "o", "",
		"write to `FILE` instead of standard output; its extension may imply the format")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		// Match by prefix, so that .json selects jsonl if formats has no json.
		extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(o.file), "."))
		implied := slices.IndexFunc(formats, func(format string) bool { return strings.HasPrefix(format, extension) })
		if implied >= 0 && !cmd.Flags().Changed("format") {
			o.format = formats[implied]
		}
		return nil
	}
}

// checkPath rejects an output file that would destroy data. inputs lists what
// the command reads besides the database.
func (o *dbOutput) checkPath(cmd *cobra.Command, database string, inputs ...string) error {
	output := overwrite.Output{Path: o.file, Type: report.NewFileType(cmd.Context(), database)}
	return overwrite.Check(append(inputs, database), output)
}

func (o *dbOutput) write(cmd *cobra.Command, write func(io.Writer) error) error {
	return atomicfile.WriteFileOrStream(cmd.OutOrStdout(), o.file, write)
}

// addChoiceFlag adds a flag whose value is one of choices. The default is the first.
func addChoiceFlag(cmd *cobra.Command, value *string, name, shorthand, help string, choices ...string) {
	*value = choices[0]
	cmd.Flags().VarP(choiceValue{value, name, choices}, name, shorthand, help+": `"+strings.Join(choices, "|")+"`")
	registerCompletion(cmd, name, choices...)
}

type choiceValue struct {
	value   *string
	name    string
	choices []string
}

func (c choiceValue) String() string { return *c.value }
func (c choiceValue) Type() string   { return c.name }

func (c choiceValue) Set(text string) error {
	*c.value = strings.ToLower(strings.TrimSpace(text))
	if !slices.Contains(c.choices, *c.value) {
		return config.NewUnknownNameError(c.name, text, c.choices)
	}
	return nil
}
