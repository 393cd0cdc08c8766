package plan

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tass/internal/contract/abi"
)

// parameterSet has a bit for each parameter of a contract.
type parameterSet int

func (s parameterSet) contains(other parameterSet) bool { return s&other == other }

// maxSlicingSteps keeps the product automaton within the states that the runtime interns.
const maxSlicingSteps = 100_000

// slicing is a static analysis of a contract with several parameters, for ParametricMonitor.java. It is a search of
// the pairs of a parameter set and a product state that a trace can have, and terminates because both are finite.
type slicing struct {
	*protocolBuilder
	// extenders has an entry for each parameter set that can have a trace. It lists the letters that bind another
	// parameter, and change the state of such a trace.
	extenders map[parameterSet][]int
}

// encodeSlicing returns the parametric part of the protocol's data.
func (b *protocolBuilder) encodeSlicing() (abi.Data, error) {
	s := slicing{b, map[parameterSet][]int{}}
	if err := s.exploreStates(); err != nil {
		return "", err
	}
	levels := slices.Sorted(maps.Keys(s.extenders)) // the first is the empty set
	for i := 1; i < len(levels); i++ {
		if !levels[i].contains(levels[i-1]) {
			return "", s.newUnrelatedError(levels[i-1], levels[i])
		}
	}
	letterParameters, extendedLevels := make([]int, len(b.letters)), make([]int, len(b.letters))
	for i, l := range b.letters {
		letterParameters[i] = int(l.getParameters())
		for level, parameters := range levels {
			if slices.Contains(s.extenders[parameters], i) {
				extendedLevels[i] |= 1 << level
			}
		}
	}
	listsAllTraces := len(b.variables) > 0 || slices.ContainsFunc(b.points, (*Point).CompletesBinding)
	data := abi.Data("").AppendNumbers(len(b.parameters)).AppendFlags(listsAllTraces)
	data = data.AppendNumbers(letterParameters...).AppendNumbers(extendedLevels...).AppendNumbers(len(levels) - 1)
	for _, parameters := range levels[1:] {
		data = data.AppendNumbers(int(parameters))
	}
	for level := 1; level < len(levels); level++ {
		for _, needsTrigger := range []bool{true, false} {
			events := s.listRelevantEvents(levels[:level+1], needsTrigger)
			data = data.AppendNumbers(len(events)).AppendNumbers(events...)
		}
	}
	return data, nil
}

func (s slicing) exploreStates() error {
	type trace struct {
		parameters parameterSet
		state      string // eight bytes for each formula
	}
	queue := []trace{{0, string(make([]byte, 8*len(s.formulas)))}}
	isQueued := map[trace]bool{queue[0]: true}
	s.extenders[0] = nil
	for i := 0; i < len(queue); i++ {
		if len(queue)*len(s.letters) > maxSlicingSteps {
			return errors.New("the formulas have too many states together; give each its own contract")
		}
		from := queue[i]
		for index, l := range s.letters {
			state, isViolation := s.advanceState(from.state, index)
			to := trace{from.parameters | l.getParameters(), state}
			if to.parameters != from.parameters {
				isChanged := state != from.state || isViolation
				switch {
				case !isChanged && len(l.Assignments) == 0:
					continue
				case from.parameters != 0 && from.parameters&l.getParameters() == 0:
					return s.newUnrelatedError(from.parameters, l.getParameters())
				case isChanged && !slices.Contains(s.extenders[from.parameters], index):
					s.extenders[from.parameters] = append(s.extenders[from.parameters], index)
				}
			}
			if !isQueued[to] {
				isQueued[to] = true
				queue = append(queue, to)
				s.extenders[to.parameters] = slices.Clip(s.extenders[to.parameters]) // adds the key
			}
		}
	}
	return nil
}

func (s slicing) advanceState(from string, letterIndex int) (to string, isViolation bool) {
	var next []byte
	for i, f := range s.formulas {
		state, holds := f.advance(binary.BigEndian.Uint64([]byte(from[8*i:8*i+8])), letterIndex)
		next = binary.BigEndian.AppendUint64(next, state)
		isViolation = isViolation || !holds
	}
	return string(next), isViolation
}

// listRelevantEvents returns the parameter sets of the events for which a trace at the last of levels must be kept:
// those that can extend it or its parents, and those within it, or only their triggers.
func (s slicing) listRelevantEvents(levels []parameterSet, needsTrigger bool) (events []int) {
	own := levels[len(levels)-1]
	for index, l := range s.letters {
		isTrigger := slices.ContainsFunc(s.formulas, func(f *formula) bool { return l.hasAtom(atom{trigger, f}) })
		isExtender := slices.ContainsFunc(levels, func(level parameterSet) bool {
			return slices.Contains(s.extenders[level], index) || l.Assignments != nil
		})
		isRelevant := isExtender
		if own.contains(l.getParameters()) {
			isRelevant = isTrigger || !needsTrigger
		}
		if isRelevant && !slices.Contains(events, int(l.getParameters())) {
			events = append(events, int(l.getParameters()))
		}
	}
	return events
}

func (s slicing) newUnrelatedError(a, b parameterSet) error {
	return fmt.Errorf("the formulas depend on events of %s and of %s that no event has related, so every combination "+
		"of objects would need a trace; make them count only after an event that binds both, as in "+
		`"modified & O created"`, s.formatParameters(a), s.formatParameters(b))
}

func (s slicing) formatParameters(set parameterSet) string {
	var names []string
	for i, parameter := range s.parameters {
		if set.contains(1 << i) {
			names = append(names, parameter.Name)
		}
	}
	return "(" + strings.Join(names, ", ") + ")"
}
