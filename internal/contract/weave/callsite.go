package weave

import (
	"fmt"
	"slices"
	"strconv"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
	"tass/internal/contract/predicate"
	"tass/internal/contract/spec"
)

// getMarkerName returns the name of the empty method that a class declares if it checks t itself.
func getMarkerName(t *plan.Target) string {
	return fmt.Sprintf("%schecks$%x", helperPrefix,
		summary.HashName(fmt.Sprint(t.Class.Name, t.Name, t.Descriptor, t.Contract.Line)))
}

// encodeFilter encodes the ReceiverFilter of t for the runtime.
func encodeFilter(t *plan.Target, unlessMarked bool) abi.Data {
	switch {
	case !t.IsVirtual():
		return ""
	case unlessMarked && !t.Contract.CallSitesOnly:
		return abi.Data("").AppendStrings(t.Class.String(), getMarkerName(t), classfile.DecodeModifiedUTF8(t.Name),
			classfile.DecodeModifiedUTF8(t.Descriptor))
	default:
		return encodeTypeFilter(t.Class)
	}
}

// encodeTypeFilter encodes a ReceiverFilter that accepts all instances of class.
func encodeTypeFilter(class *graph.Class) abi.Data {
	return abi.Data("").AppendStrings(class.String(), "", "", "")
}

// instrumentCalls instruments the method's calls of unwoven code, and those whose callee needs to know the caller.
func (m *methodWeaver) instrumentCalls() {
	if m.Flags.HasAny(classfile.Bridge) {
		return
	}
	for pc, in := range m.Code.ListInstructions {
		if in.Op == classfile.InvokeDynamic && !m.isPlatformClass {
			m.instrumentMethodReference(pc, classfile.Index(in.Operand))
		} else if in.Op.IsInvoke() {
			m.instrumentCall(pc, m.class.Pool.ReadReference(in.Op, classfile.Index(in.Operand)))
		}
	}
}

func (w *weaver) findCallBindings(call classfile.Reference) (bindings []*binding) {
	for _, t := range w.ListCallTargets(call) {
		isSuper := call.Op == classfile.InvokeSpecial
		if slices.Contains(w.AtCallSites[call.Name], t) && t.Contract.IncludesClass(w.class.GetName()) &&
			(!isSuper || t.Contract.IsUnweavable(w.findImplementation(call))) {
			bindings = append(bindings, &binding{Target: t, filter: encodeFilter(t, !isSuper)})
		}
	}
	if call.Op == classfile.InvokeStatic {
		return bindings
	}
	return assignInvariants(bindings)
}

// newSiteHook returns the hook for the call at pc, or nil if it needs none.
func (m *methodWeaver) newSiteHook(pc int, call classfile.Reference) *hook {
	var bindings []*binding
	var escapes []escape
	if !m.isPlatformClass {
		bindings, escapes = m.findCallBindings(call), m.findEscapes(call)
		m.recordAbsentType(pc, call, bindings)
	}
	var site callSite
	for _, t := range m.ListCallTargets(call) {
		isSelfCall, needsLocation := t.DetectsSelfCalls && m.isUseOfThis(pc), t.HasFuture && !m.isPlatformClass
		if isSelfCall {
			site.flags |= abi.SelfCall
		}
		if needsLocation {
			site.location = m.encodeLocation(pc)
		}
		site.isAnnounced = site.isAnnounced || (isSelfCall || needsLocation) && !t.Contract.CallSitesOnly
	}
	if slices.ContainsFunc(bindings, isPlatformTarget) {
		site.flags |= abi.Checked
		site.isAnnounced = true
	}
	if len(bindings)+len(escapes) == 0 && !site.isAnnounced {
		return nil
	}
	h := m.newHook(bindings, call, call.Op == classfile.InvokeStatic)
	h.atCallSite = true
	h.site = site
	h.escapes = escapes
	return h
}

// isUseOfThis reports whether the receiver of the instruction at pc is this.
func (m *methodWeaver) isUseOfThis(pc int) bool {
	if m.usesOfThis == nil {
		code, _ := m.class.ReadCode(m.Member) // NewSplice has validated it, but its copy has been edited
		m.usesOfThis = findUsesOfThis(m.class, m.Member, &code)
	}
	return m.usesOfThis[pc]
}

// encodeLocation encodes the source location of pc for EventTrace.java.
func (m *methodWeaver) encodeLocation(pc int) abi.Data {
	return abi.Data("").AppendList([]string{
		classfile.ToBinaryName(m.class.GetName()), classfile.DecodeModifiedUTF8(m.name),
		classfile.DecodeModifiedUTF8(m.class.ReadSourceFile()), strconv.Itoa(m.Code.FindLine(&m.class.Pool, pc)),
	})
}

