package weave

import (
	"slices"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
	"tass/internal/contract/predicate"
	"tass/internal/contract/spec"
)

// hook is all the checks around one method body or call site. It emits the inline code, which must have no branches.
type hook struct {
	*weaver
	bindings []*binding
	// callee is the instrumented method.
	callee     classfile.Reference
	subject    string // the callee's name in a violation
	isStatic   bool
	atCallSite bool
	isLeaf     bool
	// suspendsOnly is set if invariants are suspended during the call, but not checked.
	suspendsOnly bool
	// checksPeers and isPrivateStep are the results of the methodWeaver's methods.
	checksPeers, isPrivateStep bool
	// isForPeer is set if the checks are for a peer, and not for the receiver.
	isForPeer bool
	site      callSite
	escapes   []escape

	newLocal func(t string) classfile.Local
	// state holds the locals that are live from the start of the call to its end.
	state variables
}

// callSite is what only the caller knows about a call.
type callSite struct {
	// flags has the bits abi.SelfCall and abi.Checked.
	flags int
	// location is set if an obligation may arise from the call.
	location abi.Data
	// isAnnounced is set if the callee may be woven, and needs them.
	isAnnounced bool
}

// Besides each predicate.Variable, these are the keys of a hook's state.
type (
	// flagsKey is the CallFlags of the call, and locationKey the location of its call site.
	flagsKey    struct{}
	locationKey struct{}
	// traceKey is the EventTrace of a contract whose scope is the call.
	traceKey struct{ *plan.Target }
	// delegatedKey is whether the call is a delegation: see formatDelegationTarget.
	delegatedKey struct{ traced bool }
	// outermostKey is the ThreadContext, if this is the outermost call on the receiver.
	outermostKey struct{}
)

const (
	contextType = "L" + abi.ThreadContext + ";"
	traceType   = "L" + abi.EventTrace + ";"
	failureType = "L" + abi.ClauseFailure + ";"
)

func (w *weaver) newHook(bindings []*binding, callee classfile.Reference, isStatic bool) *hook {
	for _, p := range bindings {
		if p.Contract.Builtin != "" {
			continue
		}
		w.Lines[p.Contract.Line] = true
		w.LastLine = p.Contract.Line
		for _, line := range p.Lines {
			w.Lines[line] = true
		}
	}
	return &hook{weaver: w, bindings: bindings, callee: callee, subject: formatCallee(callee), isStatic: isStatic}
}

func (h *hook) isConstructor() bool { return h.callee.Name == classfile.Constructor }

// dropReceiver returns operands without the receiver.
func (h *hook) dropReceiver(operands []classfile.Local) []classfile.Local {
	if h.isStatic {
		return operands
	}
	return operands[1:]
}

func (h *hook) hasBinding(test func(*binding) bool) bool {
	return slices.ContainsFunc(h.bindings, test)
}

func (h *hook) hasInvariants() bool {
	return h.hasBinding(func(p *binding) bool { return len(p.invariants) > 0 })
}

// registersReceiver reports whether nested calls must be able to detect this one.
func (h *hook) registersReceiver() bool { return h.hasInvariants() && !h.isLeaf }

// needsOutermostTest reports whether the hook tests for the outermost call before it checks invariants. A leaf
// method checks cheap invariants first and tests only on failure, which avoids a ThreadLocal lookup.
func (h *hook) needsOutermostTest() bool {
	return h.registersReceiver() || h.hasBinding(func(p *binding) bool {
		return slices.ContainsFunc(p.invariants, func(c *plan.Check) bool { return c.HasCalls || c.HasLoops })
	})
}

func (h *hook) tracksDelegation() bool {
	return !h.atCallSite && (h.hasBinding((*binding).isTraced) || h.isConstructor() && h.hasInvariants())
}

// storeState pops the top of the stack into the state variable key.
func (h *hook) storeState(a *edit.Assembler, key any, t string) {
	if !h.state.hasKey(key) {
		h.state.addLocal(key, h.newLocal(t))
	}
	a.EmitStore(h.state.getLocal(key))
}

// listFreeVariables lists the variables of all the hook's predicates and escapes.
func (h *hook) listFreeVariables() (freeVariables []predicate.Variable) {
	for _, p := range h.bindings {
		for _, c := range p.listChecks() {
			for _, v := range c.Variables {
				freeVariables = append(freeVariables, v)
				if v.Old != nil {
					freeVariables = append(freeVariables, v.Old.Variables...)
				}
			}
		}
	}
	for _, e := range h.escapes {
		freeVariables = append(freeVariables, e.value)
	}
	return freeVariables
}

// keepOperand makes operand the state variable key. A method may assign to its parameters, so its hook copies them.
func (h *hook) keepOperand(a *edit.Assembler, key predicate.Variable, operand classfile.Local) {
	if h.atCallSite {
		h.state.addLocal(key, classfile.Local{Slot: operand.Slot, Type: key.Type})
		return
	}
	a.EmitLoad(operand)
	h.storeState(a, key, key.Type)
}

