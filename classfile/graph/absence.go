package graph

import (
	"tass/classfile"
	"tass/classfile/platform"
	"tass/classfile/summary"
)

// MemberAbsence is the conclusion about a member that no known supertype of a class declares.
type MemberAbsence uint8

// The conclusions.
const (
	// NotAbsent means that the member resolves, or that nothing suggests that it fails to.
	NotAbsent MemberAbsence = iota
	// LikelyAbsent means that other versions of the platform supply the member, but an unknown supertype may too.
	LikelyAbsent
	// Absent means that no unknown supertype supplies the member, except by coincidence.
	Absent
)

// IsCertainlyMissing reports whether c is Missing, and neither a library outside
// the class path nor another vendor's JDK can supply it.
func (g *Graph) IsCertainlyMissing(c *Class) bool {
	isCertain := c.Provider == platform.PlatformOnly || c.Provider != platform.UnknownProvider && g.ClassPath.Complete
	return c.Origin == Missing && isCertain
}

// MayLoad reports whether the declaration of c is known, and loading it is not certain to fail.
func (g *Graph) MayLoad(c *Class) bool {
	return c.Exists() &&
		(!c.HasLoadError() || c.UnresolvedType.Origin == Missing && !g.IsCertainlyMissing(c.UnresolvedType))
}

// HasKnownSuperclasses reports whether the declarations of c and of all its superclasses are known.
func (c *Class) HasKnownSuperclasses() bool {
	for ; c != nil; c = c.Super {
		if !c.Exists() {
			return false
		}
	}
	return true
}

// classifyUnresolvedLink classifies a member reference that did not resolve.
func (g *Graph) classifyUnresolvedLink(l *Link) MemberAbsence {
	// An interface has only public static final fields, and its static methods are not inherited.
	needsClassMember := l.Use == summary.InvokeStatic || l.Use.IsField() && l.Use != summary.GetStatic
	switch {
	case l.IsArrayClone() || !g.MayLoad(l.Owner):
		return NotAbsent
	case l.Owner.UnresolvedType == nil,
		l.Flags.HasAny(summary.OnConstructor),
		needsClassMember && l.Owner.HasKnownSuperclasses():
		return Absent
	}
	for super := range l.Owner.ListSupertypes {
		if super.Origin != Platform || needsClassMember && !l.Owner.Extends(super) {
			continue
		}
		members := g.indexMembersOfAllVersions(super)
		for _, sig := range [...]summary.MemberKey{l.Sig, l.Sig.StripDescriptor()} {
			if m, found := members[sig]; found {
				return g.ClassifyByHistory(l.Owner, m.Name, m.Descriptor)
			}
		}
	}
	return NotAbsent
}

// indexMembersOfAllVersions supplies the names of the members of a platform class, since a Link has only a Sig.
func (g *Graph) indexMembersOfAllVersions(c *Class) map[summary.MemberKey]platform.Member {
	return g.membersOfAllVersions.Get(c, func() map[summary.MemberKey]platform.Member {
		members := map[summary.MemberKey]platform.Member{}
		for _, m := range g.Platform.ListInheritableMembers(c.Name) {
			sig := summary.SigOf(m.Name, m.Descriptor)
			if m.Descriptor == "" {
				sig = sig.StripDescriptor()
			}
			members[sig] = m
		}
		return members
	})
}

// ClassifyByHistory classifies a member that does not resolve in c, which has an unknown supertype.
//
// If a platform supertype of c has the member in another version, the compiler most likely bound the
// reference to that one. The member is Absent if that supertype is a superclass, since superclasses take
// precedence over interfaces. If it is an interface, an unknown superclass may declare the member, and an
// unknown interface may leave it abstract in an abstract c. Otherwise an unknown interface would need a
// default method or a field that conflicts with the platform's, so the member is Absent too.
func (g *Graph) ClassifyByHistory(c *Class, name, descriptor string) MemberAbsence {
	for super := range c.ListSupertypes {
		if super.Origin != Platform {
			continue
		}
		if history := g.Platform.GetHistory(super.Name, name, descriptor); history.Added == 0 && history.Removed == 0 {
			continue
		}
		mayBeAbstract := classfile.IsMethodDescriptor(descriptor) &&
			!c.HasNoKnownFlags(classfile.Abstract|classfile.Interface)
		if c.Extends(super) || c.HasKnownSuperclasses() && !mayBeAbstract {
			return Absent
		}
		return LikelyAbsent
	}
	return NotAbsent
}
