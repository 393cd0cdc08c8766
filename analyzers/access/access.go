// Package access defines the analyzer of the JVM's access control.
package access

import (
	"fmt"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

const doc = `report classes and members that exist but may not be used

It applies the JVM's rules for private, package-private and protected access,
with nestmates and the rule that a protected member is used only on objects of
the referring class. It also reports writes to final fields from outside their
initializers, classes in packages that their module does not export or in
modules that are not read, and method references to what is inherited from a
class that is not accessible.

Add-Exports and Add-Opens in an input's manifest count, as does the setting
add-exports. Up to Java 15 the JVM lets the class path use the packages that
Java 8 had, and so does tass.`

// Analyzer reports illegal access.
var Analyzer = &analysis.Analyzer{
	Name:     "access",
	Doc:      doc,
	Requires: []*analysis.Analyzer{classes.Analyzer, resolve.Analyzer, reachability.Analyzer},
	Run:      run,
}

func run(pass *analysis.Pass) (any, error) {
	links, scope := resolve.Of(pass), reachability.Of(pass)
	g := links.Graph
	classFailures := links.FindFailures(graph.PackagePrivateClass, graph.UnreadableModule, graph.UnexportedClass)
	for site, failure := range classFailures {
		// The verifier loads a catch type, but access to it is checked only if the method runs.
		isCatchType := site.Use == summary.RefCatchType
		if !isCatchType || scope.IsMemberReachable(site.Place.Class, site.Place.Member, summary.InvokeStatic) {
			classes.Report(pass, createClassProblem(g, site, failure))
		}
	}
	for site, failure := range links.FindFailures(slices.Collect(maps.Keys(memberKinds))...) {
		classes.Report(pass, createMemberProblem(g, site, failure))
	}
	if !links.IsInput() || len(links.Config.Entry) > 0 {
		for c := range links.ListClasses() {
			for site := range scope.FindUnreachedReceiverErrors(c) {
				classes.Report(pass, createMemberProblem(g, site, g.CheckLink(c, &site.Link)))
			}
		}
	}
	return nil, nil
}

func createClassProblem(g *graph.Graph, site *reachability.Site, failure graph.Failure) classes.Problem {
	c := failure.Class
	p := classes.NewClassProblem(site, c, failure.Throws)
	if site.Use == summary.RefCatchType {
		p.Failure.Phase = guard.Execution // only a thrown exception resolves it
	}
	if failure.Kind == graph.PackagePrivateClass {
		p.Advice = message.ExplainSplitPackage(site.Place.Class, c)
		p.Detail = packagePrivateClass.With(message.Declaration{Origin: message.GetOrigin(c)})
		return p
	}
	if c.Origin != graph.Platform || g.GetModule(site.Place.Class) != nil {
		describeModuleAccess(&p, g, failure)
		return p
	}
	e := export{c.Platform.Module, classfile.ToBinaryName(c.GetPackage())}
	p.Detail, p.Cause = unexportedClass.With(e), unexportedPackage.With(e)
	p.Advice = fmt.Sprintf("use a supported API, or run with --add-exports %[1]s/%[2]s=ALL-UNNAMED "+
		"and give tass --add-exports %[1]s/%[2]s", e.Module, e.Package)
	return p
}

func createMemberProblem(g *graph.Graph, site *reachability.Site, failure graph.Failure) classes.Problem {
	owner := failure.Class
	p := classes.NewMemberProblem(site, owner, failure.Throws)
	a := memberAccess{SymbolKind: classes.GetMemberKind(site), Origin: message.GetOrigin(owner)}
	if owner.Origin == graph.Platform {
		a.PublicSince = message.FormatVersion(g, g.Platform.GetHistory(owner.Name, site.Name, site.Descriptor).Added)
	}
	switch failure.Kind {
	case graph.InvalidReceiver:
		a.Referrer, a.Receiver = site.Place.Class.String(), site.OperandType.String()
		if failure.Throws == graph.VerifyError {
			p.Failure.Phase, p.Use = guard.Linking, summary.RefAssignability
		}
	case graph.PackagePrivateMember, graph.ProtectedMember:
		p.Advice = message.ExplainSplitPackage(site.Place.Class, owner)
	case graph.InaccessibleDeclaringClass:
		p.Advice = "compile against " + a.Origin.FormatForAdvice() + ", or write a lambda that calls it"
	}
	p.Detail = memberKinds[failure.Kind].With(a)
	return p
}
