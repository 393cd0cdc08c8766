package verify

import (
	"math"

	"tass/classfile"
	"tass/classfile/bytecode"
)

// state is the abstract state before an instruction.
type state struct {
	frame bytecode.Frame[Type]
	// isThisUninitialized is the flagThisUninit of the JVMS: a constructor has not called another one yet.
	isThisUninitialized bool
	// subroutines lists the active subroutines, outermost first. It is shared, and so copied on write.
	subroutines []subroutine
}

// primitiveEffect has the slots of primitive type that an instruction pops, top first, and pushes.
type primitiveEffect struct {
	pops                [4]Type
	pushes              [2]Type
	popCount, pushCount uint8
}

var primitiveEffects = func() (effects [256]primitiveEffect) {
	listSlots := func(types string) (slots []Type) {
		for i := range len(types) {
			if t := primitiveTypes[types[i]]; t.isCategory2() {
				slots = append(slots, t, SecondSlot)
			} else if t != top {
				slots = append(slots, t)
			}
		}
		return slots
	}
	for op := range classfile.JsrW {
		pops, pushes := op.GetStackTypes()
		e, popped := &effects[op], listSlots(pops)
		for i, t := range popped {
			e.pops[len(popped)-1-i] = t
		}
		e.popCount = uint8(len(popped))
		e.pushCount = uint8(copy(e.pushes[:], listSlots(pushes)))
	}
	return effects
}()

