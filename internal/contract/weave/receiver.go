package weave

import (
	"tass/classfile"
	"tass/classfile/bytecode"
)

// findUsesOfThis returns the pcs of the field instructions and calls whose object is this on every path.
//
// It is a forward must-analysis, whose lattice is one bit for each slot. It terminates because a join only clears bits.
func findUsesOfThis(class *classfile.File, m *classfile.Member, code *classfile.Code) map[int]bool {
	uses := map[int]bool{}
	if m.Flags.HasAny(classfile.Static) {
		return uses
	}
	frames, worklist := map[int]*thisFrame{0: {Locals: []bool{true}}}, []int{0}
	joinInto := func(pc int, frame *thisFrame) {
		if known := frames[pc]; known == nil {
			frames[pc] = frame.Clone()
		} else {
			localsChanged, stackChanged := clearBits(known.Locals, frame.Locals), clearBits(known.Stack, frame.Stack)
			if !localsChanged && !stackChanged {
				return
			}
		}
		worklist = append(worklist, pc)
	}
	for len(worklist) > 0 {
		pc := worklist[len(worklist)-1]
		worklist = worklist[:len(worklist)-1]
		if !bytecode.ContainsPC(code, pc) {
			continue
		}
		frame, in := frames[pc].Clone(), code.DecodeInstruction(pc)
		pops, pushes := bytecode.GetStackEffect(&class.Pool, code, pc, in)
		if in.Op == classfile.GetField || in.Op == classfile.PutField ||
			in.Op.IsInvoke() && in.Op != classfile.InvokeStatic {
			uses[pc] = 0 < pops && pops <= len(frame.Stack) && frame.Stack[len(frame.Stack)-pops]
		}
		for handler := range bytecode.ListCoveringHandlers(code, pc) {
			joinInto(handler.Target, &thisFrame{Locals: frame.Locals, Stack: []bool{false}})
		}
		if in.Op != classfile.CheckCast {
			propagateThis(frame, in, pops, pushes)
		}
		for successor := range bytecode.ListSuccessors(code, pc, in) {
			joinInto(successor, frame)
		}
	}
	return uses
}

// clearBits clears each of bits that is not set in mask, and reports whether any has changed.
func clearBits(bits, mask []bool) (changed bool) {
	for i, isSet := range bits {
		if isSet && (i >= len(mask) || !mask[i]) {
			bits[i] = false
			changed = true
		}
	}
	return changed
}
