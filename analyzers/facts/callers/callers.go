// Package callers finds the sites in the inputs that reach a position in a
// library without a guard.
//
// It builds a call graph of the reachable code, whose nodes are the execution of a
// method, a virtual dispatch, and the loading, linking, initialization and
// instantiation of a class. A query is a breadth-first search of the reversed
// graph that stops at the inputs. Guards are expensive to evaluate, so only the
// edges of the chains found are tested, and the search is repeated without those
// that are guarded. Each repetition removes an edge, so a query terminates.
//
// Like rapid type analysis, it assumes that a virtual call reaches every
// instantiated class, whichever code instantiates it. It attributes a callback
// from the platform to the code that instantiates the receiver.
package callers

import (
	"math"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/program"
	"tass/analyzers/facts/reachability"
	"tass/classfile/graph"
)

// Analyzer provides the *Finder of a program.
var Analyzer = &analysis.Analyzer{
	Name:       "callers",
	Doc:        "find the sites in the inputs that reach a position in a library",
	Requires:   []*analysis.Analyzer{reachability.Analyzer, guard.Analyzer},
	ResultType: reflect.TypeFor[*Finder](),
	Run: func(pass *analysis.Pass) (any, error) {
		g := buildCallGraph(reachability.Of(pass))
		return &Finder{
			callGraph: g, guards: guard.Of(pass),
			guardTables: map[Criterion]*guardTable{}, visited: make([]uint8, len(g.kinds)),
		}, nil
	},
}

// Of returns the result of Analyzer to a pass that requires it.
func Of(pass *analysis.Pass) *Finder { return program.GetResult[*Finder](pass, Analyzer) }

// Finder answers queries on the call graph of one program. It is safe for concurrent use.
type Finder struct {
	*callGraph
	guards *guard.Finder

	mutex       sync.Mutex
	guardTables map[Criterion]*guardTable
	// steps and visited are the buffers of the current search.
	steps   []step
	visited []uint8
}

// Chain is a call chain from a site in the inputs. It does not include the position that it leads to.
type Chain []graph.Position

// Criterion decides which edges are guarded: those with a guard against Failure above
// Level, and those at a position that Filter excludes.
type Criterion struct {
	Failure guard.Failure
	Level   guard.Level
	Filter  Filter
}

// Filter excludes positions from all chains. Its dynamic type must be comparable.
type Filter interface{ IsExcluded(graph.Position) bool }

// FindChains returns a chain for each member of the inputs that reaches the failure at position with no
// guarded edge, the shortest first. A member may have several if the failure occurs as its class is linked.
func (f *Finder) FindChains(position graph.Position, criterion Criterion) []Chain {
	return f.findChains(position, criterion, math.MaxInt)
}

// FindShortestChain is like the first result of FindChains, without evaluating the guards of the others. The chain
// may also start in a library method that a container calls, and is empty if position is in that method.
func (f *Finder) FindShortestChain(position graph.Position, criterion Criterion) (_ Chain, found bool) {
	if chains := f.findChains(position, criterion, 1); chains != nil {
		return chains[0], true
	}
	return nil, false
}

func (f *Finder) findChains(position graph.Position, criterion Criterion, maxCount int) (chains []Chain) {
	first, exists := f.firstNodes[position.Class]
	if !exists {
		return nil
	}
	start := first + nodeID(reachability.Execution) + nodeID(position.Member)
	if phase := criterion.Failure.Phase; phase == guard.Linking {
		start = first + nodeID(reachability.Linking)
	} else if phase == guard.Loading || position.Member == 0 {
		start = first + nodeID(reachability.Loading)
	}
	criterion.Failure.Phase = 0 // each edge has its own
	f.mutex.Lock()
	defer f.mutex.Unlock()
	s := f.newSearch(start, criterion)
	s.startsInContainer = maxCount == 1
	inputSteps := s.buildTree(maxCount)
	for s.hasGuardedStep(inputSteps) {
		inputSteps = s.buildTree(maxCount)
	}
	for _, i := range inputSteps {
		chains = append(chains, s.buildChain(i))
	}
	return chains
}
