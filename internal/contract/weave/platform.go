package weave

import (
	"slices"

	"tass/classfile"
	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
)

// InstrumentPlatformClass weaves the methods of a class of the JDK, and adds no member to it. They check the calls
// that no woven call site has checked.
func (shared *Weaver) InstrumentPlatformClass(class *classfile.File) (Result, error) {
	w, files := shared.newClassWeaver(class), []*classfile.File{class}
	w.isPlatformClass = true
	w.findSupertypes(files)
	if !w.mayImplementPlatformTarget() {
		return Result{}, nil
	}
	return w.instrumentMethods(files)
}

func (w *weaver) mayImplementPlatformTarget() bool {
	return slices.ContainsFunc(w.class.Methods, func(m classfile.Member) bool {
		return slices.ContainsFunc(w.InPlatform[w.class.Pool.ReadUTF8(m.Name)], func(t *plan.Target) bool {
			return slices.Contains(w.supertypes, t.Class) || w.mayBeInheritedBy(t)
		})
	})
}

// mayBeInheritedBy reports whether an instance of t's class can inherit its method from this class, which is not a
// subtype. Heuristic: in the JDK, a class that does so for an interface is abstract.
func (w *weaver) mayBeInheritedBy(t *plan.Target) bool {
	isAbstractClass := w.class.Flags.HasAny(classfile.Abstract) && !w.class.Flags.HasAny(classfile.Interface)
	return t.Method.Class.Name == w.class.GetName() || t.IsVirtual() && t.Class.IsInterface() && isAbstractClass
}

// findPlatformBindings returns the contract checks that apply to a method of the JDK.
func (m *methodWeaver) findPlatformBindings() (bindings []*binding) {
	if plan.IsRuntimeDependency(m.class.GetName(), m.name) {
		return nil
	}
	signatures := m.listSignatures(m.name, m.descriptor)
	for _, t := range m.InPlatform[m.name] {
		switch {
		case !slices.Contains(signatures, signature{t.Name, t.Descriptor}) || !m.implementsTarget(t):
		case slices.Contains(m.supertypes, t.Class):
			bindings = append(bindings, &binding{Target: t})
		case m.mayBeInheritedBy(t):
			bindings = append(bindings, &binding{Target: t, filter: encodeFilter(t, false)})
		}
	}
	if m.Flags.HasAny(classfile.Static) {
		return bindings
	}
	return assignInvariants(bindings)
}

// defineGuard adds a method that calls check, unless the call has been checked or is made by a check. It then
// returns zero.
func (h *hook) defineGuard(parameters variables, result string, check classfile.Reference) classfile.Reference {
	return h.defineHelper(parameters, result, func(f *helper) {
		f.EmitLoad(f.vars.getLocal(flagsKey{}))
		f.EmitInvokeStatic(abi.ThreadContext, "beginPlatformCheck", "(I)"+contextType)
		f.EmitDup()
		context := f.StoreNewLocal()
		f.emitSkipIf(classfile.IfNonNull, func() { f.emitReturnZero(result) })
		f.emitTryFinally(result, func() {
			f.EmitLoad(f.Parameters...)
			f.EmitMemberRef(check)
		}, func() {
			f.EmitLoad(context)
			f.EmitInvokeVirtual(abi.ThreadContext, "endPlatformCheck", "()V")
		})
	})
}

func isPlatformTarget(p *binding) bool { return p.IsWovenIntoPlatform }
