// Package forbidden defines the analyzer that reports violations of forbidden-API rules.
package forbidden

import (
	"cmp"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/program"
	"tass/analyzers/facts/reachability"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
)

const doc = `report uses of APIs that the project's own rules forbid

Rules come from [forbidden] in .tass.toml, from signature files of forbidden-apis
(--forbidden FILE) and from built-in sets (--forbidden-set NAME). They apply to
the inputs, not to libraries. A signature is one of these:

    java.util.Date                   a class, and its subtypes
    java.awt.**                      classes by name; * and ? stop at dots
    java.lang.System#out             a field
    java.lang.System#exit(int)       a method, also in subtypes
    java.lang.Thread#sleep(**)       every overload
    java.util.Random#<init>()        a constructor

The sets are default-charset, default-locale, default-timezone, jdk-bugs,
non-portable, reflection and system-out.`

// Analyzer reports violations of the configured rules.
var Analyzer = &analysis.Analyzer{
	Name:     "forbidden",
	Doc:      doc,
	Requires: []*analysis.Analyzer{classes.Analyzer, reachability.Analyzer, rulesAnalyzer},
	Run:      run,
}

func run(pass *analysis.Pass) (any, error) {
	unit := classes.Of(pass)
	rules := program.GetResult[*ruleSet](pass, rulesAnalyzer)
	if rules.err != nil {
		return nil, rules.err
	}
	if unit.Archive == nil && unit.OtherGraphs != nil {
		return nil, reportInvalidRules(pass, rules)
	}
	if !unit.IsInput() || len(rules.rules) == 0 {
		return nil, nil
	}
	for c := range findCandidateClasses(unit, rules.ruleIndex) {
		scanSites(unit.Graph, c, func(site *reachability.Site) {
			if p, ok := rules.checkSite(site); ok && isInScope(pass, site.Place, site.Use) {
				classes.Report(pass, p)
			}
		})
	}
	if rules.hasAnnotationRules {
		reportAnnotations(pass, rules.ruleIndex)
	}
	return nil, nil
}

// isInScope excludes only the members that are unreachable from the configured entry points.
func isInScope(pass *analysis.Pass, position graph.Position, use summary.RefKind) bool {
	return len(classes.Of(pass).Config.Entry) == 0 ||
		reachability.Of(pass).IsMemberReachable(position.Class, position.Member, use)
}

func reportAnnotations(pass *analysis.Pass, index *ruleIndex) {
	for name, position := range listAnnotations(classes.Of(pass)) {
		r := index.matchClassName(name, false)
		if r == nil || r.kind == globKind && isCompilerMetadata(name) {
			continue
		}
		if isInScope(pass, position, summary.RefDeclaration) {
			p := classes.Problem{Place: position, Use: summary.RefDeclaration, Symbol: classfile.ToBinaryName(name)}
			classes.Report(pass, r.describeViolation(p, violation{SymbolKind: "annotation"}))
		}
	}
}

// checkSite returns the problem of the most specific rule that matches site.
func (index *ruleIndex) checkSite(site *reachability.Site) (_ classes.Problem, ok bool) {
	if !site.Use.IsMember() {
		match := index.matchClass(site.Owner, site.Place.Class)
		if match.resolvedRule == nil {
			return classes.Problem{}, false
		}
		v := violation{SymbolKind: "class", Supertype: formatIfDifferent(match.matchedClass, site.Owner)}
		return match.describeViolation(classes.NewClassProblem(site, site.Owner, ""), v), true
	}
	if match := index.matchMember(&site.Link, site.Descriptor); match.resolvedRule != nil {
		subtype := formatIfDifferent(site.Owner, match.matchedClass)
		v := violation{SymbolKind: classes.GetMemberKind(site), Subtype: subtype}
		return match.describeViolation(classes.NewMemberProblem(site, match.matchedClass, ""), v), true
	}
	// No source names a bootstrap method, so only a rule that names its class matches it.
	match := index.matchOwner(&site.Link, site.Place.Class)
	if match.resolvedRule != nil && (match.kind != globKind || !site.Flags.HasAny(summary.InBootstrap)) {
		v := violation{SymbolKind: "class", Subtype: formatIfDifferent(site.Owner, match.matchedClass)}
		return match.describeViolation(classes.NewClassProblem(site, match.matchedClass, ""), v), true
	}
	r := index.findPossibleRule(site)
	if r == nil {
		return classes.Problem{}, false
	}
	p := r.describeViolation(classes.NewMemberProblem(site, site.Owner, ""), violation{
		SymbolKind: classes.GetMemberKind(site), IsUnproven: true,
		Subtype: site.Owner.String(), Supertype: classfile.ToBinaryName(r.owner),
	})
	p.Severity = min(cmp.Or(p.Severity, config.Error), config.Warning)
	p.Advice = "pass --classpath, so that tass can read the supertypes of " + site.Owner.UnresolvedType.String()
	return p, true
}

// formatIfDifferent returns the name of c, or "" if c is subject.
func formatIfDifferent(c, subject *graph.Class) string {
	if c == subject {
		return ""
	}
	return c.String()
}
