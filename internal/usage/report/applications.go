package report

import (
	"cmp"
	"fmt"
	"io"

	"tass/internal/terminal"
	"tass/internal/usage"
)

// WriteList writes a sorted survey's applications.
func WriteList(w io.Writer, format string, apps []usage.Application) error {
	if format != Text {
		return newApplicationTable(apps, map[string]any{"count": len(apps)}).write(w, format)
	}
	out := &errWriter{w: w}
	for _, app := range apps {
		const width = usage.ShortDigestLength
		digest := terminal.Escape(cmp.Or(app.Digest, "-"))
		out.print(fmt.Sprintf("%-*.*s %7d  %s\n", width, width, digest, app.SymbolCount, terminal.Escape(app.Label)))
	}
	return out.err
}

func newApplicationTable(apps []usage.Application, metadata map[string]any) table {
	return table{
		name: "applications", metadata: metadata, columns: []string{"name", "digest", "symbols", "prefixes"},
		rows: func(yield func([]any) bool) {
			for _, app := range apps {
				if !yield([]any{app.Label, nilIfEmpty(app.Digest), app.SymbolCount, formatPrefixes(app.Prefixes)}) {
					return
				}
			}
		},
	}
}
