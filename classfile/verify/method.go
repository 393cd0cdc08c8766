package verify

import (
	"tass/classfile"
)

// methodState is the state of the verification of one method.
type methodState struct {
	method     *classfile.Member
	code       classfile.Code
	returnType Type
	state
	// isInstructionStart is indexed by pc, up to and including the length of the code.
	isInstructionStart []bool
	// isUnreachable means that type inference found no path to the current instruction.
	isUnreachable bool
	failedStage   stage
	methodFailure Rejection
}

// VerifyMethod verifies a method of the current class. codeAttribute is the body of its Code attribute, or nil.
func (v *Verifier) VerifyMethod(method *classfile.Member, descriptor *Descriptor, codeAttribute []byte) {
	v.method = method
	needsCode := !method.Flags.HasAny(classfile.Abstract|classfile.Native) ||
		v.pool.ReadUTF8(method.Name) == classfile.ClassInitializer
	switch {
	case needsCode && codeAttribute != nil:
		v.verifyCode(descriptor, codeAttribute)
	case needsCode:
		v.failMethodf("missing Code attribute")
	case codeAttribute != nil:
		v.failMethodf("an abstract or native method has a Code attribute")
	case len(descriptor.Parameters) == classfile.MaxParameterSlots && !method.Flags.HasAny(classfile.Static):
		v.failMethodf("the parameters and this occupy more than %d slots", classfile.MaxParameterSlots)
	}
	v.Position = Position{}
}

func (v *Verifier) verifyCode(descriptor *Descriptor, codeAttribute []byte) {
	var err error
	v.code, err = v.file.ParseCode(v.method, codeAttribute)
	if err != nil {
		v.Failf("%w", err)
		return
	}
	if v.release == 1 && v.file.Version.Minor < 3 {
		const lastShortFormatRelease = 13
		verdict := Verdict{MaxRelease: lastShortFormatRelease, IsFormatError: true}
		v.addRejection(Rejection{verdict, "the Code attributes do not have the layout of class versions before 45.3"})
	}
	v.Position = Position{}
	v.failedStage = noFailure
	v.isUnreachable = false
	v.returnType = descriptor.Result
	v.isInstructionStart = append(v.isInstructionStart[:0], make([]bool, len(v.code.Bytes)+1)...)
	v.isInstructionStart[len(v.code.Bytes)] = true
	v.setInitialFrame(descriptor)
	v.checkCodeAttributes()
	v.loadHandlers()
	if v.err != nil {
		return
	}
	v.checkUsedDescriptor(descriptor)
	if v.infersTypes {
		v.checkVisibility()
		v.detectUndecodableFrames()
		v.inferTypes()
	} else {
		v.checkTypes()
	}
	v.checkHandlerOffsets()
	if v.failedStage != noFailure {
		v.addRejection(v.methodFailure)
	}
}

// checkVisibility rejects the flags that Java 8's format checks let through to type inference.
func (v *Verifier) checkVisibility() {
	if flags := v.method.Flags; flags.HasAny(accPublic) && hasConflictingVisibility(flags) &&
		v.pool.ReadUTF8(v.method.Name) == classfile.Constructor {
		v.failStage(operandStage, "invalid access_flags 0x%04X", flags)
	}
}

// setInitialFrame is the methodInitialStackFrame rule of JVMS 4.10.1.6.
func (v *Verifier) setInitialFrame(descriptor *Descriptor) {
	frame, name := &v.frame, v.pool.ReadUTF8(v.method.Name)
	frame.Set(nil, nil)
	v.isThisUninitialized = name == classfile.Constructor && v.This != v.Object
	v.subroutines = nil
	if v.isThisUninitialized {
		frame.Locals = append(frame.Locals, uninitializedThis)
	} else if !v.method.Flags.HasAny(classfile.Static) && (name != classfile.ClassInitializer || v.release >= 7) {
		frame.Locals = append(frame.Locals, Type(v.This))
	}
	frame.Locals = append(frame.Locals, descriptor.Parameters...)
	if limit := min(v.code.MaxLocals, classfile.MaxParameterSlots); len(frame.Locals) > limit {
		v.failMethodf("the parameters occupy %d slots, expected at most %d (max_locals=%d)",
			len(frame.Locals), limit, v.code.MaxLocals)
	}
}

func (v *Verifier) startsInstruction(pc int) bool {
	return 0 <= pc && pc < len(v.code.Bytes) && v.isInstructionStart[pc]
}

// discardingConsumer ignores constraints and references.
type discardingConsumer struct{ Interner }

func (discardingConsumer) AddSubtypeConstraint(_, _ ClassID) {}
func (discardingConsumer) AddCatchType(ClassID)              {}
func (discardingConsumer) AddClassRef(classfile.Op, ClassID) {}
func (discardingConsumer) AddMemberRef(*MemberRef)           {}
func (discardingConsumer) AddConstantRef(classfile.Index)    {}
func (discardingConsumer) AddCallSite(classfile.Index)       {}
