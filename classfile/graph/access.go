package graph

import (
	"tass/classfile"
	"tass/classfile/summary"
)

// IsPublic reports whether c is public, or its flags are unknown.
func (c *Class) IsPublic() bool { return !c.HasNoKnownFlags(classfile.Public) }

// SharesPackage reports whether two classes are in one run-time package, for
// which they also need the same class loader.
func (c *Class) SharesPackage(other *Class) bool {
	return c.Loader == other.Loader && c.GetPackage() == other.GetPackage()
}

// checkClassAccess applies JVMS 5.4.4 to the class c. from may be nil.
func (g *Graph) checkClassAccess(from, c *Class) FailureKind {
	switch {
	case from != nil && !c.IsPublic() && !from.SharesPackage(c):
		return PackagePrivateClass
	case g.ClassPath.Layer != nil:
		return g.checkModuleAccess(from, c)
	case !g.IsExported(c):
		return UnexportedClass
	}
	return NoFailure
}

// checkMemberAccess applies JVMS 5.4.4 and 4.10.1.8 to l.Member. from may be nil.
func checkMemberAccess(from *Class, l *Link) FailureKind {
	m := l.Member
	switch {
	case from == nil || !m.HasNoKnownFlags(classfile.Public) || m.Class == from || l.IsArrayClone():
		return NoFailure
	case m.HasAnyKnownFlag(classfile.Private):
		if host := from.findNestHost(); host.Origin == Unknown || host == m.Class.findNestHost() {
			return NoFailure
		}
		return PrivateMember
	case from.SharesPackage(m.Class):
		return NoFailure
	case !m.HasAnyKnownFlag(classfile.Protected):
		return PackagePrivateMember
	}
	return checkProtectedAccess(from, l)
}

// checkProtectedAccess checks a protected member from another run-time package.
func checkProtectedAccess(from *Class, l *Link) FailureKind {
	switch receiver := l.OperandType; {
	case from.HasLoadError() || !from.HasKnownSuperclasses():
		return NoFailure // an unknown superclass may inherit the member
	case !from.Extends(l.Member.Class):
		return ProtectedMember
	case l.Member.HasAnyKnownFlag(classfile.Static):
		return NoFailure
	case !from.Extends(l.Owner) && !l.Owner.Extends(from):
		return ProtectedMember
	case l.Flags.HasAny(summary.InHandle) && l.Flags.HasAny(summary.OnConstructor):
		return ProtectedMember // a subclass may call such a constructor only as super(...)
	case receiver != nil && receiver.UnresolvedType == nil && l.Owner != from && from.Extends(l.Owner) &&
		!receiver.Extends(from):
		return InvalidReceiver
	}
	return NoFailure
}

// findHandleHolder returns the class that HotSpot reports as declaring a method handle's target.
func (l *Link) findHandleHolder() *Class {
	switch m := l.Member; {
	case !m.Class.HasClassFile(): // a platform's description may omit bridge methods
		return l.Owner
	case m.Class.IsInterface() && !l.Owner.IsInterface():
		return l.Owner
	case m.Class.IsInterface() && m.HasAnyKnownFlag(classfile.Abstract):
		// If there are default methods, each interface gets overpass methods for the abstract ones.
		for super := range l.Owner.ListSupertypes {
			if super.IsInterface() && super.HasDefaultMethod() || !super.Exists() {
				return l.Owner
			}
		}
	}
	return l.Member.Class
}

// findNestHost returns c itself, unless its NestHost lists it as a member.
func (c *Class) findNestHost() *Class {
	if !c.HasClassFile() || c.getSummary().NestHost == 0 {
		return c
	}
	host := c.Batch.GetClass(c.getSummary().NestHost)
	if host.Origin == Unknown ||
		host.HasClassFile() && host.SharesPackage(c) &&
			host.Batch.containsClass(host.Batch.ListNestMembers(host.getSummary()), c) {
		return host
	}
	return c
}
