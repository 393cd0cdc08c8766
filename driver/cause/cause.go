// Package cause groups findings by their remedy, and ranks the groups. It is the model
// of the formats that people read, and renders nothing itself.
package cause

import (
	"cmp"
	"slices"

	"tass/config"
	"tass/driver/finding"
)

// Cause is the findings that have one remedy: either its errors and warnings, or its notes.
type Cause struct {
	// Findings has one element for each site, and is not empty. The first has the highest Severity.
	Findings []*finding.Finding
	Severity config.Severity
	// Detail is the data of Sentence, which describes all findings.
	Detail   finding.Detail
	Sentence string
	// MessageCount is the number of distinct messages. If it is 1, Sentence is that message.
	MessageCount int

	// messageIndexes numbers the distinct messages.
	messageIndexes map[*finding.Finding]int
}

// GetChange returns the change to which tass diff attributes c, or "".
func (c *Cause) GetChange() string { return c.Findings[0].Change }

// ListAnalyzers returns the distinct analyzers of the findings.
func (c *Cause) ListAnalyzers() []string {
	return c.listValues(func(f *finding.Finding) string { return f.Analyzer })
}

// ListArchives returns the distinct archives that contain the findings.
func (c *Cause) ListArchives() []string { return c.listValues(getArchive) }

// FilterTargets returns those of targets on which some finding applies.
func (c *Cause) FilterTargets(targets []string) []string {
	return slices.DeleteFunc(slices.Clone(targets), func(target string) bool {
		return !slices.ContainsFunc(c.Findings, func(f *finding.Finding) bool {
			return slices.Contains(f.Targets, target)
		})
	})
}

// ListUsers returns the sorted clients that the API changes of c break, and those that they may break.
func (c *Cause) ListUsers() (users, possibleUsers []string) {
	for _, f := range c.Findings {
		users = append(users, f.Users...)
		possibleUsers = append(possibleUsers, f.PossibleUsers...)
	}
	slices.Sort(users)
	slices.Sort(possibleUsers)
	return slices.Compact(users), slices.Compact(possibleUsers)
}

// SelectSample returns count findings of the severity of c, preferring one for each archive and then one
// for each message. If only one would be omitted it returns all, since the omission takes a line too.
func (c *Cause) SelectSample(count int) []*finding.Finding {
	all := c.Findings
	if end := slices.IndexFunc(all, func(f *finding.Finding) bool { return f.Severity < c.Severity }); end >= 0 {
		all = all[:end]
	}
	if len(all) <= count+1 {
		return all
	}
	getMessageIndex := func(f *finding.Finding) int { return c.messageIndexes[f] }
	var sample []*finding.Finding
	for _, candidates := range [...][]*finding.Finding{
		SelectDistinct(all, getArchive), SelectDistinct(all, getMessageIndex), all,
	} {
		for _, f := range candidates[:min(count, len(candidates))] {
			if len(sample) < count && !slices.Contains(sample, f) {
				sample = append(sample, f)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(f *finding.Finding) bool { return !slices.Contains(sample, f) })
}

// SelectDistinct returns the first of findings for each key.
func SelectDistinct[K comparable](
	findings []*finding.Finding, getKey func(*finding.Finding) K,
) (distinct []*finding.Finding) {
	isSeen := map[K]bool{}
	for _, f := range findings {
		if key := getKey(f); !isSeen[key] {
			isSeen[key] = true
			distinct = append(distinct, f)
		}
	}
	return distinct
}

// listValues returns the distinct non-empty results of getValue, in the order of the findings.
func (c *Cause) listValues(getValue func(*finding.Finding) string) (values []string) {
	for _, f := range SelectDistinct(c.Findings, getValue) {
		if value := getValue(f); value != "" {
			values = append(values, value)
		}
	}
	return values
}

func getArchive(f *finding.Finding) string { return f.Archive }

// SortByRank sorts the findings of each cause, and then the causes, with the most likely to fail first:
// by severity, then unguarded before guarded, then by finding.Reach. It is stable.
func SortByRank(causes []*Cause) {
	for _, c := range causes {
		slices.SortStableFunc(c.Findings, compareRanks)
	}
	slices.SortStableFunc(causes, func(a, b *Cause) int { return compareRanks(a.Findings[0], b.Findings[0]) })
}

func compareRanks(a, b *finding.Finding) int {
	return cmp.Or(
		cmp.Compare(b.Severity, a.Severity),
		cmp.Compare(min(len(a.Guard), 1), min(len(b.Guard), 1)),
		cmp.Compare(b.Reach, a.Reach),
	)
}
