package diff

import (
	"cmp"
	"fmt"
	"slices"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/textutil"
)

// rank orders findings by how certain their failure is. A finding matches one of at least its rank.
type rank int

const rankCount = 2*rank(config.Error) + 2

// getRank increases with the severity and, within one severity, with the loss of a guard.
func getRank(f *finding.Finding) rank {
	r := 2 * rank(cmp.Or(f.DefaultSeverity, f.Severity))
	if f.GuardDetail.IsZero() {
		r++
	}
	return r
}

// getRankOfFailure equates errors and warnings, so that an error that becomes a warning is not fixed.
func getRankOfFailure(f *finding.Finding) rank { return min(getRank(f), 2*rank(config.Warning)) }

// scope is a module on a target.
type scope struct{ module, target string }

// stateIndex holds the findings of one state.
type stateIndex struct {
	// findings is in the order of the report.
	findings []*finding.Finding
	// byIdentity has keys without a severity.
	byIdentity map[finding.Identity][]*finding.Finding
	// isChecked has each module with each of its targets, and with the target "".
	isChecked map[scope]bool
}

func newStateIndex(r *finding.Report, changes *changeSet) *stateIndex {
	s := &stateIndex{byIdentity: map[finding.Identity][]*finding.Finding{}, isChecked: map[scope]bool{}}
	for i := range r.Findings {
		// Whether a suppression is needed depends on the scope of the run, which differs between the states.
		if f := &r.Findings[i]; f.Analyzer != config.UnusedSuppression {
			id := changes.getIdentity(f)
			s.findings = append(s.findings, f)
			s.byIdentity[id] = append(s.byIdentity[id], f)
		}
	}
	modules := r.Summary.Modules
	if len(modules) == 0 {
		modules = []finding.Module{{Targets: r.Summary.Targets}}
	}
	for _, m := range modules {
		s.isChecked[scope{module: m.Name}] = true
		for _, target := range m.Targets {
			s.isChecked[scope{m.Name, target}] = true
		}
	}
	return s
}

// selectInScope returns those of findings that correspond to a scope of the other state.
// A module or a target that s does not have corresponds to any.
func (s *stateIndex) selectInScope(findings []*finding.Finding, sc scope) (selected []*finding.Finding) {
	hasModule, hasTarget := s.isChecked[scope{module: sc.module}], sc.target != "" && s.isChecked[sc]
	for _, f := range findings {
		if (!hasModule || f.Module == sc.module) && (!hasTarget || slices.Contains(f.Targets, sc.target)) {
			selected = append(selected, f)
		}
	}
	return selected
}

// match is the result of searching the other state for a finding.
type match struct {
	*finding.Finding
	// isMatched is true if the other state has the finding on each of its targets.
	isMatched bool
	// isAmbiguous is true if the other state has fewer equal findings, but some.
	isAmbiguous bool
	// counterparts are the other state's findings with the same identity and scope.
	counterparts []*finding.Finding
}

// matchFindings returns a match for each finding of s, in order.
func (s *stateIndex) matchFindings(other *stateIndex, getRank func(*finding.Finding) rank) []match {
	matches := make([]match, len(s.findings))
	byFinding := make(map[*finding.Finding]*match, len(s.findings))
	for i, f := range s.findings {
		matches[i] = match{Finding: f, isMatched: true}
		byFinding[f] = &matches[i]
	}
	for id, findings := range s.byIdentity {
		for sc, inScope := range groupByScope(findings) {
			counterparts := other.selectInScope(other.byIdentity[id], sc)
			unmatched, isAmbiguous := subtractSites(inScope, counterparts, getRank)
			for _, f := range unmatched {
				m := byFinding[f]
				m.isMatched, m.isAmbiguous = false, m.isAmbiguous || isAmbiguous
			}
			for _, f := range inScope {
				if len(f.Callers) > 0 {
					byFinding[f].counterparts = append(byFinding[f].counterparts, counterparts...)
				}
			}
		}
	}
	return matches
}

