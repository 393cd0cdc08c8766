package cause

import (
	"cmp"
	"maps"
	"slices"

	"tass/config"
)

// Count is a number of causes, and of their findings.
type Count struct{ Causes, Sites int }

// Counts has a Count for each severity.
type Counts [config.Error + 1]Count

// CountBySeverity counts causes and their findings.
func CountBySeverity(causes []*Cause) (counts Counts) {
	for _, c := range causes {
		counts[c.Severity].Causes++
		counts[c.Severity].Sites += len(c.Findings)
	}
	return counts
}

// ArchiveRow counts the causes that have a site in one archive, and those sites.
type ArchiveRow struct {
	// Archive is a key of finding.Archives.
	Archive string
	Counts  Counts
	// TopCause is the first of those causes.
	TopCause *Cause

	topCauseIndex int
}

// TabulateArchives returns a row for each archive with a finding, those with the most error causes and then warning
// causes first. A cause counts in each archive in which it has a site, with the highest severity that it has there.
func TabulateArchives(causes []*Cause) []*ArchiveRow {
	rows := map[string]*ArchiveRow{}
	for i, c := range causes {
		counts := map[string]*Count{}
		for _, f := range c.Findings {
			if rows[f.Archive] == nil {
				rows[f.Archive] = &ArchiveRow{Archive: f.Archive, TopCause: c, topCauseIndex: i}
			}
			if counts[f.Archive] == nil {
				counts[f.Archive] = &rows[f.Archive].Counts[f.Severity]
				counts[f.Archive].Causes++
			}
			counts[f.Archive].Sites++
		}
	}
	delete(rows, "")
	return slices.SortedFunc(maps.Values(rows), func(a, b *ArchiveRow) int {
		return cmp.Or(
			b.Counts[config.Error].Causes-a.Counts[config.Error].Causes,
			b.Counts[config.Warning].Causes-a.Counts[config.Warning].Causes,
			a.topCauseIndex-b.topCauseIndex,
			cmp.Compare(a.Archive, b.Archive),
		)
	})
}
