package filter

import (
	"fmt"
	"slices"
	"strings"

	"tass/classfile/symbol"
	"tass/config"
	"tass/driver/finding"
	"tass/driver/source"
)

// UnusedSuppression describes the findings that the pipeline itself adds.
var UnusedSuppression = finding.Rule{
	Name: config.UnusedSuppression,
	Doc: `report suppressions and overrides that match nothing

A [[suppress]] table that matches nothing is mistyped, or its finding is fixed
and it would hide the next one at that location. An [[override]] that matches
no class leaves its rules unchecked. Correct it or remove it.`,
}

var (
	unusedSuppression = finding.NewKind("unused-suppression", func(conditions string, _ finding.Context) string {
		return "suppression matches no finding: " + conditions
	})
	unusedOverride = finding.NewKind("unused-override", func(patterns string, _ finding.Context) string {
		return "override matches no class: in = " + patterns
	})
)

// applySuppressions removes the findings that a suppression matches, and reports each
// suppression that matches none although its analyzer is enabled.
func (p *Pipeline) applySuppressions(r *finding.Report) {
	suppressions := p.config.Suppressions
	used := make([]bool, len(suppressions))
	var byLocation, bySymbol symbol.Index
	for i, s := range suppressions {
		if s.In.IsZero() {
			bySymbol.Add(s.Symbol, i)
		} else {
			byLocation.Add(s.In, i)
		}
	}
	r.Summary.Suppressed += r.RetainFindings(func(f *finding.Finding) bool {
		suppressed := f.SuppressedByAnnotation
		symbolClass, _ := symbol.SplitClassAndMember(f.Symbol)
		for _, i := range append(byLocation.FindCandidates(f.Class), bySymbol.FindCandidates(symbolClass)...) {
			if matchesFinding(&suppressions[i], f) {
				suppressed = true
				used[i] = true
			}
		}
		return !suppressed
	})
	if p.config.Partial {
		return
	}

	isEnabled := func(name string) bool {
		return name != config.APIAnalyzer && p.config.IsEnabledAnywhere(name, p.isEnabledByDefault(name))
	}
	for i, s := range suppressions {
		if used[i] || len(s.Analyzers) > 0 && !slices.ContainsFunc(s.Analyzers, isEnabled) {
			continue
		}
		p.reportUnused(r, s.Line, unusedSuppression.With(formatConditions(s)))
	}
}

// reportUnusedOverrides keeps a mistyped override from looking like a successful check of its target.
func (p *Pipeline) reportUnusedOverrides(r *finding.Report) {
	for i, isUsed := range r.MatchedOverrides {
		if o := &p.config.Overrides[i]; !isUsed && !p.config.Partial {
			p.reportUnused(r, o.Line, unusedOverride.With(fmt.Sprintf("%q", o.In)))
		}
	}
}

func matchesFinding(s *config.Suppression, f *finding.Finding) bool {
	return (len(s.Analyzers) == 0 || slices.Contains(s.Analyzers, f.Analyzer)) &&
		(s.In.IsZero() || s.In.MatchMember(f.Class, f.Member)) &&
		(s.Symbol.IsZero() || s.Symbol.Match(f.Symbol))
}

func formatConditions(s config.Suppression) string {
	var conditions []string
	for _, c := range [][2]string{
		{"analyzer", strings.Join(s.Analyzers, ", ")}, {"in", s.In.String()}, {"symbol", s.Symbol.String()},
	} {
		if c[1] != "" {
			conditions = append(conditions, fmt.Sprintf("%s = %q", c[0], c[1]))
		}
	}
	return strings.Join(conditions, ", ")
}

func (p *Pipeline) reportUnused(r *finding.Report, line int, detail finding.Detail) {
	f := finding.Finding{Analyzer: config.UnusedSuppression, Severity: config.Warning, Detail: detail}
	if p.config.Path != "" {
		file, _ := source.FindRepository(p.config).ToRepositoryPath(p.config.Path)
		f.Location = finding.Location{File: file, InRepository: true, Line: line}
	}
	if p.configureFinding(&f) {
		r.Findings = append(r.Findings, f)
		if !slices.Contains(r.Rules, UnusedSuppression) {
			r.Rules = append(r.Rules, UnusedSuppression)
		}
	}
}
