package driver

import (
	"cmp"
	"slices"

	"tass/analyzers/classes"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// deduplicateCandidates keeps one finding for each analyzer, symbol and line.
// Unless a problem is Independent, it also drops one that is derived from
// another about the same symbol: any in a class that lacks that supertype, and
// a secondary one in a method that has an instruction with the problem.
func deduplicateCandidates(candidates []candidate) []candidate {
	type key struct {
		analyzer, symbol string
		class            *graph.Class
		member           summary.MemberIndex
		line             int
	}
	const anyLine = -1
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(
			cmp.Compare(b.Severity, a.Severity),
			cmp.Compare(cmp.Or(b.V1Severity, b.Severity), cmp.Or(a.V1Severity, a.Severity)),
			getPriority(a.problem)-getPriority(b.problem),
		)
	})
	isSeen := map[key]bool{}
	return slices.DeleteFunc(candidates, func(c candidate) bool {
		p := c.problem
		if p.Use == 0 || c.Symbol == "" {
			return false
		}
		inClass := key{c.Analyzer, c.Symbol, p.Place.Class, 0, anyLine}
		inMember := key{c.Analyzer, c.Symbol, p.Place.Class, p.Place.Member, anyLine}
		onLine := key{c.Analyzer, c.Symbol, p.Place.Class, p.Place.Member, c.Line}
		if isSeen[onLine] || !p.Independent && (isSeen[inClass] || isSecondary(p) && isSeen[inMember]) {
			return true
		}
		isSeen[inMember], isSeen[onLine] = true, true
		return false
	})
}

// isSecondary is true for a class that a declaration names or the verifier loads.
// A member that the verifier rejects has its own instruction, so it is primary.
func isSecondary(p *classes.Problem) bool {
	return p.Use == summary.RefDeclaration || p.Use == summary.RefAssignability && p.Descriptor == ""
}

// getPriority is lowest for the problem that is kept.
func getPriority(p *classes.Problem) int {
	switch {
	case p.Use.IsInheritance():
		return 0
	case !isSecondary(p):
		return 1
	case p.Use == summary.RefAssignability:
		return 2
	}
	return 3
}
