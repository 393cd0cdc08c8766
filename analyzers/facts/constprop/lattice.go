package constprop

import (
	"slices"

	"tass/classfile/bytecode"
	"tass/classfile/graph"
)

// value is an element of the lattice: the abstract value of a stack slot, local variable or field. The constants are
// at the bottom. Above the non-null ones is object, above all is unknown, and platformUnknown is the top.
type value struct {
	kind       kind
	dependency platformDependency
	// isTraced means that the value may be the object that a tracer follows.
	isTraced bool
	// class is the exact class of an instance.
	class *graph.Class
	// binding is set for a lambda or lazy, and for an instance whose constructor arguments are known.
	binding *binding
	// number is an integer, or the allocation site of a builder, an array or an instance under construction.
	number int
	// text is a string or a builder's content, or the descriptor of a class, of
	// a method type, or of each element of an array, each terminated by a comma.
	text string
}

type kind uint8

const (
	unknown kind = iota
	// platformUnknown is an unknown value that depends on the platform.
	platformUnknown
	integer
	// nullOrInteger is a Boolean that is null until it is computed.
	nullOrInteger
	null
	// The remaining kinds are not null.
	object
	text
	class
	methodType
	classArray
	builder
	runtimeVersion
	// sourceVersion is the constant of javax.lang.model.SourceVersion whose ordinal is number.
	sourceVersion
	// jvmName is a system property that names a JVM other than Android's, or its vendor.
	jvmName
	// anyMethod is the array of the methods of a class, any of its elements, or the name of one.
	anyMethod
	// instance is an object whose exact class is known.
	instance
	lambda
	emptyOptional
	presentOptional
	// lazy and failedResult are Kotlin's Lazy and Result.Failure.
	lazy
	failedResult
)

// platformDependency is the property of the target that a value or a branch depends on.
type platformDependency uint8

const (
	independent platformDependency = iota
	dependsOnProbe
	dependsOnVersion
)

func newInteger(n int, dependency platformDependency) value {
	return value{kind: integer, dependency: dependency, number: n}
}
func newString(content string, dependency platformDependency) value {
	return value{kind: text, dependency: dependency, text: content}
}
func newClass(descriptor string) value { return value{kind: class, text: descriptor} }

func newBoolean(b bool, dependency platformDependency) value {
	if b {
		return newInteger(1, dependency)
	}
	return newInteger(0, dependency)
}

// deriveUnknown returns the result of an operation on operands that is not modelled.
func deriveUnknown(operands ...value) value {
	isPlatformDependent := func(v value) bool { return v.kind == platformUnknown || v.dependency == dependsOnVersion }
	if slices.ContainsFunc(operands, isPlatformDependent) {
		return value{kind: platformUnknown}
	}
	return value{}
}

// joinValues returns the least upper bound of a and b.
func joinValues(a, b value) value {
	dependency := max(a.dependency, b.dependency)
	a.dependency = dependency
	b.dependency = dependency
	if a == b {
		return a
	}
	if a.kind > b.kind {
		a, b = b, a
	}
	if (a.kind == integer || a.kind == nullOrInteger) &&
		(b.kind == null || b.kind == nullOrInteger && a.number == b.number) {
		return value{kind: nullOrInteger, dependency: dependency, number: a.number}
	}
	if either := deriveUnknown(a, b); either.kind == platformUnknown || a.kind < object || b.kind < object {
		return either
	}
	return value{kind: object, dependency: dependency}
}

// frame is the product lattice of the local variables and the operand stack.
type frame = bytecode.Frame[value]

// updateAliases replaces the builder or array old with updated in every slot of f.
func updateAliases(f *frame, old, updated value) {
	f.ReplaceAll(func(v value) bool { return v.kind == old.kind && v.number == old.number }, updated)
}