func groupByScope(findings []*finding.Finding) map[scope][]*finding.Finding {
	groups := map[scope][]*finding.Finding{}
	for _, f := range findings {
		targets := f.Targets
		if len(targets) == 0 {
			targets = []string{""}
		}
		for _, target := range targets {
			sc := scope{f.Module, target}
			groups[sc] = append(groups[sc], f)
		}
	}
	return groups
}

// subtractSites returns those of findings for which others, all of one identity, has no site of at
// least their rank. The counts decide how many those are, and unchanged line numbers which.
func subtractSites(
	findings, others []*finding.Finding, getRank func(*finding.Finding) rank,
) (unmatched []*finding.Finding, isAmbiguous bool) {
	type site struct {
		class, member string
		line          int
		rank          rank
	}
	getSite := func(f *finding.Finding) site { return site{f.Class, f.Member, f.Line, getRank(f)} }
	siteCounts := map[site]int{}
	var rankCounts [rankCount]int
	isCounted := map[finding.Location]bool{} // the targets of one site may have separate findings
	for _, other := range others {
		if isCounted[other.Location] {
			continue
		}
		isCounted[other.Location] = true
		siteCounts[getSite(other)]++
		rankCounts[getRank(other)]++
		if other.Line == 0 && other.Member != "" && findings[0].Line > 0 {
			rankCounts[getRank(other)] += len(findings) // without line numbers, it represents all sites
		}
	}
	var moved []*finding.Finding
	for _, f := range findings {
		if s := getSite(f); siteCounts[s] > 0 {
			siteCounts[s]--
			rankCounts[s.rank]--
		} else {
			moved = append(moved, f)
		}
	}
	slices.SortStableFunc(moved, func(a, b *finding.Finding) int { return cmp.Compare(getRank(b), getRank(a)) })
	for _, f := range moved {
		if i := slices.IndexFunc(rankCounts[getRank(f):], func(count int) bool { return count > 0 }); i >= 0 {
			rankCounts[getRank(f)+rank(i)]--
		} else {
			unmatched = append(unmatched, f)
		}
	}
	return unmatched, len(unmatched) < len(moved)
}

// toNewFinding returns the finding to report, if it or one of its callers is new.
func (m match) toNewFinding(names callerNames) (f finding.Finding, isNew bool) {
	f = *m.Finding
	if !m.isMatched {
		if m.isAmbiguous {
			f.AppendAdvice("the old state has fewer such findings in this member, and the new one may be another")
		}
		return f, true
	}
	callers := m.listNewCallers(names)
	if len(callers) == 0 {
		return f, false
	}
	f = m.WithCaller(callers[0])
	advice := "the old state has this finding only for other callers"
	if len(callers) > 1 {
		advice += fmt.Sprintf(" (%s in all)", textutil.Pluralize(len(callers), "new caller"))
	}
	f.AppendAdvice(advice)
	return f, true
}

// callerNames memoises the stable names of frames, which many callers share.
type callerNames map[*finding.Location]string

func (names callerNames) getName(caller finding.Caller) string {
	if names[caller[0]] == "" {
		names[caller[0]] = caller[0].GetStableName()
	}
	return names[caller[0]]
}

// listNewCallers returns one chain for each caller that no counterpart has, the shortest first.
func (m match) listNewCallers(names callerNames) (callers []finding.Caller) {
	isKnown := map[string]bool{}
	for _, other := range m.counterparts {
		if len(other.Chain) == 0 {
			return nil // it was in an input, where every member is reachable
		}
		for _, caller := range other.Callers {
			isKnown[names.getName(caller)] = true
		}
	}
	for _, caller := range m.Callers {
		if name := names.getName(caller); !isKnown[name] {
			isKnown[name] = true
			callers = append(callers, caller)
		}
	}
	return callers
}
