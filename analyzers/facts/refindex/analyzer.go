package refindex

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/program"
	"tass/analyzers/facts/reachability"
)

// Analyzer provides the *Index of a program.
var Analyzer = &analysis.Analyzer{
	Name:       "refindex",
	Doc:        "find the references to a class or member",
	Requires:   []*analysis.Analyzer{reachability.Analyzer},
	ResultType: reflect.TypeFor[*Index](),
	Run: func(pass *analysis.Pass) (any, error) {
		return newIndex(reachability.Of(pass)), nil
	},
}

// Of returns the result of Analyzer to a pass that requires it.
func Of(pass *analysis.Pass) *Index { return program.GetResult[*Index](pass, Analyzer) }
