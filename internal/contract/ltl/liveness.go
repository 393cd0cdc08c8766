package ltl

import (
	"slices"
)

// exploreStates finds the reachable states and their liveness, with Tarjan's algorithm for strongly connected
// components.
func (t *tableau) exploreStates() {
	order := map[obligations]int{}
	var stack []obligations
	var visit func(obligations) int
	visit = func(state obligations) (lowLink int) {
		depth, position := len(stack), len(order)
		order[state] = position
		lowLink = position
		stack = append(stack, state)
		t.transitions[state] = t.listSuccessors(state)
		for _, m := range slices.Concat(t.transitions[state]...) {
			t.stepCount += lookupCost
			if _, isDecided := t.live[m.next]; isDecided || t.exceedsStepLimit() {
				continue
			}
			reached, seen := order[m.next]
			if !seen {
				reached = visit(m.next)
			}
			lowLink = min(lowLink, reached)
		}
		if lowLink == position {
			t.markLiveness(stack[depth:])
			stack = stack[:depth]
		}
		return lowLink
	}
	visit(t.start)
}

// markLiveness decides the liveness of a component whose successors are already decided.
func (t *tableau) markLiveness(component []obligations) {
	live, alwaysPostponed := false, ^obligations(0)
	for _, state := range component {
		for _, m := range slices.Concat(t.transitions[state]...) {
			if nextLive, isOutsideComponent := t.live[m.next]; isOutsideComponent {
				live = live || nextLive
			} else {
				alwaysPostponed &= m.postponed
			}
		}
	}
	for _, state := range component {
		t.live[state] = live || alwaysPostponed == 0
	}
}
