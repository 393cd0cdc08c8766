package verify

import (
	"math/big"
	"slices"

	"tass/classfile"
)

// subroutine is an active subroutine (JVMS 4.10.2.5).
type subroutine struct {
	entry int
	// accessedLocals is the immutable bit set of the local variables that were used since the jsr instruction.
	accessedLocals *big.Int
}

// subroutineCalls has the instructions that enter and leave one subroutine.
type subroutineCalls struct {
	// callPCs has the pc of each jsr instruction. returnPC is that of the ret instruction, or zero until it is reached.
	callPCs  []int
	returnPC int
}

func (v *Verifier) addSubroutineOp(in classfile.Instruction, pc int) {
	if in.Op == classfile.Ret {
		return
	}
	if v.calls == nil {
		v.calls = map[int]*subroutineCalls{}
	}
	if v.calls[in.Operand] == nil {
		v.calls[in.Operand] = new(subroutineCalls)
	}
	v.calls[in.Operand].callPCs = append(v.calls[in.Operand].callPCs, pc)
}

// executeSubroutineOp executes jsr, jsr_w or ret.
func (v *Verifier) executeSubroutineOp(in classfile.Instruction, pc int) {
	if !v.infersTypes {
		v.failCode("class version %s has no subroutines", v.file.Version)
		return
	}
	for i, t := range v.frame.Locals {
		if t&kindMask == uninitialized {
			v.frame.Locals[i] = top
		}
	}
	for i, t := range v.frame.Stack {
		if t&kindMask == uninitialized {
			v.frame.Stack[i] = top
		}
	}
	if in.Op == classfile.Ret {
		v.leaveSubroutine(in.Operand, pc)
	} else {
		v.enterSubroutine(in.Operand)
	}
}

func findSubroutine(active []subroutine, entry int) int {
	return slices.IndexFunc(active, func(s subroutine) bool { return s.entry == entry })
}

func (v *Verifier) enterSubroutine(entry int) {
	if findSubroutine(v.subroutines, entry) >= 0 {
		v.failTypes("the subroutine at offset %d calls itself", entry)
		return
	}
	v.frame.Push(returnAddress + Type(uint16(entry)))
	if len(v.frame.Stack) > v.code.MaxStack {
		v.failStackOverflow()
	}
	v.ConsumeSteps(AllocationCost * len(v.subroutines))
	v.subroutines = append(slices.Clip(v.subroutines), subroutine{entry, new(big.Int)})
	v.mergeState(&v.state, entry)
	if returnPC := v.calls[entry].returnPC; returnPC != 0 {
		v.getBlock(returnPC).isChanged = true
	}
}

// leaveSubroutine continues after each call of the subroutine whose return address is in a local variable.
func (v *Verifier) leaveSubroutine(localIndex, pc int) {
	v.accessLocal(localIndex)
	address := v.frame.GetLocal(localIndex)
	if address&kindMask != returnAddress {
		v.failOperand(address, "a return address")
		return
	}
	entry := int(address & operandMask)
	depth, calls := findSubroutine(v.subroutines, entry), v.calls[entry]
	if depth < 0 || calls.returnPC != 0 && calls.returnPC != pc {
		v.failTypes("the subroutine at offset %d is not active, or has another ret instruction", entry)
		return
	}
	calls.returnPC = pc
	accessed := v.subroutines[depth].accessedLocals
	var returned state
	for _, callPC := range calls.callPCs {
		caller := v.getBlock(callPC)
		if !caller.isReached || v.err != nil {
			continue
		}
		returned.copyFrom(&v.state)
		returned.subroutines = v.subroutines[:depth]
		for i := range max(len(caller.frame.Locals), len(v.frame.Locals)) {
			if accessed.Bit(i) == 0 {
				returned.frame.SetLocal(i, caller.frame.GetLocal(i))
			}
		}
		v.mergeIntoNext(&returned, caller.end)
	}
}

// markAccessed adds a local variable to accessedLocals of all active subroutines.
func (v *Verifier) markAccessed(index int) {
	v.ConsumeSteps(len(v.subroutines))
	if !slices.ContainsFunc(v.subroutines, func(s subroutine) bool { return s.accessedLocals.Bit(index) == 0 }) {
		return
	}
	v.subroutines = slices.Clone(v.subroutines)
	for i := range v.subroutines {
		s := &v.subroutines[i]
		s.accessedLocals = new(big.Int).SetBit(s.accessedLocals, index, 1)
		v.ConsumeSteps(AllocationCost * len(s.accessedLocals.Bits()))
	}
	v.localsChanged = true
}

// mergeSubroutines keeps the subroutines of b that are also in incoming, with the local variables that either uses.
func (v *Verifier) mergeSubroutines(b *block, incoming []subroutine) {
	var merged []subroutine
	for _, s := range b.subroutines {
		v.ConsumeSteps(len(incoming) + AllocationCost*len(s.accessedLocals.Bits()))
		i := findSubroutine(incoming, s.entry)
		if i < 0 {
			b.isChanged = true
			continue
		}
		accessed := new(big.Int).Or(s.accessedLocals, incoming[i].accessedLocals)
		b.isChanged = b.isChanged || accessed.Cmp(s.accessedLocals) != 0
		merged = append(merged, subroutine{s.entry, accessed})
		incoming = incoming[i+1:]
	}
	b.subroutines = merged
}
