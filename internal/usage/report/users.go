package report

import (
	"fmt"
	"io"

	"tass/internal/terminal"
	"tass/internal/textutil"
	"tass/internal/usage"
)

// WriteUsers writes the applications that use the symbol called name; the text format has only their labels. If
// supertypes is set, it includes the applications that call the method on a supertype.
func (r *Report) WriteUsers(w io.Writer, format, name string, supertypes bool, notify func(string)) error {
	nodes, err := r.findNodes(name)
	if err != nil {
		return err
	}
	if scope := r.formatScope(); scope != "" && len(nodes) == 0 {
		notify(scope)
	}
	if len(nodes) == 0 && r.Platform != "" {
		// An empty list would make a misspelled name look like an unused symbol.
		return fmt.Errorf("no application refers to %q, and the surveyed part of %s does not declare it%s",
			name, r.Platform, r.formatSuggestion(name))
	}
	var users, possibleCallers usage.Set
	names := []string{}
	for _, n := range nodes {
		users = users.Union(n.Users)
		possibleCallers = possibleCallers.Union(n.GetPossibleCallers())
		names = append(names, n.GetFullName())
	}
	if supertypes {
		users = possibleCallers
	}
	var apps []usage.Application
	for user := range users.All() {
		apps = append(apps, r.Applications[user])
	}
	summary := fmt.Sprintf("%s: used by %d of %s",
		joinAlternatives(names), len(apps), textutil.Pluralize(len(r.Applications), "application"))
	if additionalCount := possibleCallers.Len() - len(apps); additionalCount > 0 {
		summary += fmt.Sprintf("; --supertypes adds %d that call it on a supertype", additionalCount)
	}
	if len(nodes) == 0 {
		summary = fmt.Sprintf("no application refers to %q; pass --release or --platform to check that it exists%s",
			name, r.formatSuggestion(name))
	}
	notify(summary)
	if format != Text {
		return newApplicationTable(apps, map[string]any{"count": len(apps), "symbols": names}).write(w, format)
	}
	out := &errWriter{w: w}
	for _, app := range apps {
		out.print(terminal.Escape(app.Label), "\n")
	}
	return out.err
}
