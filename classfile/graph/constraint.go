package graph

import (
	"slices"

	"tass/classfile"
)

// Copies are two classes with one name and different defining loaders. The zero value means none.
type Copies struct{ First, Second *Class }

// FindConflictingCopies checks the loading constraints of a member that classes of two loaders share (JVMS
// 5.3.4). It returns each type in descriptor that denotes different classes in first and second.
func FindConflictingCopies(first, second *Loader, descriptor string) (conflicts []Copies) {
	if !MayConflict(first, second) {
		return nil
	}
	types := []string{descriptor}
	if classfile.IsMethodDescriptor(descriptor) {
		types = append(slices.Collect(classfile.ListParameterTypes(descriptor)), classfile.ParseReturnType(descriptor))
	}
	for _, t := range types {
		name, _ := classfile.ParseElementType(t)
		if name == "" {
			continue
		}
		copies := Copies{first.FindClass(name), second.FindClass(name)}
		if copies.First != copies.Second && copies.First != nil && copies.Second != nil &&
			!slices.Contains(conflicts, copies) {
			conflicts = append(conflicts, copies)
		}
	}
	return conflicts
}

// MayConflict reports whether a name can denote different classes in two loaders. All loaders agree on the
// classes of the platform.
func MayConflict(first, second *Loader) bool {
	return first != second && first.Parent != nil && second.Parent != nil
}

// FindOtherCopy returns the supertype of c, or c itself, that has the name of expected but another defining
// loader. It returns nil if there is none, or if c is a subtype of expected too.
func (c *Class) FindOtherCopy(expected *Class) *Class {
	if !expected.HasClassFile() || c.IsSubtypeOf(expected) {
		return nil
	}
	for super := range c.ListSupertypes {
		if super.Name == expected.Name && super.HasClassFile() && super.Loader != expected.Loader {
			return super
		}
	}
	return nil
}

// HasOtherCopy reports whether the name of c denotes another class in some loader.
func (g *Graph) HasOtherCopy(c *Class) bool {
	return c.HasClassFile() && slices.ContainsFunc(g.Loaders, func(l *Loader) bool {
		other := l.FindClass(c.Name)
		return other != c && other != nil
	})
}
