package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tass/classfile"
	"tass/internal/contract/abi"
	"tass/internal/contract/ltl"
	"tass/internal/contract/predicate"
	"tass/internal/contract/spec"
)

// Point is a call, return or throw that is a state of a trace. Its letter is FirstLetter plus a bit for each
// true sample.
type Point struct {
	FirstLetter int
	Samples     []*Check
	// Bindings has an expression, or nil, for each parameter of the contract.
	Bindings    []*Check
	Assignments []Assignment

	target *Target
	phase  spec.Phase
	// sampleTexts and bindingTexts have the source text of each sample and binding.
	sampleTexts, bindingTexts []string
	// atomSamples maps each atom that can be true here to the indexes of samples, of which one must hold. The
	// index AlwaysTrue is an unconditional sample.
	atomSamples map[atom][]int
}

// AlwaysTrue is the index of the sample of an event without a condition.
const AlwaysTrue = -1

// atom is an event or, if formula is set, a predicate or the trigger of that formula.
type atom struct {
	name    string
	formula *formula
}

// trigger is the atom that is true where a formula applies. It is not a valid event name.
const trigger = "this method"

type formula struct {
	spec.Clause
	pattern *spec.Pattern
	phase   spec.Phase
	matches []match
	// triggered is the clause's formula, conditional on its trigger.
	triggered *ltl.Formula
	// advance is the monitor's transition function, once it is compiled.
	advance func(state uint64, letterIndex int) (next uint64, holds bool)
}

// The runtime packs letters into twelve bits.
const (
	maxLetters = 4095
	maxSamples = 8
)

// protocolBuilder builds the temporal part of a contract.
type protocolBuilder struct {
	*Plan
	contract              *Contract
	points                []*Point
	formulas              []*formula
	letters               []letter
	parameters, variables []predicate.Parameter
}

type letter struct {
	*Point
	samples int
}

func (p *Plan) bindProtocol(c *Contract) {
	b := &protocolBuilder{Plan: p, contract: c}
	previousErrorCount := len(p.ListErrors())
	b.resolveDeclarations()
	for i := range c.Events {
		b.addEvent(&c.Events[i])
	}
	for i := range c.Methods {
		m := &c.Methods[i]
		b.addFormulas(m, m.Past, spec.Call)
		b.addFormulas(m, m.Future, spec.Return)
	}
	b.formulas = slices.DeleteFunc(b.formulas, func(f *formula) bool { return len(f.matches) == 0 })
	if len(p.ListErrors()) == previousErrorCount {
		b.checkBindings()
	}
	for _, f := range b.formulas {
		b.bindAtoms(f)
	}
	names := b.enumerateLetters()
	// With an event or atom missing, compiling the formulas would report spurious errors.
	if len(p.ListErrors()) > previousErrorCount {
		return
	}
	var monitors []abi.Data
	for _, f := range b.formulas {
		data, err := b.compileMonitor(f)
		if err != nil {
			p.reportError(f.Line, "%s %q: %v", f.Kind, f.Text, err)
		}
		monitors = append(monitors, data...)
	}
	scope, slicingData := string(c.Scope), abi.Data("")
	if len(b.parameters) == 1 {
		scope = "parameter"
	} else if len(b.parameters) > 1 && len(p.ListErrors()) == previousErrorCount {
		var err error
		scope = "parametric"
		if slicingData, err = b.encodeSlicing(); err != nil {
			p.reportError(c.Line, "%v", err)
		}
	}
	c.Protocol = abi.Data("").AppendStrings(scope).AppendList(names).AppendNumbers(len(monitors))
	for _, data := range append(monitors, slicingData) {
		c.Protocol += data
	}
	b.markTargets()
}

// detectsSelfCalls reports whether f must also hold without the calls that an object makes on itself.
func (b *protocolBuilder) detectsSelfCalls(f *formula) bool {
	return f.phase == spec.Call && b.contract.isPerReceiver()
}

