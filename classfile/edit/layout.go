package edit

import (
	"maps"
	"slices"

	"tass/classfile"
)

// layout assigns the pcs of the spliced code, in this order:
//
//	head trampolines, entry code, instructions, inserted handlers, finally handler, tail trampolines
//
// A branch whose offset overflows 16 bits goes to a trampoline: a goto_w with the frame of the target. One end of
// the method is always in range. The layout is repeated until it needs no new trampoline, which terminates because
// trampolines are only added, at most two for each target.
type layout struct {
	*Splice
	pcs []int // of the original instructions
	out writer
	// targetPCs maps an original pc to the start of the code inserted before the instruction, instructionPCs to
	// the instruction itself, and handlerPCs to its inserted handler.
	targetPCs, instructionPCs, handlerPCs map[int]int
	entryPC, finallyPC                    int
	// trampolines maps an original target to its trampoline at the head, and at the tail.
	trampolines [2]map[int]int
	// exits lists the ranges of ExitCode, each with its return instruction.
	exits []pcRange
	// firstHandler maps the index of an original exception table entry to that of its first new entry.
	firstHandler []int
	isMalformed  bool
}

type pcRange struct{ start, end int }

func (l *layout) writeCode() {
	l.out, l.exits = nil, nil
	l.targetPCs, l.instructionPCs, l.handlerPCs = map[int]int{}, map[int]int{}, map[int]int{}
	if len(l.trampolines[0]) > 0 {
		l.out.writeBytes(byte(classfile.GotoW), 0, 0, 0, 0)
		l.writeTrampolines(l.trampolines[0])
		putU4(l.out, 1, len(l.out))
		l.entryPC = len(l.out)
		l.out.writeBytes(byte(classfile.Nop)) // separates the frame at entryPC from that of the original pc 0
	}
	l.out.writeBytes(l.EntryCode...)
	for _, pc := range l.pcs {
		l.writeInstruction(pc, l.Code.DecodeInstruction(pc))
	}
	l.targetPCs[len(l.Code.Bytes)] = len(l.out)
	for _, pc := range listSortedKeys(l.insertedHandlers) {
		l.handlerPCs[pc] = len(l.out)
		l.out.writeBytes(l.insertedHandlers[pc].code...)
	}
	l.finallyPC = len(l.out)
	if l.hasFinally() {
		l.out.writeBytes(l.FinallyCode...)
	}
	l.writeTrampolines(l.trampolines[1])
}

func (l *layout) hasFinally() bool { return len(l.FinallyCode) > 0 }

func listSortedKeys[V any](m map[int]V) []int { return slices.Sorted(maps.Keys(m)) }

func (l *layout) writeTrampolines(trampolines map[int]int) {
	for _, target := range listSortedKeys(trampolines) {
		trampolines[target] = len(l.out)
		l.out.writeBytes(byte(classfile.GotoW), 0, 0, 0, 0)
	}
}

func (l *layout) writeInstruction(pc int, in classfile.Instruction) {
	l.targetPCs[pc] = len(l.out)
	l.out.writeBytes(l.CodeBefore[pc]...)
	if in.Op.IsReturn() && len(l.ExitCode) > 0 {
		l.exits = append(l.exits, pcRange{len(l.out), len(l.out) + len(l.ExitCode) + 1})
		l.out.writeBytes(l.ExitCode...)
	}
	l.instructionPCs[pc] = len(l.out)
	if in.Op.IsSwitch() {
		l.out.writeBytes(byte(in.Op))
		l.out.writeBytes(make([]byte, -len(l.out)&3)...)
		l.out.writeBytes(l.Code.Bytes[(pc+4)&^3 : in.Next]...)
	} else {
		l.out.writeBytes(l.Code.Bytes[pc:in.Next]...)
	}
	l.out.writeBytes(l.CodeAfter[pc]...)
}

