// Package lookup implements field and method lookup (JVMS 5.4.3.2 to 5.4.3.4)
// for any representation of classes. It terminates because a Class hierarchy
// must be acyclic.
//
// Unsound heuristic: a member with classfile.FlagsUnknown is assumed to be
// inheritable and not abstract.
package lookup

import (
	"slices"

	"tass/classfile"
)

// Class is a class or interface in an acyclic hierarchy. The zero C means no class.
type Class[C any] interface {
	comparable
	IsInterface() bool
	GetSuperclass() C
	ListDirectInterfaces() []C
	// ListAllInterfaces returns each direct or indirect superinterface once.
	ListAllInterfaces() []C
}

// FindFunc reports whether class itself declares the member being looked up, and with which flags.
type FindFunc[C any] func(class C) (flags classfile.Flags, isDeclared bool)

// FindField returns the class that declares a field of class, or the zero C.
func FindField[C Class[C]](class C, find FindFunc[C]) (none C) {
	for ; class != none; class = class.GetSuperclass() {
		if _, isDeclared := find(class); isDeclared {
			return class
		}
		for _, direct := range class.ListDirectInterfaces() {
			if _, isDeclared := find(direct); isDeclared {
				return direct
			}
			for _, indirect := range direct.ListAllInterfaces() {
				if _, isDeclared := find(indirect); isDeclared {
					return indirect
				}
			}
		}
	}
	return none
}

// FindMethod returns the class that declares a method of class, or the zero C.
// It does not apply to constructors, which are not inherited.
func FindMethod[C Class[C]](class C, find FindFunc[C]) (none C) {
	for super := class; super != none; super = super.GetSuperclass() {
		flags, isDeclared := find(super)
		// An interface inherits only the public instance methods of Object.
		isPublicInstance := flags&(classfile.Public|classfile.Static) == classfile.Public
		if isDeclared && (super == class || isPublicInstance || !class.IsInterface()) {
			return super
		}
	}
	defaults, firstAbstract := FindInterfaceMethods(class, find)
	if len(defaults) > 0 {
		return defaults[0]
	}
	return firstAbstract
}

// FindMember is FindMethod or FindField, except that it looks up a constructor only in class.
func FindMember[C Class[C]](class C, name string, isMethod bool, find FindFunc[C]) (none C) {
	switch {
	case !isMethod:
		return FindField(class, find)
	case name != classfile.Constructor:
		return FindMethod(class, find)
	}
	if _, isDeclared := find(class); isDeclared {
		return class
	}
	return none
}

// maxPairwiseCount is the number of declarations above which a set replaces
// pairwise comparison. That bounds the cost on deep hierarchies, which would be cubic.
const maxPairwiseCount = 8

// FindInterfaceMethods searches the superinterfaces of class for an instance
// method that is not private. It returns those whose declaration is maximally
// specific and not abstract, and the first whose declaration is abstract.
func FindInterfaceMethods[C Class[C]](class C, find FindFunc[C]) (defaults []C, firstAbstract C) {
	var none C
	owners := make([]C, 0, maxPairwiseCount)
	for _, owner := range class.ListAllInterfaces() {
		flags, isDeclared := find(owner)
		if flags.HasAny(classfile.FlagsUnknown) {
			flags = 0
		}
		if !isDeclared || flags.HasAny(classfile.Private|classfile.Static) {
			continue
		}
		owners = append(owners, owner)
		if !flags.HasAny(classfile.Abstract) {
			defaults = append(defaults, owner)
		} else if firstAbstract == none {
			firstAbstract = owner
		}
	}
	if len(defaults) == 0 || len(owners) == 1 {
		return defaults, firstAbstract
	}
	isOverridden := func(super C) bool {
		return slices.ContainsFunc(owners, func(sub C) bool { return slices.Contains(sub.ListAllInterfaces(), super) })
	}
	if len(owners) > maxPairwiseCount {
		superinterfaces := collectSuperinterfaces(owners)
		isOverridden = func(super C) bool { return superinterfaces[super] }
	}
	return slices.DeleteFunc(defaults, isOverridden), firstAbstract
}

func collectSuperinterfaces[C Class[C]](interfaces []C) map[C]bool {
	superinterfaces := map[C]bool{}
	for _, sub := range interfaces {
		if !superinterfaces[sub] { // otherwise its superinterfaces are in the set too
			for _, super := range sub.ListAllInterfaces() {
				superinterfaces[super] = true
			}
		}
	}
	return superinterfaces
}
