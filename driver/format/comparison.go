package format

import (
	"slices"

	"tass/driver/cause"
	"tass/driver/finding"
	"tass/internal/textutil"
)

// printChanges prints causes in a section for each change, as long as they fit, and returns the number omitted.
// A report of one state has one section, without a title.
func (p *printer) printChanges(titlePrefix string, causes []*cause.Cause) (omittedCount int) {
	omittedCount = len(causes)
	for _, section := range cause.PartitionByChange(causes) {
		for i, c := range section {
			isPrinted := p.printIfFits(func() {
				if i == 0 && p.report.Summary.Comparison != nil {
					p.printLine(
						p.applyStyle(bold, titlePrefix+c.GetChange()+":") + " " + formatSectionCount(section) + "\n",
					)
				}
				p.printCause(c)
				p.printLine("")
			})
			if !isPrinted {
				return omittedCount
			}
			omittedCount--
		}
	}
	return 0
}

func formatSectionCount(section []*cause.Cause) string {
	count := cause.Count{Causes: len(section)}
	for _, c := range section {
		count.Sites += len(c.Findings)
	}
	return formatCount(count, "cause")
}

// formatComparison returns the remark of the summary about the old state.
func formatComparison(s finding.Summary, o Options) string {
	c := s.Comparison
	text := textutil.Pluralize(len(c.Changes), "change")
	if len(c.Changes) == 1 {
		text = c.Changes[0]
	} else if !slices.Equal(c.OldTargets, s.Targets) {
		text += ", from " + finding.JoinTargets(c.OldTargets, "and")
	}
	text += "; " + textutil.FormatNumber(c.FixedCount) + " fixed"
	if c.FixedCount > 0 && !o.Fixed {
		text += " (see --fixed)"
	}
	return text + "; " + textutil.FormatNumber(c.UnchangedCount) + " in both states"
}
