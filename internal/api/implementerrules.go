package api

import (
	"slices"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

const incompleteAnnotationException = "java/lang/annotation/IncompleteAnnotationException"

// JLS 13.4.17.
func checkFinalMethod(p *memberPair) *change {
	oldMethod, newMethod := p.oldLink.Member, p.newLink.Member
	if p.newSubclass == nil || !p.oldLink.Use.IsVirtual() || !oldMethod.HasNoKnownFlags(classfile.Final) ||
		!newMethod.HasAnyKnownFlag(classfile.Final) {
		return nil
	}
	c := methodNowFinal.newChange(p.walker.new.GetFinalViolationError(), func(u use) bool {
		return u.Use == summary.RefSuperclass && p.isClientSubtype(u.from) &&
			u.from.FindDeclared(oldMethod.Key).Exists()
	})
	c.isImplementersOnly = true
	return c
}

// JLS 13.4.16 and 13.5.7: a subtype relied on an inherited implementation.
func checkLostImplementation(p *memberPair) *change {
	if !p.isImplementable || !p.oldLink.Use.IsVirtual() || !p.newLink.Member.Exists() {
		return nil
	}
	throws := findSelectionError(p.newSubclass, p.newLink.Member)
	if throws == "" || findSelectionError(p.oldSubclass, p.oldLink.Member) != "" {
		return nil
	}
	kind := methodNowAbstract
	if throws == graph.IncompatibleClassChangeError {
		kind = defaultsConflict
	}
	c := kind.newChange(throws, func(u use) bool {
		return u.Use == summary.InvokeSpecial && p.refersToMember(u) || p.lacksImplementation(u, p.oldLink.Sig)
	})
	c.isImplementersOnly = true
	return c.markUncertain(p.mayInheritImplementation(p.newLink.Member))
}

// mayInheritImplementation reports whether an unknown supertype of the new class may implement m.
func (p *classPair) mayInheritImplementation(m graph.Member) bool {
	return m.Class.IsInterface() && m.Class != p.new && p.new.UnresolvedType != nil
}

// findSelectionError returns the error that calling m on receiver, through the type that declares m, throws, or "".
func findSelectionError(receiver *graph.Class, m graph.Member) string {
	return receiver.FindSelectionError(m, m.Class.IsInterface())
}

// lacksImplementation reports whether u creates a concrete subtype of the class in which the client
// does not implement key.
func (p *classPair) lacksImplementation(u use, key summary.MemberKey) bool {
	receiver := u.from
	switch {
	case u.Use == summary.RefLambda && u.Sig != key && (p.isOldClass(u.Owner) || p.isClientSubtype(u.Owner)):
		receiver = u.Owner
	case !u.Use.IsInheritance() || !receiver.HasNoKnownFlags(classfile.Abstract) || !p.isClientSubtype(receiver):
		return false
	}
	m := receiver.ResolveMethod(key)
	return !m.Exists() || m.HasAnyKnownFlag(classfile.Abstract) || p.isSubtypeOfNamed(m.Class.Name)
}

func (p *classPair) isSubtypeOfNamed(name string) bool { return findSupertype(p.old, name) != nil }

// mayBeConcrete is false if subclass inherits an abstract method that only the library can implement.
func mayBeConcrete(subclass *graph.Class) bool {
	return !slices.ContainsFunc(listUnimplemented(subclass), func(m graph.Member) bool {
		return m.HasNoKnownFlags(publicOrProtected)
	})
}

// listUnimplemented returns one method for each key that subclass must implement.
func listUnimplemented(subclass *graph.Class) (methods []graph.Member) {
	seen := map[summary.MemberKey]bool{}
	for super := range subclass.ListSupertypes {
		for m := range super.ListMethods {
			mayFail := m.HasAnyKnownFlag(classfile.Abstract) || super.IsInterface() &&
				m.HasNoKnownFlags(classfile.Static|classfile.Private) && subclass.FindNearestPrivate(m.Key).Exists()
			if mayFail && !seen[m.Key] && findSelectionError(subclass, m) != "" {
				seen[m.Key] = true
				methods = append(methods, m)
			}
		}
	}
	return methods
}

// JLS 13.4.16 and 13.5.4. A client of the old release never calls the new method m, so the change is an
// error only if the library does.
func checkNewAbstractMethod(p *classPair, m graph.Member) *change {
	if old := p.old.ResolveMethod(m.Key); old.Exists() && !old.Flags.HasAny(classfile.Static) &&
		old.Flags.HasAny(publicOrProtected|classfile.Abstract) {
		return nil // the member rules apply
	}
	// A private method of a superclass may precede a method that the old release required too.
	if slices.ContainsFunc(listUnimplemented(p.oldSubclass), func(old graph.Member) bool { return old.Key == m.Key }) {
		return nil
	}
	if p.old.UnresolvedType != nil && m.Class.Origin != graph.Input {
		return nil // an unknown supertype may have required it already
	}
	if name, descriptor := m.GetNames(); p.walker.old.isExcludedName(
		p.old.String(),
		classfile.FormatMember(name, descriptor),
	) {
		return nil
	}
	if isAnnotation(p.new) {
		return checkElementDefault(p.new, m)
	}
	kind := abstractMethodAdded
	if !m.HasAnyKnownFlag(classfile.Abstract) {
		kind = defaultMethodHidden
	}
	c := kind.newChange(findSelectionError(p.newSubclass, m), func(u use) bool {
		return p.lacksImplementation(u, m.Key)
	})
	c.isImplementersOnly = true
	if !p.walker.new.isCalledOn(p.new, m.Key) {
		c.isWarning = true
		return c
	}
	return c.markUncertain(p.mayInheritImplementation(m))
}

func isAnnotation(c *graph.Class) bool {
	const annotationFlag classfile.Flags = 0x2000
	return c.HasAnyKnownFlag(annotationFlag)
}

// JLS 13.5.8.
func checkLostElementDefault(p *memberPair) *change {
	if !isAnnotation(p.old) || !isAnnotation(p.new) || !hasElementDefault(p.oldLink.Member) {
		return nil
	}
	return checkElementDefault(p.new, p.newLink.Member)
}

func checkElementDefault(annotation *graph.Class, element graph.Member) *change {
	if element.Class != annotation || hasElementDefault(element) {
		return nil
	}
	c := elementRequired.newChange(incompleteAnnotationException, nil)
	c.isWarning = true
	return c
}

func hasElementDefault(m graph.Member) bool {
	if !m.Class.HasClassFile() {
		return false
	}
	file := m.Class.ReadBody().File
	return m.Index.GetDeclaration(file).Attributes.Find(&file.Pool, "AnnotationDefault") != nil
}
