package report

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"tass/internal/terminal"
	"tass/internal/usage"
)

// Write writes the rows that match f, and calls notify if there are none.
func (r *Report) Write(w io.Writer, format string, f Filter, notify func(string)) error {
	if r.Platform == "" && (f.Unused || f.Missing || f.Deprecated) {
		return errors.New("--unused, --missing and --deprecated need a platform; pass --release or --platform")
	}
	rows := r.SelectRows(f)
	if scope := r.formatScope(); scope != "" && (len(rows) == 0 || f.Missing) {
		notify(scope)
	}
	if len(rows) == 0 && len(f.Prefixes) > 0 {
		notify("no row matches; a prefix is the start of a full name, such as java.util.")
	} else if len(rows) == 0 {
		notify("no row matches")
	}
	if format == Text {
		return writeText(w, rows, f)
	}
	return table{
		name: "rows",
		metadata: map[string]any{
			"applications": len(r.Applications), "platform": nilIfEmpty(r.Platform), "level": f.Level,
		},
		columns: []string{
			"kind", "symbol", "applications", "direct", "via_supertypes", "status", "deprecated", "note",
		},
		rows: func(yield func([]any) bool) {
			for _, n := range rows {
				var possibleCallers any
				if n.IsVirtual {
					possibleCallers = n.GetPossibleCallers().Len()
				}
				row := []any{
					string(n.Kind), n.GetFullName(), n.Count, n.DirectUsers.Len(), possibleCallers,
					nilIfEmpty(string(n.Status)), n.Deprecated, nilIfEmpty(n.Note),
				}
				if !yield(row) {
					return
				}
			}
		},
	}.write(w, format)
}

// writeText uses the column layout of TASS 0.4.1.
func writeText(w io.Writer, rows []*Node, f Filter) error {
	out := &errWriter{w: w}
	for i, n := range rows {
		if i > 0 && f.Level == ByMember && !f.SortByCount && getClassNode(n) != getClassNode(rows[i-1]) {
			out.print("\n")
		}
		possibleCallers := ""
		if n.IsVirtual {
			possibleCallers = fmt.Sprintf("(s%d)", n.GetPossibleCallers().Len())
		}
		line := fmt.Sprintf("%9d %7s:  %s", n.Count, possibleCallers, n.GetShortName())
		if labels := n.listLabels(f); len(labels) > 0 {
			line += "  [" + strings.Join(labels, ", ") + "]"
		}
		out.print(terminal.Escape(line), "\n")
	}
	return out.err
}

func getClassNode(n *Node) *Node {
	if n.Kind == usage.Class {
		return n
	}
	return n.Parent
}

func (n *Node) listLabels(f Filter) (labels []string) {
	switch {
	case n.Status == Missing:
		labels = append(labels, "not in platform")
	case f.Missing:
		labels = append(labels, fmt.Sprintf("%d within it not in platform", n.CountMissingDescendants()))
	case n.Status == Unknown:
		labels = append(labels, "unknown")
	}
	if n.Note != "" {
		labels = append(labels, n.Note)
	}
	if n.Deprecated {
		labels = append(labels, "deprecated")
	}
	return labels
}
