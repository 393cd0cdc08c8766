package weave

import (
	"slices"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
	"tass/internal/contract/predicate"
)

// helper is a synthetic method that is being generated for a hook.
type helper struct {
	*hook
	*edit.Assembler
	vars variables
}

// defineHelper adds a method with the given parameters, and returns a reference to it.
func (h *hook) defineHelper(parameters variables, result string, body func(*helper)) classfile.Reference {
	var types []string
	for _, local := range parameters.locals {
		types = append(types, local.Type)
	}
	a := h.NewAssembler(types...)
	body(&helper{h, a, variables{parameters.keys, a.Parameters}})
	return h.addHelper(abi.FormatDescriptor(types, result), a.FinishCode())
}

// helperKey determines the code of a method for emitHelperCall, so that all call sites of a callee share it. Op is zero
// for the hook of a method body.
type helperKey struct {
	classfile.Reference
	purpose any
	// Constructors have more variables after their super(...) call.
	variableCount int
}

// emitHelperCall calls a synthetic method from the hook's inline code. Its parameters are onStack, which the caller has
// pushed, and the hook's state. purpose identifies body among those of the hook.
func (h *hook) emitHelperCall(a *edit.Assembler, purpose any, onStack variables, result string, body func(*helper)) {
	a.EmitLoad(h.state.locals...)
	parameters := variables{slices.Concat(onStack.keys, h.state.keys), slices.Concat(onStack.locals, h.state.locals)}
	key := helperKey{h.callee, purpose, len(parameters.keys)}
	define := func(host *weaver) classfile.Reference {
		hosted := *h
		hosted.weaver = host
		method := hosted.defineHelper(parameters, result, body)
		if h.isPlatformClass {
			return hosted.defineGuard(parameters, result, method)
		}
		return method
	}
	if _, isKnown := h.checks[key]; !isKnown && h.usesCheckClass() {
		sharedKey := helperKey{plan.CloneReference(h.callee), purpose, key.variableCount}
		h.checks[key] = h.useCheckClass(sharedKey, func(host *weaver) classfile.Reference {
			host.isPlatformClass = h.isPlatformClass
			host.bridgeLines = h.bridgeLines
			return define(host)
		})
	} else if !isKnown {
		h.checks[key] = define(h.weaver)
	}
	a.EmitMemberRef(h.checks[key])
}

// emitTryFinally returns the value of the type result that body pushes. It emits cleanup on both paths.
func (f *helper) emitTryFinally(result string, body, cleanup func()) {
	var done edit.Label
	f.EmitTry(func() {
		body()
		f.EmitJump(classfile.Goto, &done)
	})
	cleanup()
	f.Emit(classfile.AThrow, 1)
	f.BindLabel(&done)
	cleanup()
	f.EmitReturn(result)
}

// emitUnless emits body. If the variable key exists, body is skipped when jump branches on its value.
func (f *helper) emitUnless(key any, jump classfile.Op, body func()) {
	if !f.vars.hasKey(key) {
		body()
		return
	}
	f.EmitLoad(f.vars.getLocal(key))
	f.emitSkipIf(jump, body)
}

// emitSkipIf emits body, which is skipped when jump branches on the top of the stack.
func (f *helper) emitSkipIf(jump classfile.Op, body func()) {
	var end edit.Label
	f.EmitJump(jump, &end)
	body()
	f.BindLabel(&end)
}

// emitIfApplies emits body, which is skipped if the filter of p rejects the receiver.
func (f *helper) emitIfApplies(p *binding, body func()) {
	switch receiverType := classfile.ToDescriptor(p.Class.Name); {
	case p.filter == "":
		f.EmitInt(1) // keeps the code after a body that returns reachable
	case p.Contract.Builtin != "" && p.Contract.CallSitesOnly: // its classes are public, and in java.base
		f.EmitLoad(f.vars.getLocal(predicate.Self))
		f.EmitTypeOp(classfile.InstanceOf, receiverType)
	default:
		f.emitConstant(f.Assembler, abi.ReceiverFilter, p.filter)
		f.EmitLoad(f.vars.getLocal(predicate.Self))
		f.EmitInvokeVirtual(abi.ReceiverFilter, "appliesTo", "("+classfile.ObjectType+")Z")
	}
	f.emitSkipIf(classfile.IfEq, body)
}

// emitIfTraced emits body, which is skipped if the call raises no events of p.
func (f *helper) emitIfTraced(p *binding, body func()) {
	f.emitUnless(delegatedKey{traced: true}, classfile.IfNe, func() {
		f.emitIfApplies(p, func() {
			f.EmitInvokeStatic(abi.ThreadContext, "isSuspended", "()Z")
			f.emitSkipIf(classfile.IfNe, body)
		})
	})
}

// emitLoadOrZero pushes the variable key, or a zero of the type t if it does not exist.
func (f *helper) emitLoadOrZero(key any, t string) {
	if f.vars.hasKey(key) {
		f.EmitLoad(f.vars.getLocal(key))
	} else {
		f.EmitZero(t)
	}
}

// getFailureLocal returns a temporary for a ClauseFailure.
func (f *helper) getFailureLocal() classfile.Local {
	type scratchKey struct{}
	if !f.vars.hasKey(scratchKey{}) {
		f.vars = variables{slices.Clone(f.vars.keys), slices.Clone(f.vars.locals)}
		f.vars.addLocal(scratchKey{}, f.NewLocal(failureType))
	}
	return f.vars.getLocal(scratchKey{})
}
