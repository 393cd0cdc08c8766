package weave

import (
	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
	"tass/internal/contract/predicate"
	"tass/internal/contract/spec"
)

// emitPhaseChecks calls a synthetic method that runs all checks of phase.
func (h *hook) emitPhaseChecks(a *edit.Assembler, phase spec.Phase) {
	var outcome variables
	if result := abi.EraseType(classfile.ParseReturnType(h.callee.Descriptor)); phase == spec.Return && result != "V" {
		outcome.addLocal(predicate.Variable{Kind: predicate.Result, Type: result}, classfile.Local{Type: result})
	} else if phase == spec.Throw {
		outcome.addLocal(predicate.Exception, classfile.Local{Type: classfile.ObjectType})
	}
	if outcome.keys != nil {
		a.EmitDup()
	}
	h.emitHelperCall(a, phase, outcome, "V", func(f *helper) {
		switch phase {
		case spec.Call:
			f.emitEntryChecks()
		case spec.Return:
			f.emitExitChecks(phase)
		case spec.Throw:
			f.EmitTry(func() { f.emitExitChecks(phase) })
			f.EmitLoad(f.vars.getLocal(predicate.Exception))
			f.EmitInvokeStatic(abi.ClauseFailure, "addSuppressedCause",
				"("+classfile.ThrowableType+classfile.ObjectType+")"+classfile.ThrowableType)
			f.Emit(classfile.AThrow, 1)
		}
	})
}

// blame identifies the party that is responsible for a violation.
type blame bool

const blameCaller, blameMethod blame = false, true

// emitSiteData pushes the string that CheckSite.java decodes.
func (f *helper) emitSiteData(phaseSuffix string, party blame) {
	var bridgeLines []string
	if !f.atCallSite {
		bridgeLines = f.bridgeLines[signature{f.callee.Name, f.callee.Descriptor}]
	}
	site := abi.Data("").AppendStrings(f.subject, phaseSuffix).AppendFlags(bool(party), f.atCallSite, f.isPlatformClass)
	site.AppendList(bridgeLines).EmitPush(f.Assembler)
}

// emitReport reports the ClauseFailure in failure, unless it is null. For an invariant, invariantOf is its contract.
func (f *helper) emitReport(failure classfile.Local, phaseSuffix string, party blame, invariantOf *plan.Contract) {
	f.EmitLoad(failure)
	f.emitSkipIf(classfile.IfNull, func() {
		f.EmitLoad(failure)
		f.emitSiteData(phaseSuffix, party)
		f.emitLoadOrZero(predicate.Self, classfile.ObjectType)
		f.emitLoadOrZero(predicate.Exception, classfile.ObjectType)
		if invariantOf != nil {
			f.EmitString(invariantOf.GetWovenRoot())
		} else {
			f.EmitZero(classfile.StringType)
		}
		f.EmitInvokeStatic(abi.ClauseFailure, "reportFailure",
			"("+failureType+classfile.StringType+classfile.ObjectType+classfile.ObjectType+classfile.StringType+")V")
	})
}

func (f *helper) emitEntryChecks() {
	if !f.isConstructor() {
		f.emitInvariants(" on entry", blameCaller)
	}
	failures := map[*binding]classfile.Local{}
	for _, p := range f.bindings {
		if p.Points[spec.Call] != nil || len(p.Requires) > 0 {
			failures[p] = f.NewLocal(failureType)
		}
		if p.Points[spec.Call] != nil {
			f.emitEvent(p, spec.Call, failures[p])
		}
	}
	for _, p := range f.bindings {
		if len(p.Requires) > 0 || p.HasPast {
			f.emitPreconditions(p, failures[p])
		}
	}
	if f.getEscapePhase() == spec.Call {
		f.emitEscapes()
	}
	f.EmitReturn("V")
}