func (m *methodWeaver) instrumentCall(pc int, call classfile.Reference) {
	if call.Name == m.name || call.Name == m.name+"$" {
		if _, isDelegation := m.findDelegationTarget(pc, call); isDelegation {
			return
		}
	}
	h := m.newSiteHook(pc, call)
	if h == nil {
		return
	}
	m.changed = true
	m.CallSiteCount += min(len(h.bindings), 1)
	types, result := call.GetOperandTypes()
	// A synthetic method cannot make invokespecial or protected calls, since the verifier restricts their receiver.
	if m.outlinesCalls && call.Op != classfile.InvokeSpecial &&
		!m.ResolveMethod(call).HasAnyKnownFlag(classfile.Protected) {
		m.RedirectCall(pc, m.addHelper(abi.FormatDescriptor(types, result), h.assembleWrapper(types, result)))
		return
	}
	h.newLocal = m.NewTempAllocator()
	operands := make([]classfile.Local, len(types))
	before := m.NewSnippet(types, func(a *edit.Assembler) {
		// The receiver stays on the stack, so that a helpful NullPointerException message still names it.
		for i := range slices.Backward(types) {
			if i == 0 && !h.isStatic {
				a.EmitDup()
			}
			operands[i] = h.newLocal(abi.EraseType(types[i]))
			a.EmitStore(operands[i])
		}
		h.emitEntry(a, operands)
		a.EmitLoad(h.dropReceiver(operands)...)
	})
	m.CodeBefore[pc] = append(before, m.CodeBefore[pc]...)
	m.CodeAfter[pc] = append(m.NewSnippet([]string{result}, func(a *edit.Assembler) {
		if h.isConstructor() {
			h.emitAfterInit(a, operands[0])
		}
		h.emitExit(a, spec.Return)
		// The interpreter keeps an object alive until its local variable is overwritten.
		for _, operand := range h.listTemporaries(operands) {
			if classfile.IsReference(operand.Type) {
				a.EmitZero(operand.Type)
				a.EmitStore(operand)
			}
		}
	}), m.CodeAfter[pc]...)
	if h.hasExitCode(spec.Throw) && !slices.Contains(m.initCallPCs, pc) {
		emitHandler := func(a *edit.Assembler) { h.emitExit(a, spec.Throw) }
		m.AddExceptionHandler(pc, m.NewSnippet([]string{classfile.ThrowableType}, emitHandler), h.state.locals)
	}
}

// listTemporaries returns the locals of a call site's hook that may hold the receiver or an argument.
func (h *hook) listTemporaries(operands []classfile.Local) []classfile.Local {
	if h.isConstructor() {
		return append(operands, h.state.getLocal(predicate.Self))
	}
	return operands
}

// instrumentMethodReference redirects a method reference such as it::next to a synthetic wrapper, since the
// class that LambdaMetafactory generates cannot be woven.
func (m *methodWeaver) instrumentMethodReference(pc int, site classfile.Index) {
	pool := &m.class.Pool
	bootstrapIndex, name, descriptor := pool.ReadDynamic(site)
	if m.bootstraps == nil {
		m.bootstraps = m.class.AppendBootstraps(nil)
	}
	if bootstrapIndex >= len(m.bootstraps) {
		return
	}
	b := m.bootstraps[bootstrapIndex]
	factory := pool.ReadReference(pool.ReadMethodHandle(b.Handle))
	if factory.Owner != "java/lang/invoke/LambdaMetafactory" || b.Arguments.Len() < 3 {
		return
	}
	call := pool.ReadReference(pool.ReadMethodHandle(b.Arguments.GetIndex(1)))
	types, result := call.GetOperandTypes()
	if call.Op == classfile.New {
		call.Op, types, result = classfile.InvokeSpecial, types[1:], types[0]
	}
	// Heuristic: avoid the extra stack frame for an interface that no known lambda implements.
	if !slices.ContainsFunc(m.findCallBindings(call), func(p *binding) bool { return p.HasUnweavableCode }) {
		return
	}
	if factory.Name != "metafactory" {
		for _, p := range m.findCallBindings(call) {
			m.recordUncheckedCall(
				pc,
				call,
				p.Target,
				"a serializable method reference must keep its target; use a lambda",
			)
		}
		return
	}
	h := m.newSiteHook(pc, call)
	m.CallSiteCount++
	// The types of the captured values must match exactly.
	copy(types, slices.Collect(classfile.ListParameterTypes(pool.ReadUTF8(descriptor))))
	wrapper := m.AddMethodHandle(m.addHelper(abi.FormatDescriptor(types, result), h.assembleWrapper(types, result)))
	b.Arguments = classfile.Indexes(nil).AppendIndex(b.Arguments.GetIndex(0), wrapper, b.Arguments.GetIndex(2))
	m.SetOperand(pc, m.AddCallSite(b, pool.ReadUTF8(name), pool.ReadUTF8(descriptor)))
	m.changed = true
}

// assembleWrapper assembles a method that makes an instrumented call with its own parameters.
func (h *hook) assembleWrapper(types []string, result string) classfile.Code {
	a := h.NewAssembler(types...)
	h.newLocal = a.NewLocal
	operands := a.Parameters
	if h.isConstructor() {
		operands = slices.Insert(slices.Clone(operands), 0, a.NewLocal(result))
	}
	h.emitEntry(a, operands)
	var returned edit.Label
	a.EmitTry(func() {
		if h.isConstructor() {
			a.EmitTypeOp(classfile.New, result)
			a.EmitDup()
		}
		a.EmitLoad(a.Parameters...)
		a.EmitMemberRef(h.callee)
		a.EmitJump(classfile.Goto, &returned)
	})
	h.emitExit(a, spec.Throw)
	a.BindLabel(&returned)
	if h.isConstructor() {
		a.EmitDup()
		a.EmitStore(operands[0])
		h.emitAfterInit(a, operands[0])
	}
	h.emitExit(a, spec.Return)
	a.EmitReturn(result)
	return a.FinishCode()
}
