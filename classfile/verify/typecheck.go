package verify

import (
	"tass/classfile"
)

// checkTypes verifies the current method by type checking (JVMS 4.10.1).
func (v *Verifier) checkTypes() {
	v.loadStackMap()
	for i := range v.handlers {
		h := &v.handlers[i]
		v.Position = Position{PC: uint16(h.Target)}
		v.checkStackAssignable([]Type{v.getCatchType(h)}, v.getFrame(h.Target))
	}
	codeLength, remaining := len(v.code.Bytes), v.frames
	fallsThrough := true
	for pc := 0; pc < codeLength; {
		v.Position = Position{PC: uint16(pc)}
		for len(remaining) > 0 && remaining[0].pc < pc { // checkTableOffsets rejects these
			remaining = remaining[1:]
		}
		if len(remaining) > 0 && remaining[0].pc == pc {
			v.enterFrame(&remaining[0], fallsThrough)
			remaining = remaining[1:]
		} else if !fallsThrough {
			v.failCode("no stack map frame for offset %d", pc)
		}
		end := codeLength
		if len(remaining) > 0 {
			end = min(end, remaining[0].pc)
		}
		pc, fallsThrough = v.executeBlock(pc, end)
	}
	if fallsThrough {
		v.failCode("control falls off the end of the code")
	}
	v.checkTableOffsets()
}

// checkTableOffsets checks the offsets in the StackMapTable and LocalVariableTable, once isInstructionStart is
// complete.
func (v *Verifier) checkTableOffsets() {
	for _, variable := range v.variables {
		if start, end := variable.getRange(); !v.isInstructionStart[start] || !v.isInstructionStart[end] {
			v.failStage(tableStage, "LocalVariableTable: offset %d or %d does not start an instruction", start, end)
		}
	}
	for _, pc := range v.creationOffsets {
		if !v.startsInstruction(pc) || classfile.Op(v.code.Bytes[pc]) != classfile.New {
			v.failStage(creationOffsetStage, "StackMapTable: there is no new instruction at offset %d", pc)
		}
	}
	for i := range v.frames {
		if pc := v.frames[i].pc; !v.startsInstruction(pc) {
			v.failStage(frameOffsetStage, "StackMapTable: offset %d is not the start of an instruction", pc)
		}
	}
}

// enterFrame replaces the current frame with a declared one. fallsThrough applies to the previous instruction.
func (v *Verifier) enterFrame(declared *declaredFrame, fallsThrough bool) {
	if fallsThrough {
		v.checkFrameAssignable(declared)
	}
	v.frame.Set(v.getTypes(declared.locals), v.getTypes(declared.stack))
	v.isThisUninitialized = declared.isThisUninitialized
	v.ConsumeSteps(len(v.frame.Locals))
	v.localsChanged = true
}

// checkDeclaredBranch is the targetIsTypeSafe rule of the JVMS. Unlike type inference, it allows an uninitialized
// object at a backward branch, which Kotlin, Scala and Groovy emit for a loop in a constructor argument.
func (v *Verifier) checkDeclaredBranch(target int) {
	v.checkFrameAssignable(v.getFrame(target))
}

// checkFrameAssignable is the frameIsAssignable rule of the JVMS, from the current frame to target.
func (v *Verifier) checkFrameAssignable(target *declaredFrame) {
	v.checkLocalsAssignable(target)
	v.checkStackAssignable(v.frame.Stack, target)
}

func (v *Verifier) checkLocalsAssignable(target *declaredFrame) {
	declared := v.getTypes(target.locals)
	v.ConsumeSteps(max(len(declared), len(v.frame.Locals)))
	if v.err != nil {
		return
	}
	wasValid := v.hasValidTypes()
	for i, t := range declared {
		v.checkAssignable(v.frame.GetLocal(i), t)
	}
	if v.isThisUninitialized && !target.isThisUninitialized {
		v.failOperand(uninitializedThis, "an initialized this")
	}
	v.attributeFailure(wasValid, "local variables", target)
}

func (v *Verifier) checkStackAssignable(stack []Type, target *declaredFrame) {
	declared := v.getTypes(target.stack)
	wasValid := v.hasValidTypes()
	if len(stack) != len(declared) {
		v.failTypes("found %d slots, expected %d", len(stack), len(declared))
	} else if v.err == nil {
		v.ConsumeSteps(len(declared))
		for i, t := range declared {
			v.checkAssignable(stack[i], t)
		}
	}
	v.attributeFailure(wasValid, "operand stack", target)
}

// attributeFailure adds a part of the target frame to the reason of a failure that occurred since wasValid was read.
func (v *Verifier) attributeFailure(wasValid bool, part string, target *declaredFrame) {
	if wasValid && v.failedStage != noFailure {
		v.appendReason(part, target.pc)
	}
}
