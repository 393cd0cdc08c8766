package verify

import "slices"

// ClassID identifies a class name within an Interner. Zero means no class.
type ClassID uint16

// Type is the verification type of one slot (JVMS 4.10.1.2). From the highest bits down, it has a kind (8 bits),
// a number of array dimensions (8 bits) and an operand (16 bits). A class type is just its ClassID.
type Type uint32

const (
	arrayDimension Type = 1 << 16
	kindUnit       Type = 1 << 24
	kindMask            = 0xFF * kindUnit
	dimensionMask       = 0xFF * arrayDimension
	operandMask         = arrayDimension - 1
)

// The kinds of type. That of a class, and of an array of a class, is zero.
const (
	// top is an unusable slot.
	top Type = iota * kindUnit
	// union is the common superclass of several classes. Its operand is an index into inference.unions.
	union
	null
	integer
	float
	long
	double
	// These four occur only as the element type of an array.
	booleanElement
	byteElement
	charElement
	shortElement
	// SecondSlot follows a long or double.
	SecondSlot
	// returnAddress has the pc of its subroutine as its operand.
	returnAddress
	uninitializedThis
	// uninitialized has the pc of its new instruction as its operand.
	uninitialized
)

// primitiveTypes maps a descriptor character to its type as an array element.
var primitiveTypes = [256]Type{
	'I': integer, 'F': float, 'J': long, 'D': double,
	'Z': booleanElement, 'B': byteElement, 'C': charElement, 'S': shortElement,
}

// GetClass returns the class of a class type, the element class of an array type, and otherwise zero.
func (t Type) GetClass() ClassID {
	if t >= kindUnit {
		return 0
	}
	return ClassID(t)
}

// IsArray reports whether t is an array type.
func (t Type) IsArray() bool { return t&dimensionMask != 0 }

// isObject reports whether t is null or an initialized reference.
func (t Type) isObject() bool { return t != top && t <= null || t.IsArray() }

func (t Type) isUninitialized() bool { return t >= uninitializedThis }

func (t Type) isReference() bool { return t.isObject() || t.isUninitialized() }

func (t Type) isReferenceArray() bool { return t.IsArray() && (t - arrayDimension).isObject() }

func (t Type) isCategory2() bool { return t == long || t == double }

// widen returns the type that a value of the element type t has on the operand stack.
func (t Type) widen() Type {
	if booleanElement <= t && t <= shortElement && !t.IsArray() {
		return integer
	}
	return t
}

// platformClass is a class that the rules of the verifier name.
type platformClass uint8

const (
	stringClass platformClass = iota
	classClass
	throwableClass
	methodTypeClass
	methodHandleClass
	cloneableClass
	serializableClass
)

var platformClassNames = [...]string{
	"java/lang/String", "java/lang/Class", "java/lang/Throwable", "java/lang/invoke/MethodType",
	"java/lang/invoke/MethodHandle", "java/lang/Cloneable", "java/io/Serializable",
}

func (v *Verifier) getPlatformType(class platformClass) Type {
	if v.platformTypes[class] == top {
		v.platformTypes[class] = Type(v.consumer.InternClassName(platformClassNames[class]))
	}
	return v.platformTypes[class]
}

// NeedsSubtypeCheck reports whether the assignability of from to to depends on the class hierarchy. It returns false
// for primitive types, equal classes, unequal array dimensions, a target of Object, and the current class with its
// direct superclass.
func (v *Verifier) NeedsSubtypeCheck(from, to Type) bool {
	source, target := from.GetClass(), to.GetClass()
	return source != 0 && target != 0 && source != target && from&dimensionMask == to&dimensionMask &&
		target != v.Object && (source != v.This || target != v.Super)
}

// checkAssignable is the isAssignable rule of the JVMS. It is small enough to be inlined.
func (v *Verifier) checkAssignable(from, to Type) {
	if from != to {
		v.checkDistinctAssignable(from, to)
	}
}

func (v *Verifier) checkDistinctAssignable(from, to Type) {
	switch {
	case to == top:
	case !from.isObject() || !to.isObject() || to == null:
		v.failOperand(from, describeType(to))
	case from == null, to == Type(v.Object):
	case to >= kindUnit || from&dimensionMask < to&dimensionMask:
		v.failOperand(from, describeType(to))
	case from&dimensionMask > to&dimensionMask:
		v.checkArraySupertype(to)
	case from&kindMask == union:
		for _, class := range v.unions[from&operandMask] {
			v.addSubtypeConstraint(from&dimensionMask|Type(class), to)
		}
	case from >= kindUnit:
		v.failOperand(from, describeType(to))
	default:
		v.addSubtypeConstraint(from, to)
	}
}

// checkArraySupertype checks an assignment in which an array becomes an instance of the element class of to.
func (v *Verifier) checkArraySupertype(to Type) {
	switch element := to & operandMask; {
	case element == Type(v.Object):
	case element == v.getPlatformType(cloneableClass), element == v.getPlatformType(serializableClass):
	default: // type inference and Java 8 accept an array, like an Object, for any interface
		v.addSubtypeConstraint(Type(v.Object), element)
		if !v.infersTypes {
			v.failCodeSince(9, "an array is used as a class or interface that arrays do not implement")
		}
	}
}

func (v *Verifier) addSubtypeConstraint(from, to Type) {
	if v.NeedsSubtypeCheck(from, to) && v.hasValidTypes() {
		v.consumer.AddSubtypeConstraint(from.GetClass(), to.GetClass())
	}
}

// mergeTypes returns the least upper bound of two types (JVMS 4.10.2.2), which is current if that includes incoming.
func (v *Verifier) mergeTypes(current, incoming Type) Type {
	object := Type(v.Object)
	switch {
	case current == incoming:
		return current
	case !current.isObject() || !incoming.isObject():
		return top
	case incoming == null:
		return current
	case current == null:
		return incoming
	case current.isReferenceArray() && incoming.isReferenceArray():
		return v.mergeTypes(current-arrayDimension, incoming-arrayDimension) + arrayDimension
	case current.IsArray() || incoming.IsArray() || current == object || incoming == object:
		return object
	}
	var buffer [16]ClassID
	classes := v.appendClasses(buffer[:0], current)
	currentCount := len(classes)
	classes = v.appendClasses(classes, incoming)
	v.ConsumeSteps(AllocationCost * len(classes))
	slices.Sort(classes)
	classes = slices.Compact(classes)
	if len(classes) == currentCount {
		return current
	} else if len(v.unions) > int(operandMask) {
		v.Failf("the class exceeds the verification limit of %d merged types in a method", len(v.unions))
		return object
	}
	v.unions = append(v.unions, slices.Clone(classes))
	return union | Type(len(v.unions)-1)
}

// appendClasses appends the class t, or the members of the union t.
func (v *Verifier) appendClasses(classes []ClassID, t Type) []ClassID {
	if t&kindMask == union {
		return append(classes, v.unions[t&operandMask]...)
	}
	return append(classes, t.GetClass())
}

var kindNames = [...]string{
	"object", "object", "null", "int", "float", "long", "double", "boolean", "byte", "char", "short",
	"half of a long or double", "return address", "uninitialized this", "uninitialized object",
}

func describeType(t Type) string {
	switch {
	case t == top:
		return "no usable value"
	case t.IsArray():
		return describeType(t-arrayDimension) + "[]"
	}
	return kindNames[t/kindUnit]
}
