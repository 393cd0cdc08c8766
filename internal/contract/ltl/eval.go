package ltl

import (
	"fmt"
	"slices"
	"strings"
)

// Trace is a list of states, each the list of its true atoms.
type Trace [][]string

// ParseTrace reads states separated by ";", whose atoms are separated by ",".
func ParseTrace(text string) (Trace, error) {
	trace := Trace{nil}
	for text != "" {
		length := strings.IndexAny(text, ";{")
		if length < 0 {
			length = len(text)
		}
		atoms, err := tokenize(strings.ReplaceAll(text[:length], ",", " "))
		if err != nil || slices.ContainsFunc(atoms, func(atom string) bool { return !IsName(atom) }) {
			return nil, fmt.Errorf("%q is not a state of a trace; write a trace as in a,b;;c", text[:length])
		}
		text = text[length:]
		if strings.HasPrefix(text, "{") {
			length = measureBraced(text)
			if length == 0 {
				return nil, errUnclosedBrace
			}
			atoms = append(atoms, normalizeBraced(text[:length]))
			text = text[length:]
		}
		trace[len(trace)-1] = append(trace[len(trace)-1], atoms...)
		if rest, more := strings.CutPrefix(text, ";"); more {
			trace = append(trace, nil)
			text = rest
		}
	}
	return trace, nil
}

// Evaluation is the result of a formula on a trace.
type Evaluation struct {
	// Steps has the verdict after each state. For a past-time formula, it is the truth value in that state.
	Steps []Verdict `json:"steps"`
	// End is the verdict on the whole trace, under finite-trace semantics.
	End bool `json:"end"`
}

// Evaluate runs a formula's monitor over a trace.
func Evaluate(f *Formula, trace Trace) (*Evaluation, error) {
	step, err := newMonitor(f)
	if err != nil {
		return nil, err
	}
	e, atoms := new(Evaluation), f.ListAtoms()
	for _, state := range trace {
		var letter Letter
		for i, atom := range atoms {
			if slices.Contains(state, atom) {
				letter |= 1 << i
			}
		}
		verdict, end := step(letter)
		e.Steps = append(e.Steps, verdict)
		e.End = end
	}
	return e, nil
}

func newMonitor(f *Formula) (step func(Letter) (verdict Verdict, end bool), err error) {
	if isPastTime(f) {
		circuit, err := CompilePast(f)
		var memory Memory
		return func(letter Letter) (_ Verdict, holds bool) {
			memory, holds = circuit.Advance(memory, letter)
			return toVerdict(holds), holds
		}, err
	}
	a, err := compileAutomaton(f)
	position := 0
	return func(letter Letter) (Verdict, bool) {
		position = a.States[position].Next[letter]
		return a.States[position].Verdict, a.States[position].End
	}, err
}

func isPastTime(f *Formula) bool { return f.FindOperator(Op.IsPast) != "" }

// maxFreeAtoms bounds the alphabet in which all atoms are independent.
const maxFreeAtoms = 16

// compileAutomaton builds the automaton of f over all letters, in numerical order.
func compileAutomaton(f *Formula) (*Automaton, error) {
	if len(f.ListAtoms()) > maxFreeAtoms {
		return nil, fmt.Errorf("the formula's automaton is too large: it has more than %d independent atoms",
			maxFreeAtoms)
	}
	alphabet := make([]Letter, 1<<len(f.ListAtoms()))
	for i := range alphabet {
		alphabet[i] = Letter(i)
	}
	if !isPastTime(f) {
		return CompileFuture(f, alphabet)
	}
	circuit, err := CompilePast(f)
	if err != nil {
		return nil, err
	}
	return circuit.BuildAutomaton(alphabet)
}
