package filter

import (
	"slices"

	"tass/driver/finding"
)

// mergeTargets merges the sorted findings that differ only in their targets.
// The chain is one example, so that of the first target is kept.
func mergeTargets(r *finding.Report) {
	merged := r.Findings[:0]
	start := 0 // index in merged of the first finding with the current location and symbol
	for i := range r.Findings {
		f := &r.Findings[i]
		if start < len(merged) && compareSubjects(&merged[start], f) != 0 {
			start = len(merged)
		}
		j := start
		for j < len(merged) && compareExplanations(&merged[j], f) != 0 {
			j++
		}
		if j == len(merged) {
			merged = append(merged, *f)
			continue
		}
		targets := slices.Concat(merged[j].Targets, f.Targets)
		slices.SortFunc(targets, finding.CompareTargets)
		merged[j].Targets = slices.Compact(targets)
		merged[j].Callers = slices.Concat(merged[j].Callers, f.Callers)
	}
	r.Findings = merged
}
