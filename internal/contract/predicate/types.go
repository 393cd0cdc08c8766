package predicate

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
)

// nullType is the type of the literal null. All other types are field descriptors.
const nullType = "Lnull;"

// findPrimitiveType returns the descriptor of a primitive type's keyword, or "".
func findPrimitiveType(keyword string) string {
	for t := range strings.SplitSeq("ZBSCIJFD", "") {
		if classfile.FormatType(t) == keyword {
			return t
		}
	}
	return ""
}

var boxes = [...][2]string{
	{"Z", "Ljava/lang/Boolean;"}, {"B", "Ljava/lang/Byte;"}, {"S", "Ljava/lang/Short;"}, {"C", "Ljava/lang/Character;"},
	{"I", "Ljava/lang/Integer;"}, {"J", "Ljava/lang/Long;"}, {"F", "Ljava/lang/Float;"}, {"D", "Ljava/lang/Double;"},
}

func findBoxPair(t string) [2]string {
	for _, pair := range boxes {
		if slices.Contains(pair[:], t) {
			return pair
		}
	}
	return [2]string{t, t}
}

// boxType and unboxType return t unchanged if it has no counterpart.
func boxType(t string) string   { return findBoxPair(t)[1] }
func unboxType(t string) string { return findBoxPair(t)[0] }

func isNumeric(t string) bool  { return len(t) == 1 && strings.ContainsAny(t, "BSCIJFD") }
func isIntegral(t string) bool { return len(t) == 1 && strings.ContainsAny(t, "BSCIJ") }

// promoteTypes returns the result of binary numeric promotion (JLS 5.6), or "".
func promoteTypes(a, b string) string {
	if !isNumeric(a) || !isNumeric(b) {
		return ""
	}
	const ranks = "IJFD"
	return ranks[max(0, strings.Index(ranks, a), strings.Index(ranks, b)):][:1]
}

// isSubtype includes the widening of primitives (JLS 4.10).
func (s *Scope) isSubtype(sub, super string) bool {
	switch {
	case sub == super:
		return true
	case !classfile.IsReference(sub) || !classfile.IsReference(super):
		return sub == "B" && super == "S" || promoteTypes(sub, super) == super
	case sub == nullType || super == classfile.ObjectType:
		return true
	case sub[0] != '[':
		return super[0] != '[' && s.loadTypeClass(sub).IsSubtypeOf(s.loadTypeClass(super))
	case super[0] == '[':
		return classfile.IsReference(sub[1:]) && s.isSubtype(sub[1:], super[1:])
	}
	return super == "Ljava/lang/Cloneable;" || super == "Ljava/io/Serializable;"
}

// isAssignable also allows boxing and unboxing (JLS 5.3).
func (s *Scope) isAssignable(from, to string) bool {
	return s.isSubtype(boxType(from), to) || s.isSubtype(unboxType(from), to)
}

// isCastable reports whether one object can have both reference types.
func (s *Scope) isCastable(a, b string) bool {
	switch {
	case s.isSubtype(a, b) || s.isSubtype(b, a):
		return true
	case a[0] == '[' || b[0] == '[':
		return a[0] == b[0] && classfile.IsReference(a[1:]) && classfile.IsReference(b[1:]) &&
			s.isCastable(a[1:], b[1:])
	}
	x, y := s.loadTypeClass(a), s.loadTypeClass(b)
	return x.UnresolvedType != nil || y.UnresolvedType != nil ||
		x.IsInterface() && !y.HasAnyKnownFlag(classfile.Final) || y.IsInterface() && !x.HasAnyKnownFlag(classfile.Final)
}

// findCommonSupertype returns the nearest common supertype of two reference types.
func (s *Scope) findCommonSupertype(a, b string) string {
	if s.isSubtype(a, b) {
		return b
	} else if s.isSubtype(b, a) {
		return a
	}
	for super := range s.loadTypeClass(a).ListSupertypes {
		if t := classfile.ToDescriptor(super.Name); t != classfile.ObjectType && s.isSubtype(b, t) {
			return t
		}
	}
	return classfile.ObjectType
}

// loadTypeClass returns the class that declares the members of the reference type t.
func (s *Scope) loadTypeClass(t string) *graph.Class {
	if t[0] == '[' {
		t = classfile.ObjectType
	}
	return s.Graph.LoadClass(classfile.GetClassName(t))
}

// FindClass returns the class with a qualified name, or nil. A dot may also denote the $ of a nested class.
func FindClass(g *graph.Graph, name string) *graph.Class {
	for name = classfile.ToInternalName(name); ; {
		if c := g.LoadClass(name); c.Exists() {
			return c
		}
		slash := strings.LastIndexByte(name, '/')
		if slash < 0 {
			return nil
		}
		name = name[:slash] + "$" + name[slash+1:]
	}
}

// findClass resolves name in the scope of the contract's class, with java.util and java.io imported.
func (s *Scope) findClass(name string) *graph.Class {
	var prefixes []string
	for super := range s.Class.ListSupertypes {
		prefixes = append(prefixes, super.String()+"$")
	}
	for outer := s.Class.String(); strings.Contains(outer, "$"); {
		outer = outer[:strings.LastIndexByte(outer, '$')]
		prefixes = append(prefixes, outer+"$")
	}
	ownPackage := classfile.ToBinaryName(s.Class.GetPackage()) + "."
	for _, prefix := range append(prefixes, ownPackage, "java.lang.", "", "java.util.", "java.io.") {
		if c := FindClass(s.Graph, prefix+name); c != nil {
			return c
		}
	}
	return nil
}

func (s *Scope) resolveType(t typeName) string {
	element := findPrimitiveType(t.name)
	if element == "" {
		c := s.findClass(t.name)
		if c == nil {
			failf("unknown class %q; outside this package, java.lang, java.util and java.io, give the full name",
				t.name)
		}
		element = classfile.ToDescriptor(c.Name)
	}
	return strings.Repeat("[", t.dimensions) + element
}
