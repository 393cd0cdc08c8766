package baseline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tass/config"
	"tass/driver/finding"
)

// status records which kind of entry accepts a finding.
type status uint8

const (
	notAccepted status = iota
	acceptedByV2
	acceptedByV1
)

// matching is the result of comparing a baseline with a report.
type matching struct {
	status     map[*finding.Finding]status
	newCallers map[*finding.Finding][]finding.Caller
	// fixed and unevaluated are the entries that match no finding, in the order of the file.
	fixed, unevaluated []entry
	// currentCalls are those of the report. The other calls of the file are stale or unevaluated.
	currentCalls, staleCalls, unevaluatedCalls callSet
	// fixedCallers are the caller entries with a stale call to a finding that is not in fixed.
	fixedCallers []entry
	// reason explains why the first unevaluated entry or call could not be evaluated.
	reason string
}

func matchFindings(f *file, findings []finding.Finding, e evaluation, excerpts *excerptReader) *matching {
	m := &matching{
		status: map[*finding.Finding]status{}, newCallers: map[*finding.Finding][]finding.Caller{},
		currentCalls: callSet{}, staleCalls: callSet{}, unevaluatedCalls: callSet{},
	}
	entriesByKey := make(map[key][]entry, len(f.entries))
	for _, entry := range f.entries {
		entriesByKey[entry.key] = append(entriesByKey[entry.key], entry)
	}
	matchVersion := func(getKey func(*finding.Finding) key, accepted status) {
		isCandidate := func(f *finding.Finding) bool { return m.status[f] == notAccepted }
		for k, sites := range groupSites(findings, isCandidate, getKey) {
			var newSites []site
			entriesByKey[k], newSites = matchSites(entriesByKey[k], sites, excerpts)
			m.setStatus(sites, accepted)
			m.setStatus(newSites, notAccepted)
		}
	}
	matchVersion(createKey, acceptedByV2)
	if slices.ContainsFunc(f.entries, func(e entry) bool { return e.isV1 }) {
		matchVersion(createV1Key, acceptedByV1)
	}

	unmatched := slices.Concat(slices.Collect(maps.Values(entriesByKey))...)
	slices.SortFunc(unmatched, func(a, b entry) int { return a.line - b.line })
	for _, entry := range unmatched {
		if reason := e.explainUnevaluated(entry.key); reason != "" {
			m.unevaluated = append(m.unevaluated, entry)
			m.reason = cmp.Or(m.reason, reason)
		} else {
			m.fixed = append(m.fixed, entry)
		}
	}
	m.matchCalls(f, findings, e)
	return m
}

func (m *matching) setStatus(sites []site, s status) {
	for _, f := range slices.Concat(sites...) {
		m.status[f] = s
	}
}

// site is the findings of one key on one line. It has several if targets give
// different reasons. It still has one entry, so that the targets can change.
type site []*finding.Finding

// groupSites groups those of findings, which are sorted by location, that satisfy include.
// It omits unused suppressions, which are to be corrected and never accepted.
func groupSites(
	findings []finding.Finding, include func(*finding.Finding) bool, getKey func(*finding.Finding) key,
) map[key][]site {
	sitesByKey := make(map[key][]site, len(findings))
	for i := range findings {
		f := &findings[i]
		if f.Analyzer == config.UnusedSuppression || !include(f) {
			continue
		}
		k := getKey(f)
		sites := sitesByKey[k]
		if last := len(sites) - 1; last >= 0 && sites[last][0].Location == f.Location {
			sites[last] = append(sites[last], f)
		} else {
			sitesByKey[k] = append(sites, site{f})
		}
	}
	return sitesByKey
}

// matchSites matches the entries of one key with its sites, and returns the
// unmatched ones. The counts alone decide how many are unmatched, so an edited
// line is never new. The excerpts decide which.
func matchSites(entries []entry, sites []site, excerpts *excerptReader) (fixed []entry, newSites []site) {
	switch {
	case len(entries) == len(sites):
		return nil, nil
	case len(entries) == 0 || len(sites) == 0:
		return entries, sites
	}
	unmatchedCounts, siteCounts := map[string]int{}, map[string]int{} // by excerpt
	for _, e := range entries {
		unmatchedCounts[e.excerpt]++
	}
	for _, s := range sites {
		excerpt := excerpts.readExcerpt(s)
		siteCounts[excerpt]++
		unmatchedCounts[excerpt]--
		if unmatchedCounts[excerpt] < 0 {
			newSites = append(newSites, s)
		}
	}
	for _, e := range entries {
		if unmatchedCounts[e.excerpt] > 0 {
			unmatchedCounts[e.excerpt]--
			fixed = append(fixed, e)
		}
	}
	editedCount := min(len(fixed), len(newSites))
	fixed = fixed[editedCount:]
	newSites = newSites[editedCount:]
	for _, s := range newSites {
		if editedCount > 0 || len(newSites) < siteCounts[excerpts.readExcerpt(s)] {
			s.noteAmbiguity(len(entries), sites)
		}
	}
	return fixed, newSites
}

// maxListedLines limits the line numbers that noteAmbiguity lists.
const maxListedLines = 8

// noteAmbiguity adds to the advice of s that any of sites may be the new one.
func (s site) noteAmbiguity(acceptedCount int, sites []site) {
	note := fmt.Sprintf("the baseline accepts %d of %d such findings here, and the new one may be any of them",
		acceptedCount, len(sites))
	hasNoLine := func(other site) bool { return other[0].Line == 0 }
	if len(sites) <= maxListedLines && !slices.ContainsFunc(sites, hasNoLine) {
		var lines []string
		for _, other := range sites {
			lines = append(lines, strconv.Itoa(other[0].Line))
		}
		note += " (lines " + strings.Join(lines, ", ") + ")"
	}
	for _, f := range s {
		f.AppendAdvice(note)
	}
}
