package report

import (
	"slices"

	"tass/internal/usage"
)

// The levels of detail.
const (
	ByPackage = "package"
	ByClass   = "class"
	// ByMember includes classes, because a class can be used without any of its members.
	ByMember = "member"
)

// Filter selects the rows of a report. A row must satisfy every condition that is set.
type Filter struct {
	Level string
	// Prefixes are matched against full names.
	Prefixes                          []string
	Used, Unused, Missing, Deprecated bool
	// SortByCount sorts the rows by descending count.
	SortByCount bool
}

// SelectRows returns the nodes that match f.
func (r *Report) SelectRows(f Filter) []*Node {
	var rows []*Node
	for n := range r.All() {
		if f.matchesLevel(n) && f.matches(n) {
			rows = append(rows, n)
		}
	}
	if f.SortByCount {
		slices.SortStableFunc(rows, func(a, b *Node) int { return b.Count - a.Count })
	}
	return rows
}

func (f *Filter) matchesLevel(n *Node) bool {
	if f.Level == ByMember {
		return n.Kind != usage.Package
	}
	return string(n.Kind) == f.Level
}

func (f *Filter) matches(n *Node) bool {
	switch {
	case f.Used && n.Count == 0, f.Unused && n.Count > 0, f.Deprecated && !n.Deprecated:
		return false
	// A coarse level must not hide what is missing at a finer one.
	case f.Missing && n.Status != Missing && (f.Level == ByMember || n.CountMissingDescendants() == 0):
		return false
	case len(f.Prefixes) == 0:
		return true
	}
	// With the dot, "java.util." also matches the package java.util itself.
	return usage.HasAnyPrefix(f.Prefixes, n.GetFullName()+".") || usage.HasAnyPrefix(f.Prefixes, n.GetShortName())
}
