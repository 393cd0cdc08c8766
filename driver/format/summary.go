package format

import (
	"cmp"
	"slices"
	"strings"

	"tass/config"
	"tass/driver/cause"
	"tass/driver/finding"
	"tass/internal/textutil"
)

// Summarize returns the summary in one line: the counts, the scope, and what the
// findings do not show.
func Summarize(r *finding.Report) string {
	counts := countCauses(r)
	return formatCounts(r.Summary, counts) + formatRemarks(r.Summary, counts, Options{})
}

func countCauses(r *finding.Report) cause.Counts {
	return cause.CountBySeverity(cause.Group(r.Findings, config.Note))
}

// formatCount counts causes, and in parentheses their sites if those are more, followed by hints.
func formatCount(count cause.Count, noun string, hints ...string) string {
	if count.Sites > count.Causes {
		hints = slices.Insert(hints, 0, textutil.Pluralize(count.Sites, "site"))
	}
	if len(hints) == 0 {
		return textutil.Pluralize(count.Causes, noun)
	}
	return textutil.Pluralize(count.Causes, noun) + " (" + strings.Join(hints, "; ") + ")"
}

func formatCounts(s finding.Summary, counts cause.Counts) string {
	adjective := ""
	if s.Comparison != nil {
		adjective = "new "
	}
	text := "no " + adjective + "errors"
	if counts[config.Error].Causes > 0 {
		text = formatCount(counts[config.Error], adjective+"error")
	}
	if counts[config.Warning].Causes > 0 {
		text += " and " + formatCount(counts[config.Warning], adjective+"warning")
	}
	return text
}

func formatRemarks(s finding.Summary, counts cause.Counts, o Options) string {
	scope := " in " + cmp.Or(s.Scope, textutil.Pluralize(s.Classes, "class"))
	if s.LibraryClasses > 0 {
		scope += " (and " + textutil.FormatNumber(s.LibraryClasses) + " reached on the class path)"
	}
	if len(s.Modules) > 1 {
		scope += " of " + textutil.Pluralize(len(s.Modules), "module")
	}
	if len(s.Targets) > 0 {
		scope += " on " + finding.JoinTargets(s.Targets, "and")
	}
	if s.Inferred {
		scope += " (inferred from the class version: set --release)"
	} else if slices.ContainsFunc(s.Modules, func(m finding.Module) bool { return m.Inferred }) {
		scope += " (by class version where a module sets no release)"
	}
	remarks := []string{scope}
	if s.Comparison != nil {
		remarks = append(remarks, formatComparison(s, o))
	}
	addRemark := func(count int, remark string) {
		if count > 0 {
			remarks = append(remarks, remark)
		}
	}
	addRemark(s.UnreachedClassCount, textutil.Pluralize(s.UnreachedClassCount, "class")+" not reached, so not checked")
	addRemark(s.BundleCount, "OSGi bundle wiring is not modelled")
	if o.getMinLogSeverity() == config.Note {
		addRemark(s.Notes, formatCount(counts[config.Note], "note"))
	} else {
		addRemark(s.Notes, formatCount(counts[config.Note], "note", "see --notes"))
	}
	addRemark(s.Suppressed, textutil.FormatNumber(s.Suppressed)+" suppressed")
	addRemark(s.Baselined, textutil.FormatNumber(s.Baselined)+" in the baseline")
	addRemark(s.Fixed, textutil.Pluralize(s.Fixed, "baseline entry")+" fixed (remove with --prune-baseline)")
	addRemark(s.NewerReleaseClassCount,
		textutil.Pluralize(s.NewerReleaseClassCount, "class")+" for a later Java not checked (add it to --release)")
	addRemark(len(s.Skipped), formatSkippedCount(s.Skipped))
	addRemark(s.UnknownClassCount, formatUnknownClasses(s.UnknownClassCount))
	if s.Increment != "" {
		remarks = append(remarks, "required version increment: "+s.Increment)
	}
	return strings.Join(remarks, "; ")
}

func formatUnknownClasses(classes int) string {
	return "references to " + textutil.Pluralize(classes, "unknown class") +
		" not checked (pass --classpath or --complete)"
}
