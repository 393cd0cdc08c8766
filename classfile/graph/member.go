package graph

import (
	"tass/classfile"
	"tass/classfile/summary"
)

// Member is a field or method with the class that declares it. Its zero value
// means no member.
type Member struct {
	Class *Class
	summary.Member
}

// Exists reports whether m is a member.
func (m Member) Exists() bool { return m.Class != nil }

// HasAnyKnownFlag reports whether the member is known to have one of the flags.
func (m Member) HasAnyKnownFlag(flags classfile.Flags) bool {
	return m.Exists() && m.Flags.HasAny(flags) && !m.Flags.HasAny(classfile.FlagsUnknown)
}

// HasNoKnownFlags reports whether the member is known to have none of the flags.
func (m Member) HasNoKnownFlags(flags classfile.Flags) bool {
	return m.Exists() && !m.Flags.HasAny(flags|classfile.FlagsUnknown)
}

// IsMethod reports whether the member is a method or constructor.
func (m Member) IsMethod() bool { return m.Key.IsMethod() }

// IsConstructor reports whether the member is a constructor.
func (m Member) IsConstructor() bool {
	return m.Key.StripDescriptor() == summary.SigOf(classfile.Constructor, "()V").StripDescriptor()
}

// GetNames returns the member's name and descriptor, for which it may read the class.
func (m Member) GetNames() (name, descriptor string) {
	if p := m.Class.Platform; p != nil {
		return p.Members[m.Index-1].Name, p.Members[m.Index-1].Descriptor
	}
	return m.Class.ReadBody().GetMemberNames(m.Index)
}

// String names the member in full: java.lang.Thread.sleep(long, int).
func (m Member) String() string {
	return m.Class.String() + "." + classfile.FormatMember(m.GetNames())
}

// GetMember returns the member at index, or the zero Member for index zero.
func (c *Class) GetMember(index summary.MemberIndex) Member {
	const maxLinearSearch = 1000
	if c.Members.Len() > maxLinearSearch && c.HasClassFile() {
		return c.ReadBody().GetMember(index)
	}
	for m := range c.ListMembers {
		if m.Index == index {
			return m
		}
	}
	return Member{}
}

// FindDeclared returns the member that the class itself declares.
func (c *Class) FindDeclared(key summary.MemberKey) Member {
	if m, found := c.Members.Find(key); found {
		return Member{c, m}
	}
	if c.hasUntypedMembers && key != key.StripDescriptor() {
		return c.FindDeclared(key.StripDescriptor())
	}
	return Member{}
}

// FindMembersByName returns the declared members that have the name and kind of key.
func (c *Class) FindMembersByName(key summary.MemberKey) (members []Member) {
	for m := range c.Members.ListByName(key) {
		members = append(members, Member{c, m})
	}
	return members
}

// ListMembers yields the fields, methods and constructors that the class declares.
func (c *Class) ListMembers(yield func(Member) bool) {
	for m := range c.Members.ListAll() {
		if !yield(Member{c, m}) {
			return
		}
	}
}

// ListMethods yields the methods and constructors that the class declares.
func (c *Class) ListMethods(yield func(Member) bool) {
	for m := range c.Members.ListMethods() {
		if !yield(Member{c, m}) {
			return
		}
	}
}

// HasDefaultMethod reports whether an interface declares an instance method with code.
func (c *Class) HasDefaultMethod() bool {
	for m := range c.ListMembers {
		if !m.Flags.HasAny(classfile.Abstract | classfile.Static) {
			return true
		}
	}
	return false
}
