package edit

import (
	"errors"
	"math"
	"slices"

	"tass/classfile"
)

// Splice inserts code into an existing method. The original instructions are preserved, and every reference to
// their pcs is relocated.
//
// Inserted code has no branches, so no type inference is needed: the frames are the original ones, extended by the
// added local variables.
type Splice struct {
	// Code is the original code.
	Code classfile.Code
	// EntryCode executes first, and must initialize every variable from AllocateLocal.
	EntryCode []byte
	// CodeBefore and CodeAfter surround the instruction at a pc. Branches and exception handlers treat them as
	// part of that instruction.
	CodeBefore, CodeAfter map[int][]byte
	// ExitCode executes before each return instruction, outside the range of all exception handlers.
	ExitCode []byte
	// FinallyCode is a catch-all handler for the whole method. It must throw.
	FinallyCode []byte
	// UninitializedThisPCs marks the instructions of a constructor that execute while this is uninitialized.
	// The verifier does not allow an ordinary handler to cover them.
	UninitializedThisPCs map[int]bool

	editor           *Editor
	method           int
	addedLocals      []classfile.Local
	insertedHandlers map[int]insertedHandler
	maxStack         int
	// maxLocals includes addedLocals, and peakLocals also includes temporaries.
	maxLocals, peakLocals int
}

type insertedHandler struct {
	code   []byte
	locals []classfile.Local
}

// ErrTooLarge means that the spliced code exceeds a class-file limit.
var ErrTooLarge = errors.New("the instrumented code exceeds the JVM's limit of 64 KB")

var errMalformedCode = errors.New("malformed Code attribute")

// NewSplice returns a splice for the method at index i, which must have code.
func (e *Editor) NewSplice(i int) (*Splice, error) {
	code, err := e.File.ReadCode(&e.File.Methods[i])
	code.Bytes = slices.Clone(code.Bytes)
	return &Splice{
		Code: code, CodeBefore: map[int][]byte{}, CodeAfter: map[int][]byte{},
		insertedHandlers: map[int]insertedHandler{}, editor: e, method: i, maxLocals: code.MaxLocals,
	}, err
}

// AllocateLocal allocates a local variable that is live throughout the method. It must not be called after
// NewTempAllocator.
func (s *Splice) AllocateLocal(t string) classfile.Local {
	s.addedLocals = append(s.addedLocals, classfile.Local{Slot: s.maxLocals, Type: t})
	s.maxLocals += classfile.CountSlots(t)
	return s.addedLocals[len(s.addedLocals)-1]
}

// NewTempAllocator returns an allocator of local variables that are live only around one instruction.
func (s *Splice) NewTempAllocator() func(t string) classfile.Local {
	next := s.maxLocals
	return func(t string) classfile.Local {
		next += classfile.CountSlots(t)
		s.peakLocals = max(s.peakLocals, next)
		return classfile.Local{Slot: next - classfile.CountSlots(t), Type: t}
	}
}

// NewSnippet assembles code without branches. stack lists the types at the top of the operand stack on entry.
func (s *Splice) NewSnippet(stack []string, emit func(*Assembler)) []byte {
	a := &Assembler{Editor: s.editor}
	a.applyStackEffect(0, stack...)
	emit(a)
	s.maxStack = max(s.maxStack, a.maxStack)
	return a.code
}

// AddExceptionHandler makes code a catch-all handler for the instruction at pc. code may read temporaries, and must
// throw. The original handlers receive that exception as if the instruction had thrown it.
func (s *Splice) AddExceptionHandler(pc int, code []byte, temporaries []classfile.Local) {
	s.insertedHandlers[pc] = insertedHandler{code, temporaries}
}

// SetOperand makes the instruction at pc refer to another constant.
func (s *Splice) SetOperand(pc int, constant classfile.Index) {
	putU2(s.Code.Bytes, pc+1, int(constant))
}

// RedirectCall replaces the invocation at pc with one of the static method to, which must take the same operands.
func (s *Splice) RedirectCall(pc int, to classfile.Reference) {
	for pad, next := pc+3, s.Code.DecodeInstruction(pc).Next; pad < next; pad++ {
		s.Code.Bytes[pad] = byte(classfile.Nop)
		if s.UninitializedThisPCs[pc] {
			s.UninitializedThisPCs[pad] = true
		}
	}
	s.Code.Bytes[pc] = byte(classfile.InvokeStatic)
	s.SetOperand(pc, s.editor.addMemberRef(to))
}

// Apply replaces the code of the method with the spliced code.
func (s *Splice) Apply() error {
	l := &layout{Splice: s, trampolines: [2]map[int]int{{}, {}}}
	end := 0
	for pc, in := range s.Code.ListInstructions {
		l.pcs = append(l.pcs, pc)
		end = in.Next
	}
	if end != len(s.Code.Bytes) {
		return errMalformedCode
	}
	l.writeCode()
	for len(l.out) <= classfile.MaxCodeLength && !l.patchBranches() && !l.isMalformed {
		l.writeCode()
	}
	code := classfile.Code{
		MaxStack: s.Code.MaxStack + s.maxStack, MaxLocals: max(s.maxLocals, s.peakLocals), Bytes: l.out,
	}
	if len(l.out) > classfile.MaxCodeLength || max(code.MaxStack, code.MaxLocals) > math.MaxUint16 {
		return ErrTooLarge
	}
	code.Handlers = l.buildHandlers()
	initial, frames, err := l.buildFrames()
	code.Attributes = s.editor.addStackMapTable(l.relocateAttributes(), initial, frames)
	switch {
	case err != nil:
		return err
	case l.isMalformed:
		return errMalformedCode
	case code.Handlers.Len() > math.MaxUint16:
		return ErrTooLarge
	}
	s.editor.SetCode(s.method, code)
	return nil
}
