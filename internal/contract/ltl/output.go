package ltl

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"tass/config"
)

// WriteEvaluation writes the verdicts of formula on trace in the format text or json, or its automaton in the
// format dot or mermaid, for which trace may be empty.
func WriteEvaluation(w io.Writer, format, formula string, trace []string) error {
	f, err := Parse(formula)
	if err != nil {
		return err
	}
	var text string
	format = strings.ToLower(format)
	switch format {
	case "dot", "graphviz":
		text, err = RenderGraphviz(f)
	case "mermaid":
		text, err = RenderMermaid(f)
	case "text", "json":
		text, err = formatVerdicts(f, trace, format == "json")
	default:
		err = config.NewUnknownNameError("format", format, []string{"text", "json", "dot", "mermaid"})
	}
	if err == nil {
		_, err = io.WriteString(w, text)
	}
	return err
}

func formatVerdicts(f *Formula, traces []string, asJSON bool) (string, error) {
	if len(traces) == 0 {
		return "", errors.New("give a trace, such as 'a,b;;c', or --format dot or mermaid to draw the automaton")
	}
	trace, err := ParseTrace(traces[0])
	if err != nil {
		return "", err
	}
	e, err := Evaluate(f, trace)
	if err != nil {
		return "", err
	} else if asJSON {
		text, err := json.Marshal(e)
		return string(text) + "\n", err
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "state\tatoms\tverdict")
	for i, verdict := range e.Steps {
		fmt.Fprintf(table, "%d\t%s\t%s\n", i+1, strings.Join(trace[i], ","), verdict)
	}
	fmt.Fprintf(table, "end\t\t%t\n", e.End)
	err = table.Flush()
	return text.String(), err
}
