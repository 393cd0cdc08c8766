package guard

import (
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/artifacts"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/enclosing"
	"tass/analyzers/facts/entrypoints"
	"tass/analyzers/facts/program"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/facts/refindex"
	"tass/driver/source"
)

// Analyzer provides the *Finder of a program.
var Analyzer = &analysis.Analyzer{
	Name: "guard",
	Doc:  "find the guards that prevent or handle a failure",
	Requires: []*analysis.Analyzer{
		reachability.Analyzer, refindex.Analyzer, constprop.Analyzer, enclosing.Analyzer, artifacts.Analyzer,
		program.Analyzer, entrypoints.Analyzer,
	},
	ResultType: reflect.TypeFor[*Finder](),
	Run: func(pass *analysis.Pass) (any, error) {
		g := &Finder{
			scope: reachability.Of(pass), index: refindex.Of(pass), enclosing: enclosing.Of(pass),
			artifacts: artifacts.Of(pass), discovery: entrypoints.Of(pass),
		}
		g.getPresentPrefixes = sync.OnceValue(g.findPresentPrefixes)
		g.evaluator = constprop.Of(pass).WithUses(g.listUses)
		g.kotlinSources.finder = source.NewFinder(program.Of(pass).Config)
		return g, nil
	},
}

// Of returns the result of Analyzer to a pass that requires it.
func Of(pass *analysis.Pass) *Finder { return program.GetResult[*Finder](pass, Analyzer) }
