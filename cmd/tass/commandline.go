package main

import (
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// maxCommandLength limits a printed command, whose arguments may be the expansion of a glob.
const maxCommandLength = 200

// formatFullCommand returns the command line that repeats the run with extraFlag. It
// omits the flags that write files or do not affect the findings.
func formatFullCommand(cmd *cobra.Command, extraFlag string) string {
	command := cmd.CommandPath() + " " + extraFlag
	var arguments []string
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch flag.Name {
		case "format", "output", "report-dir", "no-cache", "all-sites", "all-causes",
			"write-baseline", "rewrite-baseline", "prune-baseline":
			return
		}
		values := []string{flag.Value.String()}
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			values = list.GetSlice()
		}
		for _, value := range values {
			if value == flag.NoOptDefVal && value != "" {
				arguments = append(arguments, "--"+flag.Name)
			} else {
				arguments = append(arguments, "--"+flag.Name+"="+quoteArgument(value))
			}
		}
	})
	if cmd.Flags().ArgsLenAtDash() >= 0 {
		arguments = append(arguments, "--")
	}
	for _, argument := range cmd.Flags().Args() {
		arguments = append(arguments, quoteArgument(argument))
	}
	if full := strings.Join(append([]string{command}, arguments...), " "); len(full) <= maxCommandLength {
		return full
	}
	return command + " [the same arguments]"
}

var shellWord = regexp.MustCompile(`^[\w./:,=+-]+$`)

// quoteArgument quotes for a POSIX shell.
func quoteArgument(argument string) string {
	if shellWord.MatchString(argument) {
		return argument
	}
	return "'" + strings.ReplaceAll(argument, "'", `'\''`) + "'"
}