// executeBlock applies the rule of each instruction (JVMS 4.10.1.9) from pc on, until it reaches end or an
// instruction that does not fall through. It returns the pc after the last one.
func (v *Verifier) executeBlock(pc, end int) (next int, fallsThrough bool) {
	code, frame := &v.code, &v.frame
	for v.err == nil {
		v.Position = Position{PC: uint16(pc)}
		v.isInstructionStart[pc] = true
		if pc >= v.nextRangeStart || v.isCovered && v.localsChanged {
			v.checkHandlers(pc)
		}
		// A Code attribute continues after the code.
		in := classfile.DecodeCommonInstruction((*[3]byte)(code.Bytes[pc:pc+3]), pc)
		if in.Next == pc || in.Next > len(code.Bytes) {
			if in = code.DecodeInstruction(pc); in.Next == 0 {
				v.failStage(decodingStage, "invalid instruction at offset %d (opcode %d)", pc, code.Bytes[pc])
				break
			}
		}
		index := classfile.Index(in.Operand)
		switch op := in.Op; op {
		case classfile.ALoad:
			t := frame.GetLocal(in.Operand)
			if !t.isReference() || v.infersTypes {
				v.accessLocal(in.Operand)
				v.checkReference(t)
			}
			frame.Push(t)
		case classfile.ILoad, classfile.LLoad, classfile.FLoad, classfile.DLoad:
			t := primitiveEffects[op].pushes[0]
			v.loadLocal(in.Operand, t)
			if t.isCategory2() {
				v.loadLocal(in.Operand+1, SecondSlot)
			}
		case classfile.IInc:
			v.loadLocal(in.Operand, integer)
			frame.DiscardSlots(1)
		case classfile.AStore:
			t := frame.Pop()
			if t&kindMask != returnAddress {
				v.checkReference(t)
			}
			v.storeLocal(in.Operand, t)
		case classfile.IStore, classfile.FStore:
			v.popPrimitives(op)
			v.storeLocal(in.Operand, primitiveEffects[op].pops[0])
		case classfile.LStore, classfile.DStore:
			v.popPrimitives(op)
			v.storeLocal(in.Operand, primitiveEffects[op].pops[1])
			v.storeLocal(in.Operand+1, SecondSlot)
		case classfile.AConstNull:
			frame.Push(null)
		case classfile.BIPush:
			frame.Push(integer)
		case classfile.Ldc, classfile.Ldc2W:
			v.loadConstant(op, index)
		case classfile.Pop, classfile.Pop2, classfile.Dup, classfile.DupX1, classfile.DupX2, classfile.Dup2,
			classfile.Dup2X1, classfile.Dup2X2, classfile.Swap:
			v.applyStackOp(op)
		case classfile.GetStatic, classfile.PutStatic, classfile.GetField, classfile.PutField:
			v.accessField(op, index)
		case classfile.InvokeVirtual, classfile.InvokeSpecial, classfile.InvokeStatic, classfile.InvokeInterface:
			v.invokeMethod(op, index, pc)
		case classfile.InvokeDynamic:
			v.invokeCallSite(index, pc)
		case classfile.New:
			v.createObject(index, pc)
		case classfile.CheckCast:
			v.popObject()
			frame.Push(v.addClassRef(op, index))
		case classfile.InstanceOf:
			v.popObject()
			v.addClassRef(op, index)
			frame.Push(integer)
		case classfile.NewArray, classfile.ANewArray, classfile.MultiANewArray:
			v.createArray(in, pc)
		case classfile.IALoad, classfile.LALoad, classfile.FALoad, classfile.DALoad, classfile.AALoad,
			classfile.BALoad, classfile.CALoad, classfile.SALoad:
			v.popPrimitives(op)
			v.pushValue(v.popArray(op - classfile.IALoad).widen())
		case classfile.IAStore, classfile.LAStore, classfile.FAStore, classfile.DAStore, classfile.AAStore,
			classfile.BAStore, classfile.CAStore, classfile.SAStore:
			if op == classfile.AAStore {
				v.popObject()
			}
			v.popPrimitives(op)
			v.popArray(op - classfile.IAStore)
		case classfile.ArrayLength:
			if t := frame.Pop(); t != null && !t.IsArray() {
				v.failOperand(t, "an array")
			}
			frame.Push(integer)
		case classfile.IReturn, classfile.LReturn, classfile.FReturn, classfile.DReturn, classfile.AReturn,
			classfile.Return:
			v.checkReturn(op)
		case classfile.AThrow:
			v.checkAssignable(frame.Pop(), v.getPlatformType(throwableClass))
		case classfile.MonitorEnter, classfile.MonitorExit:
			v.popIdentity()
		case classfile.IfACmpEq, classfile.IfACmpNe:
			v.popIdentity()
			v.popIdentity()
			v.checkBranch(in.Operand)
		case classfile.IfNull, classfile.IfNonNull:
			v.checkReference(frame.Pop())
			v.checkBranch(in.Operand)
		case classfile.TableSwitch, classfile.LookupSwitch:
			v.checkSwitch(in, pc)
		case classfile.Jsr, classfile.JsrW, classfile.Ret:
			v.executeSubroutineOp(in, pc)
			return in.Next, false
		default:
			v.popPrimitives(op)
			effect := &primitiveEffects[op]
			for _, t := range effect.pushes[:effect.pushCount] {
				frame.Push(t)
			}
			if op.IsBranch() {
				v.checkBranch(in.Operand)
			}
		}
		if len(frame.Stack) > code.MaxStack {
			v.failStackOverflow()
		}
		pc = in.Next
		if fallsThrough = in.Op.FallsThrough(); !fallsThrough || pc >= end {
			return pc, fallsThrough
		}
	}
	return len(code.Bytes), false
}

func (v *Verifier) failStackOverflow() {
	v.failTypes("the operand stack exceeds max_stack=%d", v.code.MaxStack)
}

func (v *Verifier) popPrimitives(op classfile.Op) {
	effect := &primitiveEffects[op]
	for _, expected := range effect.pops[:effect.popCount] {
		v.checkAssignable(v.frame.Pop(), expected)
	}
}

func (v *Verifier) popObject() {
	if t := v.frame.Pop(); !t.isObject() {
		v.failOperand(t, "an initialized object")
	}
}

// popIdentity pops an operand that is compared or locked. Only type checking accepts an uninitialized one.
func (v *Verifier) popIdentity() {
	if v.infersTypes {
		v.popObject()
	} else {
		v.checkReference(v.frame.Pop())
	}
}

