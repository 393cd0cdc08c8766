package api

import (
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// memberRules are in the order of the JVM's checks. The first match applies.
var memberRules = []func(*memberPair) *change{
	checkConstant, checkMemberRemoved, checkMemberAccess, checkStatic, checkFinalField,
	checkFinalMethod, checkLostImplementation, checkLostElementDefault,
}

// refersToMember reports whether u resolves the member through the class or a client's subtype.
func (p *memberPair) refersToMember(u use) bool {
	isOwner := p.isOldClass(u.Owner) || !p.oldLink.Member.IsConstructor() && p.isClientSubtype(u.Owner)
	return u.Use.IsMember() && u.Sig == p.oldLink.Sig && isOwner && u.Member.Exists() &&
		u.Member.Class.Name == p.oldLink.Member.Class.Name
}

// isClientSubtype reports whether c is outside the library, and reaches the class through no other class of it.
func (p *classPair) isClientSubtype(c *graph.Class) bool {
	if !c.HasClassFile() || p.walker.old.isInput(c.Batch.Archive) {
		return false
	}
	for super := range c.ListDirectSupertypes {
		if p.isOldClass(super) || p.isSubtype(super) && p.isClientSubtype(super) {
			return true
		}
	}
	return false
}

// JLS 13.4.6, 13.4.8, 13.4.12, 13.4.14 and 13.4.15.
func checkMemberRemoved(p *memberPair) *change {
	m := p.oldLink.Member
	if p.newLink.Member.Exists() || m.Class.Name == classfile.Object && !p.new.HasKnownSuperclasses() {
		return nil
	}
	kind, replacementKind, throws := fieldRemoved, fieldTypeChanged, graph.NoSuchFieldError
	if m.IsMethod() {
		kind, replacementKind, throws = methodRemoved, returnTypeChanged, graph.NoSuchMethodError
	}
	if p.failure.Throws != "" {
		throws = p.failure.Throws
	}
	var values []string
	if m.IsConstructor() {
		kind = constructorRemoved
	} else if values = p.findTypeChange(); values != nil {
		kind = replacementKind
	}
	c := kind.newChange(throws, p.refersToMember, values...)
	c.breaksEveryUse = true
	if p.isLostSupertype(m.Class) {
		c.cause = supertypesLost.With(p.old.String())
	}
	return c.markUncertain(p.newLink.Absence != graph.Absent)
}

// findTypeChange returns the old and the new type, if the class has a member that differs only in its type.
func (p *memberPair) findTypeChange() []string {
	getType := func(descriptor string) string {
		if classfile.IsMethodDescriptor(descriptor) {
			descriptor = classfile.ParseReturnType(descriptor)
		}
		return classfile.FormatType(descriptor)
	}
	name, descriptor := p.oldLink.Member.GetNames()
	for super := range p.new.ListSupertypes {
		for _, m := range super.FindMembersByName(p.oldLink.Sig) {
			_, newDescriptor := m.GetNames()
			if m.Key != p.oldLink.Sig && m.Flags.HasAny(publicOrProtected) &&
				classfile.FormatMember(name, newDescriptor) == classfile.FormatMember(name, descriptor) {
				return []string{getType(descriptor), getType(newDescriptor)}
			}
		}
	}
	return nil
}

// JLS 13.4.7.
func checkMemberAccess(p *memberPair) *change {
	kind := p.failure.Kind
	if kind != graph.PrivateMember && kind != graph.PackagePrivateMember && kind != graph.ProtectedMember {
		return nil
	}
	c := memberLessAccessible.newChange(p.failure.Throws, func(u use) bool {
		keepsAccess := kind == graph.ProtectedMember && p.isSubtype(u.from) &&
			(u.OperandType == nil || u.OperandType.Extends(u.from))
		return p.refersToMember(u) && !keepsAccess
	}, formatAccess(p.oldLink.Member), formatAccess(p.newLink.Member))
	c.breaksEveryUse = kind != graph.ProtectedMember
	return c
}

func formatAccess(m graph.Member) string {
	switch {
	case m.Flags.HasAny(classfile.Public):
		return "public"
	case m.Flags.HasAny(classfile.Protected):
		return "protected"
	case m.Flags.HasAny(classfile.Private):
		return "private"
	}
	return "package-private"
}

// JLS 13.4.10 and 13.4.19.
func checkStatic(p *memberPair) *change {
	if p.failure.Kind != graph.ExpectedStatic && p.failure.Kind != graph.ExpectedInstance {
		return nil
	}
	kind := memberNowStatic
	if p.failure.Kind == graph.ExpectedStatic {
		kind = memberNowInstance
	}
	c := kind.newChange(p.failure.Throws, p.refersToMember)
	c.breaksEveryUse = true
	return c
}

// JLS 13.4.9.
func checkFinalField(p *memberPair) *change {
	if p.oldLink.Member.IsMethod() || !p.oldLink.Member.HasNoKnownFlags(classfile.Final) {
		return nil
	}
	write := p.newLink
	write.Use = summary.PutField
	if p.newLink.Use.IsStatic() {
		write.Use = summary.PutStatic
	}
	failure := p.walker.new.CheckLink(p.from, &write)
	if failure.Kind != graph.FinalFieldWrite {
		return nil
	}
	return fieldNowFinal.newChange(failure.Throws, func(u use) bool { return u.Use.IsWrite() && p.refersToMember(u) })
}
