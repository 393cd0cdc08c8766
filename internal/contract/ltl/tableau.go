package ltl

import (
	"math/bits"
	"slices"
)

// obligations is a set of subformulas that must hold from some state on. It
// is a state of the Büchi automaton.
type obligations uint64

// transition is one way to satisfy a set of obligations in one state of the trace.
type transition struct {
	next obligations
	// postponed holds the until formulas that were deferred. A run is accepting if it defers none indefinitely.
	postponed obligations
	// strong is set if a next state must exist.
	strong bool
}

// subsumes reports whether the requirements of m are a subset of those of n.
func (m transition) subsumes(n transition) bool {
	return m.next&^n.next == 0 && m.postponed&^n.postponed == 0 && (n.strong || !m.strong)
}

// tableau is the Büchi automaton of a formula, with acceptance on transitions.
type tableau struct {
	alphabet []Letter
	atoms    []string
	// nodes are the subformulas in negation normal form: Not denotes only a negated atom, and the temporal
	// operators are X, WX, U and R.
	nodes      []Gate
	normalized map[signedFormula]int
	// obligationNodes maps each bit of an obligations value to its node.
	obligationNodes []int
	start           obligations

	nodeTransitions map[[2]int][]transition
	transitions     map[obligations][][]transition // by letter
	live            map[obligations]bool           // whether the state accepts any infinite word
	stepCount       int
}

type signedFormula struct {
	formula *Formula
	negated bool
}

// newTableau builds the automaton of a formula, or of its negation.
func newTableau(f *Formula, negated bool, alphabet []Letter) (*tableau, error) {
	t := &tableau{
		alphabet: alphabet, atoms: f.ListAtoms(), normalized: map[signedFormula]int{},
		nodeTransitions: map[[2]int][]transition{}, transitions: map[obligations][][]transition{},
		live: map[obligations]bool{},
	}
	t.start = t.internObligation(t.normalize(f, negated))
	if len(t.obligationNodes) > maxTemporal {
		return nil, errTooManyTemporal
	}
	t.exploreStates()
	if t.exceedsStepLimit() {
		return nil, errTooLarge
	}
	return t, nil
}

func (t *tableau) internNode(op Op, left, right int) int {
	gate := Gate{op, left, right}
	if i := slices.Index(t.nodes, gate); i >= 0 {
		return i
	}
	switch op {
	case Next, WeakNext:
		t.internObligation(left)
	case Until, Release:
		t.internObligation(len(t.nodes))
	}
	t.nodes = append(t.nodes, gate)
	return len(t.nodes) - 1
}

func (t *tableau) internObligation(node int) obligations {
	if !slices.Contains(t.obligationNodes, node) {
		t.obligationNodes = append(t.obligationNodes, node)
	}
	return 1 << slices.Index(t.obligationNodes, node)
}

// normalize converts f to negation normal form. It uses only equivalences that hold for both finite and
// infinite traces, since one tableau serves both.
func (t *tableau) normalize(f *Formula, negated bool) (node int) {
	if node, done := t.normalized[signedFormula{f, negated}]; done {
		return node
	}
	defer func() { t.normalized[signedFormula{f, negated}] = node }()
	dual := func(op, opposite Op) Op {
		if negated {
			return opposite
		}
		return op
	}
	normalizeOperand := func(g *Formula) int { return t.normalize(g, negated) }
	normalizeNegated := func(g *Formula) int { return t.normalize(g, !negated) }
	and := dual(And, Or)
	or := dual(Or, And)
	until := dual(Until, Release)
	release := dual(Release, Until)
	switch f.Op {
	case Atom:
		return t.internNode(dual(Atom, Not), slices.Index(t.atoms, f.Name), 0)
	case True:
		return t.internNode(dual(True, False), 0, 0)
	case False:
		return t.internNode(dual(False, True), 0, 0)
	case Not:
		return normalizeNegated(f.Left)
	case And, Or, Until, Release:
		op := map[Op]Op{And: and, Or: or, Until: until, Release: release}[f.Op]
		return t.internNode(op, normalizeOperand(f.Left), normalizeOperand(f.Right))
	case Implies:
		return t.internNode(or, normalizeNegated(f.Left), normalizeOperand(f.Right))
	case Iff:
		return t.internNode(or, t.internNode(and, normalizeOperand(f.Left), normalizeOperand(f.Right)),
			t.internNode(and, normalizeNegated(f.Left), normalizeNegated(f.Right)))
	case Next:
		return t.internNode(dual(Next, WeakNext), normalizeOperand(f.Left), 0)
	case WeakNext:
		return t.internNode(dual(WeakNext, Next), normalizeOperand(f.Left), 0)
	case Eventually:
		return t.internNode(until, normalizeOperand(&Formula{Op: True}), normalizeOperand(f.Left))
	case Always:
		return t.internNode(release, normalizeOperand(&Formula{Op: False}), normalizeOperand(f.Left))
	default: // a W b is b R (a | b)
		return t.internNode(release, normalizeOperand(f.Right),
			t.internNode(or, normalizeOperand(f.Left), normalizeOperand(f.Right)))
	}
}