// markTargets records what the formulas need from the hooks of each method.
func (b *protocolBuilder) markTargets() {
	for _, f := range b.formulas {
		for _, point := range b.points {
			t := point.target
			t.DetectsSelfCalls = t.DetectsSelfCalls || b.detectsSelfCalls(f) && !t.IsConstructor()
			for _, name := range f.triggered.ListAtoms() {
				if f.phase == spec.Return && point.atomSamples[f.newAtom(name)] != nil {
					t.HasFuture = t.HasFuture || name == trigger
					t.IsFutureEvent = t.IsFutureEvent || name != trigger
				}
			}
		}
	}
}

// matchTraceable returns the matches of pattern that have a trace in phase.
func (b *protocolBuilder) matchTraceable(line int, pattern *spec.Pattern, phase spec.Phase) []match {
	scope, all := b.contract.Scope, b.matchMethods(b.contract, line, pattern)
	matches := slices.DeleteFunc(slices.Clone(all), func(m match) bool {
		return m.HasAnyKnownFlag(classfile.Static) && b.contract.isPerReceiver() ||
			m.IsConstructor() && phase == spec.Call && (scope == spec.PerCall || b.contract.isPerReceiver())
	})
	switch {
	case len(matches) == len(all) || len(matches) > 0 && pattern.HasWildcard():
	case all[0].IsConstructor():
		b.reportError(line,
			`there is no trace yet when a constructor is called; use its return, or set scope = "program"`)
	default:
		b.reportError(line,
			`%s matches a static method, which has no object and so no trace; `+otherScopeHint,
			pattern.Text)
	}
	return matches
}

func (b *protocolBuilder) getOrCreatePoint(t *Target, phase spec.Phase) *Point {
	if t.Points[phase] == nil {
		t.Points[phase] = &Point{target: t, phase: phase, atomSamples: map[atom][]int{}}
		b.points = append(b.points, t.Points[phase])
	}
	return t.Points[phase]
}

// addSample returns the index of a predicate in Samples, and appends it if it is absent.
func (point *Point) addSample(text string, check *Check) int {
	for i, known := range point.Samples {
		if point.sampleTexts[i] == text && slices.Equal(known.Variables, check.Variables) {
			return i
		}
	}
	point.Samples = append(point.Samples, check)
	point.sampleTexts = append(point.sampleTexts, text)
	return len(point.Samples) - 1
}

func (b *protocolBuilder) addEvent(e *spec.Event) {
	for _, m := range b.matchTraceable(e.Line, &e.Pattern, e.Phase) {
		point, sample := b.getOrCreatePoint(m.Target, e.Phase), AlwaysTrue
		if e.Condition != "" {
			condition := []spec.Clause{{Line: e.Line, Kind: "event", Text: e.Condition}}
			for _, check := range b.compileClauses(b.contract, condition, b.newEventScope(m, e.Phase), "") {
				sample = point.addSample(e.Condition, check)
			}
		}
		point.atomSamples[atom{name: e.Name}] = append(point.atomSamples[atom{name: e.Name}], sample)
		b.addBindings(point, e.Line, m, e.Bindings)
		b.addAssignments(point, e, m, sample)
	}
}

func (b *protocolBuilder) addFormulas(m *spec.Method, clauses []spec.Clause, phase spec.Phase) {
	for _, clause := range clauses {
		parsed, err := ltl.Parse(clause.Text)
		if err != nil {
			b.reportError(clause.Line, "%s %q: %v", clause.Kind, clause.Text, err)
			continue
		}
		f := &formula{Clause: clause, pattern: &m.Pattern, phase: phase}
		f.matches = b.matchTraceable(m.Line, &m.Pattern, phase)
		f.triggered = &ltl.Formula{Op: ltl.Implies, Left: &ltl.Formula{Op: ltl.Atom, Name: trigger}, Right: parsed}
		if phase == spec.Return {
			f.triggered = &ltl.Formula{Op: ltl.Always, Left: f.triggered}
		}
		for _, match := range f.matches {
			point := b.getOrCreatePoint(match.Target, phase)
			point.atomSamples[atom{trigger, f}] = []int{AlwaysTrue}
			b.addBindings(point, m.Line, match, m.Bindings)
			match.HasPast = match.HasPast || phase == spec.Call
		}
		b.formulas = append(b.formulas, f)
	}
}

