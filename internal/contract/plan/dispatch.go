package plan

import (
	"slices"
	"strings"
	"sync"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/internal/contract/abi"
)

// locateImplementations finds each target's implementations that are not declared in a subtype of its class.
// The weaver finds the others itself.
func (p *Plan) locateImplementations() {
	for _, class := range p.inputs {
		for super := range class.ListSupertypes {
			for _, t := range p.Targets[super] {
				if t.IsVirtual() && !class.IsInterface() {
					p.locateImplementation(t, class)
				}
			}
		}
	}
	lambdas := sync.OnceValue(p.findLambdaTypes)
	for _, t := range p.allTargets {
		if !t.IsVirtual() && t.Method.Class != t.Class && !t.Contract.IsUnweavable(t.Member) {
			p.addInherited(t, t.Member)
		}
		t.HasUnweavableCode = t.HasUnweavableCode || !t.Contract.isWeavable(t.Class) ||
			t.Contract.IsUnweavable(t.Member) && !t.HasAnyKnownFlag(classfile.Abstract)
		// Any interface may be implemented by a lambda or a proxy.
		isOpen := t.Class.IsInterface() && t.HasAnyKnownFlag(classfile.Abstract)
		t.HasUnweavableCode = t.HasUnweavableCode || isOpen && lambdas()[t.Class]
		if t.HasUnweavableCode || isOpen {
			p.AtCallSites[t.Name] = append(p.AtCallSites[t.Name], t)
		}
	}
}

// findLambdaTypes returns the interfaces that the inputs' lambdas implement.
func (p *Plan) findLambdaTypes() map[*graph.Class]bool {
	types := map[*graph.Class]bool{}
	for _, b := range p.Graph.Batches {
		for link := range b.ListLinks(summary.RefLambda) {
			for super := range link.Owner.ListSupertypes {
				types[super] = true
			}
		}
	}
	return types
}

func (p *Plan) locateImplementation(t *Target, class *graph.Class) {
	selected := class.SelectMethod(t.Member)
	switch code := p.FollowBridges(selected, class); {
	case !code.Exists() || code.HasAnyKnownFlag(classfile.Abstract):
	case t.Contract.IsUnweavable(code):
		t.HasUnweavableCode = true
	case !code.Class.IsSubtypeOf(t.Class) || !code.Class.IsSubtypeOf(selected.Class):
		p.addInherited(t, code)
	}
}

func (p *Plan) addInherited(t *Target, code graph.Member) {
	m := newMethod(code)
	if id := (MethodID{m.Class.Name, m.Name, m.Descriptor}); !slices.Contains(p.Inherited[id], t) {
		p.Inherited[id] = append(p.Inherited[id], t)
	}
}

// FollowBridges returns the method that m finally runs for a receiver of class.
func (p *Plan) FollowBridges(m graph.Member, class *graph.Class) graph.Member {
	for range graph.MaxSupertypes { // bridges can form a cycle
		if !m.HasAnyKnownFlag(classfile.Bridge) || !m.Class.HasClassFile() {
			break
		}
		file := m.Class.ReadBody().File
		to, ok := FindBridgeTarget(file, m.Index.GetDeclaration(file))
		if !ok {
			break
		}
		m = p.ResolveMethod(to)
		if m.Exists() && to.Op != classfile.InvokeSpecial {
			m = class.SelectMethod(m)
		}
	}
	return m
}

// FindBridgeTarget returns the call in a bridge method that forwards its arguments and result unchanged. A
// bridge that boxes is treated as an ordinary method.
func FindBridgeTarget(f *classfile.File, m *classfile.Member) (to classfile.Reference, ok bool) {
	if !m.Flags.HasAny(classfile.Bridge) || m.Flags.HasAny(classfile.Static) {
		return to, false
	}
	code, _ := f.ReadCode(m) // malformed code has no bytes, and so no call
	for _, in := range code.ListInstructions {
		if in.Op.IsInvoke() {
			if ok {
				return to, false
			}
			to, ok = f.Pool.ReadReference(in.Op, classfile.Index(in.Operand)), true
		}
	}
	return to, ok && to.Op != classfile.InvokeStatic && HaveSameErasure(to.Descriptor, f.Pool.ReadUTF8(m.Descriptor))
}

// HaveSameErasure reports whether two descriptors differ only in reference types.
func HaveSameErasure(a, b string) bool {
	erase := func(d string) string {
		return abi.FormatErasedDescriptor(slices.Collect(classfile.ListParameterTypes(d)), classfile.ParseReturnType(d))
	}
	return a == b || erase(a) == erase(b)
}

// CloneReference returns a copy of r that can outlive its class file, whose buffer the strings of a pool share.
func CloneReference(r classfile.Reference) classfile.Reference {
	r.Owner, r.Name, r.Descriptor = strings.Clone(r.Owner), strings.Clone(r.Name), strings.Clone(r.Descriptor)
	return r
}

