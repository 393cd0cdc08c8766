package plan

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/internal/contract/spec"
)

// canFulfilUnobserved reports whether unwoven code could fulfil an object's obligation by calling the method.
func (t *Target) canFulfilUnobserved() bool {
	return t.IsFutureEvent && t.Contract.Scope == spec.PerObject && t.IsVirtual() && t.HasUnweavableCode &&
		!t.IsWovenIntoPlatform
}

// ListEscapingContracts returns the contracts whose obligations unwoven code can fulfil, if it receives a value of
// the type descriptor. Heuristic: it does so without a cast, so a parameter of type Object is harmless.
func (p *Plan) ListEscapingContracts(descriptor string) []*Contract {
	name, _ := classfile.ParseElementType(descriptor)
	if len(p.fulfillingTargets) == 0 || name == "" || name == classfile.Object || strings.HasPrefix(descriptor, "[[") {
		return nil
	}
	if contracts, isKnown := p.escapingContracts.Load(name); isKnown {
		return contracts.([]*Contract)
	}
	var contracts []*Contract
	class := p.Graph.LoadClass(name)
	for _, t := range p.fulfillingTargets {
		if areRelated(class, t.Class) && class.ResolveMethod(t.Key).Exists() &&
			!slices.Contains(contracts, t.Contract) {
			contracts = append(contracts, t.Contract)
		}
	}
	p.escapingContracts.Store(strings.Clone(name), contracts) // see CloneReference
	return contracts
}

func areRelated(a, b *graph.Class) bool { return a.IsSubtypeOf(b) || b.IsSubtypeOf(a) }