// emitEntry emits the start of the call, whose receiver and arguments are in operands.
func (h *hook) emitEntry(a *edit.Assembler, operands []classfile.Local) {
	a.EmitInvokeStatic(abi.ClauseFailure, "ensureInitialized", "()V")
	if h.isStatic || h.isConstructor() {
		a.EmitZero(classfile.ObjectType)
		h.storeState(a, predicate.Self, classfile.ObjectType)
	} else {
		h.keepOperand(a, predicate.Self, operands[0])
	}
	for _, v := range h.listFreeVariables() {
		if v.Kind == predicate.Argument && !h.state.hasKey(v) {
			h.keepOperand(a, v, h.dropReceiver(operands)[v.Index])
		}
	}
	h.emitCallSiteState(a)
	if h.tracksDelegation() {
		h.emitDelegationTest(a, true)
		if h.isConstructor() {
			h.emitDelegationTest(a, false)
		}
	}
	h.emitReceiverState(a, !h.isConstructor())
	if h.checksPeers {
		a.EmitZero(peerWritesType)
		h.storeState(a, peerWritesKey{}, peerWritesType)
	}
	if h.hasChecks(spec.Call) {
		h.emitPhaseChecks(a, spec.Call)
	}
	h.emitSnapshots(a)
	// Nothing after this point throws, so every enterCall is paired with an exitCall.
	if !h.isConstructor() {
		h.emitEnterCall(a)
	}
	if h.site.isAnnounced {
		a.EmitLoad(h.state.getLocal(predicate.Self))
		a.EmitString(classfile.DecodeModifiedUTF8(h.callee.Name))
		a.EmitInt(h.site.flags)
		h.emitSiteLocation(a)
		a.EmitInvokeStatic(abi.ThreadContext, "announceCall",
			"("+classfile.ObjectType+classfile.StringType+"I"+classfile.StringType+")V")
	}
}

func (h *hook) emitSiteLocation(a *edit.Assembler) {
	if h.site.location == "" {
		a.EmitZero(classfile.StringType)
	} else {
		h.site.location.EmitPush(a)
	}
}

// emitCallSiteState stores the flags and the location of the call, if the checks need them.
func (h *hook) emitCallSiteState(a *edit.Assembler) {
	needsLocation := h.hasBinding(func(p *binding) bool { return p.HasFuture })
	needsFlags := h.hasBinding(func(p *binding) bool { return p.DetectsSelfCalls })
	if h.atCallSite {
		if needsFlags {
			a.EmitInt(h.site.flags & abi.SelfCall)
			h.storeState(a, flagsKey{}, "I")
		}
		if needsLocation {
			h.emitSiteLocation(a)
			h.storeState(a, locationKey{}, classfile.StringType)
		}
		return
	}
	if needsFlags || needsLocation || h.isPlatformClass {
		a.EmitLoad(h.state.getLocal(predicate.Self))
		a.EmitString(classfile.DecodeModifiedUTF8(h.callee.Name))
		a.EmitInt(map[bool]int{true: abi.InPlatform}[h.isPlatformClass])
		a.EmitInvokeStatic(abi.ThreadContext, "consumeCallFlags", "("+classfile.ObjectType+classfile.StringType+"I)I")
		h.storeState(a, flagsKey{}, "I")
	}
	if needsLocation {
		a.EmitLoad(h.state.getLocal(flagsKey{}))
		a.EmitInvokeStatic(abi.ThreadContext, "getCallLocation", "(I)"+classfile.StringType)
		h.storeState(a, locationKey{}, classfile.StringType)
	}
}

// emitReceiverState stores the variables that depend on the receiver, as null if it is not initialized yet.
func (h *hook) emitReceiverState(a *edit.Assembler, isInitialized bool) {
	storeResult := func(key any, t string, emit func()) {
		if isInitialized {
			emit()
		} else {
			a.EmitZero(t)
		}
		h.storeState(a, key, t)
	}
	for _, p := range h.bindings {
		if p.delimitsTrace() {
			storeResult(traceKey{p.Target}, traceType, func() { h.emitTraceLookup(a, p) })
		}
	}
	if h.needsOutermostTest() {
		storeResult(outermostKey{}, contextType, func() { h.emitOutermostTest(a) })
	}
}

// emitAfterInit emits the code that follows a constructor's super(...) or this(...) call.
func (h *hook) emitAfterInit(a *edit.Assembler, self classfile.Local) {
	a.EmitLoad(self)
	h.storeState(a, predicate.Self, classfile.ObjectType)
	h.emitReceiverState(a, true)
	h.emitEnterCall(a)
}

func (h *hook) emitDelegationTest(a *edit.Assembler, traced bool) {
	a.EmitString(formatDelegationTarget(h.callee, traced))
	a.EmitInvokeStatic(abi.ThreadContext, "consumeDelegationTarget", "("+classfile.StringType+")Z")
	h.storeState(a, delegatedKey{traced}, "Z")
}

