package graph

import (
	"tass/classfile"
	"tass/classfile/lookup"
	"tass/classfile/summary"
)

// GetSuperclass returns Super, for package lookup.
func (c *Class) GetSuperclass() *Class { return c.Super }

// ListDirectInterfaces returns Interfaces, for package lookup.
func (c *Class) ListDirectInterfaces() []*Class { return c.Interfaces }

// memberQuery is the key of a member to look up.
type memberQuery summary.MemberKey

func (q memberQuery) findIn(c *Class) (flags classfile.Flags, isDeclared bool) {
	m := c.FindDeclared(summary.MemberKey(q))
	return m.Flags, m.Exists()
}

// getMember returns the member that owner declares, or no member if owner is nil.
func (q memberQuery) getMember(owner *Class) Member {
	if owner == nil {
		return Member{}
	}
	return owner.FindDeclared(summary.MemberKey(q))
}

// ResolveField resolves a field (JVMS 5.4.3.2).
func (c *Class) ResolveField(key summary.MemberKey) Member {
	if m := c.FindDeclared(key); m.Exists() { // the common case needs no indirect call
		return m
	}
	query := memberQuery(key)
	return query.getMember(lookup.FindField(c, query.findIn))
}

// ResolveMethod resolves a method of a class or interface (JVMS 5.4.3.3, 5.4.3.4).
// For a constructor use FindDeclared, since constructors are not inherited.
func (c *Class) ResolveMethod(key summary.MemberKey) Member {
	if m := c.FindDeclared(key); m.Exists() { // the common case needs no indirect call
		return m
	}
	query := memberQuery(key)
	return query.getMember(lookup.FindMethod(c, query.findIn))
}

// FindMaximallySpecificMethods returns the maximally specific superinterface
// methods that are not abstract. Method selection requires exactly one.
func (c *Class) FindMaximallySpecificMethods(key summary.MemberKey) (methods []Member) {
	owners, _ := lookup.FindInterfaceMethods(c, memberQuery(key).findIn)
	for _, owner := range owners {
		methods = append(methods, owner.FindDeclared(key))
	}
	return methods
}

// SelectMethod returns the method that a virtual call invokes on an instance of
// the class (JVMS 5.4.6). The result may be abstract. It is no member if the
// class inherits no default method or several.
func (c *Class) SelectMethod(resolved Member) Member {
	if resolved.HasAnyKnownFlag(classfile.Private) {
		return resolved
	}
	for super := c; super != nil; super = super.Super {
		if m := super.FindDeclared(resolved.Key); m == resolved || m.Overrides(resolved) {
			return m
		}
	}
	if owners, _ := lookup.FindInterfaceMethods(c, memberQuery(resolved.Key).findIn); len(owners) == 1 {
		return owners[0].FindDeclared(resolved.Key)
	}
	return Member{}
}

func (m Member) isVirtual() bool {
	return m.Exists() && !m.HasAnyKnownFlag(classfile.Private|classfile.Static)
}

// Overrides reports whether m can override a supertype's method with the same key (JVMS 5.4.5).
func (m Member) Overrides(inherited Member) bool {
	const publicOrProtected = classfile.Public | classfile.Protected
	switch {
	case !m.isVirtual() || !inherited.isVirtual():
		return false
	case !inherited.HasNoKnownFlags(publicOrProtected) || m.Class.SharesPackage(inherited.Class):
		return true
	}
	// Overriding is transitive: an intermediate class in the package of inherited may widen its access.
	for super := m.Class.Super; super != nil && super != inherited.Class; super = super.Super {
		override := super.FindDeclared(m.Key)
		if override.isVirtual() && override.HasAnyKnownFlag(publicOrProtected) && super.SharesPackage(inherited.Class) {
			return true
		}
	}
	return false
}
