// Package splitpackage finds the packages whose classes a class loader refuses to define together.
package splitpackage

import (
	"path"
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/facts/refindex"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
)

// Requires lists the requirements of an analyzer that uses this package.
var Requires = []*analysis.Analyzer{classes.Analyzer, reachability.Analyzer, refindex.Analyzer}

// SecurityException is what a class loader throws for the second class of a Conflict.
const SecurityException = "java/lang/SecurityException"

// Conflict is two groups of classes of one run-time package. The first is from an archive that restricts it.
type Conflict struct{ Restricted, Other []*graph.Class }

// FindConflicts partitions each package that has a class for which isRestricting is true by getKey,
// and returns a conflict for each group other than that of the first such class.
func FindConflicts[K comparable](
	pass *analysis.Pass, isRestricting func(*graph.Class) bool, getKey func(*graph.Class) K,
) (conflicts []Conflict) {
	type runtimePackage struct {
		loader *graph.Loader
		name   string
	}
	scope := reachability.Of(pass)
	var firstClasses []*graph.Class
	members := map[runtimePackage][]*graph.Class{}
	for c := range scope.ListLoadedClasses {
		if !isRestricting(c) {
			continue
		}
		if _, exists := members[runtimePackage{c.Loader, c.GetPackage()}]; !exists {
			members[runtimePackage{c.Loader, c.GetPackage()}] = nil
			firstClasses = append(firstClasses, c)
		}
	}
	for c := range scope.ListLoadedClasses {
		p := runtimePackage{c.Loader, c.GetPackage()}
		// The JVM defines package-info only if reflection reads the package's annotations.
		if list, exists := members[p]; exists && path.Base(c.Name) != "package-info" {
			members[p] = append(list, c)
		}
	}
	for _, first := range firstClasses {
		var keys []K
		groups := map[K][]*graph.Class{}
		for _, c := range members[runtimePackage{first.Loader, first.GetPackage()}] {
			key := getKey(c)
			if groups[key] == nil {
				keys = append(keys, key)
			}
			groups[key] = append(groups[key], c)
		}
		for _, key := range keys {
			if restricted := groups[getKey(first)]; key != getKey(first) && restricted != nil {
				conflicts = append(conflicts, Conflict{restricted, groups[key]})
			}
		}
	}
	return conflicts
}

// NewProblem returns a problem about the package of the conflict, without a Detail.
func (c Conflict) NewProblem(pass *analysis.Pass) classes.Problem {
	p := classes.Problem{
		Place: c.Other[0].GetPosition(), Provider: c.Restricted[0],
		Symbol:  classfile.ToBinaryName(c.Other[0].GetPackage()),
		Failure: guard.Failure{Throws: SecurityException, Phase: guard.Loading},
	}
	if !c.isLoadedTogether(pass) {
		p.Severity = config.Warning
	}
	return p
}

// isLoadedTogether reports whether one run is expected to load a class of each group. Two inputs may be
// alternatives, so for those a class of one group must refer to the other, or a third class to both.
func (c Conflict) isLoadedTogether(pass *analysis.Pass) bool {
	scope := reachability.Of(pass)
	first, second := c.Restricted[0], c.Other[0]
	if !scope.IsRoot(first) || !scope.IsRoot(second) || first.Batch.Archive == second.Batch.Archive {
		return true
	}
	listUsers := func(group []*graph.Class) []*graph.Class {
		users := slices.Clone(group)
		for _, member := range group {
			loadsClass := func(kind summary.RefKind) bool {
				return kind != summary.RefDeclaration && kind != summary.RefAssignability
			}
			users = slices.AppendSeq(users,
				refindex.Of(pass).FindReferrers(refindex.Query{Class: member, MatchKind: loadsClass}))
		}
		return users
	}
	usesRestricted := map[*graph.Class]bool{}
	for _, user := range listUsers(c.Restricted) {
		usesRestricted[user] = true
	}
	return slices.ContainsFunc(listUsers(c.Other), func(user *graph.Class) bool { return usesRestricted[user] })
}
