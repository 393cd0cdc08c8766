package summary

import (
	"github.com/zeebo/xxh3"

	"tass/classfile"
)

// Ref is a symbolic reference from a class, or a constraint that linking the class checks.
type Ref struct {
	// Key identifies the member, if the reference has one.
	Key MemberKey
	// Owner is the referenced class or, for an array type, its element class.
	Owner ClassNameIndex
	// OperandType is the static type of the assigned or converted value, or of the receiver. It is zero if
	// the receiver type is unknown or is the referring class.
	OperandType ClassNameIndex
	Kind        RefKind
	Flags       RefFlags

	// referrersEnd is the end offset of this reference's referrers within its group.
	referrersEnd uint16
}

// RefKind is the kind of a reference.
type RefKind uint8

// The reference kinds.
const (
	RefSuperclass RefKind = iota + 1
	RefInterface
	// RefDeclaration is a class in a member's descriptor or throws clause, which does not cause loading.
	RefDeclaration
	// RefCatchType and RefAssignability are checked by the verifier when the class is linked.
	RefCatchType
	RefAssignability
	// RefLambdaAdaptation is a conversion that LambdaMetafactory checks.
	RefLambdaAdaptation
	// RefClassConstant is a cast, a class literal, a new array or a method type.
	RefClassConstant
	RefInstantiation
	// RefLambda instantiates the interface Owner with an implementation of the method Key.
	RefLambda
	// RefClassNameString is a string constant shaped like a class name or its "$Inner" suffix. Key is its
	// HashString, and Owner is zero.
	RefClassNameString

	GetStatic
	PutStatic
	GetField
	PutField
	InvokeVirtual
	InvokeSpecial
	InvokeStatic
	InvokeInterface
)

// GetRefKind returns the reference kind of a field or invoke instruction.
func GetRefKind(op classfile.Op) RefKind { return GetStatic + RefKind(op-classfile.GetStatic) }

// IsMember reports whether k references a field or method.
func (k RefKind) IsMember() bool { return k >= GetStatic }

// IsField reports whether k references a field.
func (k RefKind) IsField() bool { return GetStatic <= k && k <= PutField }

// IsCall reports whether k references a method.
func (k RefKind) IsCall() bool { return k >= InvokeVirtual }

// IsVirtual reports whether the receiver selects the method that runs.
func (k RefKind) IsVirtual() bool { return k == InvokeVirtual || k == InvokeInterface }

// IsStatic reports whether k requires a static member.
func (k RefKind) IsStatic() bool { return k == GetStatic || k == PutStatic || k == InvokeStatic }

// IsWrite reports whether k writes a field.
func (k RefKind) IsWrite() bool { return k == PutStatic || k == PutField }

// IsInheritance reports whether k references a direct supertype.
func (k RefKind) IsInheritance() bool { return k == RefSuperclass || k == RefInterface }

// IsVerification reports whether k is resolved by the verifier.
func (k RefKind) IsVerification() bool { return k == RefCatchType || k == RefAssignability }

// IsInCode reports whether a reference of kind k has a bytecode offset.
func (k RefKind) IsInCode() bool { return k > RefDeclaration }

// RefFlags qualify a reference.
type RefFlags uint8

// The reference flags.
const (
	// OnInterface marks an InterfaceMethodref.
	OnInterface RefFlags = 1 << iota
	// OnArray marks a method of an array.
	OnArray
	// OnConstructor marks a call of a constructor.
	OnConstructor
	// InInitializer marks a write from an initializer that may assign a final field.
	InInitializer
	// InHandle marks a method handle, such as a method reference, rather than
	// an instruction.
	InHandle
	// InBootstrap marks what is resolved to link an invokedynamic instruction.
	InBootstrap
	// InLambda marks the implementation method handle of a lambda or method reference.
	InLambda
)

// HasAny reports whether any flag of mask is set.
func (f RefFlags) HasAny(mask RefFlags) bool { return f&mask != 0 }

// MemberKey is a hash of a member's name and descriptor. Its upper half depends on
// only the name and the kind of member, so overloads sort together.
type MemberKey uint64

const (
	methodBit      = 1 << 63
	descriptorMask = 1<<32 - 1
)

// SigOf returns the key of a field or method.
func SigOf(name, descriptor string) MemberKey {
	return combineHashes(HashName(name), HashName(descriptor), classfile.IsMethodDescriptor(descriptor))
}

func combineHashes(name, descriptor uint64, isMethod bool) MemberKey {
	name &^= methodBit
	if isMethod {
		name |= methodBit
	}
	return MemberKey(name&^descriptorMask | uint64(max(1, uint32(name^descriptor))))
}

// IsMethod reports whether k is the key of a method.
func (k MemberKey) IsMethod() bool { return k&methodBit != 0 }

// StripDescriptor returns a key that represents the name with any descriptor.
func (k MemberKey) StripDescriptor() MemberKey { return k &^ descriptorMask }

// HashString returns the Key of the RefClassNameString reference for text.
func HashString(text string) MemberKey { return MemberKey(HashName(text)) }

// HashName returns the hash of a name.
func HashName(name string) uint64 { return xxh3.HashString(name) }