// relocateTarget returns the new target of a branch to the original pc.
func (l *layout) relocateTarget(pc int) int {
	newPC, ok := l.targetPCs[pc]
	l.isMalformed = l.isMalformed || !ok
	return newPC
}

// patchBranches writes the offsets of all branches. It returns false if it added a trampoline, which requires a new
// layout.
func (l *layout) patchBranches() (done bool) {
	done = true
	for _, pc := range l.pcs {
		switch in, newPC := l.Code.DecodeInstruction(pc), l.instructionPCs[pc]; {
		case in.Op.IsSwitch():
			field, stride := (newPC+4)&^3, 8
			putU4(l.out, field, l.relocateTarget(in.Operand)-newPC)
			field += 12
			if in.Op == classfile.TableSwitch {
				stride = 4
			}
			for _, target := range l.Code.ListSwitchCases(pc, in) {
				putU4(l.out, field, l.relocateTarget(target)-newPC)
				field += stride
			}
		case in.Op == classfile.GotoW || in.Op == classfile.JsrW:
			putU4(l.out, newPC+1, l.relocateTarget(in.Operand)-newPC)
		case in.Op.IsBranch():
			to := l.relocateTarget(in.Operand)
			if to-newPC != int(int16(to-newPC)) {
				trampolines := l.trampolines[newPC>>15]
				to = trampolines[in.Operand]
				if to == 0 {
					trampolines[in.Operand] = 0
					done = false
				}
			}
			putU2(l.out, newPC+1, to-newPC)
		}
	}
	for _, trampolines := range l.trampolines {
		for target, newPC := range trampolines {
			putU4(l.out, newPC+1, l.relocateTarget(target)-newPC)
		}
	}
	return done
}

func (l *layout) getHandlerRange(pc int) pcRange {
	return pcRange{l.handlerPCs[pc], l.handlerPCs[pc] + len(l.insertedHandlers[pc].code)}
}

func (l *layout) buildHandlers() (table classfile.Handlers) {
	coveredPCs := listSortedKeys(l.insertedHandlers)
	for _, pc := range coveredPCs {
		start, size := l.instructionPCs[pc], l.Code.DecodeInstruction(pc).Next-pc
		table = appendHandler(table, classfile.Handler{Start: start, End: start + size, Target: l.handlerPCs[pc]})
	}
	// addHandler adds a handler for a range of the original code.
	addHandler := func(start, end, target int, catchType classfile.Index) {
		ranges := subtractRanges(pcRange{l.relocateTarget(start), l.relocateTarget(end)}, l.exits)
		for _, pc := range coveredPCs {
			if start <= pc && pc < end {
				ranges = append(ranges, l.getHandlerRange(pc))
			}
		}
		for _, s := range ranges {
			table = appendHandler(table, classfile.Handler{Start: s.start, End: s.end, Target: target, Type: catchType})
		}
	}
	for h := range l.Code.Handlers.All() {
		l.firstHandler = append(l.firstHandler, table.Len())
		addHandler(h.Start, h.End, l.relocateTarget(h.Target), h.Type)
	}
	if l.hasFinally() {
		start := 0
		for _, pc := range append(listSortedKeys(l.UninitializedThisPCs), len(l.Code.Bytes)) {
			addHandler(start, pc, l.finallyPC, 0)
			if pc < len(l.Code.Bytes) {
				start = l.Code.DecodeInstruction(pc).Next
			}
		}
	}
	return table
}

// subtractRanges returns the non-empty parts of s outside excluded, which must be sorted.
func subtractRanges(s pcRange, excluded []pcRange) (parts []pcRange) {
	for _, gap := range excluded {
		if gap.start >= s.start && gap.end <= s.end {
			parts = append(parts, pcRange{s.start, gap.start})
			s.start = gap.end
		}
	}
	return slices.DeleteFunc(append(parts, s), func(s pcRange) bool { return s.start >= s.end })
}