// expandNode returns the transitions that satisfy node on the letter with index column.
func (t *tableau) expandNode(node, column int) []transition {
	transitions, done := t.nodeTransitions[[2]int{node, column}]
	if done {
		return transitions
	}
	t.stepCount += lookupCost
	switch n := t.nodes[node]; n.Op {
	case True:
		transitions = []transition{{}}
	case Atom, Not:
		if t.alphabet[column].HasAtom(n.Left) == (n.Op == Atom) {
			transitions = []transition{{}}
		}
	case And:
		transitions = t.conjoin(t.expandNode(n.Left, column), t.expandNode(n.Right, column))
	case Or:
		transitions = t.disjoin(t.expandNode(n.Left, column), t.expandNode(n.Right, column))
	case Next, WeakNext:
		transitions = []transition{{next: t.internObligation(n.Left), strong: n.Op == Next}}
	case Until:
		deferred := []transition{{t.internObligation(node), t.internObligation(node), true}}
		transitions = t.disjoin(t.expandNode(n.Right, column), t.conjoin(t.expandNode(n.Left, column), deferred))
	case Release:
		deferred := []transition{{next: t.internObligation(node)}}
		transitions = t.conjoin(t.expandNode(n.Right, column), t.disjoin(t.expandNode(n.Left, column), deferred))
	}
	t.nodeTransitions[[2]int{node, column}] = transitions
	return transitions
}

// lookupCost is the step count of a map lookup or allocation, relative to one comparison of transitions.
const lookupCost = 30

func (t *tableau) exceedsStepLimit() bool { return t.stepCount > maxSteps }

// addTransition inserts m into an antichain under subsumption.
func (t *tableau) addTransition(transitions []transition, m transition) []transition {
	t.stepCount += 1 + 2*len(transitions)
	if t.exceedsStepLimit() || slices.ContainsFunc(transitions, func(n transition) bool { return n.subsumes(m) }) {
		return transitions
	}
	return append(slices.DeleteFunc(transitions, m.subsumes), m)
}

func (t *tableau) disjoin(a, b []transition) []transition {
	transitions := slices.Clone(a)
	for _, m := range b {
		transitions = t.addTransition(transitions, m)
	}
	return transitions
}

func (t *tableau) conjoin(a, b []transition) (transitions []transition) {
	t.stepCount += lookupCost
	for _, m := range a {
		for i := 0; i < len(b) && !t.exceedsStepLimit(); i++ {
			transitions = t.addTransition(transitions,
				transition{m.next | b[i].next, m.postponed | b[i].postponed, m.strong || b[i].strong})
		}
	}
	return transitions
}

// listSuccessors returns the transitions of state for each letter.
func (t *tableau) listSuccessors(state obligations) [][]transition {
	all := make([][]transition, len(t.alphabet))
	for column := 0; column < len(all) && !t.exceedsStepLimit(); column++ {
		all[column] = []transition{{}}
		for rest := uint64(state); rest != 0; rest &= rest - 1 {
			all[column] = t.conjoin(all[column], t.expandNode(t.obligationNodes[bits.TrailingZeros64(rest)], column))
		}
	}
	return all
}
