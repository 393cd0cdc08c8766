package enclosing

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/program"
)

// Analyzer provides the *Finder of a program.
var Analyzer = &analysis.Analyzer{
	Name:       "enclosing",
	Doc:        "find the annotations of the declarations around a position",
	ResultType: reflect.TypeFor[*Finder](),
	Run: func(*analysis.Pass) (any, error) {
		return new(Finder), nil
	},
}

// Of returns the result of Analyzer to a pass that requires it.
func Of(pass *analysis.Pass) *Finder { return program.GetResult[*Finder](pass, Analyzer) }