// emitTraceLookup pushes the trace of the current call, or null if the call raises no events.
func (h *hook) emitTraceLookup(a *edit.Assembler, p *binding) {
	h.emitHelperCall(a, traceKey{p.Target}, variables{}, traceType, func(f *helper) {
		f.emitIfTraced(p, func() {
			f.emitConstant(f.Assembler, abi.ProtocolMonitor, p.Contract.Protocol)
			f.EmitTypeOp(classfile.CheckCast, classfile.ToDescriptor(abi.ScopedMonitor))
			f.EmitInvokeVirtual(abi.ScopedMonitor, "findCallTrace", "()"+traceType)
			f.EmitReturn(traceType)
		})
		f.emitReturnZero(traceType)
	})
}

// emitOutermostTest pushes the ThreadContext if this is the outermost call on a receiver with invariants, or null.
func (h *hook) emitOutermostTest(a *edit.Assembler) {
	isUnfiltered := func(p *binding) bool { return len(p.invariants) > 0 && p.filter == "" }
	if h.hasBinding(isUnfiltered) && !h.isPlatformClass {
		emitOutermostLookup(a, &h.state)
		return
	}
	h.emitHelperCall(a, outermostKey{}, variables{}, contextType, func(f *helper) {
		for _, p := range f.bindings {
			if len(p.invariants) > 0 {
				f.emitIfApplies(p, func() {
					emitOutermostLookup(f.Assembler, &f.vars)
					f.EmitReturn(contextType)
				})
			}
		}
		f.emitReturnZero(contextType)
	})
}

func emitOutermostLookup(a *edit.Assembler, state *variables) {
	a.EmitLoad(state.getLocal(predicate.Self))
	a.EmitInvokeStatic(abi.ThreadContext, "getIfOutermost", "("+classfile.ObjectType+")"+contextType)
}

func (h *hook) emitSnapshots(a *edit.Assembler) {
	for _, p := range h.bindings {
		for _, c := range p.listChecks() {
			for _, v := range c.Variables {
				if v.Kind == predicate.Old {
					h.emitHelperCall(a, v, variables{}, v.Type, func(f *helper) { f.emitSnapshot(p, v) })
					h.storeState(a, v, v.Type)
				}
			}
		}
	}
}

func (h *hook) emitEnterCall(a *edit.Assembler) {
	h.emitNesting(a, &h.state, "enterCall", 1)
	if h.checksPeers {
		h.emitBeginPeerWrites(a)
	}
}

// emitNesting notifies the runtime that the call starts or ends.
func (h *hook) emitNesting(a *edit.Assembler, state *variables, contextMethod string, change int) {
	if h.registersReceiver() {
		a.EmitLoad(state.getLocal(outermostKey{}), state.getLocal(predicate.Self))
		a.EmitInvokeStatic(abi.ThreadContext, contextMethod, "("+contextType+classfile.ObjectType+")V")
	}
	for _, p := range h.bindings {
		if p.delimitsTrace() {
			a.EmitLoad(state.getLocal(traceKey{p.Target}))
			a.EmitInt(change)
			a.EmitInvokeStatic(abi.EventTrace, "adjustDepth", "("+traceType+"I)V")
		}
	}
}

// emitExit emits the end of the call, with its result or exception on the stack. It preserves a result, and
// rethrows an exception.
func (h *hook) emitExit(a *edit.Assembler, phase spec.Phase) {
	if h.cancelsAnnouncement() {
		a.EmitInvokeStatic(abi.ThreadContext, "cancelCall", "()V")
	}
	if h.hasChecks(phase) {
		h.emitPhaseChecks(a, phase)
	}
	if phase == spec.Throw {
		a.Emit(classfile.AThrow, 1)
	}
}

// cancelsAnnouncement reports whether a later call must not receive the announcement, if the callee is not woven.
func (h *hook) cancelsAnnouncement() bool { return h.site.isAnnounced && h.site.flags != 0 }

func (h *hook) hasExitCode(phase spec.Phase) bool {
	return h.cancelsAnnouncement() || h.hasChecks(phase)
}

// getEscapePhase returns when arguments escape. Those of a constructor do so when the object that wraps them exists.
func (h *hook) getEscapePhase() spec.Phase {
	if h.isConstructor() {
		return spec.Return
	}
	return spec.Call
}

// hasChecks reports whether the hook calls a synthetic method in phase.
func (h *hook) hasChecks(phase spec.Phase) bool {
	if len(h.escapes) > 0 && phase == h.getEscapePhase() || h.checksPeers && phase != spec.Call {
		return true
	}
	return h.hasInvariants() && (phase != spec.Call || !h.isConstructor()) || h.hasBinding(func(p *binding) bool {
		if phase == spec.Call {
			return p.Points[phase] != nil || len(p.Requires) > 0
		}
		return p.Points[phase] != nil || len(p.listPostconditions(phase)) > 0 || p.delimitsTrace()
	})
}
