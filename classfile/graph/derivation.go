package graph

import (
	"iter"

	"tass/classfile"
)

// checkDerivation checks super as a direct supertype of c (JVMS 5.3.5). c may be nil.
func (g *Graph) checkDerivation(c, super *Class, isSuperclass bool) FailureKind {
	switch {
	case isSuperclass && super.IsInterface():
		return ExpectedClass
	case isSuperclass && super.HasAnyKnownFlag(classfile.Final):
		return FinalSuperclass
	case !isSuperclass && super.HasNoKnownFlags(classfile.Interface):
		return ExpectedInterface
	case c != nil && c.Status == Loaded && !super.permitsSubclass(c):
		return SealedSupertype
	}
	return g.checkClassAccess(c, super)
}

// findDerivationError returns the error that loading c throws because of a
// direct supertype that exists, and otherwise "".
func (c *Class) findDerivationError() string {
	if !c.HasClassFile() {
		return ""
	}
	g := c.Batch.Graph
	for super := range c.ListDirectSupertypes {
		if g.IsTooNew(super) && !g.IsTooNew(c) { // a class that is too new itself is still checked
			return UnsupportedClassVersionError
		}
		if kind := g.checkDerivation(c, super, super == c.Super); kind != NoFailure {
			return g.getDefaultError(kind, super)
		}
	}
	return ""
}

// IsSealed reports whether c has a PermittedSubclasses attribute.
func (c *Class) IsSealed() bool {
	return c.Platform != nil && c.Platform.Sealed || c.HasClassFile() && c.getSummary().Sealed
}

func (c *Class) permitsSubclass(sub *Class) bool {
	if !c.IsSealed() {
		return true
	}
	return c.HasClassFile() && c.Batch.containsClass(c.Batch.ListPermittedSubclasses(c.getSummary()), sub) &&
		(sub.IsPublic() || sub.SharesPackage(c)) && c.Batch.Graph.GetModule(c) == c.Batch.Graph.GetModule(sub)
}

// FinalMethods memoises the final methods that each class declares or inherits,
// which keeps a deep hierarchy from taking quadratic time. It is not safe for concurrent use.
type FinalMethods map[*Class]*finalMethodList

type finalMethodList struct {
	declared  []Member
	inherited *finalMethodList
}

// FindOverrides yields each method of c that overrides a final method, with that method.
func (known FinalMethods) FindOverrides(c *Class) iter.Seq2[Member, Member] {
	return func(yield func(method, final Member) bool) {
		for list := known.getList(c.Super); list != nil; list = list.inherited {
			for _, final := range list.declared {
				// HotSpot counts a static final method too, so this is not Member.Overrides.
				m := c.FindDeclared(final.Key)
				isOverride := m.Exists() && !m.HasAnyKnownFlag(classfile.Private|classfile.Static) &&
					(final.HasAnyKnownFlag(classfile.Public|classfile.Protected) || c.SharesPackage(final.Class))
				if isOverride && !yield(m, final) {
					return
				}
			}
		}
	}
}

func (known FinalMethods) getList(c *Class) *finalMethodList {
	list, isKnown := known[c]
	if isKnown || c == nil {
		return list
	}
	var declared []Member
	for m := range c.ListMethods {
		if m.HasAnyKnownFlag(classfile.Final) && !m.HasAnyKnownFlag(classfile.Private) {
			declared = append(declared, m)
		}
	}
	list = known.getList(c.Super)
	if declared != nil {
		list = &finalMethodList{declared, list}
	}
	known[c] = list
	return list
}
