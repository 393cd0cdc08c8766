package reachability

import (
	"slices"

	"tass/classfile/graph"
	"tass/classfile/summary"
)

// edge is a position that makes more code reachable, with the edge that reached that position.
type edge struct {
	graph.Position
	// link is set for a root, whose summary has no sites. Position is then only the class.
	link     *graph.Link
	previous *edge
	// depth is the number of edges up to a root, or zero until computeDepth has run.
	depth int
}

func (e *edge) computeDepth() int {
	if e == nil || e == entryEdge {
		return 0
	}
	if e.depth == 0 {
		e.depth = e.previous.computeDepth() + 1
	}
	return e.depth
}

// GetChainDepth returns the length of the call chain to a method of c, before GetCallChain shortens it. It is zero
// for a root, and for any other member.
func (s *Scope) GetChainDepth(c *graph.Class, method summary.MemberIndex) int {
	if e := s.states[c].getIncomingEdge(method, 0); e != nil && method != 0 {
		return e.depth
	}
	return 0
}

// entryEdge is the incoming edge of code that is reachable without a caller.
var entryEdge = new(edge)

const maxChainLength = 100

// GetCallChain returns the positions from a root to a reference of the given kind in a member of c. It is
// empty if c is a root. A chain longer than maxChainLength loses its middle.
func (s *Scope) GetCallChain(c *graph.Class, member summary.MemberIndex, kind summary.RefKind) []graph.Position {
	last := s.states[c].getIncomingEdge(member, kind)
	length := 0
	for e := last; e != nil && e != entryEdge; e = e.previous {
		length++
	}
	var chain []graph.Position
	for i, e := 0, last; i < length; i, e = i+1, e.previous {
		if min(i, length-1-i) < maxChainLength/2 {
			chain = append(chain, s.findEdgePosition(e))
		}
	}
	slices.Reverse(chain)
	return chain
}

func (s *Scope) findEdgePosition(e *edge) graph.Position {
	if e.link != nil {
		for site := range s.ListSites(e.Class, func(l *graph.Link) bool { return *l == *e.link }) {
			return site.Place
		}
	}
	return e.Position
}

// FindFirstUse returns the position from which the analysis first reached m. Its Class is nil for a root or an entry
// point.
func (s *Scope) FindFirstUse(m graph.Member) graph.Position {
	if e := s.states[m.Class].getIncomingEdge(m.Index, 0); e != nil {
		return e.Position
	}
	return graph.Position{}
}

// FindFirstConstructor returns the constructor of c that the analysis reached first, if any.
func (s *Scope) FindFirstConstructor(c *graph.Class) graph.Member {
	if state := s.states[c]; state != nil {
		return state.firstConstructor
	}
	return graph.Member{}
}
