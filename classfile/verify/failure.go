package verify

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"tass/classfile"
)

// Rejection is a failure that leaves the declarations of a class usable: either the JVM throws it only when it
// links the class, or only some releases throw it.
type Rejection struct {
	Verdict
	Reason string
}

// Verdict is the pointer-free part of a Rejection.
type Verdict struct {
	// Method is the number of the method in the class file, from 1, or zero. PC is an offset into its code.
	Method, PC uint16
	// MinRelease and MaxRelease delimit the releases of HotSpot that reject the class.
	MinRelease, MaxRelease uint8
	// IsAtLinking means that the class loads. IsFormatError selects ClassFormatError instead of VerifyError.
	IsAtLinking, IsFormatError bool
	// IsAtCallSite means that the class links, and that the instruction at PC throws BootstrapMethodError.
	IsAtCallSite bool
}

const anyLaterRelease = math.MaxUint8

// AppliesTo reports whether the JVM of a Java release rejects the class. Zero means the newest release.
func (verdict Verdict) AppliesTo(release int) bool {
	release = cmp.Or(release, anyLaterRelease)
	return int(verdict.MinRelease) <= release && release <= int(verdict.MaxRelease)
}

// stage is a step in HotSpot's verification of a method. The failure of the earliest one is thrown.
type stage uint8

const (
	decodingStage stage = iota
	// operandStage checks the static constraints before type inference. Type checking has them in instructionStage.
	operandStage
	// tableStage checks the offsets in the exception table and the LocalVariableTable.
	tableStage
	frameOffsetStage
	// creationOffsetStage checks the operands of the uninitialized types that precede any undecodable frame.
	creationOffsetStage
	// frameEncodingStage decodes the StackMapTable. Its failure is the only one without a failover.
	frameEncodingStage
	frameLimitStage
	instructionStage
	noFailure
)

func (s stage) throwsFormatError() bool {
	return s == tableStage || creationOffsetStage <= s && s <= frameLimitStage
}

// Err returns the first error for which every JVM refuses to load the current class.
func (v *Verifier) Err() error { return v.err }

// Failf sets Err, unless the current class already has an error.
func (v *Verifier) Failf(format string, args ...any) {
	if v.err == nil {
		v.err = fmt.Errorf(format, args...)
	}
}

// failFormatSince records a format error that HotSpot detects from minRelease on. Zero means every release.
func (v *Verifier) failFormatSince(minRelease uint8, format string, args ...any) {
	if minRelease == 0 {
		v.Failf(format, args...)
		return
	}
	verdict := Verdict{MinRelease: minRelease, MaxRelease: anyLaterRelease, IsFormatError: true}
	v.addRejection(Rejection{verdict, fmt.Sprintf(format, args...)})
}

// addRejection keeps the first rejection for each phase and range of releases.
func (v *Verifier) addRejection(r Rejection) {
	if !slices.ContainsFunc(v.rejections, func(earlier Rejection) bool {
		return earlier.IsAtLinking == r.IsAtLinking && earlier.IsAtCallSite == r.IsAtCallSite &&
			earlier.MinRelease == r.MinRelease && earlier.MaxRelease == r.MaxRelease
	}) {
		v.rejections = append(v.rejections, r)
	}
}

// failMethodf is Failf with the name of the current method as a prefix.
func (v *Verifier) failMethodf(format string, args ...any) {
	v.Failf("method %s: %w", v.formatName(v.method), fmt.Errorf(format, args...))
}

// failStage records that the current method fails verification, unless it fails no later than in s already.
func (v *Verifier) failStage(s stage, format string, args ...any) {
	if s < v.failedStage {
		v.failedStage = s
		v.methodFailure = v.newCodeRejection(fmt.Sprintf(format, args...))
		v.methodFailure.IsFormatError = s.throwsFormatError()
	}
}

// failCode records the violation of a static constraint (JVMS 4.9.1), which unreachable code must satisfy too.
func (v *Verifier) failCode(format string, args ...any) {
	if v.infersTypes {
		v.failInstruction(operandStage, format, args...)
	} else {
		v.failInstruction(instructionStage, format, args...)
	}
}

func (v *Verifier) failInstruction(s stage, format string, args ...any) {
	if s < v.failedStage {
		v.failStage(s, "%s: %s", v.formatInstruction(), fmt.Sprintf(format, args...))
	}
}

// failTypes records the violation of a structural constraint (JVMS 4.9.2).
func (v *Verifier) failTypes(format string, args ...any) {
	if !v.isUnreachable {
		v.failInstruction(instructionStage, format, args...)
	}
}

func (v *Verifier) failOperand(actual Type, expected string) {
	v.failTypes("found %s, expected %s", describeType(actual), expected)
}

// failCodeSince is failTypes for a rule that HotSpot has from minRelease on.
func (v *Verifier) failCodeSince(minRelease uint8, reason string) {
	if v.hasValidTypes() {
		r := v.newCodeRejection(v.formatInstruction() + ": " + reason)
		r.MinRelease = minRelease
		v.addRejection(r)
	}
}

// failFormatUntil records a ClassFormatError that type checking throws up to maxRelease. It has no failover.
func (v *Verifier) failFormatUntil(maxRelease uint8, reason string) {
	if v.infersTypes {
		v.mayPreventFailover = true
	} else if v.hasValidTypes() {
		r := v.newCodeRejection(reason)
		r.MaxRelease, r.IsFormatError = maxRelease, true
		v.addRejection(r)
	}
}

// FailCallSite records that the bootstrap method of the current instruction always throws.
func (v *Verifier) FailCallSite(reason string) {
	r := v.newCodeRejection(v.formatInstruction() + ": " + reason)
	r.IsAtLinking, r.IsAtCallSite = false, true
	v.addRejection(r)
}

// hasValidTypes reports whether the current frame describes an execution. If not, it yields no constraint.
func (v *Verifier) hasValidTypes() bool { return v.failedStage == noFailure && !v.isUnreachable }

func (v *Verifier) newCodeRejection(reason string) Rejection {
	methodIndex := slices.IndexFunc(v.file.Methods, func(m classfile.Member) bool { return m.Start == v.method.Start })
	v.ConsumeSteps(methodIndex / 64)
	verdict := Verdict{
		Method: uint16(methodIndex + 1), PC: v.Position.PC, MaxRelease: anyLaterRelease, IsAtLinking: true,
	}
	return Rejection{verdict, "method " + v.formatName(v.method) + ": " + reason}
}

func (v *Verifier) formatInstruction() string {
	return fmt.Sprintf("%s at offset %d", classfile.Op(v.code.Bytes[v.Position.PC]).GetMnemonic(), v.Position.PC)
}

func (v *Verifier) formatName(member *classfile.Member) string {
	return classfile.DecodeModifiedUTF8(v.pool.ReadUTF8(member.Name))
}

func (v *Verifier) appendReason(framePart string, framePC int) {
	v.methodFailure.Reason += fmt.Sprintf(", in the %s of the stack map frame for offset %d", framePart, framePC)
}
