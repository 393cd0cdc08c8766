package api

import (
	"iter"
	"slices"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/driver/finding"
)

// walker applies the rules to each pair of declarations.
type walker struct {
	old, new *release
	changes  []*change
	// classCount counts the public classes of the old release.
	classCount        int
	unknownSupertypes map[string]bool
}

// classPair is a public class of the old release, with the class of that name in the new one.
type classPair struct {
	*walker
	old, new *graph.Class
	// oldSubclass and newSubclass are one client in each release. Each is nil if no client can extend the class.
	oldSubclass, newSubclass *graph.Class
	// isImplementable is true if both exist, and the client may have instances.
	isImplementable bool
}

// memberPair is a reference that links in the old release, resolved in both.
type memberPair struct {
	*classPair
	oldLink, newLink graph.Link
	// failure is that of newLink in the client from.
	from    *graph.Class
	failure graph.Failure
}

func walkPairs(oldRelease, newRelease *release) *walker {
	w := &walker{old: oldRelease, new: newRelease, unknownSupertypes: map[string]bool{}}
	for _, rule := range libraryRules {
		w.changes = append(w.changes, rule(w)...)
	}
	for _, c := range oldRelease.classes {
		if c.IsPublic() && !c.HasLoadError() {
			w.classCount++
			w.visitClass(&classPair{walker: w, old: c, new: newRelease.LoadClass(c.Name)})
		}
	}
	w.markInheritedChanges()
	return w
}

func (w *walker) visitClass(p *classPair) {
	for _, rule := range replacementRules {
		if c := rule(p); c != nil {
			p.addChange(c, graph.Member{})
			return
		}
	}
	for super := range p.new.ListSupertypes {
		if !super.Exists() {
			w.unknownSupertypes[super.Name] = true
		}
	}
	if isExtensible(p.old) {
		p.oldSubclass = w.old.NewClient(p.old)
		if p.checkDerivation().Kind == graph.NoFailure {
			p.newSubclass = w.new.NewClient(p.new)
			p.isImplementable = mayBeConcrete(p.oldSubclass)
		}
	}
	for _, rule := range classRules {
		for _, c := range rule(p) {
			p.addChange(c, graph.Member{})
		}
	}
	for m := range listMembers(p.old) {
		p.visitMember(m)
	}
	if p.isImplementable {
		for _, m := range listUnimplemented(p.newSubclass) {
			p.addChange(checkNewAbstractMethod(p, m), m)
		}
	}
}

func (p *classPair) visitMember(m graph.Member) {
	// Only a subclass can use a protected member, or the constructor of an abstract class.
	isAbstract := (p.old.Flags | p.new.Flags).HasAny(classfile.Abstract)
	needsSubclass := !m.Flags.HasAny(classfile.Public) || m.IsConstructor() && isAbstract
	if !needsSubclass {
		// A subclass shares the result of an outsider, unless the member became protected.
		needsSubclass = p.visitReference(p.walker.new.outsider, m).Kind == graph.ProtectedMember
	}
	if needsSubclass && p.newSubclass != nil {
		p.visitReference(p.newSubclass, m)
	}
}

// visitReference reports the first change that affects m in the client from, as the JVM throws only one error.
func (p *classPair) visitReference(from *graph.Class, m graph.Member) graph.Failure {
	pair := &memberPair{classPair: p, from: from, oldLink: createLink(p.old, m)}
	pair.newLink = p.walker.new.ResolveMemberLink(p.new, m.Key, pair.oldLink.Use, pair.oldLink.Flags)
	pair.failure = p.walker.new.CheckLink(from, &pair.newLink)
	for _, rule := range memberRules {
		if c := rule(pair); c != nil {
			if p.walker.old.includesMember(p.old, m) {
				p.addChange(c, m)
			}
			break
		}
	}
	return pair.failure
}

// addChange records c, unless it is nil or the class is not API. m is zero for a change of the class.
func (p *classPair) addChange(c *change, m graph.Member) {
	if c == nil || !p.walker.old.includesClass(p.old) {
		return
	}
	c.pair, c.member = p, m
	p.changes = append(p.changes, c)
}

// listMembers yields the public and protected members of c, declared or inherited.
func listMembers(c *graph.Class) iter.Seq[graph.Member] {
	return func(yield func(graph.Member) bool) {
		for super := range c.ListSupertypes {
			for m := range super.ListMembers {
				if m.Flags.HasAny(publicOrProtected) && (super == c || isInherited(c, m)) && !yield(m) {
					return
				}
			}
		}
	}
}

func isInherited(c *graph.Class, m graph.Member) bool {
	if !m.IsMethod() {
		return c.ResolveField(m.Key) == m
	}
	return !m.IsConstructor() && c.ResolveMethod(m.Key) == m
}

// createLink returns the reference that a compiler emits to read or call m, a member of owner.
func createLink(owner *graph.Class, m graph.Member) graph.Link {
	l := graph.Link{Owner: owner, Member: m, Sig: m.Key}
	isStatic := m.Flags.HasAny(classfile.Static)
	switch {
	case !m.IsMethod() && isStatic:
		l.Use = summary.GetStatic
	case !m.IsMethod():
		l.Use = summary.GetField
	case m.IsConstructor():
		l.Use, l.Flags = summary.InvokeSpecial, summary.OnConstructor
	case isStatic:
		l.Use = summary.InvokeStatic
	case owner.IsInterface():
		l.Use = summary.InvokeInterface
	default:
		l.Use = summary.InvokeVirtual
	}
	if m.IsMethod() && owner.IsInterface() {
		l.Flags |= summary.OnInterface
	}
	return l
}

// markInheritedChanges links each change to an equal one in a supertype, so that one edit is one finding.
func (w *walker) markInheritedChanges() {
	type changeKey struct {
		class     string
		member    summary.MemberKey
		detail    finding.Detail
		isWarning bool
	}
	index := map[changeKey]*change{}
	inheritable := slices.DeleteFunc(slices.Clone(w.changes), func(c *change) bool {
		return c.member.IsConstructor() || !c.member.Exists() && !c.isInheritable
	})
	for _, c := range inheritable {
		index[changeKey{c.pair.old.Name, c.member.Key, c.detail, c.isWarning}] = c
	}
	for _, c := range inheritable {
		for super := range c.pair.old.ListSupertypes {
			if origin := index[changeKey{super.Name, c.member.Key, c.detail, c.isWarning}]; origin != nil &&
				origin != c {
				c.inheritedFrom = origin
			}
		}
	}
}
