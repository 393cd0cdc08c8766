package constprop

import (
	"tass/classfile"
	"tass/classfile/graph"
)

// Reachability states whether an instruction can execute on the target.
type Reachability uint8

const (
	// Reachable means that the target does not exclude the instruction.
	Reachable Reachability = iota
	// MaybeReachable means that the instruction depends on a platform test that could not be decided.
	MaybeReachable
	// SkippedByVersion means that a version test excludes the instruction.
	SkippedByVersion
	// SkippedByProbe means that a test for the existence of a class or member excludes the instruction.
	SkippedByProbe
)

// GetReachability returns the reachability of the instruction at position, in any call of its method.
func (e *Evaluator) GetReachability(position graph.Position) Reachability {
	method := graph.Position{Class: position.Class, Member: position.Member}
	firstBranchPC := e.firstBranchPCs.Get(method, func() int {
		return findFirstBranch(method.Class.ReadBody().ReadCode(method.Member))
	})
	if position.PC <= firstBranchPC {
		return Reachable
	}
	byPC := e.reachabilities.Get(method, func() []Reachability {
		it := e.newInterpreter(method.Class.ReadBody(), method.Member, 0, modeReachability)
		it.execute(e.evaluateFlagParameters(method.Class.GetMember(method.Member)))
		return it.computeReachabilities()
	})
	if position.PC >= len(byPC) {
		return Reachable
	}
	return byPC[position.PC]
}

// findFirstBranch returns the last pc that no branch or exception handler can bypass.
func findFirstBranch(code classfile.Code) int {
	if len(code.Handlers) > 0 {
		return graph.NoPC
	}
	for pc, in := range code.ListInstructions {
		if in.Op.IsBranch() || in.Op.IsSwitch() {
			return pc
		}
	}
	return len(code.Bytes)
}

// computeReachabilities returns the reachability of each pc after execute, or nil if all are Reachable.
func (it *interpreter) computeReachabilities() []Reachability {
	if it.dependency == independent && len(it.undecidedEdges) == 0 {
		return nil
	}
	skipped := [...]Reachability{dependsOnProbe: SkippedByProbe, dependsOnVersion: SkippedByVersion}[it.dependency]
	isUndecided := it.findUndecidedBlocks()
	byPC := make([]Reachability, len(it.isVisited))
	block := 0
	for pc, isVisited := range it.isVisited {
		if it.entryFrames[pc] != nil {
			block = pc
		}
		if !isVisited {
			byPC[pc] = skipped
		} else if isUndecided[block] {
			byPC[pc] = MaybeReachable
		}
	}
	it.markResumptions(byPC)
	return byPC
}

// findUndecidedBlocks returns the blocks that an undecided edge dominates.
func (s *solver) findUndecidedBlocks() map[int]bool {
	const maxEdgeCount = 64 // each edge costs a traversal of the graph
	isUndecided := map[int]bool{}
	for _, removed := range s.undecidedEdges[:min(len(s.undecidedEdges), maxEdgeCount)] {
		isReached := map[int]bool{0: true}
		for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
			for _, next := range s.successors[queue[0]] {
				if !isReached[next] && (edge{queue[0], next}) != removed {
					isReached[next] = true
					queue = append(queue, next)
				}
			}
		}
		for block := range s.entryFrames {
			isUndecided[block] = isUndecided[block] || !isReached[block]
		}
	}
	return isUndecided
}
