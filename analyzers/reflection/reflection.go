// Package reflection defines the analyzer of reflective lookups.
package reflection

import (
	"cmp"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/artifacts"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report reflective lookups that fail, or that cannot be checked

It resolves the constant names passed to Class.forName, loadClass, getMethod,
getField, getConstructor, their Declared forms and the find methods of
MethodHandles.Lookup. Constants are propagated through variables, concatenation,
final fields and small helper methods. A lookup of a missing class or member is a
warning, or a note if the code handles the failure.

A method with a lookup whose arguments are not constant gets one warning, since
that lookup cannot be checked. In a library it is a note.`

// Analyzer reports reflective lookups.
var Analyzer = &analysis.Analyzer{
	Name: "reflection",
	Doc:  doc,
	Requires: []*analysis.Analyzer{
		classes.Analyzer, resolve.Analyzer, reachability.Analyzer, constprop.Analyzer, message.PackagesAnalyzer,
		artifacts.Analyzer,
	},
	Run: run,
}

type arguments struct {
	SymbolKind, LookupMethod string
	Absence                  message.Absence
}

var (
	failedLookup = finding.NewKind("failed-reflection", func(a arguments, c finding.Context) string {
		return a.formatSubject(c) + a.Absence.Format(c)
	})
	filteredMember = finding.NewKind("filtered-reflection", func(a arguments, c finding.Context) string {
		return a.formatSubject(c) + "is hidden from reflection in " + c.Target
	})
	// failedLookups takes the library, or nothing for the user's code.
	failedLookups = finding.NewKind("failed-reflections", func(library message.Origin, _ finding.Context) string {
		return cmp.Or(string(library), "the code") + " looks up symbols that do not exist"
	})
	nonConstantLookup = finding.NewKind("non-constant-reflection", func(method string, _ finding.Context) string {
		return "reflection with " + method + " cannot be checked, because its arguments are not constants"
	})
	nonConstantLookups = finding.Text.With("reflection cannot be checked where its arguments are not constants")
)

func (a arguments) formatSubject(c finding.Context) string {
	return fmt.Sprintf("%s %s, which %s looks up, ", a.SymbolKind, c.Symbol, a.LookupMethod)
}

func run(pass *analysis.Pass) (any, error) {
	links, scope := resolve.Of(pass), reachability.Of(pass)
	var previous graph.Position
	for c := range links.FindReferrers(constprop.IsLookup) {
		for site := range scope.ListLookupSites(c) {
			if method := (graph.Position{Class: c, Member: site.Place.Member}); method != previous &&
				!links.IsCancelled() {
				checkMethod(pass, method)
				previous = method
			}
		}
	}
	return nil, nil
}

func checkMethod(pass *analysis.Pass, position graph.Position) {
	name, _ := position.Class.ReadBody().GetMemberNames(position.Member)
	shouldWarn := !constprop.IsClassLiteralHelper(name)
	for _, lookup := range constprop.Of(pass).ListLookups(position.Class, position.Member) {
		position.PC = lookup.PC
		switch {
		// A class that exists but does not load has its own finding.
		case lookup.Result == constprop.NotFound && (lookup.Name != "" || lookup.Class.Origin == graph.Missing):
			classes.Report(pass, createProblem(pass, position, lookup))
		case lookup.Result == constprop.NonConstant && shouldWarn:
			shouldWarn = false
			classes.Report(pass, classes.Problem{
				Place: position, Severity: config.Warning, IsForAuthor: true,
				Advice: "test these lookups on the target, or pass constant names",
				Detail: nonConstantLookup.With(lookup.MethodName), Cause: nonConstantLookups,
			})
		}
	}
}

func createProblem(pass *analysis.Pass, position graph.Position, lookup constprop.Lookup) classes.Problem {
	g, c := classes.Of(pass).Graph, lookup.Class
	p := classes.Problem{
		Place: position, Severity: config.Warning, Symbol: c.String(), Provider: c,
		Failure: guard.Failure{Throws: lookup.Throws},
		Advice:  "handle " + classfile.ToBinaryName(lookup.Throws) + ", or look up a symbol that exists",
	}
	kind, a := failedLookup, arguments{SymbolKind: "field", LookupMethod: lookup.MethodName}
	if constprop.IsClassLiteralHelper(a.LookupMethod) {
		a.LookupMethod = "a class literal"
	}
	if lookup.Throws == graph.NoSuchMethodException {
		a.SymbolKind = "method"
	}

	var explanation message.Explanation
	switch {
	case lookup.Name == "":
		a.SymbolKind = "class"
		explanation = message.ExplainMissingClass(message.GetPackages(pass), c)
		if g.Platform.GetHistory(c.Name, "", "").Removed != 0 {
			p.Advice = explanation.Advice
		}
	case lookup.Member.Exists():
		kind = filteredMember
	case a.SymbolKind == "method" && lookup.Descriptor == "":
		explanation.Origin = message.GetOrigin(c)
	default:
		_, explanation = message.ExplainMissingMember(g, c, lookup.Name, lookup.Descriptor)
	}
	if lookup.Name != "" {
		p.Symbol += "." + classfile.FormatMember(lookup.Name, lookup.Descriptor)
	}
	if artifacts.Of(pass).IsLibrary(position.Class.Batch.Archive.Name) {
		p.Cause = failedLookups.With(message.GetOrigin(position.Class))
		p.Advice = "check that you use no feature of the library that needs the symbol"
	} else {
		p.Cause = failedLookups.With("")
	}
	a.Absence = explanation.Absence
	p.Detail, p.Failure.Requirement = kind.With(a), explanation.Requirement
	return p
}