func (f *formula) newAtom(name string) atom {
	if name == trigger || name[0] == '{' {
		return atom{name, f}
	}
	return atom{name: name}
}

func (b *protocolBuilder) bindAtoms(f *formula) {
	var events []string
	for _, e := range b.contract.Events {
		events = append(events, e.Name)
	}
	for _, name := range f.triggered.ListAtoms() {
		var err error
		switch {
		case name[0] == '{':
			err = b.bindPredicate(f, name)
		case name == trigger || slices.Contains(events, name):
		case len(events) == 0:
			err = fmt.Errorf("unknown event %q; define it under [contract.events], or put a predicate in braces", name)
		default:
			err = predicate.NewUnknownNameError("event", name, events)
		}
		if err != nil {
			b.reportError(f.Line, "%s %q: %v", f.Kind, f.Text, err)
		}
	}
}

// bindPredicate samples an atom at every point where it compiles. It is false where a parameter or result that
// it uses does not exist.
func (b *protocolBuilder) bindPredicate(f *formula, name string) error {
	text := name[1 : len(name)-1]
	var triggerError, noThisError error
	sampled := false
	for _, point := range b.points {
		m := match{Target: point.target}
		if i := slices.IndexFunc(f.matches, func(m match) bool { return m.Target == point.target }); i >= 0 {
			m = f.matches[i]
		}
		scope := b.newEventScope(m, point.phase)
		if own := f.matches[0].Class; scope.Class != own {
			scope.Class = own
			scope.NoThisReason = "in another class"
		}
		compiled, err := predicate.Compile(text, scope)
		switch {
		case err == nil && point.atomSamples[atom{trigger, f}] == nil && point.needsOtherObjects(compiled):
		case err == nil:
			point.atomSamples[atom{name, f}] = []int{
				point.addSample(text, &Check{compiled, b.encodeClause(b.contract, f.Clause)}),
			}
			sampled = true
		case errors.Is(err, predicate.ErrNoThis):
			noThisError = fmt.Errorf("%s is sampled in every state, and at %s %w; "+
				"use an event with a condition, as in \"call send(..) if open\"", name, point, err)
		case point.atomSamples[atom{trigger, f}] != nil:
			triggerError = fmt.Errorf("in %s: %w", name, err)
		}
	}
	if sampled {
		return noThisError
	}
	return cmp.Or(triggerError, noThisError)
}

func (point *Point) String() string {
	name := point.target.formatSignature()
	if point.target.Class != point.target.Contract.Class {
		name = point.target.Class.String() + "." + name
	}
	return point.phase.String() + " " + name
}

func (l letter) hasAtom(a atom) bool {
	return slices.ContainsFunc(l.atomSamples[a], func(sample int) bool {
		return sample == AlwaysTrue || l.samples>>sample&1 != 0
	})
}

// enumerateLetters assigns the letter indexes, and returns the display name of each letter.
func (b *protocolBuilder) enumerateLetters() (names []string) {
	for _, point := range b.points {
		if len(point.Samples) > maxSamples || len(b.letters)+1<<len(point.Samples) > maxLetters {
			b.reportError(b.contract.Line, "the contract has too many kinds of state: the limits are %d predicates "+
				"in one, and %d combinations in all", maxSamples, maxLetters)
			return nil
		}
		point.FirstLetter = len(b.letters)
		for samples := range 1 << len(point.Samples) {
			l := letter{point, samples}
			var atoms []string
			for a := range point.atomSamples {
				if a.name != trigger && l.hasAtom(a) {
					atoms = append(atoms, a.name)
				}
			}
			name := point.String()
			slices.Sort(atoms)
			if len(atoms) > 0 {
				name += " [" + strings.Join(slices.Compact(atoms), ", ") + "]"
			}
			b.letters = append(b.letters, l)
			names = append(names, name)
		}
	}
	return names
}
