package verify

import (
	"slices"

	"tass/classfile"
	"tass/classfile/bytecode"
)

// inference is the state of type inference for the current method.
type inference struct {
	// infersTypes selects type inference instead of type checking.
	infersTypes bool
	// blocks is ordered by pc. blockIndexes maps the pc of a block to one more than its index.
	blocks       []block
	blockIndexes []uint32
	// unions has the sorted members of each union type.
	unions [][]ClassID
	// calls has the subroutine calls of the method, by the pc of the subroutine.
	calls map[int]*subroutineCalls
	// caughtType is the operand stack of an exception handler.
	caughtType [1]Type
}

// block is an extended basic block, with the merge of the states that reach its first instruction.
type block struct {
	state
	start, end           int
	isReached, isChanged bool
}

// inferTypes verifies the current method by type inference (JVMS 4.10.2).
func (v *Verifier) inferTypes() {
	v.unions = v.unions[:0]
	hasCycles := v.findBlocks()
	v.Position = Position{}
	v.mergeState(&v.state, 0)
	if hasCycles {
		v.findFixedPoint()
	}
	// This pass emits each reference once, and in the order of the code.
	for i := range v.blocks {
		v.executeInferredBlock(&v.blocks[i])
	}
}

// findBlocks splits the code into blocks, and reports whether control can flow backward.
func (v *Verifier) findBlocks() (hasCycles bool) {
	code := &v.code
	v.blockIndexes = append(v.blockIndexes[:0], make([]uint32, len(code.Bytes)+1)...)
	v.blockIndexes[0] = 1
	v.isInstructionStart[0] = true
	clear(v.calls)
	for _, h := range v.handlers {
		v.blockIndexes[h.Target] = 1
		hasCycles = hasCycles || h.Target < h.End
	}
	for pc, in := range code.ListInstructions {
		v.isInstructionStart[in.Next] = true
		for target := range bytecode.ListBranchTargets(code, pc, in) {
			if bytecode.ContainsPC(code, target) {
				v.blockIndexes[target] = 1
				hasCycles = hasCycles || target <= pc
			}
		}
		if in.Op.IsSubroutineCall() || in.Op == classfile.Ret { // a return reads the states before both
			v.addSubroutineOp(in, pc)
			v.blockIndexes[pc] = 1
			hasCycles = true
		}
		if !in.Op.FallsThrough() || in.Op.IsSubroutineCall() {
			v.blockIndexes[in.Next] = 1
		}
	}
	v.blocks = v.blocks[:0]
	for pc, isLeader := range v.blockIndexes[:len(code.Bytes)] {
		if isLeader != 0 && v.isInstructionStart[pc] {
			v.addBlock(pc)
		}
	}
	return hasCycles
}

// addBlock reuses the frame of a block of an earlier method.
func (v *Verifier) addBlock(pc int) {
	count := len(v.blocks)
	if count > 0 {
		v.blocks[count-1].end = pc
	}
	v.blocks = slices.Grow(v.blocks, 1)[:count+1]
	v.blocks[count] = block{state: state{frame: v.blocks[count].frame}, start: pc, end: len(v.code.Bytes)}
	v.blockIndexes[pc] = uint32(count + 1)
}

// getBlock requires that a block starts at pc.
func (v *Verifier) getBlock(pc int) *block { return &v.blocks[v.blockIndexes[pc]-1] }

// findFixedPoint executes the changed blocks, and emits nothing, until there is none.
func (v *Verifier) findFixedPoint() {
	consumer := v.consumer
	v.consumer = discardingConsumer{consumer}
	for isChanged := true; isChanged && v.failedStage == noFailure && v.err == nil; {
		isChanged = false
		v.ConsumeSteps(len(v.blocks))
		for i := range v.blocks {
			if b := &v.blocks[i]; b.isChanged {
				isChanged = true
				v.ConsumeSteps(b.end - b.start)
				v.executeInferredBlock(b)
			}
		}
	}
	v.consumer = consumer
}

func (v *Verifier) executeInferredBlock(b *block) {
	b.isChanged = false
	v.isUnreachable = !b.isReached
	if b.isReached {
		v.copyFrom(&b.state)
	} else {
		v.copyFrom(new(state))
	}
	v.ConsumeSteps(len(v.frame.Locals))
	if len(v.handlers) > 0 {
		v.nextRangeStart = 0
		v.localsChanged = true
	}
	if next, fallsThrough := v.executeBlock(b.start, b.end); fallsThrough {
		v.mergeIntoNext(&v.state, next)
	}
}

func (s *state) copyFrom(source *state) {
	s.frame.Set(source.frame.Locals, source.frame.Stack)
	s.isThisUninitialized = source.isThisUninitialized
	s.subroutines = source.subroutines
}

// mergeIntoNext is mergeState for the successor of an instruction in the order of the code.
func (v *Verifier) mergeIntoNext(incoming *state, next int) {
	if next == len(v.code.Bytes) {
		v.failTypes("control falls off the end of the code")
	} else {
		v.mergeState(incoming, next)
	}
}

func (v *Verifier) mergeIntoHandler(h *classfile.Handler) {
	thrown := v.state
	v.caughtType[0] = v.getCatchType(h)
	thrown.frame.Stack = v.caughtType[:]
	if v.code.MaxStack == 0 {
		v.failStackOverflow()
	}
	v.mergeState(&thrown, h.Target)
}

// mergeState merges incoming into the state of the block at target (JVMS 4.10.2.2).
func (v *Verifier) mergeState(incoming *state, target int) {
	if !v.startsInstruction(target) {
		v.failCode("target offset %d is not the start of an instruction", target)
		return
	}
	v.ConsumeSteps(len(incoming.frame.Locals) + len(incoming.frame.Stack))
	if v.isUnreachable || v.err != nil {
		return
	}
	b := v.getBlock(target)
	if !b.isReached {
		v.ConsumeSteps(AllocationCost * (len(incoming.frame.Locals) + len(incoming.frame.Stack)))
		b.copyFrom(incoming)
		b.isReached, b.isChanged = true, true
		return
	}
	if len(b.frame.Stack) != len(incoming.frame.Stack) {
		v.failTypes("the operand stack has %d slots, but %d on another path to offset %d",
			len(incoming.frame.Stack), len(b.frame.Stack), target)
		return
	}
	v.mergeSlots(b, b.frame.Stack, incoming.frame.Stack)
	if slices.Contains(b.frame.Stack, top) {
		v.failTypes("the operand stack has incompatible types on the paths to offset %d", target)
	}
	if count := len(incoming.frame.Locals); count < len(b.frame.Locals) {
		b.frame.Locals = b.frame.Locals[:count]
		b.isChanged = true
	}
	v.mergeSlots(b, b.frame.Locals, incoming.frame.Locals)
	if incoming.isThisUninitialized && !b.isThisUninitialized {
		b.isThisUninitialized, b.isChanged = true, true
	}
	if b.subroutines != nil {
		v.mergeSubroutines(b, incoming.subroutines)
	}
}

func (v *Verifier) mergeSlots(b *block, slots, incoming []Type) {
	for i, t := range slots {
		if t != incoming[i] {
			slots[i] = v.mergeTypes(t, incoming[i])
			b.isChanged = b.isChanged || slots[i] != t
		}
	}
}
