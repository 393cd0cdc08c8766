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

// emitEvent raises the event of p in phase, and stores the failure of any requires-past.
func (f *helper) emitEvent(p *binding, phase spec.Phase, failure classfile.Local) {
	point := p.Points[phase]
	emitStep := func(owner classfile.Local) { f.emitStep(p.Contract, point, owner, failure) }
	if key := (traceKey{p.Target}); p.delimitsTrace() {
		f.emitUnless(key, classfile.IfNull, func() { emitStep(f.vars.getLocal(key)) })
		return
	}
	f.emitIfTraced(p, func() {
		if point.Bindings == nil {
			emitStep(f.vars.getLocal(predicate.Self))
			return
		}
		var unbound edit.Label
		if owner := f.emitOwner(point, &unbound); point.CompletesBinding() {
			f.emitForEachCompletion(p.Contract, owner, emitStep)
		} else {
			emitStep(owner)
		}
		f.BindLabel(&unbound)
	})
}

const objectArrayType = "[" + classfile.ObjectType

// emitOwner evaluates the bindings of point, and branches to unbound if one is null. It returns the variable with the
// object of a single parameter, or else with an array of them.
func (f *helper) emitOwner(point *plan.Point, unbound *edit.Label) classfile.Local {
	objects := make([]classfile.Local, len(point.Bindings))
	for i, c := range point.Bindings {
		if c != nil {
			f.emitValue(c, true)
			f.EmitDup()
			objects[i] = f.StoreNewLocal()
			f.EmitJump(classfile.IfNull, unbound)
		}
	}
	if len(objects) == 1 {
		return objects[0]
	}
	f.EmitInt(len(objects))
	f.EmitNewArray(classfile.ObjectType)
	for i, c := range point.Bindings {
		if c != nil {
			f.EmitDup()
			f.EmitInt(i)
			f.EmitLoad(objects[i])
			f.Emit(classfile.AAStore, 3)
		}
	}
	return f.StoreNewLocal()
}

// emitForEachCompletion emits body for each complete binding that agrees with the array partial.
func (f *helper) emitForEachCompletion(c *plan.Contract, partial classfile.Local, body func(owner classfile.Local)) {
	f.emitConstant(f.Assembler, abi.ProtocolMonitor, c.Protocol)
	f.EmitTypeOp(classfile.CheckCast, classfile.ToDescriptor(abi.ParametricMonitor))
	f.EmitLoad(partial)
	f.EmitInvokeVirtual(abi.ParametricMonitor, "completeBinding", "("+objectArrayType+")["+objectArrayType)
	f.EmitDup()
	bindings := f.StoreNewLocal()
	f.Emit(classfile.ArrayLength, 1, "I")
	index := f.StoreNewLocal()
	var next, end edit.Label
	f.BindLabel(&next)
	f.EmitLoad(index)
	f.EmitJump(classfile.IfEq, &end)
	f.EmitLoad(bindings, index)
	f.EmitInt(1)
	f.Emit(classfile.ISub, 2, "I")
	f.EmitDup()
	f.EmitStore(index)
	f.Emit(classfile.AALoad, 2, objectArrayType)
	body(f.StoreNewLocal())
	f.EmitJump(classfile.Goto, &next)
	f.BindLabel(&end)
}

// emitStep advances the traces of owner, and then assigns their variables.
func (f *helper) emitStep(c *plan.Contract, point *plan.Point, owner, failure classfile.Local) {
	pushOwner := func() {
		f.emitConstant(f.Assembler, abi.ProtocolMonitor, c.Protocol)
		f.EmitLoad(owner)
	}
	outerVariables := f.vars
	f.vars = variables{slices.Clone(f.vars.keys), slices.Clone(f.vars.locals)}
	defer func() { f.vars = outerVariables }()
	for _, check := range point.ListChecks() {
		for _, v := range check.Variables {
			f.emitTraceVariable(v, owner, pushOwner)
		}
	}
	f.EmitInt(0)
	for i, sample := range point.Samples {
		f.emitSample(sample, 1<<i)
		f.Emit(classfile.IOr, 2, "I")
	}
	samples := f.StoreNewLocal()

	pushOwner()
	f.EmitInt(point.FirstLetter)
	f.EmitLoad(samples)
	f.Emit(classfile.IAdd, 2, "I")
	f.emitLoadOrZero(flagsKey{}, "I")
	f.emitLoadOrZero(locationKey{}, classfile.StringType)
	f.emitSiteData("", blameCaller)
	f.EmitInvokeVirtual(abi.ProtocolMonitor, "addEvent",
		"("+classfile.ObjectType+"II"+classfile.StringType+classfile.StringType+")"+failureType)
	if point.CompletesBinding() { // a later trace must not clear the failure of an earlier one
		f.EmitDup()
		latest := f.StoreNewLocal()
		f.emitSkipIf(classfile.IfNull, func() {
			f.EmitLoad(latest)
			f.EmitStore(failure)
		})
	} else {
		f.EmitStore(failure)
	}

	for _, a := range point.Assignments {
		var skipped edit.Label
		if a.Sample != plan.AlwaysTrue {
			f.EmitLoad(samples)
			f.EmitInt(1 << a.Sample)
			f.Emit(classfile.IAnd, 2, "I")
			f.EmitJump(classfile.IfEq, &skipped)
		}
		pushOwner()
		f.EmitInt(a.Variable)
		f.emitValue(a.Value, true)
		f.EmitInvokeVirtual(
			abi.ProtocolMonitor,
			"writeVariable",
			"("+classfile.ObjectType+"I"+classfile.ObjectType+")V",
		)
		f.BindLabel(&skipped)
	}
}

// emitTraceVariable makes v available to predicates, if it is a parameter or a monitor variable of owner's trace.
func (f *helper) emitTraceVariable(v predicate.Variable, owner classfile.Local, pushOwner func()) {
	switch {
	case f.vars.hasKey(v) || v.Kind != predicate.MonitorVariable && v.Kind != predicate.TraceParameter:
		return
	case v.Kind == predicate.MonitorVariable:
		pushOwner()
		f.EmitInt(v.Index)
		f.EmitInvokeVirtual(abi.ProtocolMonitor, "readVariable", "("+classfile.ObjectType+"I)"+classfile.ObjectType)
	case owner.Type == objectArrayType:
		f.EmitLoad(owner)
		f.EmitInt(v.Index)
		f.Emit(classfile.AALoad, 2, classfile.ObjectType)
	default:
		f.EmitLoad(owner)
	}
	f.vars.addLocal(v, f.StoreNewLocal())
}
