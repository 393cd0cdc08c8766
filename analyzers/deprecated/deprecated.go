// Package deprecated defines the analyzer of deprecated APIs.
package deprecated

import (
	"cmp"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report uses of deprecated classes and members

It warns where the inputs use something that the platform or another jar marks
as deprecated, and says if that is for removal and which release removes it. As
with javac, deprecated code may use deprecated APIs, unless they are
marked for removal.`

// Analyzer reports uses of deprecated APIs.
var Analyzer = &analysis.Analyzer{Name: "deprecated", Doc: doc, Requires: resolve.Requires, Run: run}

type arguments struct {
	SymbolKind       string
	Origin           message.Origin
	IsForRemoval     bool
	Since, RemovedIn string
}

var deprecatedAPI = finding.NewKind("deprecated-api", func(a arguments, c finding.Context) string {
	text := a.SymbolKind + " " + c.Symbol + " is deprecated"
	if a.IsForRemoval {
		text += " for removal"
	}
	remark := cmp.Or(message.FormatRemark("removed in", a.RemovedIn), message.FormatRemark("since", a.Since))
	return text + " in " + a.Origin.Format(c) + remark
})

func run(pass *analysis.Pass) (any, error) {
	links := resolve.Of(pass)
	if !links.IsInput() {
		return nil, nil
	}
	isDeprecated := func(l *graph.Link) bool {
		c, flags := getDeclaration(l)
		return flags.HasAny(classfile.Deprecated) && (c.Batch == nil || c.Batch.Archive != links.Archive) &&
			l.Use != summary.RefAssignability && l.Use != summary.RefLambdaAdaptation
	}
	for site := range links.Sites(isDeprecated) {
		referrer := site.Place.Class.ReadBody().GetMember(site.Place.Member)
		isInDeprecatedCode := (site.Place.Class.Flags | referrer.Flags).HasAny(classfile.Deprecated)
		_, flags := getDeclaration(&site.Link)
		if (!isInDeprecatedCode || flags.HasAny(classfile.ForRemoval)) && !referrer.HasAnyKnownFlag(classfile.Bridge) {
			classes.Report(pass, createProblem(links.Graph, site))
		}
	}
	return nil, nil
}

// getDeclaration returns the class that declares what l names. flags are those
// of that class or, if the class is not deprecated, of the member.
func getDeclaration(l *graph.Link) (c *graph.Class, flags classfile.Flags) {
	if l.Member.Exists() && !l.Owner.Flags.HasAny(classfile.Deprecated) {
		return l.Member.Class, l.Member.Flags
	}
	return l.Owner, l.Owner.Flags
}

func createProblem(g *graph.Graph, site *reachability.Site) classes.Problem {
	c, flags := getDeclaration(&site.Link)
	a := arguments{SymbolKind: "class", Origin: message.GetOrigin(c), IsForRemoval: flags.HasAny(classfile.ForRemoval)}
	p := classes.NewClassProblem(site, c, "")
	history := g.Platform.GetHistory(c.Name, "", "")
	if !site.Owner.Flags.HasAny(classfile.Deprecated) {
		a.SymbolKind = classes.GetMemberKind(site)
		p = classes.NewMemberProblem(site, c, "")
		history = g.Platform.GetHistory(c.Name, site.Name, site.Descriptor)
	}
	if a.RemovedIn = message.FormatVersion(g, history.RemovedLaterIn); a.RemovedIn == "" {
		a.Since = message.FormatVersion(g, history.Deprecated)
	}
	p.Severity, p.Detail = config.Warning, deprecatedAPI.With(a)
	p.Advice = "use the replacement that its documentation names"
	return p
}
