// Package internalapi defines the analyzer of JDK internals.
package internalapi

import (
	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report uses of JDK internals that still link

Classes such as sun.misc.Unsafe are unsupported, and may change or be removed in any
release. Each class of the inputs gets one warning for each internal class that
it uses. In a library it is a note, unless a later release removes the class.
Internals that do not link are left to missingclass and access.`

// Analyzer reports uses of internal APIs.
var Analyzer = &analysis.Analyzer{Name: "internalapi", Doc: doc, Requires: resolve.Requires, Run: run}

// internalAPI takes the version that removes the class, if any.
var internalAPI = finding.NewKind("internal-api", func(_ string, c finding.Context) string {
	return "class " + c.Symbol + " is an internal API of " + c.Target
})

func run(pass *analysis.Pass) (any, error) {
	links := resolve.Of(pass)
	if !links.IsInput() {
		return nil, nil
	}
	g := links.Graph
	isInternal := func(l *graph.Link) bool {
		return l.Owner.Origin == graph.Platform && l.Owner.Platform.ExportStatus != platform.Supported &&
			l.Use != summary.RefDeclaration && l.Use != summary.RefAssignability && g.IsExported(l.Owner)
	}
	isReported := map[[2]*graph.Class]bool{}
	for site := range links.Sites(isInternal) {
		pair := [...]*graph.Class{site.Place.Class, site.Owner}
		if isReported[pair] {
			continue
		}
		isReported[pair] = true
		removedIn := message.FormatVersion(g, g.Platform.GetHistory(site.Owner.Name, "", "").RemovedLaterIn)
		p := classes.NewClassProblem(site, site.Owner, "")
		p.Severity, p.Detail = config.Warning, internalAPI.With(removedIn)
		p.IsForAuthor = removedIn == ""
		p.Advice = "any release may change or remove it; use a supported API"
		if removedIn != "" {
			p.Advice = removedIn + " removes it; use a supported API"
		}
		classes.Report(pass, p)
	}
	return nil, nil
}
