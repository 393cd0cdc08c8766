package constprop

import (
	"slices"

	"tass/classfile"
	"tass/classfile/bytecode"
)

// maxSteps limits the steps of one solver, and separately those of all callees that one method summarizes.
const maxSteps = 2_000_000

// transferFunc applies instruction in at pc to f, and reports whether control falls through. It passes f to every
// other successor with solver.propagate.
type transferFunc func(pc int, in classfile.Instruction, f *frame) (fallsThrough bool)

// solver computes the fixed point of a transfer function over the extended basic blocks of one method.
// A block is identified by the pc of its leader.
type solver struct {
	definitionSets
	code                classfile.Code
	isLeader, isVisited []bool // by pc
	entryFrames         map[int]*frame
	worklist            []int
	currentBlock        int
	// arena holds the frames while solveFrom runs. Afterwards only the keys of entryFrames are valid.
	arena        frameArena
	currentFrame frame
	// successors records the executable edges, unless it is nil.
	successors map[int][]int
	// undecidedEdges lists the edges whose condition is platformUnknown.
	undecidedEdges []edge
	stepCount      int
}

type edge struct{ from, to int }

func newSolver(code classfile.Code) solver {
	isLeader := make([]bool, len(code.Bytes))
	for pc := range bytecode.ListLeaders(&code) {
		if bytecode.ContainsPC(&code, pc) {
			isLeader[pc] = true
		}
	}
	return solver{code: code, isLeader: isLeader, isVisited: make([]bool, len(code.Bytes)),
		entryFrames: map[int]*frame{}}
}

// solve iterates from the method's entry, and reports whether it reached the fixed point within maxSteps.
func (s *solver) solve(arguments []value, transfer transferFunc) bool {
	return s.solveFrom(0, arguments, transfer)
}

// solveFrom is solve for the paths that start at pc, with the given locals.
func (s *solver) solveFrom(pc int, locals []value, transfer transferFunc) bool {
	defer s.arena.release()
	s.currentFrame = frame{Locals: s.arena.allocateSlots(min(s.code.MaxLocals, len(slotChunk{})))}
	s.currentFrame.Stack = s.arena.allocateSlots(min(s.code.MaxStack, len(slotChunk{})))
	s.propagate(pc, &frame{Locals: locals})
	for len(s.worklist) > 0 {
		// The lowest pc first approximates reverse postorder, so most blocks are executed after their predecessors.
		first := slices.Index(s.worklist, slices.Min(s.worklist))
		s.currentBlock = s.worklist[first]
		s.worklist = slices.Delete(s.worklist, first, first+1)
		s.executeBlock(transfer)
		s.stepCount += len(s.worklist)
		if s.stepCount > maxSteps {
			return false
		}
	}
	return true
}

func (s *solver) executeBlock(transfer transferFunc) {
	entry, f := s.entryFrames[s.currentBlock], &s.currentFrame
	f.Set(entry.Locals, entry.Stack)
	for pc := s.currentBlock; s.stepCount <= maxSteps; {
		in := s.code.DecodeInstruction(pc)
		s.isVisited[pc] = true
		s.stepCount++
		if in.Next == 0 || !transfer(pc, in, f) || !bytecode.ContainsPC(&s.code, in.Next) {
			return
		}
		pc = in.Next
		if s.isLeader[pc] {
			s.propagate(pc, f)
			return
		}
	}
}

// propagate joins f into the entry frame of block, and queues the block if that changed.
func (s *solver) propagate(block int, f *frame) {
	if !bytecode.ContainsPC(&s.code, block) {
		return
	}
	if s.successors != nil && !slices.Contains(s.successors[s.currentBlock], block) {
		s.successors[s.currentBlock] = append(s.successors[s.currentBlock], block)
	}
	s.stepCount += len(f.Locals) + len(f.Stack) + len(s.successors[s.currentBlock])
	entry, changed := s.entryFrames[block], true
	if entry == nil {
		s.entryFrames[block] = s.arena.cloneFrame(f)
	} else {
		localsChanged := s.joinSlots(&entry.Locals, f.Locals)
		changed = s.joinSlots(&entry.Stack, f.Stack) || localsChanged
	}
	if changed && !slices.Contains(s.worklist, block) {
		s.worklist = append(s.worklist, block)
	}
}

// markUndecided records that the edge from the current block to block depends on an undecided platform test.
func (s *solver) markUndecided(block int) {
	if e := (edge{s.currentBlock, block}); !slices.Contains(s.undecidedEdges, e) {
		s.undecidedEdges = append(s.undecidedEdges, e)
	}
}

func (s *solver) joinSlots(into *[]value, from []value) (changed bool) {
	if len(from) < len(*into) {
		*into = (*into)[:len(from)]
		changed = true
	}
	for i := range *into {
		old := &(*into)[i]
		if *old == from[i] && old.kind != nullOrInteger { // the common case; see joinPaths for the exception
			continue
		}
		if joined := s.joinPaths(*old, from[i]); joined != *old {
			*old = joined
			changed = true
		}
	}
	return changed
}

// joinPaths joins the values of two paths. Heuristic: after an undecided platform test, two different known values
// are the results of its two outcomes.
func (s *solver) joinPaths(a, b value) value {
	joined := joinValues(a, b)
	if (joined.kind == unknown || joined.kind == nullOrInteger) && len(s.undecidedEdges) > 0 &&
		a.kind != unknown && b.kind != unknown {
		joined = value{kind: platformUnknown}
	}
	if hasDefinition(joined) {
		joined.number = s.joinDefinitions(a, b)
	}
	joined.isTraced = a.isTraced || b.isTraced
	return joined
}
