// Package classes is the root of the reporting analyzers. It provides the
// classes to check, as inspect provides syntax trees to Go analyzers, and
// collects the problems that are found in them.
package classes

import (
	"iter"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/program"
	"tass/analyzers/facts/reachability"
	"tass/classfile/archive"
	"tass/classfile/graph"
)

// Analyzer provides the *Unit of a pass. The driver supplies this result.
var Analyzer = &analysis.Analyzer{
	Name:       "classes",
	Doc:        "provide the classes to check",
	ResultType: reflect.TypeFor[*Unit](),
	Run:        program.RequireDriver,
}

// Unit is what one pass checks: some classes of one archive. One unit of each
// program has no archive and no class, and is for findings about the class path.
type Unit struct {
	*program.Program
	Archive *archive.Archive
	Batches []*graph.Batch

	scope     *reachability.Scope
	positions []graph.Position
	problems  []Problem
}

// Of returns the unit of a pass whose analyzer requires Analyzer.
func Of(pass *analysis.Pass) *Unit { return program.GetResult[*Unit](pass, Analyzer) }

// maxLibraryClasses is the size of a unit of library classes, each of which has its own batch.
const maxLibraryClasses = 512

// CreateUnits partitions the code in scope. The inputs come before the libraries.
func CreateUnits(p *program.Program, scope *reachability.Scope) []*Unit {
	units := []*Unit{{Program: p, scope: scope}}
	for _, b := range p.Graph.Batches {
		units = append(units, &Unit{Program: p, Archive: b.Archive, Batches: []*graph.Batch{b}, scope: scope})
	}
	lastUnit := map[*archive.Archive]*Unit{}
	for _, c := range scope.LibraryClasses {
		u := lastUnit[c.Batch.Archive]
		if u == nil || len(u.Batches) == maxLibraryClasses {
			u = &Unit{Program: p, Archive: c.Batch.Archive, scope: scope}
			units = append(units, u)
			lastUnit[u.Archive] = u
		}
		u.Batches = append(u.Batches, c.Batch)
	}
	return units
}

// IsInput reports whether the unit is the user's own code.
func (u *Unit) IsInput() bool { return len(u.Batches) > 0 && u.Batches[0].Origin == graph.Input }

// ListClasses yields the reachable classes of the unit.
func (u *Unit) ListClasses() iter.Seq[*graph.Class] {
	return func(yield func(*graph.Class) bool) {
		for c := range u.ListAllClasses() {
			if u.scope.IsClassReachable(c) && !yield(c) {
				return
			}
		}
	}
}

// ListAllClasses also yields the classes that are never loaded or reached.
func (u *Unit) ListAllClasses() iter.Seq[*graph.Class] {
	return func(yield func(*graph.Class) bool) {
		for _, b := range u.Batches {
			for i := range b.Classes {
				if u.IsCancelled() || !yield(&b.Classes[i]) {
					return
				}
			}
		}
	}
}
