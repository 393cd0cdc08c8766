// Package loaders defines the analyzer of classes that two class loaders define.
package loaders

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/facts/refindex"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile/graph"
	"tass/driver/finding"
)

const doc = `report conflicts between two class loaders' copies of a class

If a war and its container or ear both have a class, the JVM has two distinct types
with one name. It throws a LinkageError if code of one loader uses or overrides a
member of the other whose descriptor names that class (JVMS 5.3.4). The JVM fails once
both copies are loaded. The container's counts as loaded, since any application can
load it. If no reachable code loads the war's, the finding is a warning.

A cast of one copy to the other throws a ClassCastException. The value is traced
through up to four calls and fields, but not through arrays or collections. It is
a warning if only some of the value's sources have the other copy.`

// Analyzer reports violated loading constraints, and casts between two copies of a class.
var Analyzer = &analysis.Analyzer{
	Name: "loaders",
	Doc:  doc,
	Requires: []*analysis.Analyzer{
		classes.Analyzer, resolve.Analyzer, reachability.Analyzer, refindex.Analyzer, constprop.Analyzer,
	},
	Run: run,
}

type conflict struct {
	Class         string
	First, Second message.Copy
}

func newConflict(copies graph.Copies) conflict {
	return conflict{copies.First.String(), message.GetCopy(copies.First), message.GetCopy(copies.Second)}
}

var (
	twoCopies = finding.NewKind("two-copies", func(a conflict, _ finding.Context) string {
		return fmt.Sprintf("class %s is defined twice: from %s, and from %s", a.Class, a.First, a.Second)
	})
	usedMember = finding.NewKind("loader-constraint", func(a conflict, c finding.Context) string {
		return fmt.Sprintf("loader constraint violation: %s is declared with the %s from %s, "+
			"but this code has the one from %s", c.Symbol, a.Class, a.Second, a.First)
	})
	overriddenMethod = finding.NewKind("override-loader-constraint", func(a conflict, c finding.Context) string {
		return fmt.Sprintf("loader constraint violation: %s is declared with the %s from %s, "+
			"but its implementation has the one from %s", c.Symbol, a.Class, a.Second, a.First)
	})
	failingCast = finding.NewKind("cast-between-copies", func(a conflict, _ finding.Context) string {
		return fmt.Sprintf("the %s from %s cannot be cast to the one from %s", a.Class, a.Second, a.First)
	})
)

type checker struct {
	*resolve.Links
	pass  *analysis.Pass
	scope *reachability.Scope
}

func run(pass *analysis.Pass) (any, error) {
	k := checker{resolve.Of(pass), pass, reachability.Of(pass)}
	if !k.Graph.IsFlat() {
		k.checkMemberUses()
		for c := range k.ListClasses() {
			k.checkOverrides(c)
		}
		k.checkCasts()
	}
	return nil, nil
}

// report completes p, which is about copies.
func (k checker) report(p classes.Problem, kind finding.Kind[conflict], copies graph.Copies) {
	p.Detail = kind.With(newConflict(copies))
	if copies.First.Loader.IsAncestorOf(copies.Second.Loader) {
		copies.First, copies.Second = copies.Second, copies.First
	}
	p.Cause = twoCopies.With(newConflict(copies))
	p.Advice = fmt.Sprintf("keep one copy: remove the class from %s, or move the code that shares it into %s",
		message.GetOrigin(copies.First), message.FormatArchive(copies.First.Loader.Application))
	classes.Report(k.pass, p)
}
