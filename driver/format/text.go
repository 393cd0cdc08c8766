package format

import (
	"io"
	"slices"
	"strings"

	"tass/config"
	"tass/driver/cause"
	"tass/driver/finding"
	"tass/internal/textutil"
)

// The limits of the paragraphs in a report on many archives. With the table and the summary, it has under 200 lines.
const (
	maxOverviewLines = 160
	maxOverviewSites = 2
)

func writeText(w io.Writer, r *finding.Report, o Options) error {
	p := printer{Options: o, report: r, w: w}
	if o.Fixed {
		p.printChanges("Fixed by ", cause.Group(r.FixedFindings, o.getMinLogSeverity()))
	}
	causes, counts := p.selectCauses()
	if rows := rankManyArchives(causes); rows != nil {
		if !o.AllCauses && !o.AllSites {
			p.measure = func(output string) int { return strings.Count(output, "\n") }
			p.capacity, p.siteLimit = maxOverviewLines, maxOverviewSites
		}
		p.printArchiveTable(rows)
	}
	omittedCount := p.printChanges("New with ", causes)
	p.printSkipped(r.Summary.Skipped)
	summary := p.formatSummary(counts)
	if omittedCount > 0 {
		summary += "; " + p.formatOmission(textutil.Pluralize(omittedCount, "more cause"))
	}
	p.printLine(summary)
	return p.err
}

// selectCauses returns the causes to show, and the counts of all.
func (p *printer) selectCauses() ([]*cause.Cause, cause.Counts) {
	causes := cause.Group(p.report.Findings, config.Note)
	counts := cause.CountBySeverity(causes)
	return slices.DeleteFunc(causes, func(c *cause.Cause) bool { return c.Severity < p.getMinLogSeverity() }), counts
}

func (p *printer) formatSummary(counts cause.Counts) string {
	s := p.report.Summary
	color := green
	if s.Errors > 0 {
		color = red
	} else if s.Warnings > 0 || len(s.Skipped) > 0 {
		color = yellow
	}
	return p.applyStyle(color, formatCounts(s, counts)) + p.escape(formatRemarks(s, counts, p.Options))
}

// formatOmission says how to show what did not fit.
func (p *printer) formatOmission(omitted string) string {
	command := p.applyStyle(bold, p.FullCommand)
	if p.isMarkdown {
		command = formatCodeSpan(p.FullCommand)
	}
	return "to see " + omitted + ", run: " + command
}
