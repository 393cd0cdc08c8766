package forbidden

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/program"
)

// rulesAnalyzer provides the *ruleSet of a program.
var rulesAnalyzer = &analysis.Analyzer{
	Name:       "forbiddenrules",
	Doc:        "load the forbidden-API rules and resolve their names",
	Requires:   []*analysis.Analyzer{program.Analyzer},
	ResultType: reflect.TypeFor[*ruleSet](),
	Run:        func(pass *analysis.Pass) (any, error) { return newRuleSet(program.Of(pass)), nil },
}

// ruleSet holds the configured rules, indexed for one program.
type ruleSet struct {
	*ruleIndex
	rules []*rule
	// emptyFiles lists the signature files that have no rules.
	emptyFiles []string
	// hasAnnotationRules is set if a rule may match an annotation.
	hasAnnotationRules bool
	// err is the error of loading the rules. Analyzer returns it, so that it has that name as its prefix.
	err error
}

func newRuleSet(p *program.Program) *ruleSet {
	resolver := newNameResolver(p.Graph)
	set := &ruleSet{ruleIndex: newRuleIndex(resolver)}
	set.rules, set.emptyFiles, set.err = loadRules(p.Config)
	for _, r := range set.rules {
		if r.maxRelease != 0 && p.Graph.Target.Release > r.maxRelease {
			continue
		}
		indexed := resolveRule(r, resolver)
		set.addRule(indexed)
		set.hasAnnotationRules = set.hasAnnotationRules || mayMatchAnnotation(indexed, resolver)
	}
	return set
}
