// Package bytecode defines what every abstract interpreter of JVM code needs: the control-flow graph, stack
// effects, abstract frames and the StackMapTable. Each interpreter defines its own lattice and solver.
//
// The control-flow graph is implicit. Its nodes are pcs, and its edges are decoded on demand without allocation.
// Nothing here assumes verified code, so a pc that this package yields may be outside the code or inside an
// instruction.
package bytecode

import (
	"iter"

	"tass/classfile"
)

// ContainsPC reports whether pc is an offset into code.
func ContainsPC(code *classfile.Code, pc int) bool { return 0 <= pc && pc < len(code.Bytes) }

// ListBranchTargets yields the explicit targets of the instruction in at pc. The default of a switch is first.
func ListBranchTargets(code *classfile.Code, pc int, in classfile.Instruction) iter.Seq[int] {
	return func(yield func(int) bool) { yieldBranchTargets(code, pc, in, yield) }
}

// yieldBranchTargets is a plain function, since a nested iterator would allocate for each instruction.
func yieldBranchTargets(code *classfile.Code, pc int, in classfile.Instruction, yield func(int) bool) (more bool) {
	if !in.Op.IsSwitch() {
		return !in.Op.IsBranch() || yield(in.Operand)
	}
	if !yield(in.Operand) {
		return false
	}
	for _, target := range code.ListSwitchCases(pc, in) {
		if !yield(target) {
			return false
		}
	}
	return true
}

// ListSuccessors yields the normal successors of the instruction in at pc: its branch targets, and then the next
// instruction if control falls through. The instruction after a jsr is a successor of the jsr; ret has none.
func ListSuccessors(code *classfile.Code, pc int, in classfile.Instruction) iter.Seq[int] {
	return func(yield func(int) bool) {
		if yieldBranchTargets(code, pc, in, yield) && in.Next != 0 && in.Op.FallsThrough() {
			yield(in.Next)
		}
	}
}

// ListCoveringHandlers yields the exceptional successors of the instruction at pc, in the JVM's search order.
func ListCoveringHandlers(code *classfile.Code, pc int) iter.Seq[classfile.Handler] {
	return func(yield func(classfile.Handler) bool) {
		for handler := range code.Handlers.All() {
			if handler.Covers(pc) && !yield(handler) {
				return
			}
		}
	}
}

// ListLeaders yields the leaders of the extended basic blocks other than the method's entry: exception handlers,
// branch targets and the return addresses of subroutines. The pcs are unordered and may repeat.
func ListLeaders(code *classfile.Code) iter.Seq[int] {
	return func(yield func(int) bool) {
		for handler := range code.Handlers.All() {
			if !yield(handler.Target) {
				return
			}
		}
		for pc, in := range code.ListInstructions {
			if !yieldBranchTargets(code, pc, in, yield) {
				return
			}
			if in.Op.IsSubroutineCall() && in.Next < len(code.Bytes) && !yield(in.Next) {
				return
			}
		}
	}
}
