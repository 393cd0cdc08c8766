package format

import (
	"path/filepath"
	"slices"
	"strings"

	"tass/driver/cause"
	"tass/driver/finding"
	"tass/internal/terminal"
	"tass/internal/textutil"
)

// formatFullMessage returns the message with all that the anchor does not show,
// for formats that have only one text field.
func formatFullMessage(r *finding.Report, f *finding.Finding) string {
	text := f.Message + formatTargetSuffix(r, f.Detail, f, f.Targets)
	appendField := func(label, value string) {
		if value != "" {
			text = strings.TrimSuffix(text, ".") + ". " + label + value
		}
	}
	if f.Class != "" && (!f.InRepository || !filepath.IsLocal(f.File) || f.Line == 0) {
		appendField("In ", strings.TrimPrefix(formatFrame(&f.Location), "in "))
	}
	if f.FindUserFrame() != &f.Location {
		appendField("Reached from ", formatFrame(f.FindUserFrame()))
	}
	appendField("Change: ", f.Change)
	appendField("Provider: ", formatProvider(f))
	appendField("Guard: ", f.Guard)
	appendField("Breaks ", formatUsers(f.Users, false))
	appendField("May break ", formatUsers(f.PossibleUsers, false))
	for _, line := range formatDependencies(f) {
		appendField("Dependency: ", line)
	}
	appendField("Help: ", f.Advice)
	return terminal.Escape(text)
}

// formatUsers counts and names clients, or returns "" if there are none.
func formatUsers(names []string, showsAll bool) string {
	const maxNames = 10
	if len(names) == 0 {
		return ""
	}
	count := textutil.Pluralize(len(names), "client")
	if len(names) > maxNames && !showsAll {
		names = append(names[:maxNames:maxNames], "...")
	}
	return count + ": " + strings.Join(names, ", ")
}

// formatProvider returns the provider of f, or "" if it is an argument of the message.
func formatProvider(f *finding.Finding) string {
	name := finding.ShortenArchive(f.Provider)
	if name == "" || f.Detail.HasArgument(name) || f.Detail.HasArgument(f.Provider) {
		return ""
	}
	return name
}

// formatTargetSuffix returns " (on TARGETS)", or "" if the run has only one
// target or detail, which belongs to f, names targets itself.
func formatTargetSuffix(r *finding.Report, detail finding.Detail, f *finding.Finding, targets []string) string {
	if len(r.Summary.Targets) < 2 || len(targets) == 0 || slices.Equal(f.Targets, targets) && detail.GetUsage().Target {
		return ""
	}
	return " (on " + finding.JoinTargets(targets, "and") + ")"
}

// formatSentence returns the sentence of c, with its targets if the run has several.
func formatSentence(r *finding.Report, c *cause.Cause) string {
	return c.Sentence + formatTargetSuffix(r, c.Detail, c.Findings[0], c.FilterTargets(r.Summary.Targets))
}
