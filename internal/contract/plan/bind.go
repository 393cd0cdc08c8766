package plan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/symbol"
	"tass/config"
	"tass/internal/contract/abi"
	"tass/internal/contract/predicate"
	"tass/internal/contract/spec"
)

func (p *Plan) bindContract(source *spec.Contract) {
	var in []symbol.Pattern
	for _, text := range source.In {
		pattern, _ := p.matchInputClasses(source.Line, text)
		in = append(in, pattern)
	}
	classes := p.findContractClasses(source)
	matched := make([]bool, len(source.Methods))
	for _, class := range classes {
		c := &Contract{Contract: source, Class: class, includePatterns: in}
		p.bindInvariants(c)
		for i := range source.Methods {
			matched[i] = p.bindMethods(c, &source.Methods[i]) || matched[i]
		}
		if source.IsTemporal() {
			p.bindProtocol(c)
		}
	}
	for i, m := range source.Methods {
		if !matched[i] && source.IsPattern() && len(classes) > 0 {
			p.reportError(m.Line, "%s matches no method in any class of %s", m.Pattern.Text, source.Class)
		}
	}
}

func (p *Plan) encodeClause(c *Contract, clause spec.Clause) abi.Data {
	path := p.File.Path
	if c.Builtin != "" {
		path = spec.FormatBuiltinPath(c.Builtin)
	}
	return abi.Data("").AppendStrings(p.File.Policy, clause.Kind, path, strconv.Itoa(clause.Line),
		strings.Join(strings.Fields(clause.Text), " "), c.Description)
}

// compileClauses compiles predicates. In an error, methodSuffix identifies one match of a pattern.
func (p *Plan) compileClauses(
	c *Contract, clauses []spec.Clause, scope *predicate.Scope, methodSuffix string,
) (checks []*Check) {
	for _, clause := range clauses {
		compiled, err := predicate.Compile(clause.Text, scope)
		if err != nil {
			p.reportError(clause.Line, "%s %q%s: %v", clause.Kind, clause.Text, methodSuffix, err)
			continue
		}
		checks = append(checks, &Check{compiled, p.encodeClause(c, clause)})
	}
	return checks
}

// compileValue compiles an expression of the type t. It returns nil after reporting an error.
func (p *Plan) compileValue(c *Contract, clause spec.Clause, scope *predicate.Scope, t string) *Check {
	compiled, err := predicate.CompileValue(clause.Text, scope, t)
	if err != nil {
		p.reportError(clause.Line, "%s %q: %v", clause.Kind, clause.Text, err)
		return nil
	}
	return &Check{compiled, p.encodeClause(c, clause)}
}

// checkRequiresElse reports a requires-else that has no precondition of a supertype to weaken.
func (p *Plan) checkRequiresElse(t *Target) {
	if len(t.RequiresElse) > 0 && !slices.ContainsFunc(p.allTargets, func(other *Target) bool {
		return other.Name == t.Name && t.Weakens(other)
	}) {
		p.addDiagnostic(Diagnostic{config.Warning, t.Lines[0], fmt.Sprintf(
			"requires-else has no effect, since no supertype of %s has a precondition for %s", t.Class, t.Name)})
	}
}

// Weakens reports whether the requires-else of t is an alternative to the preconditions of inherited, a target for
// the same method.
func (t *Target) Weakens(inherited *Target) bool {
	return len(t.RequiresElse) > 0 && (len(inherited.Requires) > 0 || inherited.HasPast) &&
		t.Class != inherited.Class && t.Class.IsSubtypeOf(inherited.Class)
}

func (p *Plan) bindInvariants(c *Contract) {
	c.Invariants = p.compileClauses(c, c.Contract.Invariants, &predicate.Scope{Graph: p.Graph, Class: c.Class}, "")
	if len(c.Invariants) == 0 {
		return
	}
	c.Lock = p.bindLock(c)
	p.Invariants[c.Class] = append(p.Invariants[c.Class], c)
	if !c.IsPattern() {
		p.reportStaticInvariants(c)
	}
	// The weaver finds the methods of subtypes itself, but not those of superclasses or outside the inputs.
	for _, m := range p.getMethods(methodQuery{class: c.Class, includesInherited: !c.IsPattern()}) {
		if m.HasNoKnownFlags(classfile.Private|classfile.Static|classfile.Synthetic) &&
			m.Class.Name != classfile.Object {
			p.getOrCreateTarget(c, c.Class, m)
		}
	}
}