// ListCallTargets returns the targets whose method call can run. The caller must not modify the result.
func (p *Plan) ListCallTargets(call classfile.Reference) []*Target {
	if len(p.AtCallSites[call.Name])+len(p.TargetsByName[call.Name]) == 0 {
		return nil
	} else if targets, isKnown := p.callTargets.Load(call); isKnown {
		return targets.([]*Target)
	}
	var targets []*Target
	for _, t := range slices.Concat(p.AtCallSites[call.Name], p.TargetsByName[call.Name]) {
		if !slices.Contains(targets, t) && p.mayDispatchTo(call, t) {
			targets = append(targets, t)
		}
	}
	p.callTargets.Store(CloneReference(call), targets)
	return targets
}

func (p *Plan) mayDispatchTo(call classfile.Reference, t *Target) bool {
	if !t.IsVirtual() {
		return p.ResolveMethod(call) == t.Member
	}
	owner := p.Graph.LoadClass(call.Owner)
	isSubtype := owner.IsSubtypeOf(t.Class)
	if call.Op == classfile.InvokeStatic || !HaveSameErasure(call.Descriptor, t.Descriptor) {
		return false
	} else if !isSubtype && !t.Class.IsSubtypeOf(owner) {
		return p.mayShareReceiver(call, t)
	}
	if classfile.GetParameterList(call.Descriptor) == classfile.GetParameterList(t.Descriptor) {
		return true
	}
	// With generics, the subtype has a bridge from the one descriptor to the other.
	sub, superDescriptor, subDescriptor := owner, t.Descriptor, call.Descriptor
	if !isSubtype {
		sub, superDescriptor, subDescriptor = t.Class, subDescriptor, superDescriptor
	}
	bridge := sub.ResolveMethod(summary.SigOf(t.Name, superDescriptor))
	if !bridge.HasAnyKnownFlag(classfile.Bridge) {
		return false
	} else if bridge.Class.HasClassFile() {
		return p.FollowBridges(bridge, sub) == sub.ResolveMethod(summary.SigOf(t.Name, subDescriptor))
	}
	// Heuristic: platform bytecode is unavailable, so assume that the bridge calls the only compatible method.
	from := newMethod(bridge)
	candidates := slices.DeleteFunc(bridge.Class.FindMembersByName(bridge.Key), func(m graph.Member) bool {
		return !from.mayBridgeTo(newMethod(m))
	})
	return len(candidates) == 1 && newMethod(candidates[0]).Descriptor == subDescriptor
}

// mayShareReceiver reports whether the receiver of call can be an instance of t's class, an unrelated type, whose
// method is not woven. The receiver's class is then tested at run time.
func (p *Plan) mayShareReceiver(call classfile.Reference, t *Target) bool {
	owner := p.Graph.LoadClass(call.Owner)
	if call.Op == classfile.InvokeSpecial ||
		classfile.GetParameterList(call.Descriptor) != classfile.GetParameterList(t.Descriptor) {
		return false
	} else if p.FindAbsentType(call) != nil {
		return !t.Class.HasAnyKnownFlag(classfile.Final) && (!t.Contract.isBuiltinProtocol() || t.IsFutureEvent)
	}
	canImplement := func(class, other *graph.Class) bool {
		return other.IsInterface() && !class.HasAnyKnownFlag(classfile.Final)
	}
	return t.HasUnweavableCode && !t.Contract.isBuiltinProtocol() && call.Descriptor == t.Descriptor &&
		(canImplement(owner, t.Class) || canImplement(t.Class, owner))
}

// FindAbsentType returns the class of call, or the supertype of it, whose declaration is unknown. It may be nil.
func (p *Plan) FindAbsentType(call classfile.Reference) *graph.Class {
	if call.Owner[0] == '[' || call.Name == classfile.Constructor {
		return nil
	}
	owner := p.Graph.LoadClass(call.Owner)
	if !owner.Exists() {
		return owner
	}
	return owner.UnresolvedType
}

// MayImplement reports whether the method that call names could be that of t, in a subtype of its class.
func (t *Target) MayImplement(call classfile.Reference) bool {
	if t.Contract.isBuiltinProtocol() || t.Class.HasAnyKnownFlag(classfile.Final) ||
		t.HasAnyKnownFlag(classfile.Private) ||
		t.HasAnyKnownFlag(classfile.Static) != (call.Op == classfile.InvokeStatic) {
		return false
	}
	// An override may narrow the type of a parameter that is a type variable.
	return HaveSameErasure(call.Descriptor, t.Descriptor) && slices.EqualFunc(
		slices.Collect(classfile.ListParameterTypes(call.Descriptor)),
		slices.Collect(classfile.ListParameterTypes(t.Descriptor)),
		func(actual, declared string) bool { return actual == declared || declared == classfile.ObjectType })
}
