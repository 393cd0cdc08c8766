package weave

import (
	"slices"

	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
	"tass/internal/contract/predicate"
	"tass/internal/contract/spec"
)

// binding is the checks of one contract in a hook.
type binding struct {
	*plan.Target
	// filter, if set, encodes the receivers that the binding applies to.
	filter     abi.Data
	invariants []*plan.Check
}

// assignInvariants assigns each contract's invariants to its first binding.
func assignInvariants(bindings []*binding) []*binding {
	for i, p := range bindings {
		isOwn := func(q *binding) bool { return q.Contract == p.Contract && q.Class == q.Contract.Class }
		if slices.IndexFunc(bindings, isOwn) == i {
			p.invariants = p.Contract.Invariants
		}
	}
	return slices.DeleteFunc(bindings, func(p *binding) bool { return len(p.Lines)+len(p.invariants) == 0 })
}

// listChecks returns the predicates of the method, without the invariants.
func (p *binding) listChecks() []*plan.Check {
	return slices.Concat(p.Requires, p.RequiresElse, p.Ensures, p.listEventChecks())
}

func (p *binding) listEventChecks() (checks []*plan.Check) {
	for _, point := range p.Points {
		if point != nil {
			checks = slices.Concat(checks, point.Bindings, point.ListChecks())
		}
	}
	return slices.DeleteFunc(checks, func(c *plan.Check) bool { return c == nil })
}

// isTraced reports whether the binding needs a trace.
func (p *binding) isTraced() bool { return p.Points != [3]*plan.Point{} || p.delimitsTrace() }

// delimitsTrace reports whether the outermost call of the method delimits a call-scoped trace.
func (p *binding) delimitsTrace() bool {
	return p.Contract.Scope == spec.PerCall && p.Contract.Protocol != "" && len(p.Lines) > 0
}

// listPostconditions returns the clauses for an exit. Only those that use thrown apply to an exception.
func (p *binding) listPostconditions(phase spec.Phase) []*plan.Check {
	return slices.DeleteFunc(slices.Clone(p.Ensures), func(c *plan.Check) bool {
		return phase == spec.Throw && !c.UsesKind(predicate.Thrown)
	})
}
