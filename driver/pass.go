package driver

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/program"
	"tass/internal/memo"
)

// factStore runs each program-scoped analyzer at most once. It is safe for concurrent use.
type factStore struct {
	program *program.Program
	results memo.Map[*analysis.Analyzer, func() (any, error)]
}

func (f *factStore) getResult(a *analysis.Analyzer) (any, error) {
	if a == program.Analyzer {
		return f.program, nil
	}
	return f.results.Get(a, func() func() (any, error) {
		return sync.OnceValues(func() (any, error) {
			return runPass(a, f.getResult, func(analysis.Diagnostic) {
				panic(fmt.Sprintf("analyzer %s is program-scoped, so it cannot report; require classes.Analyzer", a))
			})
		})
	})()
}

// getFact returns the result of the program-scoped analyzer a, whose ResultType is T.
func getFact[T any](f *factStore, a *analysis.Analyzer) (T, error) {
	result, err := f.getResult(a)
	fact, _ := result.(T) // it is the zero value after an error
	return fact, err
}

// isProgramScoped reports whether a does not depend on the unit.
func isProgramScoped(a *analysis.Analyzer) bool {
	isUnitScoped := func(required *analysis.Analyzer) bool { return !isProgramScoped(required) }
	return a != classes.Analyzer && !slices.ContainsFunc(a.Requires, isUnitScoped)
}

// runUnitPasses runs the reporting analyzers on unit, each after those that it requires.
func runUnitPasses(facts *factStore, unit *classes.Unit, analyzers []*analysis.Analyzer) error {
	results := map[*analysis.Analyzer]any{classes.Analyzer: unit}
	var getResult func(*analysis.Analyzer) (any, error)
	getResult = func(a *analysis.Analyzer) (result any, err error) {
		if result, isDone := results[a]; isDone {
			return result, nil
		}
		if isProgramScoped(a) && !slices.Contains(analyzers, a) {
			result, err = facts.getResult(a)
		} else {
			result, err = runPass(a, getResult, func(d analysis.Diagnostic) {
				unit.AddProblem(a, classes.Problem{Place: unit.DecodePos(d.Pos), Message: d.Message})
			})
		}
		results[a] = result
		return result, err
	}
	for _, a := range analyzers {
		if _, err := getResult(a); err != nil {
			return err
		}
	}
	for _, result := range results {
		if reusable, ok := result.(interface{ Release() }); ok {
			reusable.Release()
		}
	}
	return unit.Context.Err()
}

// A Pass is not valid without a file set and a package, although class files have neither.
var (
	emptyFileSet = token.NewFileSet()
	emptyPackage = types.NewPackage("classes", "classes")
)

// runPass runs a with the results of a.Requires and no others, and checks the type of its result.
func runPass(
	a *analysis.Analyzer, getResult func(*analysis.Analyzer) (any, error), report func(analysis.Diagnostic),
) (any, error) {
	resultOf := make(map[*analysis.Analyzer]any, len(a.Requires))
	for _, required := range a.Requires {
		result, err := getResult(required)
		if err != nil {
			return nil, err
		}
		resultOf[required] = result
	}
	pass := &analysis.Pass{Analyzer: a, Fset: emptyFileSet, Pkg: emptyPackage, ResultOf: resultOf, Report: report}
	result, err := a.Run(pass)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", a.Name, err)
	}
	if actual := reflect.TypeOf(result); actual != a.ResultType {
		return nil, fmt.Errorf(
			"analyzer %s returned a result of type %v, but its ResultType is %v",
			a,
			actual,
			a.ResultType,
		)
	}
	return result, nil
}
