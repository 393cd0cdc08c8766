package format

import (
	"slices"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/textutil"
)

// skippedCheckName replaces the analyzer's name in a record about a Skipped.
const skippedCheckName = "skipped"

var skippedInput = finding.NewKind("skipped-input", func(s finding.Skipped, _ finding.Context) string {
	return s.String()
})

// listRecords returns the findings, and a warning for each skipped input. It is
// for the formats that have no summary.
func listRecords(r *finding.Report) []finding.Finding {
	var skipped []finding.Finding
	for _, s := range r.Summary.Skipped {
		skipped = append(skipped, finding.Finding{
			Analyzer: skippedCheckName, Severity: config.Warning, Symbol: s.Path,
			Detail:   skippedInput.With(s),
			Location: finding.Location{Archive: s.Path},
		})
	}
	finding.Finalize(skipped)
	return append(slices.Clip(r.Findings), skipped...)
}

// maxSkipped limits the skipped inputs that a report of limited size names.
const maxSkipped = 3

func (p *printer) printSkipped(skipped []finding.Skipped) {
	for i, s := range skipped {
		label := p.applyStyle(yellow, "skipped") + ": "
		if i == maxSkipped && len(skipped) > maxSkipped+1 && p.measure != nil {
			p.printItem(
				0,
				label+textutil.FormatNumber(len(skipped)-i)+" more "+p.applyStyle(faint, "(see --all-sites)"),
			)
			return
		}
		p.printItem(0, label+p.applyStyle(bold, s.Path)+" "+p.applyStyle(faint, "("+s.Reason+")"))
	}
}

func formatSkippedCount(skipped []finding.Skipped) string {
	return textutil.Pluralize(len(skipped), "skipped input") + " not checked"
}
