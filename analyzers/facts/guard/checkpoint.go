package guard

import (
	"slices"

	"tass/classfile/graph"
)

// checkpointInterval is the distance between the depths, in the call chains of package reachability, at which
// searches share their result. Without that, the findings along one deep chain would take quadratic time.
const checkpointInterval = 16

// maxSharedPathLength limits the copy of a shared path, which loses its inner end beyond that.
const maxSharedPathLength = 50

// findSharedPath returns an unguarded path to n if n is a checkpoint above the start of s, and otherwise nil.
// The search from a checkpoint uses only higher ones, so no result depends on the order of the searches.
func (s *search) findSharedPath(n node) []graph.Position {
	if s.startDepth <= checkpointInterval || s.depth > 0 || n.event != methodExecution ||
		s.optionalClass != nil || s.acceptsBranches {
		return nil
	}
	if depth := s.scope.GetChainDepth(n.class, n.method); depth == 0 || depth >= s.startDepth ||
		depth%checkpointInterval != 0 {
		return nil
	}
	result := s.searchOnce(s.device, n)
	if result.Level != Unguarded {
		return nil
	}
	return slices.Clone(result.Path[:min(len(result.Path), maxSharedPathLength)])
}
