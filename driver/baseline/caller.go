package baseline

import (
	"cmp"
	"slices"
	"strings"

	"tass/driver/finding"
)

// callerColumn is the analyzer column of a caller entry. The location of such
// an entry is a member of the user's code, and its subject lists the ids of the
// findings in libraries that the member reaches. One line for each pair would be
// twenty times as large, since most callers of a large library reach most of its findings.
const callerColumn = "(caller)"

// call is a member of the user's code with the id of a finding that it reaches.
type call struct{ caller, id string }

type callSet map[call]bool

func parseCalls(callerEntries []entry) callSet {
	calls := callSet{}
	for _, e := range callerEntries {
		for id := range strings.FieldsSeq(e.subject) {
			calls[call{e.location, id}] = true
		}
	}
	return calls
}

// toEntries is the inverse of parseCalls.
func (s callSet) toEntries() (entries []entry) {
	idsByCaller := map[string][]string{}
	for c := range s {
		idsByCaller[c.caller] = append(idsByCaller[c.caller], c.id)
	}
	for caller, ids := range idsByCaller {
		slices.Sort(ids)
		k := key{location: caller, analyzer: callerColumn, subject: strings.Join(ids, " ")}
		entries = append(entries, entry{key: k})
	}
	return entries
}

// listCalls returns the calls to f, each with its first chain.
func listCalls(f *finding.Finding) map[call]finding.Caller {
	if len(f.Callers) == 0 {
		return nil
	}
	id := createKey(f).computeID()
	calls := make(map[call]finding.Caller, len(f.Callers))
	for _, caller := range slices.Backward(f.Callers) {
		calls[call{escapeName(caller[0].GetStableName()), id}] = caller
	}
	return calls
}

// matchCalls finds the new callers of the accepted findings, and classifies the
// calls of the file that the report does not have. Findings are matched already.
func (m *matching) matchCalls(f *file, findings []finding.Finding, e evaluation) {
	accepted := parseCalls(f.callerEntries)
	for i := range findings {
		current := &findings[i]
		for c, caller := range listCalls(current) {
			m.currentCalls[c] = true
			if m.status[current] == acceptedByV2 && !accepted[c] {
				m.newCallers[current] = append(m.newCallers[current], caller)
			}
		}
	}
	if len(accepted) == 0 {
		return
	}

	entries := indexByID(f.entries)
	fixed := indexByID(m.fixed)
	unevaluated := indexByID(m.unevaluated)
	for _, callerEntry := range f.callerEntries {
		isFixed := false
		for id := range strings.FieldsSeq(callerEntry.subject) {
			c := call{callerEntry.location, id}
			if m.currentCalls[c] {
				continue
			}
			reason := e.incompleteReason
			if target := entries[id]; target != nil {
				reason = e.explainUnevaluated(key{location: c.caller, analyzer: target.analyzer})
			}
			if reason != "" || unevaluated[id] != nil {
				m.unevaluatedCalls[c] = true
				m.reason = cmp.Or(m.reason, reason)
			} else {
				m.staleCalls[c] = true
				isFixed = isFixed || fixed[id] == nil // a fixed finding is reported once, not for each caller
			}
		}
		if isFixed {
			m.fixedCallers = append(m.fixedCallers, callerEntry)
		}
	}
}

func indexByID(entries []entry) map[string]*entry {
	index := make(map[string]*entry, len(entries))
	for i := range entries {
		index[entries[i].computeID()] = &entries[i]
	}
	return index
}

// reportNewCallers returns a copy of f for each of callers, ordered by name.
func reportNewCallers(f *finding.Finding, callers []finding.Caller) (findings []finding.Finding) {
	slices.SortFunc(callers, func(a, b finding.Caller) int {
		return strings.Compare(a[0].FormatName(), b[0].FormatName())
	})
	for _, caller := range callers {
		copied := f.WithCaller(caller)
		copied.AppendAdvice("the baseline accepts this finding only for other callers")
		findings = append(findings, copied)
	}
	return findings
}
