package classfile

import (
	"iter"
	"strings"
)

// CutType splits the first field descriptor off s (JVMS 4.3.2). It returns an
// empty type if s does not start with one.
func CutType(s string) (first, rest string) {
	dimensions := countDimensions(s)
	if dimensions == len(s) || dimensions > maxDimensions {
		return "", s
	}
	end := dimensions + 1
	if s[dimensions] == 'L' {
		end = strings.IndexByte(s, ';') + 1
		if end < dimensions+3 {
			return "", s
		}
	} else if s[dimensions] == 'V' || getPrimitiveName(s[dimensions]) == "" {
		return "", s
	}
	return s[:end], s[end:]
}

const maxDimensions = 255

// IsMethodDescriptor reports whether descriptor is a method descriptor, not a field descriptor.
func IsMethodDescriptor(descriptor string) bool { return strings.HasPrefix(descriptor, "(") }

// ListParameterTypes yields the parameter types of a method descriptor.
func ListParameterTypes(descriptor string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !IsMethodDescriptor(descriptor) {
			return
		}
		for t, rest := CutType(descriptor[1:]); t != "" && yield(t); {
			t, rest = CutType(rest)
		}
	}
}

// ParseReturnType returns the return type of a method descriptor, or a field descriptor unchanged.
func ParseReturnType(descriptor string) string {
	if !IsMethodDescriptor(descriptor) {
		return descriptor
	}
	offset := 1
	for t := range ListParameterTypes(descriptor) {
		offset += len(t)
	}
	return descriptor[min(offset+1, len(descriptor)):]
}

// GetParameterList returns a method descriptor without its return type: "(IJ)".
func GetParameterList(descriptor string) string {
	return strings.TrimSuffix(descriptor, ParseReturnType(descriptor))
}

// CountSlots returns the number of stack slots that a value of the type descriptor occupies.
func CountSlots(descriptor string) int {
	switch descriptor {
	case "V":
		return 0
	case "J", "D":
		return 2
	}
	return 1
}

// MaxParameterSlots is the maximum number of slots that the parameters of a method occupy (JVMS 4.3.3).
const MaxParameterSlots = 255

// CountParameterSlots returns the number of slots that the parameters in a method descriptor occupy.
func CountParameterSlots(descriptor string) (count int) {
	for t := range ListParameterTypes(descriptor) {
		count += CountSlots(t)
	}
	return count
}

// ParseElementType returns the class in a field descriptor, or "" for a primitive type,
// and the number of array dimensions around it.
func ParseElementType(descriptor string) (class string, dimensions int) {
	dimensions = countDimensions(descriptor)
	if len(descriptor) > dimensions+2 {
		class = descriptor[dimensions+1 : len(descriptor)-1]
	}
	return class, dimensions
}

func countDimensions(descriptor string) (n int) {
	for n < len(descriptor) && descriptor[n] == '[' {
		n++
	}
	return n
}

// ToDescriptor converts the name in a Class entry to a field descriptor.
func ToDescriptor(class string) string {
	if strings.HasPrefix(class, "[") {
		return class
	}
	return "L" + class + ";"
}

func getPrimitiveName(code byte) string {
	switch code {
	case 'B':
		return "byte"
	case 'C':
		return "char"
	case 'D':
		return "double"
	case 'F':
		return "float"
	case 'I':
		return "int"
	case 'J':
		return "long"
	case 'S':
		return "short"
	case 'Z':
		return "boolean"
	case 'V':
		return "void"
	}
	return ""
}

// IsReference reports whether a field descriptor is that of a class or array.
func IsReference(descriptor string) bool { return len(descriptor) > 1 }

// GetClassName is the inverse of ToDescriptor.
func GetClassName(descriptor string) string {
	if descriptor[0] == 'L' {
		return descriptor[1 : len(descriptor)-1]
	}
	return descriptor
}

// The descriptors of common classes.
const (
	ObjectType    = "Ljava/lang/Object;"
	StringType    = "Ljava/lang/String;"
	ThrowableType = "Ljava/lang/Throwable;"
)

// Local is a local variable.
type Local struct {
	Slot int
	Type string
}

// ListArguments returns the local variables that are set on entry to method m, starting with this.
func (f *File) ListArguments(m *Member) (locals []Local) {
	slot := 0
	if !m.Flags.HasAny(Static) {
		locals = append(locals, Local{slot, ToDescriptor(f.GetName())})
		slot++
	}
	for t := range ListParameterTypes(f.Pool.ReadUTF8(m.Descriptor)) {
		locals = append(locals, Local{slot, t})
		slot += CountSlots(t)
	}
	return locals
}
