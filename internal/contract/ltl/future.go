package ltl

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// CompileFuture builds the monitor of a formula, for traces over an alphabet.
func CompileFuture(f *Formula, alphabet []Letter) (*Automaton, error) {
	if op := f.FindOperator(Op.IsPast); op != "" {
		return nil, fmt.Errorf("%s is a past-time operator; expected only the future-time operators X WX F G U R W", op)
	}
	formula, err := newTableau(f, false, alphabet)
	if err != nil {
		return nil, err
	}
	negation, err := newTableau(f, true, alphabet)
	if err != nil {
		return nil, err
	}
	// The subset construction, on both automata at once.
	type key struct {
		formula, negation subset
		end               bool
	}
	output := func(k key) State {
		state := State{End: k.end}
		if !formula.hasLiveState(k.formula) {
			state.Verdict = Fails
		} else if !negation.hasLiveState(k.negation) {
			state.Verdict = Holds
		}
		return state
	}
	// Traces are never empty, so the initial value of end is arbitrary. This one lets G(...) start in its idle state.
	holdsVacuously := f.Op == Always || f.Op == Release || f.Op == WeakUntil
	start := key{newSubset(formula.start), newSubset(negation.start), holdsVacuously}
	return buildAutomaton(alphabet, start, output, func(k key, column int) (next key, err error) {
		// A state that accepts no infinite word may accept a finite one, so the formula's automaton keeps it.
		next.formula, next.end = formula.advanceSubset(k.formula, column, true)
		next.negation, _ = negation.advanceSubset(k.negation, column, false)
		if formula.exceedsStepLimit() || negation.exceedsStepLimit() {
			err = errTooLarge
		}
		return next, err
	})
}

// subset is a comparable encoding of a set of tableau states.
type subset string

func newSubset(states ...obligations) subset {
	slices.Sort(states)
	var packed []byte
	for _, state := range states {
		packed = binary.BigEndian.AppendUint64(packed, uint64(state))
	}
	return subset(packed)
}

func (s subset) listStates() (states []obligations) {
	for ; s != ""; s = s[8:] {
		states = append(states, obligations(binary.BigEndian.Uint64([]byte(s[:8]))))
	}
	return states
}

func (t *tableau) hasLiveState(s subset) bool {
	return slices.ContainsFunc(s.listStates(), func(state obligations) bool { return t.live[state] })
}

// advanceSubset returns the successors on a letter, and whether a finite trace may end with that letter.
func (t *tableau) advanceSubset(from subset, column int, keepsEmptyStates bool) (to subset, mayEnd bool) {
	var minimal []transition
	for _, state := range from.listStates() {
		t.stepCount += lookupCost
		for _, m := range t.transitions[state][column] {
			mayEnd = mayEnd || !m.strong
			if keepsEmptyStates || t.live[m.next] {
				minimal = t.addTransition(minimal, transition{next: m.next})
			}
		}
	}
	states := make([]obligations, len(minimal))
	for i, m := range minimal {
		states[i] = m.next
	}
	return newSubset(states...), mayEnd
}
