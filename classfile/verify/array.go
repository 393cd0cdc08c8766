package verify

import "tass/classfile"

// accessedElements has the element types of iaload to saload, and of iastore to sastore. top stands for a reference.
var accessedElements = [...]Type{integer, long, float, double, top, byteElement, charElement, shortElement}

// createdElements is indexed by the atype operand of newarray.
var createdElements = [256]Type{
	4: booleanElement, charElement, float, double, byteElement, shortElement, integer, long,
}

// popArray pops the array of a load or store instruction, and returns its component type. variant is an index into
// accessedElements.
func (v *Verifier) popArray(variant classfile.Op) Type {
	array, element := v.frame.Pop(), accessedElements[variant]
	switch {
	case element == top && array.isReferenceArray():
		return array - arrayDimension
	case element == top:
		if array != null {
			v.failOperand(array, "an array of references")
		}
		return null
	case element != byteElement || array != booleanElement+arrayDimension:
		v.checkAssignable(array, element+arrayDimension)
	}
	return element
}

// createArray executes newarray, anewarray or multianewarray.
func (v *Verifier) createArray(in classfile.Instruction, pc int) {
	var array Type
	lengthCount := 1
	switch in.Op {
	case classfile.NewArray:
		array = createdElements[in.Operand] + arrayDimension
		if array == arrayDimension {
			v.failCode("invalid atype %d", in.Operand)
		}
	case classfile.ANewArray:
		array = v.addClassRef(in.Op, classfile.Index(in.Operand))
		if array&dimensionMask == dimensionMask {
			v.failCode("the array has more than 255 dimensions")
		} else {
			array += arrayDimension
		}
	default:
		array = v.addClassRef(in.Op, classfile.Index(in.Operand))
		lengthCount = v.code.GetDimensions(pc)
		if limit := int(array & dimensionMask / arrayDimension); lengthCount == 0 || lengthCount > limit {
			v.failCode("dimensions=%d, but the type has %d", lengthCount, limit)
		}
	}
	for range lengthCount {
		v.checkAssignable(v.frame.Pop(), integer)
	}
	v.frame.Push(array)
}
