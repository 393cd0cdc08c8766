package usage

import (
	"cmp"
	"strings"

	"tass/classfile"
)

// Symbol is the class, field or method that a symbolic reference names, in source form.
type Symbol struct {
	// Class is a binary name, such as java.util.Map$Entry.
	Class string
	// Member is a field such as "out", a method such as "add(int, java.lang.Object)", or empty for a class.
	Member string
	// Descriptor is the member's JVM descriptor. TASS 0.4.1 did not record it.
	Descriptor string
}

// NewSymbol returns the symbol for names in the JVM's internal form. name and descriptor are empty for a class.
func NewSymbol(class, name, descriptor string) Symbol {
	return Symbol{
		Class:      classfile.ToBinaryName(class),
		Member:     classfile.FormatMember(name, descriptor),
		Descriptor: classfile.DecodeModifiedUTF8(descriptor),
	}
}

// Kind is the kind of a named element in a survey.
type Kind string

// The kinds.
const (
	Package Kind = "package"
	Class   Kind = "class"
	Field   Kind = "field"
	Method  Kind = "method"
)

// GetKind returns Class, Field or Method.
func (s Symbol) GetKind() Kind {
	switch {
	case s.Member == "":
		return Class
	case strings.HasSuffix(s.Member, ")"):
		return Method
	}
	return Field
}

// GetPackage returns the package of the symbol's class.
func (s Symbol) GetPackage() string { return s.Class[:max(0, strings.LastIndexByte(s.Class, '.'))] }

// GetMemberName returns the member without its parameters.
func (s Symbol) GetMemberName() string {
	name, _, _ := strings.Cut(s.Member, "(")
	return name
}

func (s Symbol) String() string {
	if s.Member == "" {
		return s.Class
	}
	return s.Class + "." + s.Member
}

// Compare orders symbols by class, then member.
func (s Symbol) Compare(t Symbol) int {
	return cmp.Or(strings.Compare(s.Class, t.Class), strings.Compare(s.Member, t.Member),
		strings.Compare(s.Descriptor, t.Descriptor))
}
