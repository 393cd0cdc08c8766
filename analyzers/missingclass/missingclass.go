// Package missingclass defines the analyzer of classes that do not exist.
package missingclass

import (
	"cmp"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/artifacts"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/internal/message"
	"tass/analyzers/internal/prohibition"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report classes that the platform or the class path lacks

It covers supertypes, instructions, catch types, class literals, arrays, method
references, bootstraps, what the verifier loads to check an assignment, and the
types in the declarations of fields and methods. It omits annotations,
generic signatures and unused constants, which the JVM does not load.

Classes outside the platform count only if the class path is complete. Without
that, a class that the JDK removed but a library can supply is a warning.

The JVM does not load a class that only a declaration names, until reflection
accesses the member. That is an error if the class belongs to a Java platform,
and otherwise a warning, or a note in a library.

A class of an optional dependency is a note if no other code needs it.`

// Analyzer reports missing classes.
var Analyzer = &analysis.Analyzer{
	Name: "missingclass",
	Doc:  doc,
	Requires: []*analysis.Analyzer{
		classes.Analyzer, resolve.Analyzer,
		message.PackagesAnalyzer, prohibition.Analyzer, artifacts.Analyzer,
	},
	Run: run,
}

type arguments struct {
	// Use is zero unless the message mentions it.
	Use     summary.RefKind
	Absence message.Absence
}

var subjectFormats = map[summary.RefKind]string{
	summary.RefSuperclass:    "superclass %s",
	summary.RefInterface:     "interface %s",
	summary.RefDeclaration:   "class %s, which a declaration names,",
	summary.RefAssignability: "class %s, which the verifier loads,",
}

var missingClass = finding.NewKind("missing-class", func(a arguments, c finding.Context) string {
	return fmt.Sprintf(cmp.Or(subjectFormats[a.Use], "class %s"), c.Symbol) + " " + a.Absence.Format(c)
})

func run(pass *analysis.Pass) (any, error) {
	links := resolve.Of(pass)
	for site, failure := range links.FindFailures(graph.MissingClass) {
		if !isDerived(links.Graph, site) && prohibition.FindArchive(pass, site, failure.Class) == nil {
			classes.Report(pass, createProblem(pass, site, failure))
		}
	}
	return nil, nil
}

// isDerived reports whether the compiler derived site from something that has
// its own finding: from another declaration, or from the class version.
func isDerived(g *graph.Graph, site *reachability.Site) bool {
	from, packageName := site.Place.Class, site.Owner.GetPackage()
	if site.Flags.HasAny(summary.InBootstrap) &&
		(packageName == "java/lang/invoke" || packageName == "java/lang/runtime") {
		return g.IsTooNew(from)
	}
	return site.Use == summary.RefDeclaration &&
		from.ReadBody().GetMember(site.Place.Member).HasAnyKnownFlag(classfile.Synthetic)
}

func createProblem(pass *analysis.Pass, site *reachability.Site, failure graph.Failure) classes.Problem {
	g, c := classes.Of(pass).Graph, failure.Class
	explanation := message.ExplainMissingClass(message.GetPackages(pass), c)
	if explanation.IsThirdParty && !explanation.Cause.IsZero() {
		supplier := artifacts.Of(pass).FindSupplier(site.Place.Class, c)
		explanation.Advice = cmp.Or(message.AdviseOnSupplier(supplier), explanation.Advice)
	}
	a := arguments{Absence: explanation.Absence}
	if site.Use.IsVerification() {
		a.Use = summary.RefAssignability
	} else if subjectFormats[site.Use] != "" {
		a.Use = site.Use
	}
	p := classes.NewClassProblem(site, c, failure.Throws)
	p.Detail = missingClass.With(a)
	explanation.ApplyTo(&p)
	isJavaPlatformClass := c.Provider == platform.PlatformOnly && g.Target.APILevel == 0
	if !g.IsCertainlyMissing(c) || site.Use == summary.RefDeclaration && !isJavaPlatformClass {
		p.Severity, p.IsForAuthor = config.Warning, site.Use == summary.RefDeclaration
	}
	return p
}
