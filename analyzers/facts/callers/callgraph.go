package callers

import (
	"tass/analyzers/facts/reachability"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// nodeID is an index into the tables of a callGraph. The nodes of one class are adjacent, in the order
// of their kinds, with an execution for each member.
type nodeID int32

// edge means that source triggers the node under which it is stored. It has no pointer, so the garbage
// collector skips the edges.
type edge struct {
	source nodeID
	// pc and member are a position in the class of source, if hasPosition.
	pc          int32
	member      summary.MemberIndex
	hasPosition bool
	// isInInput is true if that position is in an input.
	isInInput bool
	// isDeferred marks a method handle or a callback, which may run after source has returned.
	isDeferred bool
}

type edgeID int32

// callGraph has the edges that lead into libraries.
type callGraph struct {
	firstNodes map[*graph.Class]nodeID
	classes    []*graph.Class
	// container is the source of the edges to the methods that a container or framework calls.
	container nodeID
	// kinds and classIndexes are indexed by node.
	kinds        []reachability.EventKind
	classIndexes []int32
	// The edges into node n are edges[offsets[n]:offsets[n+1]].
	edges   []edge
	offsets []edgeID
}

// internNode returns the node of an event of c. member is zero except for an execution.
func (g *callGraph) internNode(kind reachability.EventKind, c *graph.Class, member summary.MemberIndex) nodeID {
	first, exists := g.firstNodes[c]
	if !exists {
		first = nodeID(len(g.kinds))
		g.firstNodes[c] = first
		for i := range int(reachability.Execution) + c.Members.Len() + 1 {
			g.addNode(reachability.EventKind(min(i, int(reachability.Execution))))
		}
		g.classes = append(g.classes, c)
	}
	return first + nodeID(kind) + nodeID(member)
}

// addNode adds a node of the class that is next appended to g.classes. That of a dispatch is never used.
func (g *callGraph) addNode(kind reachability.EventKind) nodeID {
	g.kinds = append(g.kinds, kind)
	g.classIndexes = append(g.classIndexes, int32(len(g.classes)))
	return nodeID(len(g.kinds) - 1)
}

// edgeBuffer holds the edges of a graph under construction, in chunks, so that it grows without copying.
type edgeBuffer [][]bufferedEdge

type bufferedEdge struct {
	edge
	target nodeID
}

func (b *edgeBuffer) add(e edge, target nodeID) {
	const chunkLength = 1 << 12
	if len(*b) == 0 || len((*b)[len(*b)-1]) == chunkLength {
		*b = append(*b, make([]bufferedEdge, 0, chunkLength))
	}
	last := &(*b)[len(*b)-1]
	*last = append(*last, bufferedEdge{e, target})
}

// setEdges is a stable counting sort by target.
func (g *callGraph) setEdges(buffer edgeBuffer) {
	// The counts are shifted by two, and filling moves each offset from index n+1 to the end of its node.
	g.offsets = make([]edgeID, len(g.kinds)+2)
	for _, chunk := range buffer {
		for i := range chunk {
			g.offsets[chunk[i].target+2]++
		}
	}
	for i := 1; i < len(g.offsets); i++ {
		g.offsets[i] += g.offsets[i-1]
	}
	g.edges = make([]edge, g.offsets[len(g.offsets)-1])
	for _, chunk := range buffer {
		for _, e := range chunk {
			g.edges[g.offsets[e.target+1]] = e.edge
			g.offsets[e.target+1]++
		}
	}
}

func (g *callGraph) getPosition(e *edge) graph.Position {
	return graph.Position{Class: g.classes[g.classIndexes[e.source]], Member: e.member, PC: int(e.pc)}
}
