package reachability

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/entrypoints"
	"tass/analyzers/facts/program"
)

// Analyzer provides the *Scope of a program.
var Analyzer = &analysis.Analyzer{
	Name:       "reachability",
	Doc:        "compute the classes and members that the inputs reach",
	Requires:   []*analysis.Analyzer{program.Analyzer, constprop.Analyzer, entrypoints.Analyzer},
	ResultType: reflect.TypeFor[*Scope](),
	Run: func(pass *analysis.Pass) (any, error) {
		p := program.Of(pass)
		return computeScope(p.Context, p.Graph, constprop.Of(pass), p.Config.Entry, entrypoints.Of(pass))
	},
}

// Of returns the result of Analyzer to a pass that requires it.
func Of(pass *analysis.Pass) *Scope { return program.GetResult[*Scope](pass, Analyzer) }
