package graph

import (
	"slices"

	"tass/classfile"
	"tass/classfile/summary"
)

// FindSelectionError returns the error that a virtual call of resolved throws on an instance of c, or "". By the
// JVMS, selection for an interface call skips private and static methods. This includes the cases in which HotSpot
// does not.
func (c *Class) FindSelectionError(resolved Member, isInterfaceCall bool) string {
	switch selected := c.SelectMethod(resolved); {
	case isInterfaceCall && selectsPrivate(c, resolved) && c.Loader.graph.Target.Release < 11:
		return IllegalAccessError
	case !selected.Exists() && len(c.FindMaximallySpecificMethods(resolved.Key)) > 1:
		return IncompatibleClassChangeError
	case isInterfaceCall && selected.HasNoKnownFlags(classfile.Public):
		return IllegalAccessError
	case !selected.Exists() || selected.HasAnyKnownFlag(classfile.Abstract),
		isInterfaceCall && isDefaultHidden(c, selected):
		return AbstractMethodError
	}
	return ""
}

// FindNearest returns the first method with key in c or its superclasses, whatever its flags.
func (c *Class) FindNearest(key summary.MemberKey) Member {
	for ; c != nil && !c.IsInterface(); c = c.Super {
		if m := c.FindDeclared(key); m.Exists() {
			return m
		}
	}
	return Member{}
}

// FindNearestPrivate returns the result of FindNearest if that is a private instance method.
func (c *Class) FindNearestPrivate(key summary.MemberKey) Member {
	if m := c.FindNearest(key); m.HasAnyKnownFlag(classfile.Private) && m.HasNoKnownFlags(classfile.Static) {
		return m
	}
	return Member{}
}

// selectsPrivate applies before Java 11, which selects a private method unless an overpass method comes first.
func selectsPrivate(c *Class, m Member) bool {
	return c.FindNearestPrivate(m.Key).Exists() && (!hasDirectInterfaceWith(c, m.Key) || !hasOverpass(c, m))
}

// isDefaultHidden reports whether another method hides the default method
// selected. A private one does, unless a direct interface of c has the method.
// From a static one, the lookup continues to its superclass's overpass method.
func isDefaultHidden(c *Class, selected Member) bool {
	if !selected.Class.IsInterface() {
		return false
	}
	m := c.FindNearest(selected.Key)
	if m.HasAnyKnownFlag(classfile.Static) {
		return m.Class.Super != nil && hasOverpass(m.Class.Super, selected)
	}
	return m.HasAnyKnownFlag(classfile.Private) && !hasDirectInterfaceWith(c, selected.Key)
}

// hasOverpass reports whether HotSpot generates a method in c that only throws.
// It does for each unimplemented method, if any interface of c has a default method.
func hasOverpass(c *Class, m Member) bool {
	declaresMethod := func(i *Class) bool {
		return i.FindDeclared(m.Key).HasNoKnownFlags(classfile.Static | classfile.Private)
	}
	return slices.ContainsFunc(c.ListAllInterfaces(), declaresMethod) && !c.SelectMethod(m).Exists() &&
		slices.ContainsFunc(c.ListAllInterfaces(), (*Class).HasDefaultMethod)
}

func hasDirectInterfaceWith(c *Class, key summary.MemberKey) bool {
	return slices.ContainsFunc(c.Interfaces, func(i *Class) bool { return i.ResolveMethod(key).Exists() })
}