func (v *Verifier) checkReference(t Type) {
	if !t.isReference() {
		v.failOperand(t, "a reference")
	}
}

func (v *Verifier) pushValue(t Type) {
	v.frame.Push(t)
	if t.isCategory2() {
		v.frame.Push(SecondSlot)
	}
}

func (v *Verifier) popValue(expected Type) {
	if expected.isCategory2() {
		v.checkAssignable(v.frame.Pop(), SecondSlot)
	}
	v.checkAssignable(v.frame.Pop(), expected)
}

// accessLocal checks the index of a local variable that an instruction reads or writes.
func (v *Verifier) accessLocal(index int) {
	if index >= v.code.MaxLocals {
		v.failCode("local variable %d exceeds max_locals=%d", index, v.code.MaxLocals)
	} else if v.subroutines != nil {
		v.markAccessed(index)
	}
}

func (v *Verifier) loadLocal(index int, expected Type) {
	if actual := v.frame.GetLocal(index); actual != expected || v.infersTypes {
		v.accessLocal(index)
		v.checkAssignable(actual, expected)
	}
	v.frame.Push(expected)
}

func (v *Verifier) storeLocal(index int, t Type) {
	v.accessLocal(index)
	if v.frame.GetLocal(index) == t {
		return
	}
	if growth := index + 1 - len(v.frame.Locals); growth > 0 {
		v.ConsumeSteps(growth)
	}
	v.frame.SetLocal(index, t)
	v.localsChanged = true
}

// applyStackOp executes a pop, dup or swap instruction, which must not separate the slots of a long or double.
func (v *Verifier) applyStackOp(op classfile.Op) {
	pops, pushes := op.GetStackEffect()
	stack := v.frame.Stack
	// movedCount is the number of slots that are copied or moved below the others.
	movedCount := max(pushes-pops, 1)
	if pushes == 0 {
		movedCount = pops
	}
	isValid := len(stack) >= pops && stack[len(stack)-pops] != SecondSlot && stack[len(stack)-movedCount] != SecondSlot
	for i := 1; isValid && i <= pops; i++ {
		isValid = stack[len(stack)-i] != top
	}
	if !isValid {
		v.failTypes("the top %d slots of the operand stack are not whole values", pops)
	}
	if pushes == 0 {
		v.frame.DiscardSlots(pops)
	} else {
		v.frame.ApplyStackOp(op)
	}
}

func (v *Verifier) checkReturn(op classfile.Op) {
	expected := classfile.AReturn
	switch t := v.returnType; t {
	case top:
		expected = classfile.Return
	case integer:
		expected = classfile.IReturn
	case long:
		expected = classfile.LReturn
	case float:
		expected = classfile.FReturn
	case double:
		expected = classfile.DReturn
	}
	switch {
	case op != expected:
		v.failTypes("the return type requires %s", expected.GetMnemonic())
	case op != classfile.Return:
		v.popValue(v.returnType)
	case v.isThisUninitialized && v.pool.ReadUTF8(v.method.Name) == classfile.Constructor:
		v.failTypes("the constructor returns without calling super() or this()")
	}
}

func (v *Verifier) checkSwitch(in classfile.Instruction, pc int) {
	v.popPrimitives(in.Op)
	for _, padding := range v.code.Bytes[pc+1 : (pc+4)&^3] {
		if padding != 0 && v.release < 7 {
			v.failCode("the padding is not zero")
		}
	}
	v.checkBranch(in.Operand)
	previousKey := int64(math.MinInt64)
	for key, target := range v.code.ListSwitchCases(pc, in) {
		if int64(key) <= previousKey {
			v.failCode("key %d follows key %d, expected ascending order", key, previousKey)
		}
		previousKey = int64(key)
		v.checkBranch(target)
	}
}

// checkBranch passes the current state to the instruction at target.
func (v *Verifier) checkBranch(target int) {
	if v.infersTypes {
		v.mergeState(&v.state, target)
	} else {
		v.checkDeclaredBranch(target)
	}
}
