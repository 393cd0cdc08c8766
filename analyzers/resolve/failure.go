package resolve

import (
	"iter"
	"slices"

	"tass/analyzers/facts/reachability"
	"tass/classfile/graph"
)

// failingClass is a class with the set of kinds by which its links fail, as a bit mask.
type failingClass struct {
	class *graph.Class
	kinds uint64
}

// findFailingClasses checks every link once, for all analyzers.
func (l *Links) findFailingClasses() (failing []failingClass) {
	kindsByClass := map[*graph.Class]uint64{}
	fails := func(from *graph.Class, link *graph.Link) bool {
		kind := l.Graph.CheckLink(from, link).Kind
		if kind != graph.NoFailure {
			kindsByClass[from] |= 1 << kind
		}
		return kind != graph.NoFailure
	}
	for c := range l.findReferrers(l.Graph.MayFail, fails) {
		failing = append(failing, failingClass{c, kindsByClass[c]})
	}
	return failing
}

// FindFailures yields each site whose first failure, in the JVM's order, is of one of the kinds.
func (l *Links) FindFailures(kinds ...graph.FailureKind) iter.Seq2[*reachability.Site, graph.Failure] {
	return func(yield func(*reachability.Site, graph.Failure) bool) {
		for _, failing := range l.getFailingClasses() {
			hasKind := func(kind graph.FailureKind) bool { return failing.kinds&(1<<kind) != 0 }
			if !slices.ContainsFunc(kinds, hasKind) {
				continue
			}
			c := failing.class
			matches := func(link *graph.Link) bool { return slices.Contains(kinds, l.Graph.CheckLink(c, link).Kind) }
			for site := range l.scope.ListSites(c, matches) {
				if l.IsCancelled() || !yield(site, l.Graph.CheckLink(c, &site.Link)) {
					return
				}
			}
		}
	}
}
