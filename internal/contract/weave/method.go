package weave

import (
	"slices"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/classfile/graph"
	"tass/internal/contract/plan"
	"tass/internal/contract/spec"
)

// methodWeaver weaves one method of a class.
type methodWeaver struct {
	*weaver
	*edit.Splice
	*classfile.Member
	index            int
	name, descriptor string
	// initCallPCs holds the pcs of a constructor's super(...) or this(...) calls.
	initCallPCs []int
	changed     bool
	// outlinesCalls is set if the call-site hooks would exceed the code size limit when inlined.
	outlinesCalls bool
	// usesOfThis is the result of findUsesOfThis, or nil before its first use.
	usesOfThis map[int]bool
}

func (w *weaver) newMethodWeaver(i int) *methodWeaver {
	m := &w.class.Methods[i]
	return &methodWeaver{
		weaver: w, Member: m, index: i, name: w.class.Pool.ReadUTF8(m.Name),
		descriptor: w.class.Pool.ReadUTF8(m.Descriptor),
	}
}

func (m *methodWeaver) instrumentMethod() (err error) {
	if m.Flags.HasAny(classfile.Abstract | classfile.Native) {
		return nil
	}
	if to, ok := plan.FindBridgeTarget(m.class, m.Member); ok {
		m.addMarkerMethods(slices.DeleteFunc(m.findBindings(), func(p *binding) bool {
			return p.Contract.IsUnweavable(m.findImplementation(to))
		}))
		return nil
	}
	if m.Splice, err = m.NewSplice(m.index); err != nil {
		return err
	}
	if m.name == classfile.Constructor {
		m.UninitializedThisPCs, m.initCallPCs, err = findInitialization(&m.class.Pool, &m.Code)
	}
	if bindings := m.findBindings(); len(bindings) > 0 || m.checksPeers() {
		m.instrumentBody(bindings)
		m.addMarkerMethods(bindings)
	}
	if !m.isPlatformClass {
		m.instrumentPeerWrites()
		m.instrumentReturnEscapes()
	}
	m.instrumentCalls()
	if !m.changed {
		return nil
	} else if err != nil {
		return err
	}
	return m.Apply()
}

// findImplementation returns the method that call runs, unless a subclass overrides it.
func (w *weaver) findImplementation(call classfile.Reference) graph.Member {
	return w.FollowBridges(w.ResolveMethod(call), w.Graph.LoadClass(call.Owner))
}

// findBindings returns the contract checks that apply to the method.
func (m *methodWeaver) findBindings() (bindings []*binding) {
	if m.isPlatformClass {
		return m.findPlatformBindings()
	}
	signatures := m.listSignatures(m.name, m.descriptor)
	for _, super := range m.supertypes {
		for _, t := range m.Targets[super] {
			if slices.Contains(signatures, signature{t.Name, t.Descriptor}) && m.implementsTarget(t) &&
				t.Contract.IncludesMethods(m.class.GetName()) {
				bindings = append(bindings, &binding{Target: t})
			}
		}
	}
	for _, t := range m.Inherited[plan.MethodID{Class: m.class.GetName(), Name: m.name, Descriptor: m.descriptor}] {
		if !slices.ContainsFunc(bindings, func(p *binding) bool { return p.Target == t }) {
			bindings = append(bindings, &binding{Target: t, filter: encodeFilter(t, false)})
		}
	}
	if m.Flags.HasAny(classfile.Static|classfile.Synthetic) ||
		m.Flags.HasAny(classfile.Private) && m.name != classfile.Constructor && !m.isReadObject() {
		return bindings
	}
	for _, super := range m.supertypes {
		for _, c := range m.Invariants[super] {
			if c.IncludesMethods(m.class.GetName()) {
				bindings = append(bindings, &binding{Target: &plan.Target{Contract: c, Class: super}})
			}
		}
	}
	return assignInvariants(bindings)
}

// isReadObject reports whether deserialization calls the method on a partly initialized object.
func (m *methodWeaver) isReadObject() bool {
	return m.name == "readObject" && m.descriptor == "(Ljava/io/ObjectInputStream;)V"
}

// implementsTarget reports whether the method is, or overrides, the method of t, given equal signatures.
func (m *methodWeaver) implementsTarget(t *plan.Target) bool {
	if t.Method.Class.Name == m.class.GetName() {
		return true
	}
	visible := t.HasAnyKnownFlag(classfile.Public|classfile.Protected) ||
		t.Method.Class.GetPackage() == classfile.GetPackage(m.class.GetName()) ||
		slices.ContainsFunc(m.supertypes[1:], func(intermediate *graph.Class) bool {
			widened := intermediate.FindDeclared(t.Key)
			return widened.Overrides(t.Member) && widened.HasAnyKnownFlag(classfile.Public|classfile.Protected)
		})
	return visible && t.IsVirtual() && !m.Flags.HasAny(classfile.Static|classfile.Private)
}

// addMarkerMethods declares to the call sites' receiver filters that this class checks a method itself.
func (m *methodWeaver) addMarkerMethods(bindings []*binding) {
	for _, p := range bindings {
		if !m.isPlatformClass && slices.Contains(m.AtCallSites[p.Name], p.Target) && p.IsVirtual() &&
			m.helpers[getMarkerName(p.Target)] == "" {
			a := m.NewAssembler()
			a.EmitReturn("V")
			m.addNamedHelper(getMarkerName(p.Target), getMarkerName(p.Target), "()V", a.FinishCode())
		}
	}
}

func (m *methodWeaver) instrumentBody(bindings []*binding) {
	callee := classfile.Reference{Owner: m.class.GetName(), Name: m.name, Descriptor: m.descriptor}
	h := m.newHook(bindings, callee, m.Flags.HasAny(classfile.Static))
	h.isLeaf = m.isLeaf()
	h.suspendsOnly = m.isReadObject()
	h.checksPeers = m.checksPeers()
	h.isPrivateStep = m.isPrivateStep()
	h.newLocal = m.AllocateLocal
	m.EntryCode = m.NewSnippet(nil, func(a *edit.Assembler) { h.emitEntry(a, m.class.ListArguments(m.Member)) })
	for _, pc := range m.initCallPCs {
		m.CodeAfter[pc] = m.NewSnippet(nil, func(a *edit.Assembler) {
			h.emitAfterInit(a, classfile.Local{Type: classfile.ObjectType})
		})
	}
	m.ExitCode = m.NewSnippet([]string{classfile.ParseReturnType(m.descriptor)}, func(a *edit.Assembler) {
		h.emitExit(a, spec.Return)
	})
	if h.hasChecks(spec.Throw) {
		m.FinallyCode = m.NewSnippet([]string{classfile.ThrowableType}, func(a *edit.Assembler) {
			h.emitExit(a, spec.Throw)
		})
	}
	if h.tracksDelegation() {
		m.instrumentDelegations(h)
	}
	m.changed = true
	m.MethodCount += min(len(bindings), 1)
}

// isLeaf reports whether no other code can run during the method.
func (m *methodWeaver) isLeaf() bool {
	for _, in := range m.Code.ListInstructions {
		owner, _, _ := m.class.Pool.ReadMemberRefNames(classfile.Index(in.Operand))
		initializesClass := (in.Op == classfile.GetStatic || in.Op == classfile.PutStatic) && owner != m.class.GetName()
		if in.Op.IsInvoke() || in.Op == classfile.InvokeDynamic || initializesClass {
			return false
		}
	}
	return true
}
