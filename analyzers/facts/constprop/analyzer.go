package constprop

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/program"
)

// Analyzer provides the *Evaluator of a program.
var Analyzer = &analysis.Analyzer{
	Name:       "constprop",
	Doc:        "propagate constants through methods, for the target platform",
	Requires:   []*analysis.Analyzer{program.Analyzer},
	ResultType: reflect.TypeFor[*Evaluator](),
	Run: func(pass *analysis.Pass) (any, error) {
		return New(program.Of(pass).Graph), nil
	},
}

// Of returns the result of Analyzer to a pass that requires it.
func Of(pass *analysis.Pass) *Evaluator { return program.GetResult[*Evaluator](pass, Analyzer) }
