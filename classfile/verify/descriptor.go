package verify

import (
	"strings"

	"tass/classfile"
)

// Descriptor is a parsed field or method descriptor.
type Descriptor struct {
	// Parameters has one type for each stack slot. It is empty for a field.
	Parameters []Type
	// Result is the return type of a method, or the type of a field. It is zero for void.
	Result   Type
	IsMethod bool
	// isMalformed means that no JVM accepts the descriptor. isValid means that it matches the grammar, which also
	// restricts the class names.
	isMalformed, isValid bool
	// hasBracketInName means that the name of a class contains "[".
	hasBracketInName bool
}

// addDescriptor parses text, and appends the result to v.descriptors.
func (v *Verifier) addDescriptor(text string) {
	d := Descriptor{IsMethod: classfile.IsMethodDescriptor(text), isValid: true}
	rest := text
	if d.IsMethod {
		start := len(v.parameterTypes)
		var parameter string
		for parameter, rest = classfile.CutType(rest[1:]); parameter != ""; parameter, rest = classfile.CutType(rest) {
			v.parameterTypes = append(v.parameterTypes, v.parseFieldType(&d, parameter))
			if classfile.CountSlots(parameter) == 2 {
				v.parameterTypes = append(v.parameterTypes, SecondSlot)
			}
		}
		d.Parameters = v.parameterTypes[start:]
		var isClosed bool
		rest, isClosed = strings.CutPrefix(rest, ")")
		d.isMalformed = !isClosed
	}
	if result, trailing := classfile.CutType(rest); result != "" && trailing == "" {
		d.Result = v.parseFieldType(&d, result)
	} else if rest != "V" || !d.IsMethod {
		d.isMalformed = true
	}
	d.isValid = d.isValid && !d.isMalformed
	d.isMalformed = d.isMalformed || len(d.Parameters) > classfile.MaxParameterSlots
	v.descriptors = append(v.descriptors, d)
}

// parseFieldType parses one of the types in d.
func (v *Verifier) parseFieldType(d *Descriptor, descriptor string) Type {
	class, dimensions := classfile.ParseElementType(descriptor)
	t := Type(dimensions) * arrayDimension
	if class != "" {
		id := v.consumer.InternClassName(class)
		if !v.isValidClass(id, class) {
			d.isValid = false
			d.hasBracketInName = d.hasBracketInName || strings.Contains(class, "[")
		}
		return t + Type(id)
	}
	return (t + primitiveTypes[descriptor[dimensions]]).widen()
}

// checkUsedDescriptor makes the check that Java 8 defers to type checking, for the current method and its operands.
func (v *Verifier) checkUsedDescriptor(d *Descriptor) {
	if d.hasBracketInName && v.release > failoverRelease {
		v.failFormatUntil(nameCheckRelease-1, `a class name in a descriptor contains "["`)
	}
}

// isValidClass is isValidClassName, computed once for each id.
func (v *Verifier) isValidClass(id ClassID, name string) bool {
	if missing := int(id) + 1 - len(v.hasValidName); missing > 0 {
		v.hasValidName = append(v.hasValidName, make([]bool, missing)...)
	}
	v.hasValidName[id] = v.hasValidName[id] || isValidClassName(name)
	return v.hasValidName[id]
}
