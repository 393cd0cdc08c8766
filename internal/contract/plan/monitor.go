package plan

import (
	"errors"
	"slices"

	"tass/internal/contract/abi"
	"tass/internal/contract/ltl"
	"tass/internal/contract/spec"
)

// compileMonitor builds the monitors of f, encoded for FormulaMonitor.java.
func (b *protocolBuilder) compileMonitor(f *formula) ([]abi.Data, error) {
	// Restricting the alphabet to feasible letters gives earlier verdicts.
	atoms := f.triggered.ListAtoms()
	var alphabet []ltl.Letter
	var columns []int
	for _, l := range b.letters {
		var bits ltl.Letter
		for i, name := range atoms {
			if l.hasAtom(f.newAtom(name)) {
				bits |= 1 << i
			}
		}
		if !slices.Contains(alphabet, bits) {
			alphabet = append(alphabet, bits)
		}
		columns = append(columns, slices.Index(alphabet, bits))
	}
	subject := f.matches[0].Class.String() + "." + f.pattern.Name
	if len(f.matches) == 1 {
		subject = f.matches[0].Class.String() + "." + f.matches[0].formatSignature()
	}
	kind, encode := "future", encodeFutureMonitor
	if f.phase == spec.Call {
		kind, encode = "past", encodePastMonitor
	}
	head := abi.Data("").AppendStrings(kind) + b.encodeClause(b.contract, f.Clause).AppendStrings(subject)
	body, err := encode(f, alphabet, columns)
	monitors := []abi.Data{head.AppendFlags(false) + body}
	if b.detectsSelfCalls(f) {
		monitors = append(monitors, head.AppendFlags(true)+body)
	}
	return monitors, err
}

// triggerAtom is the index of the trigger, which is the first atom of every formula.
const triggerAtom = 0

// checkNontrivial returns an error for a formula that is unsatisfiable or valid.
func checkNontrivial(canHold, canFail bool) error {
	const hint = ", given that each state is one call, return or throw; tass contract eval shows what a formula does"
	if !canHold {
		return errors.New("the formula can never hold" + hint)
	} else if !canFail {
		return errors.New("the formula can never fail" + hint)
	}
	return nil
}

func encodePastMonitor(f *formula, alphabet []ltl.Letter, columns []int) (abi.Data, error) {
	circuit, err := ltl.CompilePast(f.triggered)
	if err != nil {
		return "", err
	}
	f.advance = func(state uint64, letterIndex int) (uint64, bool) {
		next, holds := circuit.Advance(ltl.Memory(state), alphabet[columns[letterIndex]])
		return uint64(next), holds
	}
	atoms := len(f.triggered.ListAtoms())
	var atomValues []bool
	for _, column := range columns {
		for i := range atoms {
			atomValues = append(atomValues, alphabet[column].HasAtom(i))
		}
	}
	var gates []int
	for _, gate := range circuit.Gates {
		value, nextStateTable := gate.Op.ComputeTruthTables()
		if gate.Op == ltl.Atom {
			value = 1 << 8 // no truth table
		}
		gates = append(gates, gate.Left, gate.Right, value, nextStateTable)
	}
	data := abi.Data("").AppendNumbers(atoms).AppendFlags(atomValues...)
	data = data.AppendNumbers(len(circuit.Gates)).AppendNumbers(gates...)
	return data, checkNontrivial(circuit.FindOutcomes(alphabet, triggerAtom))
}

func encodeFutureMonitor(f *formula, alphabet []ltl.Letter, columns []int) (abi.Data, error) {
	automaton, err := ltl.CompileFuture(f.triggered, alphabet)
	if err != nil {
		return "", err
	}
	f.advance = func(state uint64, letterIndex int) (uint64, bool) {
		next := automaton.States[state].Next[columns[letterIndex]]
		if automaton.States[next].Verdict == ltl.Fails {
			return 0, false
		}
		return uint64(next), true
	}
	const satisfied, pending, failed = 0, 1, 2
	var verdicts, table []int
	// The runtime's state 0 means that there is no obligation, as in the initial state of G(...).
	for _, state := range automaton.States {
		verdict := satisfied
		if state.Verdict == ltl.Fails {
			verdict = failed
		} else if state.IsViolated() {
			verdict = pending
		}
		verdicts = append(verdicts, verdict)
		table = append(table, state.Next...)
	}
	data := abi.Data("").AppendNumbers(columns...)
	for _, column := range columns {
		data = data.AppendFlags(alphabet[column].HasAtom(triggerAtom))
	}
	data = data.AppendNumbers(len(alphabet), len(verdicts))
	data = data.AppendNumbers(verdicts...).AppendNumbers(table...)
	return data, checkNontrivial(automaton.FindOutcomes(triggerAtom))
}
