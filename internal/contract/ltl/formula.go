// Package ltl compiles formulas of linear temporal logic to monitors.
//
// A past-time formula becomes a Circuit, with one state bit per temporal subformula (Havelund and Roşu). A
// future-time formula becomes an LTL3 Automaton (Bauer, Leucker and Schallhart): a tableau construction yields
// Büchi automata for the formula and its negation, which are pruned by an emptiness check, determinized
// together by the subset construction, and minimized.
//
// Each construction terminates because its states are built from the finite set of subformulas. Their number
// can be exponential, so a formula that exceeds a limit is rejected. The only approximation is in
// Circuit.FindOutcomes, which at its limit assumes that both outcomes are possible.
package ltl

import "slices"

// Op is an operator, in its source syntax.
type Op string

// The operators.
const (
	Atom  Op = "atom"
	True  Op = "true"
	False Op = "false"

	Not     Op = "!"
	And     Op = "&"
	Or      Op = "|"
	Implies Op = "->"
	Iff     Op = "<->"

	Next       Op = "X"
	WeakNext   Op = "WX"
	Eventually Op = "F"
	Always     Op = "G"
	Until      Op = "U"
	Release    Op = "R"
	WeakUntil  Op = "W"

	Yesterday    Op = "Y"
	Once         Op = "O"
	Historically Op = "H"
	Since        Op = "S"
)

// IsFuture reports whether op is a future-time operator.
func (op Op) IsFuture() bool {
	return slices.Contains([]Op{Next, WeakNext, Eventually, Always, Until, Release, WeakUntil}, op)
}

// IsPast reports whether op is a past-time operator.
func (op Op) IsPast() bool {
	return op == Yesterday || op == Once || op == Historically || op == Since
}

// Formula is an operator with its operands. A unary one has only Left.
type Formula struct {
	Op Op
	// Name is set for an atom: an identifier, or a predicate with its braces.
	Name        string
	Left, Right *Formula
}

// walkPostorder visits the subformulas, operands first.
func (f *Formula) walkPostorder(visit func(*Formula)) {
	if f != nil {
		f.Left.walkPostorder(visit)
		f.Right.walkPostorder(visit)
		visit(f)
	}
}

// ListAtoms returns the names of the atoms, in order of first use.
func (f *Formula) ListAtoms() []string {
	var names []string
	f.walkPostorder(func(g *Formula) {
		if g.Op == Atom && !slices.Contains(names, g.Name) {
			names = append(names, g.Name)
		}
	})
	return names
}

// FindOperator returns an operator of f that satisfies test, or "".
func (f *Formula) FindOperator(test func(Op) bool) (found Op) {
	f.walkPostorder(func(g *Formula) {
		if test(g.Op) {
			found = g.Op
		}
	})
	return found
}

// Letter is one state of a trace: bit i is the truth value of atom i, in the order of ListAtoms.
type Letter uint64

// HasAtom reports whether the atom with the given index is true.
func (l Letter) HasAtom(atom int) bool { return l>>atom&1 != 0 }
