package ltl

import (
	"encoding/binary"
	"errors"
)

// Verdict is the three-valued (LTL3) result of a formula on a trace prefix.
type Verdict uint8

// The verdicts. For a future-time formula, Holds and Fails apply to every continuation of the prefix.
const (
	Unknown Verdict = iota
	Holds
	Fails
)

func toVerdict(holds bool) Verdict {
	if holds {
		return Holds
	}
	return Fails
}

func (v Verdict) String() string { return [...]string{"unknown", "true", "false"}[v] }

// MarshalText encodes a verdict as a JSON string.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// Automaton is a minimal deterministic monitor. It starts in state 0.
type Automaton struct {
	Alphabet []Letter
	States   []State
}

// State is a state of an Automaton.
type State struct {
	Verdict Verdict
	// End reports whether the formula holds if the trace ends in this state.
	End bool
	// Next has a state for each letter of the alphabet.
	Next []int
}

// IsViolated reports whether a trace that ends in s violates the formula: for every continuation, or under
// finite-trace semantics.
func (s State) IsViolated() bool { return s.Verdict == Fails || s.Verdict == Unknown && !s.End }

// Limits on the size of an automaton before minimization, and on the steps of its construction.
const (
	maxStates      = 10_000
	maxTransitions = 1_000_000
	maxSteps       = 100_000_000
)

var errTooLarge = errors.New(
	"the formula's automaton is too large (the limits are 10,000 states and 1,000,000 transitions); split the formula")

// buildAutomaton returns the minimal automaton of the states that step reaches from start.
func buildAutomaton[K comparable](
	alphabet []Letter, start K, output func(K) State, step func(K, int) (K, error),
) (*Automaton, error) {
	var states []State
	keys, indexes := []K{start}, map[K]int{start: 0}
	for len(states) < len(keys) {
		key := keys[len(states)]
		state := output(key)
		for column := range alphabet {
			next, err := step(key, column)
			if err != nil {
				return nil, err
			}
			if _, seen := indexes[next]; !seen {
				indexes[next] = len(keys)
				keys = append(keys, next)
			}
			if len(keys) > maxStates || len(keys)*len(alphabet) > maxTransitions {
				return nil, errTooLarge
			}
			state.Next = append(state.Next, indexes[next])
		}
		states = append(states, state)
	}
	return &Automaton{alphabet, minimizeStates(states)}, nil
}

// minimizeStates merges equivalent states by partition refinement (Moore's algorithm).
func minimizeStates(states []State) []State {
	class := make([]int, len(states))
	var representatives []int // one representative of each equivalence class
	for count := -1; count != len(representatives); {
		count = len(representatives)
		representatives = representatives[:0]
		refined, indexes := make([]int, len(states)), map[string]int{}
		var signature []byte
		for i, s := range states {
			signature = append(signature[:0], byte(s.Verdict), byte(toVerdict(s.End)))
			for _, next := range s.Next {
				signature = binary.AppendUvarint(signature, uint64(class[next]))
			}
			if _, seen := indexes[string(signature)]; !seen {
				indexes[string(signature)] = len(representatives)
				representatives = append(representatives, i)
			}
			refined[i] = indexes[string(signature)]
		}
		class = refined
	}
	merged := make([]State, len(representatives))
	for i, member := range representatives {
		merged[i] = states[member]
		for column, next := range merged[i].Next {
			merged[i].Next[column] = class[next]
		}
	}
	return merged
}

// FindOutcomes reports whether some trace that contains the trigger atom satisfies the formula, and whether
// one violates it.
func (a *Automaton) FindOutcomes(trigger int) (canHold, canFail bool) {
	type visit struct {
		state     int
		triggered bool
	}
	queue, seen := []visit{{}}, map[visit]bool{{}: true}
	for ; len(queue) > 0; queue = queue[1:] {
		state := a.States[queue[0].state]
		if queue[0].triggered {
			canHold = canHold || !state.IsViolated()
			canFail = canFail || state.IsViolated()
		}
		for column, letter := range a.Alphabet {
			if next := (visit{state.Next[column], queue[0].triggered || letter.HasAtom(trigger)}); !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return canHold, canFail
}
