// Package verify checks the format of a class file (JVMS 4.8) and computes the verification types of its code
// (JVMS 4.10).
//
// It loads no other class. Where the JVM's verifier would load two classes to test assignability, it passes a
// subtype constraint to a Consumer, so its result depends only on the class file and can be cached.
//
// # Algorithm
//
// Type checking (JVMS 4.10.1) is one linear pass over each method, which takes the types at every join point from
// the StackMapTable. Type inference (JVMS 4.10.2) applies the same instruction rules to the blocks of a method until
// their states reach a fixed point. The merge of two classes is their union, which is assignable to a class if each
// member is. States only rise in that finite lattice, so the iteration terminates. A step limit also bounds the work
// per class, since a few bytes of frames or handlers can require a quadratic number of steps.
//
// HotSpot accepts a class of version 50 if either algorithm does. This package infers types first, because the
// constraints from a wrong frame would reject a class that passes after the failover.
//
// Where HotSpot and the JVMS differ, the rules are HotSpot's. After a method has failed, its
// remaining references are still emitted, but no constraints.
//
// # Unsound approximations
//
//   - HotSpot loads two classes to merge them, whereas a union yields constraints only where it is used.
//   - The frames of a class of version 50 yield no constraints.
//   - Access to a protected member is not checked if the receiver is a union or an array.
package verify

import (
	"math"
	"slices"

	"tass/classfile"
)

// Interner numbers class names and descriptors. The numbers may be shared by all classes between two calls of
// Verifier.Reset, so that each descriptor is parsed once.
type Interner interface {
	// InternClassName returns the ID of an internal class name, or zero for the empty string.
	InternClassName(name string) ClassID
	// InternDescriptor numbers the text of the UTF8 entry at index, consecutively from zero.
	InternDescriptor(index classfile.Index) uint32
}

// Consumer receives the constraints and symbolic references of code, in the order of the instructions.
// During each call, Verifier.Position identifies the instruction.
type Consumer interface {
	Interner
	// AddSubtypeConstraint receives the constraint that class from is assignable to class to.
	AddSubtypeConstraint(from, to ClassID)
	// AddCatchType receives the catch type of an exception handler.
	AddCatchType(class ClassID)
	// AddClassRef receives the class, or the element class of an array, that op names. It is zero for an array of
	// a primitive type.
	AddClassRef(op classfile.Op, class ClassID)
	// AddMemberRef receives a field access or method invocation. ref is valid only during the call.
	AddMemberRef(ref *MemberRef)
	// AddConstantRef receives the operand of ldc, ldc_w or ldc2_w.
	AddConstantRef(index classfile.Index)
	// AddCallSite receives the operand of invokedynamic.
	AddCallSite(index classfile.Index)
}

// Position identifies the source of a constraint or reference within a method.
type Position struct {
	PC uint16
	// Constant is the member reference that was read last for the instruction, or zero.
	Constant classfile.Index
}

// Verifier verifies one class at a time, reusing its memory. It records the first error of the class, after which
// its methods return placeholder values, so a caller checks Err once.
type Verifier struct {
	Position Position
	// This, Super and Object are the IDs of the class, its superclass and java.lang.Object.
	This, Super, Object ClassID

	consumer       Consumer
	file           *classfile.File
	pool           *classfile.Pool
	entries        []parsedEntry // by constant pool index
	memberRef      MemberRef
	stepLimit      int
	remainingSteps int
	err            error

	descriptors    []Descriptor // by the number from InternDescriptor
	parameterTypes []Type       // backs Descriptor.Parameters

	platformTypes [len(platformClassNames)]Type
	// hasValidName is indexed by ClassID. It is false until the name is checked.
	hasValidName []bool

	// release is the Java release of the class version.
	release                int
	rejections             []Rejection
	requiredBootstrapCount int
	// mayPreventFailover means that type checking may throw an error after which HotSpot does not infer types.
	mayPreventFailover bool
	innerClasses       []uint64

	methodState
	codeAttributes
	handlerState
	stackMap
	inference
}

// The step limit of a class grows with its size.
const (
	minStepLimit = 1 << 22
	maxStepLimit = 1 << 27
	stepsPerByte = 400
)

// AllocationCost is the number of steps charged for a value that stays in memory.
const AllocationCost = 16

// Reset sets the consumer, and discards all state that depends on the numbers from its Interner.
func (v *Verifier) Reset(consumer Consumer) {
	v.consumer = consumer
	clear(v.platformTypes[:])
	v.descriptors = v.descriptors[:0]
	v.parameterTypes = v.parameterTypes[:0]
	clear(v.hasValidName)
}

// BeginClass makes file the current class.
func (v *Verifier) BeginClass(file *classfile.File) {
	v.file = file
	v.pool = &file.Pool
	v.err = nil
	v.release = file.Version.GetRelease()
	v.infersTypes = v.release <= failoverRelease
	v.rejections = v.rejections[:0]
	v.mayPreventFailover = false
	v.Position = Position{}
	v.stepLimit = min(minStepLimit+stepsPerByte*len(file.Data), maxStepLimit)
	v.remainingSteps = v.stepLimit
	v.entries = append(v.entries[:0], make([]parsedEntry, file.Pool.Len())...)
	v.Object = v.consumer.InternClassName(classfile.Object)
	v.This = v.ReadClassType(file.This).GetClass()
	v.Super = 0
	if file.Super != 0 || file.GetName() != classfile.Object {
		v.Super = v.ReadClassType(file.Super).GetClass()
	}
}

// EndClass returns the rejections of the current class, after VerifyMethod has had each of its methods. They are
// in the order in which the JVM throws them. The result is valid until BeginClass.
func (v *Verifier) EndClass() []Rejection {
	if v.release == failoverRelease && v.err == nil {
		v.applyFailover()
	}
	getOrder := func(r Rejection) int {
		if r.IsAtCallSite {
			return math.MaxInt32
		}
		return int(r.Method)
	}
	slices.SortStableFunc(v.rejections, func(a, b Rejection) int { return getOrder(a) - getOrder(b) })
	return v.rejections
}

// ConsumeSteps charges count steps to the current class, and rejects the class if that exceeds its limit.
func (v *Verifier) ConsumeSteps(count int) {
	v.remainingSteps -= count
	if v.remainingSteps < 0 {
		v.failStepLimit()
	}
}

func (v *Verifier) failStepLimit() {
	v.Failf("the class exceeds the verification limit of %d steps", v.stepLimit)
}
