package filter

import (
	"cmp"
	"slices"
	"strings"

	"tass/driver/finding"
)

// sortFindings sorts the findings in a total order.
func sortFindings(r *finding.Report) {
	// A finding is large, so the sort moves pointers.
	order := make([]*finding.Finding, len(r.Findings))
	for i := range r.Findings {
		order[i] = &r.Findings[i]
	}
	slices.SortFunc(order, func(a, b *finding.Finding) int {
		if order := compareSubjects(a, b); order != 0 {
			return order
		}
		return cmp.Or(
			slices.CompareFunc(a.Targets, b.Targets, finding.CompareTargets),
			compareExplanations(a, b),
			slices.CompareFunc(a.Chain, b.Chain, func(x, y finding.Location) int { return compareLocations(&x, &y) }),
		)
	})
	sorted := make([]finding.Finding, len(order))
	for i, f := range order {
		sorted[i] = *f
	}
	r.Findings = sorted
}

func compareExplanations(a, b *finding.Finding) int {
	return cmp.Or(
		finding.CompareDetails(a.Detail, b.Detail),
		strings.Compare(a.Advice, b.Advice),
		finding.CompareDetails(a.GuardDetail, b.GuardDetail),
		finding.CompareDetails(a.CauseDetail, b.CauseDetail),
		strings.Compare(a.Provider, b.Provider),
	)
}

// compareSubjects orders by location, with the user's code before libraries,
// and then by severity, analyzer and symbol.
func compareSubjects(a, b *finding.Finding) int {
	if order := min(len(a.Chain), 1) - min(len(b.Chain), 1); order != 0 {
		return order
	}
	if order := compareLocations(&a.Location, &b.Location); order != 0 {
		return order
	}
	return cmp.Or(
		cmp.Compare(b.Severity, a.Severity),
		cmp.Compare(b.DefaultSeverity, a.DefaultSeverity),
		strings.Compare(a.Analyzer, b.Analyzer),
		strings.Compare(a.Symbol, b.Symbol),
		strings.Compare(a.Descriptor, b.Descriptor),
		strings.Compare(a.Throws, b.Throws),
		compareBools(a.SuppressedByAnnotation, b.SuppressedByAnnotation),
		strings.Compare(a.Module, b.Module),
	)
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// compareLocations avoids cmp.Or, which evaluates all operands, since it dominates the sort.
func compareLocations(a, b *finding.Location) int {
	switch {
	case a.Archive != b.Archive:
		return strings.Compare(a.Archive, b.Archive)
	case a.File != b.File:
		return strings.Compare(a.File, b.File)
	case a.Line != b.Line:
		return a.Line - b.Line
	case a.Column != b.Column:
		return a.Column - b.Column
	}
	return cmp.Or(
		strings.Compare(a.Class, b.Class), strings.Compare(a.Member, b.Member), strings.Compare(a.Entry, b.Entry),
	)
}
