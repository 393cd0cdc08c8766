package constprop

import (
	"slices"

	"tass/classfile"
	"tass/classfile/bytecode"
)

// Kotlin compiles a suspending function to a state machine. Before each suspension point it assigns a number to the
// field "label" of its continuation, and on entry it switches on that field. A resumption bypasses the tests before its
// suspension point, but then restores the locals and joins the path on which the call did not suspend. So only that
// path is evaluated, and the code that resumes is as reachable as the assignment of its label.

// isResumeSwitch reports whether the switch at pc selects the state of a coroutine.
func (it *interpreter) isResumeSwitch(pc int) bool {
	const getFieldSize = 3
	if it.mode != modeReachability || pc < getFieldSize || !it.isVisited[pc-getFieldSize] ||
		!it.accessesLabel(it.code.DecodeInstruction(pc-getFieldSize), classfile.GetField) {
		return false
	}
	for _, site := range it.listSitesIn(0, pc) {
		if _, name, _ := it.pool.ReadMemberRefNames(site.Constant); name == "getCOROUTINE_SUSPENDED" {
			return true
		}
	}
	return false
}

func (it *interpreter) accessesLabel(in classfile.Instruction, op classfile.Op) bool {
	if in.Op != op {
		return false
	}
	_, name, descriptor := it.pool.ReadMemberRefNames(classfile.Index(in.Operand))
	return name == "label" && descriptor == "I"
}

// executeResumeSwitch follows the initial state, and records the other targets. No label selects the default.
func (it *interpreter) executeResumeSwitch(pc int, in classfile.Instruction, f *frame) {
	it.resumePCs = map[int]int{}
	for label, target := range it.code.ListSwitchCases(pc, in) {
		if label == 0 {
			it.propagate(target, f)
		} else {
			it.resumePCs[label] = target
		}
	}
}

// markResumptions gives the code that resumes each suspension point the reachability of that point.
func (it *interpreter) markResumptions(byPC []Reachability) {
	if it.resumePCs == nil {
		return
	}
	var previous classfile.Instruction
	for pc, in := range it.code.ListInstructions {
		start, isLabel := it.resumePCs[previous.Operand]
		if isLabel && previous.Op == classfile.BIPush && it.accessesLabel(in, classfile.PutField) {
			it.markUnvisitedCode(byPC, start, byPC[pc])
		}
		previous = in
	}
}

// markUnvisitedCode lowers to reachability the code from startPC up to the instructions that were evaluated.
func (it *interpreter) markUnvisitedCode(byPC []Reachability, startPC int, reachability Reachability) {
	for queue := []int{startPC}; len(queue) > 0; queue = queue[1:] {
		pc := queue[0]
		if bytecode.ContainsPC(&it.code, pc) && !it.isVisited[pc] && byPC[pc] > reachability {
			byPC[pc] = reachability
			queue = slices.AppendSeq(queue, bytecode.ListSuccessors(&it.code, pc, it.code.DecodeInstruction(pc)))
		}
	}
}
