package ltl

import (
	"errors"
	"fmt"
	"slices"
)

// Circuit evaluates a past-time formula incrementally.
type Circuit struct {
	// Gates holds the subformulas, operands first. The last is the formula.
	Gates []Gate
}

// Gate is a subformula. Left and Right are indexes of earlier gates, except that an atom's Left is the atom's index.
type Gate struct {
	Op          Op
	Left, Right int
}

// Memory holds one bit for each temporal gate, and starts as zero.
type Memory uint64

const maxTemporal = 64

var errTooManyTemporal = errors.New("the formula is too large: the limit is 64 temporal subformulas")

// CompilePast builds the circuit of a formula.
func CompilePast(f *Formula) (*Circuit, error) {
	if op := f.FindOperator(Op.IsFuture); op != "" {
		return nil, fmt.Errorf("%s is a future-time operator; expected only the past-time operators Y O H S", op)
	}
	c, atoms, temporal := new(Circuit), f.ListAtoms(), 0
	indexes := map[*Formula]int{}
	f.walkPostorder(func(g *Formula) {
		gate := Gate{g.Op, indexes[g.Left], indexes[g.Right]}
		if g.Op == Atom {
			gate.Left = slices.Index(atoms, g.Name)
		}
		indexes[g] = slices.Index(c.Gates, gate)
		if indexes[g] < 0 {
			indexes[g] = len(c.Gates)
			c.Gates = append(c.Gates, gate)
			if g.Op.IsPast() {
				temporal++
			}
		}
	})
	if temporal > maxTemporal {
		return nil, errTooManyTemporal
	}
	return c, nil
}

// Advance consumes a letter, and reports whether the formula holds in that state.
func (c *Circuit) Advance(before Memory, letter Letter) (after Memory, holds bool) {
	values := make([]bool, len(c.Gates))
	bit := Memory(1)
	for i, gate := range c.Gates {
		if gate.Op == Atom {
			values[i] = letter.HasAtom(gate.Left)
			continue
		}
		var nextBit bool
		values[i], nextBit = gate.Op.evaluateGate(values[gate.Left], values[gate.Right], before&bit != 0)
		if nextBit {
			after |= bit
		}
		if gate.Op.IsPast() {
			bit <<= 1
		}
	}
	return after, values[len(values)-1]
}

// ComputeTruthTables returns the tables of a gate's value and of its next memory bit. The bits of a row index
// are, from the lowest: the left operand, the right operand and the previous memory bit.
func (op Op) ComputeTruthTables() (value, nextBit int) {
	for row := range 8 {
		v, r := op.evaluateGate(row&1 != 0, row&2 != 0, row&4 != 0)
		if v {
			value |= 1 << row
		}
		if r {
			nextBit |= 1 << row
		}
	}
	return value, nextBit
}

func (op Op) evaluateGate(left, right, previousBit bool) (value, nextBit bool) {
	switch op {
	case Yesterday:
		return previousBit, left
	case Once:
		return left || previousBit, left || previousBit
	case Historically: // stores the negation, so that all memory bits start as zero
		return left && !previousBit, !left || previousBit
	case Since:
		value = right || left && previousBit
		return value, value
	case Not:
		return !left, false
	case And:
		return left && right, false
	case Or:
		return left || right, false
	case Implies:
		return !left || right, false
	case Iff:
		return left == right, false
	default:
		return op == True, false
	}
}

// BuildAutomaton unrolls the circuit over alphabet. A state's verdict is the truth value after the last letter.
func (c *Circuit) BuildAutomaton(alphabet []Letter) (*Automaton, error) {
	type key struct {
		memory  Memory
		verdict Verdict
	}
	output := func(k key) State { return State{Verdict: k.verdict, End: k.verdict == Holds} }
	return buildAutomaton(alphabet, key{}, output, func(k key, column int) (key, error) {
		memory, holds := c.Advance(k.memory, alphabet[column])
		return key{memory, toVerdict(holds)}, nil
	})
}

// FindOutcomes reports whether the formula can hold, and whether it can fail, in a state with the trigger
// atom. At the step limit, it assumes that both are possible.
func (c *Circuit) FindOutcomes(alphabet []Letter, trigger int) (canHold, canFail bool) {
	queue, seen := []Memory{0}, map[Memory]bool{0: true}
	for stepCount := 0; len(queue) > 0; queue = queue[1:] {
		stepCount += len(alphabet) * len(c.Gates)
		if stepCount > maxSteps/4 || canHold && canFail {
			return true, true
		}
		for _, letter := range alphabet {
			next, holds := c.Advance(queue[0], letter)
			if letter.HasAtom(trigger) {
				canHold = canHold || holds
				canFail = canFail || !holds
			}
			if !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return canHold, canFail
}
