package callers

import (
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
)

// step is an element of the search tree.
type step struct {
	// edge leads to the source of the step at index next. It is unused in the root.
	edge edgeID
	next int32
	// isDeferred is true if the failure may occur after edge has returned, so that no handler of edge applies.
	isDeferred bool
	// isEvaluated is true once the guard of edge is evaluated.
	isEvaluated bool
}

type guardState uint8

const (
	unevaluated guardState = iota
	unguarded
	guarded
)

// guardTable records which edges a criterion finds guarded.
type guardTable struct {
	Criterion
	states []guardState // by edgeID
}

func (f *Finder) getGuardTable(c Criterion) *guardTable {
	if f.guardTables[c] == nil {
		f.guardTables[c] = &guardTable{c, make([]guardState, len(f.edges))}
	}
	return f.guardTables[c]
}

// search is the state of one query.
type search struct {
	*Finder
	start            nodeID
	direct, deferred *guardTable
	// startsInContainer makes a container or framework count as a caller.
	startsInContainer bool
}

func (f *Finder) newSearch(start nodeID, c Criterion) search {
	withoutHandlers := c
	withoutHandlers.Failure.Throws = ""
	return search{Finder: f, start: start, direct: f.getGuardTable(c), deferred: f.getGuardTable(withoutHandlers)}
}

func (s search) getTable(isDeferred bool) *guardTable {
	if isDeferred {
		return s.deferred
	}
	return s.direct
}

// buildTree fills s.steps with a breadth-first tree that has no edge that is known to
// be guarded, and returns the indexes of its steps in the inputs. It stops at maxCount of those.
func (s search) buildTree(maxCount int) (inputSteps []int32) {
	// A node is visited at most twice, since a deferred path passes guards that stop a direct one.
	const direct, deferred = 1, 2
	steps, visited := s.steps[:0], s.visited
	steps = append(steps, step{})
	clear(visited)
	visited[s.start] = deferred
	for i := int32(0); int(i) < len(steps) && len(inputSteps) < maxCount; i++ {
		target := s.start
		if i > 0 {
			e := &s.edges[steps[i].edge]
			if e.isInInput {
				continue
			}
			target = e.source
		}
		for id := s.offsets[target]; id < s.offsets[target+1] && len(inputSteps) < maxCount; id++ {
			e := &s.edges[id]
			next := step{edge: id, next: i, isDeferred: steps[i].isDeferred || e.isDeferred}
			mode := uint8(direct)
			if next.isDeferred {
				mode = deferred
			}
			switch {
			case e.source == s.container && !s.startsInContainer:
				continue
			case visited[e.source] >= mode || s.getTable(next.isDeferred).states[id] == guarded:
				continue
			case !e.isInInput:
				visited[e.source] = mode
			case s.evaluateGuard(next):
				continue
			case s.kinds[e.source] == reachability.Execution: // other events have sites in several members
				visited[e.source] = deferred
			}
			if e.isInInput {
				inputSteps = append(inputSteps, int32(len(steps)))
			}
			steps = append(steps, next)
		}
	}
	s.steps = steps
	return inputSteps
}

// hasGuardedStep evaluates every edge on the paths from inputSteps to the root.
func (s search) hasGuardedStep(inputSteps []int32) (hasGuard bool) {
	for _, first := range inputSteps {
		for i := first; i > 0 && !s.steps[i].isEvaluated; i = s.steps[i].next {
			s.steps[i].isEvaluated = true
			hasGuard = s.evaluateGuard(s.steps[i]) || hasGuard
		}
	}
	return hasGuard
}

func (s search) buildChain(first int32) (chain Chain) {
	for i := first; i > 0; i = s.steps[i].next {
		if e := &s.edges[s.steps[i].edge]; e.hasPosition {
			chain = append(chain, s.getPosition(e))
		}
	}
	return chain
}

// evaluateGuard reports whether the edge of a step is guarded, and records the result.
func (s search) evaluateGuard(st step) bool {
	table := s.getTable(st.isDeferred)
	if table.states[st.edge] == unevaluated {
		table.states[st.edge] = unguarded
		if e := &s.edges[st.edge]; e.hasPosition && s.isGuarded(e, table.Criterion) {
			table.states[st.edge] = guarded
		}
	}
	return table.states[st.edge] == guarded
}

// isGuarded considers only the edge's own method in a library, since the search covers the callers.
func (f *Finder) isGuarded(e *edge, c Criterion) bool {
	position := f.getPosition(e)
	c.Failure.Phase = phases[f.kinds[e.source]]
	switch {
	case c.Filter.IsExcluded(position):
		return true
	case e.isInInput:
		return f.guards.FindGuard(position, c.Failure).Level > c.Level
	}
	return c.Failure.Phase == guard.Execution && f.guards.FindLocalGuard(position, c.Failure).Level > c.Level
}

// phases has the phase in which a failure propagates out of each kind of node.
var phases = [...]guard.Phase{
	reachability.Loading:        guard.Loading,
	reachability.Linking:        guard.Linking,
	reachability.Initialization: guard.Linking,
	reachability.Instantiation:  guard.Linking,
	reachability.Execution:      guard.Execution,
}
