// Package assignability defines the analyzer of subtype relations that no longer hold.
package assignability

import (
	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/facts/refindex"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
)

const doc = `report values that are used as a type that their class does not have

The verifier checks each argument, return value, field value, receiver, thrown or
caught exception and merge of branches, in every method of a class, and rejects
the whole class if a subtype relation no longer holds. LambdaMetafactory checks
method references in the same way.

The verifier accepts any object for an interface. A class that no longer implements
one is an error if the method, or one that it passes the value to, invokes the
interface. It is a warning otherwise, and if only some subclasses lack the interface.`

// Analyzer reports violated subtype constraints.
var Analyzer = &analysis.Analyzer{
	Name: "assignability",
	Doc:  doc,
	Requires: []*analysis.Analyzer{
		classes.Analyzer, resolve.Analyzer, reachability.Analyzer, refindex.Analyzer, guard.Analyzer,
	},
	Run: run,
}

var (
	notThrowable = message.NewDeclarationKind("not-throwable",
		"class %[2]s is not a Throwable in %[3]s, but the code catches it")
	notSubtype = message.NewDeclarationKind("not-subtype",
		"%[4]s is not a subtype of %[2]s in %[3]s, but the code uses it as one")
)

func run(pass *analysis.Pass) (any, error) {
	links := resolve.Of(pass)
	for site, failure := range links.FindFailures(graph.NotThrowable) {
		p := classes.NewClassProblem(site, site.Owner, failure.Throws)
		p.Detail = notThrowable.With(message.Declaration{Origin: message.GetOrigin(site.Owner)})
		classes.Report(pass, p)
	}
	for site, failure := range links.FindFailures(graph.NotSubtype) {
		classes.Report(pass, createProblem(site, failure.Throws))
	}
	for site := range links.Sites(lacksInterface) {
		checkInterfaceAssignment(pass, site)
	}
	return nil, nil
}

// lacksInterface accepts an Object for any interface, since erasure often produces that.
func lacksInterface(l *graph.Link) bool {
	return l.Use == summary.RefAssignability && l.Owner.IsInterface() &&
		l.OperandType.IsProvablyNotSubtypeOf(l.Owner) && l.OperandType.Name != classfile.Object
}

func createProblem(site *reachability.Site, throws string) classes.Problem {
	p := classes.NewClassProblem(site, site.Owner, throws)
	p.Provider, p.Advice = site.OperandType, message.ExplainOtherCopy(site.OperandType, site.Owner)
	p.Detail = notSubtype.With(
		message.Declaration{Origin: message.GetOrigin(p.Provider), OtherClass: p.Provider.String()},
	)
	return p
}

// checkInterfaceAssignment reports an assignment that passes verification, but fails at a later invokeinterface.
func checkInterfaceAssignment(pass *analysis.Pass, site *reachability.Site) {
	scope := reachability.Of(pass)
	if !scope.IsMemberReachable(site.Place.Class, site.Place.Member, summary.InvokeInterface) {
		return
	}
	someLack, someImplement := classifyInstances(refindex.Of(pass), site)
	if !someLack || someImplement && isMergeOfImplementations(scope, site) {
		return
	}
	p := createProblem(site, "")
	p.Failure, p.Use = guard.Failure{Throws: graph.IncompatibleClassChangeError}, summary.InvokeInterface
	switch call := findInterfaceCall(scope, site); {
	case call.Class == nil && someImplement:
		return
	case call.Class == nil || someImplement:
		p.Severity = config.Warning
	case guard.Of(pass).HasLocalGuard([]graph.Position{call}, p.Failure):
		p.Trigger = call // it is guarded in its own method, whatever its other callers do
	}
	classes.Report(pass, p)
}
