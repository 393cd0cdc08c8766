// Package program defines the root of the program-scoped analyzers.
//
// A program is one class path on one target. An analyzer that is required by
// another, and does not itself depend on classes.Analyzer, is program-scoped:
// the driver runs it at most once for each program, when it is first needed,
// and all passes share its result. That result must be safe for concurrent use.
package program

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/config"
)

// Analyzer provides the *Program. An analysis.Pass has no field for input other
// than Go source, so the driver supplies this result.
var Analyzer = &analysis.Analyzer{
	Name:       "program",
	Doc:        "provide the class graph and the configuration",
	ResultType: reflect.TypeFor[*Program](),
	Run:        RequireDriver,
}

// RequireDriver is the Run function of an analyzer whose result the driver supplies.
func RequireDriver(pass *analysis.Pass) (any, error) {
	return nil, errors.New("analyzer " + pass.Analyzer.Name + " runs only under tass/driver")
}

// Program is one class path on one target.
type Program struct {
	// Context is that of the run. Once it is done, the driver discards all results.
	Context context.Context
	// Config is the configuration of the class path's module.
	Config *config.Config
	Graph  *graph.Graph
	// Unreadable lists the libraries that could not be opened.
	Unreadable []archive.ReadError
	// OtherGraphs builds the graph of each other class path and target of the run. It is nil
	// in all programs but one, so that an analyzer can check the run as a whole once.
	OtherGraphs iter.Seq[*graph.Graph]
}

// IsCancelled reports whether p.Context is done. Iterators then stop early.
func (p *Program) IsCancelled() bool { return p.Context.Err() != nil }

// Of returns the program of a pass whose analyzer requires Analyzer.
func Of(pass *analysis.Pass) *Program { return GetResult[*Program](pass, Analyzer) }

// GetResult returns the result of required. It panics if the pass's analyzer does not require it.
func GetResult[T any](pass *analysis.Pass, required *analysis.Analyzer) T {
	result, ok := pass.ResultOf[required].(T)
	if !ok {
		panic(fmt.Sprintf("analyzer %s uses %s.Analyzer, which is not in its Requires", pass.Analyzer, required))
	}
	return result
}
