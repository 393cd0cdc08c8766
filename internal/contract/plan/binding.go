package plan

import (
	"slices"

	"tass/classfile"
	"tass/internal/contract/predicate"
	"tass/internal/contract/spec"
)

// Assignment sets a monitor variable at a point, if the sample with the index Sample holds or is AlwaysTrue.
type Assignment struct {
	Variable, Sample int
	Value            *Check
}

// resolveDeclarations resolves the types of the contract's parameters and monitor variables.
func (b *protocolBuilder) resolveDeclarations() {
	resolve := func(declarations []spec.Parameter) (resolved []predicate.Parameter) {
		for _, d := range declarations {
			t, err := predicate.ResolveType(d.Type, &predicate.Scope{Graph: b.Graph, Class: b.contract.Class})
			if err != nil {
				b.reportError(b.contract.Line, "the type of %s: %v", d.Name, err)
				t = classfile.ObjectType
			}
			resolved = append(resolved, predicate.Parameter{Name: d.Name, Type: t})
		}
		return resolved
	}
	b.parameters, b.variables = resolve(b.contract.Parameters), resolve(b.contract.Variables)
	for _, parameter := range b.parameters {
		if !classfile.IsReference(parameter.Type) {
			b.reportError(b.contract.Line, "the parameter %s has the type %s, but only an object has a trace",
				parameter.Name, classfile.FormatType(parameter.Type))
		}
	}
}

// newEventScope returns the names that are visible to the conditions and assignments of an event.
func (b *protocolBuilder) newEventScope(m match, phase spec.Phase) *predicate.Scope {
	scope := b.newScope(m, phase)
	scope.TraceParameters, scope.MonitorVariables = b.parameters, b.variables
	if phase != spec.Call {
		scope.Entry = b.newScope(m, spec.Call)
	}
	return scope
}

// compileAssignment returns the index of the assigned declaration and the compiled value, or nil after an error.
func (b *protocolBuilder) compileAssignment(
	clause spec.Clause, a spec.Assignment, declarations []predicate.Parameter, scope *predicate.Scope,
) (int, *Check) {
	var names []string
	for _, d := range declarations {
		names = append(names, d.Name)
	}
	kind := map[string]string{"bind": "parameter", "set": "variable"}[clause.Kind]
	index := slices.Index(names, a.Name)
	if index < 0 {
		b.reportError(clause.Line, "%v (declare it under the contract's key %ss)",
			predicate.NewUnknownNameError(kind, a.Name, names), kind)
		return 0, nil
	}
	clause.Text = a.Expression
	return index, b.compileValue(b.contract, clause, scope, declarations[index].Type)
}

// addBindings sets the objects of point, which all of its events must agree on.
func (b *protocolBuilder) addBindings(point *Point, line int, m match, bindings []spec.Assignment) {
	if len(bindings) == 0 {
		return
	}
	checks, texts := make([]*Check, len(b.parameters)), make([]string, len(b.parameters))
	for _, a := range bindings {
		clause := spec.Clause{Line: line, Kind: "bind"}
		index, check := b.compileAssignment(clause, a, b.parameters, b.newScope(m, point.phase))
		if check == nil {
			return
		} else if checks[index] != nil {
			b.reportError(line, "%s is bound twice", a.Name)
		}
		checks[index], texts[index] = check, a.Expression
	}
	hasSameVariables := func(a, b *Check) bool { return a == nil || slices.Equal(a.Variables, b.Variables) }
	if point.Bindings == nil {
		point.Bindings, point.bindingTexts = checks, texts
	} else if !slices.Equal(texts, point.bindingTexts) || !slices.EqualFunc(checks, point.Bindings, hasSameVariables) {
		b.reportError(line, "%s is one state, so all its events and formulas must have the same bindings; "+
			"use a contract for each", point)
	}
}

func (b *protocolBuilder) addAssignments(point *Point, e *spec.Event, m match, sample int) {
	for _, a := range e.Assignments {
		clause := spec.Clause{Line: e.Line, Kind: "set"}
		if index, check := b.compileAssignment(clause, a, b.variables, b.newEventScope(m, e.Phase)); check != nil {
			point.Assignments = append(point.Assignments, Assignment{index, sample, check})
		}
	}
}

// checkBindings reports the points that belong to no trace.
func (b *protocolBuilder) checkBindings() {
	for _, point := range b.points {
		if len(b.parameters) > 0 && point.Bindings == nil {
			b.reportError(point.target.Lines[0], `%s binds no parameter, so it is in no trace; add a binding such as `+
				`"bind %s = this" to its event, or bind = "%[2]s = this" to its method`, point, b.parameters[0].Name)
		}
	}
}

// ListChecks returns the expressions that are evaluated for each trace: the samples and the assigned values.
func (point *Point) ListChecks() []*Check {
	checks := slices.Clone(point.Samples)
	for _, a := range point.Assignments {
		checks = append(checks, a.Value)
	}
	return checks
}

// needsOtherObjects reports whether p uses a parameter that point does not bind. A variable needs them all.
func (point *Point) needsOtherObjects(p *predicate.Predicate) bool {
	return slices.Contains(point.Bindings, nil) && slices.ContainsFunc(p.Variables, func(v predicate.Variable) bool {
		return v.Kind == predicate.MonitorVariable ||
			v.Kind == predicate.TraceParameter && point.Bindings[v.Index] == nil
	})
}

// CompletesBinding reports whether the point occurs once for each trace that has all parameters and agrees with it.
func (point *Point) CompletesBinding() bool {
	return len(point.Assignments) > 0 && slices.Contains(point.Bindings, nil) ||
		slices.ContainsFunc(point.Samples, func(c *Check) bool { return point.needsOtherObjects(c.Predicate) })
}

// getParameters returns the parameters of the point's events.
func (point *Point) getParameters() (parameters parameterSet) {
	for i, binding := range point.Bindings {
		if binding != nil || point.CompletesBinding() {
			parameters |= 1 << i
		}
	}
	return parameters
}