// emitPreconditions reports the first false precondition of p, unless a subtype's requires-else allows the call.
// failure already holds that of a requires-past, or null.
func (f *helper) emitPreconditions(p *binding, failure classfile.Local) {
	var allowed edit.Label
	if len(p.Requires) > 0 {
		f.emitIfApplies(p, func() {
			for _, c := range p.Requires {
				f.EmitLoad(failure)
				f.emitSkipIf(classfile.IfNonNull, func() {
					f.emitEvaluation(c)
					f.EmitStore(failure)
				})
			}
		})
	}
	f.EmitLoad(failure)
	f.EmitJump(classfile.IfNull, &allowed)
	for _, subtype := range f.bindings {
		if subtype.Weakens(p.Target) {
			f.emitIfApplies(subtype, func() {
				var rejected edit.Label
				for _, c := range subtype.RequiresElse {
					f.emitEvaluation(c)
					f.EmitJump(classfile.IfNonNull, &rejected)
				}
				f.EmitJump(classfile.Goto, &allowed)
				f.BindLabel(&rejected)
			})
		}
	}
	f.emitReport(failure, "", blameCaller, nil)
	f.BindLabel(&allowed)
}

func (f *helper) emitExitChecks(phase spec.Phase) {
	f.emitNesting(f.Assembler, &f.vars, "exitCall", -1)
	if f.checksPeers {
		f.EmitLoad(f.vars.getLocal(peerWritesKey{}))
		f.EmitInvokeStatic(abi.PeerWrites, "endCall", "("+peerWritesType+")V")
	}
	if phase == spec.Throw {
		// A propagating violation must not be replaced by one that it causes.
		f.EmitLoad(f.vars.getLocal(predicate.Exception))
		f.EmitInvokeStatic(abi.ClauseFailure, "isViolation", "("+classfile.ObjectType+")Z")
		f.emitSkipIf(classfile.IfEq, func() {
			f.forEachCallTrace(func() { f.EmitInvokeStatic(abi.EventTrace, "abortCall", "("+traceType+")V") })
			f.EmitReturn("V")
		})
	}
	if f.getEscapePhase() == phase {
		f.emitEscapes()
	}
	phaseSuffix := map[spec.Phase]string{spec.Return: " on return", spec.Throw: " after an exception"}[phase]
	for _, p := range f.bindings {
		if p.Points[phase] != nil {
			f.emitEvent(p, phase, f.getFailureLocal())
		}
	}
	for _, p := range f.bindings {
		if checks := p.listPostconditions(phase); len(checks) > 0 {
			// The JDK is not to blame, so the postcondition of a built-in rule describes a misuse.
			f.emitIfApplies(p, func() {
				for _, c := range checks {
					f.emitEvaluation(c)
					f.EmitStore(f.getFailureLocal())
					f.emitReport(f.getFailureLocal(), "", blame(p.Contract.Builtin == ""), nil)
				}
			})
		}
	}
	if !f.isConstructor() {
		f.emitInvariants(phaseSuffix, blameMethod)
	} else if phase == spec.Return && f.hasInvariants() {
		f.emitUnless(delegatedKey{true}, classfile.IfNe, func() {
			f.emitUnless(delegatedKey{false}, classfile.IfNe, func() {
				f.EmitLoad(f.vars.getLocal(predicate.Self))
				f.EmitString(classfile.ToBinaryName(f.callee.Owner))
				f.EmitInvokeStatic(abi.ThreadContext, "isRuntimeClass",
					"("+classfile.ObjectType+classfile.StringType+")Z")
				f.emitSkipIf(classfile.IfEq, func() { f.emitInvariants(phaseSuffix, blameMethod) })
			})
		})
	}
	if f.checksPeers {
		f.emitPeerChecks()
	}
	f.forEachCallTrace(func() { f.EmitInvokeStatic(abi.EventTrace, "endCall", "("+traceType+")V") })
	f.EmitReturn("V")
}

// forEachCallTrace pushes each call-scoped trace, and calls consume to pop it.
func (f *helper) forEachCallTrace(consume func()) {
	for _, p := range f.bindings {
		if p.delimitsTrace() {
			f.EmitLoad(f.vars.getLocal(traceKey{p.Target}))
			consume()
		}
	}
}
