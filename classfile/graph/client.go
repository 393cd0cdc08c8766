package graph

import (
	"tass/classfile"
	"tass/classfile/platform"
	"tass/classfile/summary"
)

// NewClient returns a hypothetical class without members, in a package of its own, that extends or
// implements supertype. It is a referring class for CheckLink, and a receiver for SelectMethod.
func (g *Graph) NewClient(supertype *Class) *Class {
	// No class name contains a dot, so no class shares this package.
	client := newPlatformClass(&platform.Class{Name: ".client/Client", Flags: classfile.Public}, g.Loader)
	client.state = linked
	client.Super, client.allInterfaces = supertype, supertype.allInterfaces
	if supertype.IsInterface() {
		client.Super = g.LoadClass(classfile.Object)
		client.Interfaces = []*Class{supertype}
		client.allInterfaces = append([]*Class{supertype}, supertype.allInterfaces...)
	}
	return client
}

// ResolveMemberLink resolves a hypothetical reference to a member of owner.
func (g *Graph) ResolveMemberLink(
	owner *Class,
	key summary.MemberKey,
	use summary.RefKind,
	flags summary.RefFlags,
) Link {
	l := Link{Owner: owner, Sig: key, Use: use, Flags: flags}
	switch {
	case flags.HasAny(summary.OnConstructor):
		l.Member = owner.FindDeclared(key)
	case use.IsCall():
		l.Member = owner.ResolveMethod(key)
	default:
		l.Member = owner.ResolveField(key)
	}
	if !l.Member.Exists() {
		l.Absence = g.classifyUnresolvedLink(&l)
	}
	return l
}
