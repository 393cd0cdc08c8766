// Package resolve is the analyzer that resolves the references of a unit.
//
// Each distinct reference is resolved once. Analyzers filter the resulting links with a predicate, and only
// the classes with a matching link are read again to find its positions and names.
package resolve

import (
	"iter"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/program"
	"tass/analyzers/facts/reachability"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// Analyzer provides the *Links of a unit.
var Analyzer = &analysis.Analyzer{
	Name:       "resolve",
	Doc:        "resolve references as the JVM does",
	Requires:   []*analysis.Analyzer{classes.Analyzer, reachability.Analyzer},
	ResultType: reflect.TypeFor[*Links](),
	Run:        run,
}

// Requires lists the requirements of an analyzer that reports on links.
var Requires = []*analysis.Analyzer{classes.Analyzer, Analyzer}

// Links holds the resolved references of the checked code in a unit.
type Links struct {
	*classes.Unit
	// links concatenates the references of all batches. Use is zero for one that occurs only in unchecked code.
	links             []graph.Link
	scope             *reachability.Scope
	getFailingClasses func() []failingClass
}

// Of returns the links of a pass whose analyzer requires Analyzer.
func Of(pass *analysis.Pass) *Links { return program.GetResult[*Links](pass, Analyzer) }

var linksPool = sync.Pool{New: func() any { return new(Links) }}

func run(pass *analysis.Pass) (any, error) {
	l := linksPool.Get().(*Links)
	l.Unit = classes.Of(pass)
	l.links = l.links[:0]
	l.scope = reachability.Of(pass)
	l.getFailingClasses = sync.OnceValue(l.findFailingClasses)
	for _, b := range l.Batches {
		start := len(l.links)
		l.links = slices.Grow(l.links, b.CountRefs())[:start+b.CountRefs()]
		l.resolveBatch(b, l.links[start:])
	}
	return l, nil
}

// resolveBatch resolves only the references in checked code, since resolution loads library classes.
func (l *Links) resolveBatch(b *graph.Batch, links []graph.Link) {
	if b.Origin == graph.Library {
		for i := range b.Classes {
			for site := range l.scope.ListReachableSites(&b.Classes[i], b) {
				if links[site.Ref].Use == 0 {
					b.ResolveInto(site.Ref, &links[site.Ref])
				}
			}
		}
		return
	}
	isChecked := make([]bool, len(b.Classes))
	allChecked := true
	for i := range b.Classes {
		isChecked[i] = l.scope.IsClassReachable(&b.Classes[i])
		allChecked = allChecked && isChecked[i]
	}
	hasCheckedReferrer := func(ref summary.RefID) bool {
		for i := range b.ListReferrers(ref) {
			if isChecked[i] {
				return true
			}
		}
		return false
	}
	for ref := range b.ListRefs() {
		if allChecked || hasCheckedReferrer(ref) {
			b.ResolveInto(ref, &links[ref])
		}
	}
	b.ClearBindings()
}

// Release returns the memory of l to a pool. The driver calls it after the last analyzer of the unit.
func (l *Links) Release() {
	clear(l.links) // the pool must not retain the graph
	*l = Links{links: l.links}
	linksPool.Put(l)
}

// Sites yields each site whose link satisfies match.
func (l *Links) Sites(match func(*graph.Link) bool) iter.Seq[*reachability.Site] {
	return l.FindSitesFrom(match, acceptAnyReferrer)
}

type (
	linkPredicate     = func(*graph.Link) bool
	referrerPredicate = func(*graph.Class, *graph.Link) bool
)

func acceptAnyReferrer(*graph.Class, *graph.Link) bool { return true }

// FindReferrers yields the classes with a link that satisfies match, without reading class files.
func (l *Links) FindReferrers(match func(*graph.Link) bool) iter.Seq[*graph.Class] {
	return l.findReferrers(match, acceptAnyReferrer)
}

// FindSitesFrom is Sites with a second predicate, which also receives the referring class.
func (l *Links) FindSitesFrom(match linkPredicate, matchFrom referrerPredicate) iter.Seq[*reachability.Site] {
	return func(yield func(*reachability.Site) bool) {
		for c := range l.findReferrers(match, matchFrom) {
			matchBoth := func(link *graph.Link) bool { return match(link) && matchFrom(c, link) }
			for site := range l.scope.ListSites(c, matchBoth) {
				if l.IsCancelled() || !yield(site) {
					return
				}
			}
		}
	}
}

func (l *Links) findReferrers(match linkPredicate, matchFrom referrerPredicate) iter.Seq[*graph.Class] {
	return func(yield func(*graph.Class) bool) {
		remaining := l.links
		for _, b := range l.Batches {
			links := remaining[:b.CountRefs()]
			remaining = remaining[len(links):]
			for _, index := range l.findCandidateClasses(b, links, match, matchFrom) {
				if l.IsCancelled() || !yield(&b.Classes[index]) {
					return
				}
			}
		}
	}
}

// findCandidateClasses returns the sorted indexes of the classes in b with a link that satisfies both
// predicates.
func (l *Links) findCandidateClasses(
	b *graph.Batch, links []graph.Link, match linkPredicate, matchFrom referrerPredicate,
) (indexes []int) {
	for ref := range links {
		// Owner is nil for string constants and unchecked references, which predicates never receive.
		if link := &links[ref]; link.Owner != nil && match(link) {
			for index, c := range b.ListReferrers(summary.RefID(ref)) {
				if l.scope.ShouldCheckRef(c, link) && matchFrom(c, link) && l.scope.IsClassReachable(c) {
					indexes = append(indexes, index)
				}
			}
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}
