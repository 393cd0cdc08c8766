package weave

import (
	"fmt"

	"tass/classfile"
	"tass/classfile/bytecode"
)

// thisFrame marks the slots that hold uninitializedThis.
type thisFrame = bytecode.Frame[bool]

// findInitialization returns the pcs of a constructor that execute while this is uninitialized, and the pcs of its
// super(...) and this(...) calls.
//
// It is a depth-first search of the control-flow graph that visits each pc once. That is exact for verified code,
// in which all paths to a pc agree on the usable slots that hold uninitializedThis.
func findInitialization(
	pool *classfile.Pool, code *classfile.Code,
) (uninitializedPCs map[int]bool, callPCs []int, err error) {
	type workItem struct {
		pc    int
		frame *thisFrame
	}
	uninitializedPCs = map[int]bool{}
	for worklist := []workItem{{0, &thisFrame{Locals: []bool{true}}}}; len(worklist) > 0; {
		item := worklist[len(worklist)-1]
		worklist = worklist[:len(worklist)-1]
		if uninitializedPCs[item.pc] {
			continue
		}
		pc, frame := item.pc, item.frame.Clone()
		if !bytecode.ContainsPC(code, pc) || code.DecodeInstruction(pc).Next == 0 {
			return nil, nil, fmt.Errorf("invalid instruction at offset %d", pc)
		}
		uninitializedPCs[pc] = true
		in := code.DecodeInstruction(pc)
		pops, pushes := bytecode.GetStackEffect(pool, code, pc, in)
		if pops > len(frame.Stack) {
			return nil, nil, fmt.Errorf("operand stack underflow at offset %d", pc)
		}
		if in.Op == classfile.InvokeSpecial && frame.Stack[len(frame.Stack)-pops] {
			if !frame.GetLocal(0) {
				return nil, nil, fmt.Errorf("unsupported use of uninitializedThis at offset %d: not in local 0", pc)
			}
			callPCs = append(callPCs, pc)
			continue
		}
		propagateThis(frame, in, pops, pushes)
		for handler := range bytecode.ListCoveringHandlers(code, pc) {
			worklist = append(worklist, workItem{handler.Target,
				&thisFrame{Locals: frame.Locals, Stack: []bool{false}}})
		}
		for successor := range bytecode.ListSuccessors(code, pc, in) {
			worklist = append(worklist, workItem{successor, frame})
		}
	}
	return uninitializedPCs, callPCs, nil
}

// propagateThis is the transfer function for instruction in, whose stack effect is pops and pushes.
func propagateThis(frame *thisFrame, in classfile.Instruction, pops, pushes int) {
	switch {
	case in.Op.IsDupOrSwap():
		frame.ApplyStackOp(in.Op)
	case in.Op == classfile.ALoad:
		frame.Push(frame.GetLocal(in.Operand))
	case in.Op.IsStore():
		frame.SetLocal(in.Operand, frame.PopSlots(pops)[0])
	default:
		frame.DiscardSlots(pops)
		frame.PushSlots(pushes, false)
	}
}
