// Package incompatible defines the analyzer of classes and members that are
// no longer of the kind that the code was compiled against.
package incompatible

import (
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/guard"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile/graph"
)

const doc = `report classes and members that have changed their kind

These are a class that has become an interface or the reverse, a static member
that has become an instance member or the reverse, a supertype that is final or
sealed, a method that overrides a final one, an instance of an abstract class,
and a class that is its own supertype.`

// Analyzer reports incompatible class changes.
var Analyzer = &analysis.Analyzer{Name: "incompatible", Doc: doc, Requires: resolve.Requires, Run: run}

func run(pass *analysis.Pass) (any, error) {
	links := resolve.Of(pass)
	for site, failure := range links.FindFailures(slices.Collect(maps.Keys(classKinds))...) {
		p := classes.NewClassProblem(site, failure.Class, failure.Throws)
		declaration := message.Declaration{Origin: message.GetOrigin(failure.Class)}
		if failure.Kind == graph.SealedSupertype {
			declaration.OtherClass = site.Place.Class.String()
		}
		p.Detail = classKinds[failure.Kind].With(declaration)
		classes.Report(pass, p)
	}
	for site, failure := range links.FindFailures(slices.Collect(maps.Keys(memberKinds))...) {
		p := classes.NewMemberProblem(site, failure.Class, failure.Throws)
		declaration := message.Declaration{SymbolKind: classes.GetMemberKind(site)}
		if failure.Kind != graph.PrivateInterfaceCall { // that message is about the target's JVM
			declaration.Origin = message.GetOrigin(failure.Class)
		}
		p.Detail = memberKinds[failure.Kind].With(declaration)
		classes.Report(pass, p)
	}
	finalMethods := graph.FinalMethods{}
	for c := range links.ListClasses() {
		checkClass(pass, c, finalMethods)
	}
	return nil, nil
}

// checkClass reports the failures of class loading that no single reference causes.
func checkClass(pass *analysis.Pass, c *graph.Class, finalMethods graph.FinalMethods) {
	if c.IsCircular() {
		classes.Report(pass, classes.Problem{
			Place:   c.GetPosition(),
			Symbol:  c.String(),
			Detail:  circularClass.With(graph.MaxSupertypes),
			Failure: guard.Failure{Throws: graph.ClassCircularityError, Phase: guard.Loading},
		})
	}
	if c.Status != graph.Loaded {
		return
	}
	for method, final := range finalMethods.FindOverrides(c) {
		declaration := message.Declaration{Origin: message.GetOrigin(final.Class), OtherClass: c.String()}
		classes.Report(pass, classes.Problem{
			Place:    method.GetPosition(),
			Symbol:   final.String(),
			Provider: final.Class,
			Detail:   finalOverride.With(declaration),
			Failure:  guard.Failure{Throws: c.Batch.Graph.GetFinalViolationError(), Phase: guard.Loading},
		})
	}
}
