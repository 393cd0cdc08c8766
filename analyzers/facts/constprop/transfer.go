package constprop

import (
	"strings"

	"tass/classfile"
	"tass/classfile/summary"
)

// executeInstruction is the transferFunc.
func (it *interpreter) executeInstruction(pc int, in classfile.Instruction, f *frame) bool {
	it.enterCoveringHandlers(pc, f, throwsImplicit)
	if it.mode != modeReflection && in.Op.HasConstantOperand() && pc >= it.firstLinkedPC && !it.linkInstruction(pc, f) {
		return false
	}
	index := classfile.Index(in.Operand)
	switch op := in.Op; {
	case op == classfile.AConstNull:
		f.Push(value{kind: null})
	case op == classfile.BIPush:
		f.Push(newInteger(in.Operand, independent))
	case op == classfile.Ldc:
		f.Push(readConstant(it.pool, index))
	case op == classfile.LLoad, op == classfile.DLoad:
		f.Push(deriveUnknown(f.GetLocal(in.Operand)))
		f.Push(value{})
	case op.IsLoad():
		f.Push(f.GetLocal(in.Operand))
	case op == classfile.LStore, op == classfile.DStore:
		f.SetLocal(in.Operand, deriveUnknown(f.PopSlots(2)...))
	case op.IsStore():
		f.SetLocal(in.Operand, f.Pop())
	case op == classfile.IInc:
		f.SetLocal(in.Operand, deriveUnknown(f.GetLocal(in.Operand)))
	case op.IsDupOrSwap():
		f.ApplyStackOp(op)
	case op == classfile.CheckCast:
	case op == classfile.InstanceOf:
		f.Push(it.testInstance(pc, f.Pop()))
	case op == classfile.New:
		f.Push(it.newInstance(pc, it.pool.ReadClassName(index)))
	case op == classfile.ANewArray:
		f.Push(newArray(it.pool.ReadClassName(index), f.Pop(), pc))
	case op == classfile.AALoad:
		loadElement(f)
	case op == classfile.AAStore:
		storeElement(f)
	case op == classfile.MultiANewArray:
		f.DiscardSlots(it.code.GetDimensions(pc))
		f.Push(value{kind: object})
	case op.IsFieldAccess():
		it.accessField(pc, in, f)
	case op.IsInvoke():
		return it.executeInvoke(pc, in, f)
	case op == classfile.InvokeDynamic:
		it.executeInvokeDynamic(pc, in, f)
	case op.IsBranch():
		it.executeBranch(in, f)
		return false
	case op.IsSwitch():
		it.executeSwitch(pc, in, f)
	case op.IsReturn():
		it.executeReturn(op, f)
	case op == classfile.AThrow:
		it.enterCoveringHandlers(pc, f, throwsAny)
	default:
		executeArithmetic(op, f)
	}
	return in.Op.FallsThrough()
}

// linkInstruction resolves the references of the instruction at pc, and reports whether execution continues.
func (it *interpreter) linkInstruction(pc int, f *frame) bool {
	for _, site := range it.listSitesAt(pc) {
		link := it.batch.ResolveLink(site.Ref)
		thrown := it.graph.FindLinkageError(&link)
		if thrown != "" && !it.linksOnAndroid(site, &link) && it.throwException(pc, f, thrown, dependsOnProbe) {
			return false
		}
		initializes := link.Use.IsStatic() || link.Use == summary.RefInstantiation
		if initializes && it.isInProbe(pc) && !it.initializeClass(pc, f, link.Owner) {
			return false
		}
	}
	return true
}

func readConstant(pool *classfile.Pool, i classfile.Index) value {
	switch pool.GetTag(i) {
	case classfile.TagInteger:
		return newInteger(pool.ReadInteger(i), independent)
	case classfile.TagString:
		return newString(strings.Clone(pool.ReadNamedConstant(i, classfile.TagString)), independent)
	case classfile.TagClass:
		return newClass(strings.Clone(classfile.ToDescriptor(pool.ReadClassName(i))))
	}
	return value{}
}

// executeArithmetic folds only the operations that compilers use for boolean logic.
func executeArithmetic(op classfile.Op, f *frame) {
	pops, pushes := op.GetStackEffect()
	operands := f.PopSlots(pops)
	result := deriveUnknown(operands...)
	if pops == 2 && operands[0].kind == integer && operands[1].kind == integer {
		a, b, dependency := operands[0].number, operands[1].number, max(operands[0].dependency, operands[1].dependency)
		switch op {
		case classfile.IAnd:
			result = newInteger(a&b, dependency)
		case classfile.IOr:
			result = newInteger(a|b, dependency)
		case classfile.IXor:
			result = newInteger(a^b, dependency)
		}
	}
	f.PushSlots(pushes, result)
}

func (it *interpreter) executeReturn(op classfile.Op, f *frame) {
	pops, _ := op.GetStackEffect()
	var result value
	if pops > 0 {
		result = f.PopSlots(pops)[0]
	}
	if it.returns {
		result = it.joinPaths(it.result, result)
	}
	it.returns = true
	it.result = result
}

func (it *interpreter) executeBranch(in classfile.Instruction, f *frame) {
	switch in.Op {
	case classfile.Goto, classfile.GotoW:
		it.propagate(in.Operand, f)
	case classfile.Jsr, classfile.JsrW:
		it.propagate(in.Next, &frame{Stack: f.Stack}) // the subroutine may change any local
		f.Push(value{})
		it.propagate(in.Operand, f)
	default:
		taken := evaluateCondition(in.Op, f)
		it.propagateToTargets(f, taken, []int{in.Next, in.Operand}, taken.number)
	}
}

// evaluateCondition pops the operands of the conditional branch op, and returns whether it is taken.
func evaluateCondition(op classfile.Op, f *frame) value {
	a, b := f.Pop(), newInteger(0, independent)
	switch {
	case op == classfile.IfNull || op == classfile.IfNonNull:
		if a.kind < null {
			return deriveUnknown(a)
		}
		return newBoolean((a.kind == null) == (op == classfile.IfNull), a.dependency)
	case op >= classfile.IfICmpEq:
		b = a
		a = f.Pop()
	}
	if a.kind != integer || b.kind != integer {
		return deriveUnknown(a, b)
	}
	x, y := a.number, b.number
	comparisons := [...]bool{x == y, x != y, x < y, x >= y, x > y, x <= y}
	return newBoolean(comparisons[(op-classfile.IfEq)%6], max(a.dependency, b.dependency))
}

func (it *interpreter) executeSwitch(pc int, in classfile.Instruction, f *frame) {
	key := f.Pop()
	if it.isResumeSwitch(pc) {
		it.executeResumeSwitch(pc, in, f)
		return
	}
	targets, chosen := []int{in.Operand}, 0
	for number, target := range it.code.ListSwitchCases(pc, in) {
		if number == key.number {
			chosen = len(targets)
		}
		targets = append(targets, target)
	}
	it.propagateToTargets(f, key, targets, chosen)
}

// propagateToTargets propagates f to targets[chosen] if condition is constant, and otherwise to all targets.
// modeReachability keeps code that a platform-independent constant disables, since that is no platform guard.
func (it *interpreter) propagateToTargets(f *frame, condition value, targets []int, chosen int) {
	if condition.kind == integer && it.mode != modeReflection &&
		(it.mode != modeReachability || max(condition.dependency, it.dependency) != independent) {
		it.addDependency(condition.dependency)
		targets = targets[chosen : chosen+1]
	}
	for _, target := range targets {
		if condition.kind == platformUnknown {
			it.markUndecided(target)
		}
		it.propagate(target, f)
	}
}