// reportStaticInvariants reports the invariants that do not use this, in a class with static methods. Those
// methods could violate them, but do not check them.
func (p *Plan) reportStaticInvariants(c *Contract) {
	var hasStatic, hasInstance bool
	for _, m := range p.getMethods(methodQuery{class: c.Class}) {
		if m.HasNoKnownFlags(classfile.Private|classfile.Synthetic) && m.Name != classfile.ClassInitializer {
			hasStatic = hasStatic || m.HasAnyKnownFlag(classfile.Static)
			hasInstance = hasInstance || !m.HasAnyKnownFlag(classfile.Static)
		}
	}
	if !hasStatic || len(c.Invariants) != len(c.Contract.Invariants) {
		return
	}
	for i, clause := range c.Contract.Invariants {
		if c.Invariants[i].UsesKind(predicate.This) {
			continue
		}
		message := fmt.Sprintf(`invariant %q uses no instance state, but only instance methods check an invariant; `+
			`for static methods, write it as ensures under [contract.method."!private static *(..)"]`, clause.Text)
		if hasInstance {
			p.addDiagnostic(Diagnostic{config.Warning, clause.Line, message})
		} else {
			p.reportError(clause.Line, "%s", message)
		}
	}
}

// getOrCreateTarget returns the target of c for method m of class.
func (p *Plan) getOrCreateTarget(c *Contract, class *graph.Class, m Method) *Target {
	for _, t := range c.targets {
		if t.Class == class && t.Member == m.Member {
			return t
		}
	}
	t := &Target{Contract: c, Class: class, Method: m}
	c.targets = append(c.targets, t)
	p.Targets[class] = append(p.Targets[class], t)
	p.allTargets = append(p.allTargets, t)
	return t
}

func (p *Plan) bindMethods(c *Contract, source *spec.Method) (matched bool) {
	matches := p.matchMethods(c, source.Line, &source.Pattern)
	// Methods with equal scopes share their compiled clauses, and so their bytecode.
	type clauses struct{ requires, requiresElse, ensures []*Check }
	compiled := map[string]clauses{}
	usesResult := slices.ContainsFunc(source.Ensures, func(c spec.Clause) bool {
		return strings.Contains(c.Text, "result")
	})
	for _, m := range matches {
		scopeKey := m.computeScopeKey(usesResult)
		if _, known := compiled[scopeKey]; !known {
			methodSuffix := ""
			if len(matches) > 1 || c.IsPattern() {
				methodSuffix = " on " + m.String()
			}
			exit := p.newScope(m, spec.Return)
			exit.Thrown = true
			exit.Entry = p.newScope(m, spec.Call)
			compiled[scopeKey] = clauses{
				p.compileClauses(c, source.Requires, exit.Entry, methodSuffix),
				p.compileClauses(c, source.RequiresElse, exit.Entry, methodSuffix),
				p.compileClauses(c, source.Ensures, exit, methodSuffix),
			}
		}
		m.Requires = append(m.Requires, compiled[scopeKey].requires...)
		m.RequiresElse = append(m.RequiresElse, compiled[scopeKey].requiresElse...)
		m.Ensures = append(m.Ensures, compiled[scopeKey].ensures...)
	}
	return len(matches) > 0
}

// computeScopeKey returns a key that is equal for the matches of a pattern that have equal scopes.
func (m match) computeScopeKey(withResult bool) string {
	scopeKey := []any{m.HasAnyKnownFlag(classfile.Static), m.IsConstructor()}
	for i, t := range slices.Collect(classfile.ListParameterTypes(m.Descriptor)) {
		if m.names[i] != "" {
			scopeKey = append(scopeKey, i, t)
		}
	}
	if withResult {
		scopeKey = append(scopeKey, classfile.ParseReturnType(m.Descriptor))
	}
	return fmt.Sprint(scopeKey)
}

// newScope returns the names that are visible to a predicate in phase.
func (p *Plan) newScope(m match, phase spec.Phase) *predicate.Scope {
	s := &predicate.Scope{Graph: p.Graph, Class: m.Class, Thrown: phase == spec.Throw}
	for t := range classfile.ListParameterTypes(m.Descriptor) {
		s.Parameters = append(s.Parameters, predicate.Parameter{Type: t})
	}
	for i, name := range m.names {
		s.Parameters[i].Name = name
	}
	if result := classfile.ParseReturnType(m.Descriptor); phase == spec.Return && result != "V" {
		s.Result = result
	}
	if m.HasAnyKnownFlag(classfile.Static) {
		s.NoThisReason = "in a static method"
	} else if m.IsConstructor() && phase == spec.Call {
		s.NoThisReason = "before a constructor has run"
	}
	return s
}
