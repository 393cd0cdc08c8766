package forbidden

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"tass/analyzers/facts/reachability"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/classfile/symbol"
)

// resolvedRule is a rule with its names in class-file form.
type resolvedRule struct {
	*rule
	owner, name string
	// parameterDescriptor is a method descriptor without the return type.
	parameterDescriptor string
	glob                symbol.Glob
}

func resolveRule(r *rule, n *nameResolver) *resolvedRule {
	result := &resolvedRule{rule: r, name: classfile.EncodeModifiedUTF8(r.member)}
	if r.kind == globKind {
		result.owner = classfile.ToInternalName(r.class)
		result.glob = symbol.CompileGlob(r.class)
		return result
	}
	result.owner = n.resolveName(r.class)
	if r.kind == methodKind {
		result.parameterDescriptor = n.resolveParameters(r.parameters)
	}
	return result
}

// getLiteralPrefix returns the part of a glob before its first wildcard.
func (r *resolvedRule) getLiteralPrefix() string { return r.owner[:strings.IndexAny(r.owner, "*?")] }

func (r *resolvedRule) matchesClass(class string) bool {
	return r.glob.Match(classfile.ToBinaryName(class))
}

// getNameKey returns the key of the member's name, which matches any descriptor.
func (r *resolvedRule) getNameKey() summary.MemberKey {
	if r.isMethod() {
		return summary.SigOf(r.name, "()V").StripDescriptor()
	}
	return summary.SigOf(r.name, "I").StripDescriptor()
}

// matchesDescriptor reports whether r matches a member that has its name and descriptor.
func (r *resolvedRule) matchesDescriptor(descriptor string) bool {
	return r.isMethod() == classfile.IsMethodDescriptor(descriptor) &&
		strings.HasPrefix(descriptor, r.parameterDescriptor)
}

// ruleIndex finds the rule for a class or member in time independent of the number of rules. After
// the last addRule, it is safe for concurrent use.
type ruleIndex struct {
	classes map[string]*resolvedRule
	// globs is keyed by the prefix before the first wildcard.
	globs map[string][]*resolvedRule
	// members is keyed by the member's name, and then by its class.
	members map[summary.MemberKey]map[string][]*resolvedRule
	// hierarchyMatches memoizes findInHierarchy, which is otherwise exponential in diamond hierarchies.
	hierarchyMatches sync.Map
	names            *nameResolver
}

func newRuleIndex(n *nameResolver) *ruleIndex {
	return &ruleIndex{
		classes: map[string]*resolvedRule{},
		globs:   map[string][]*resolvedRule{},
		members: map[summary.MemberKey]map[string][]*resolvedRule{},
		names:   n,
	}
}

func (index *ruleIndex) addRule(r *resolvedRule) {
	switch r.kind {
	case classKind:
		index.classes[r.owner] = r
	case globKind:
		prefix := r.getLiteralPrefix()
		index.globs[prefix] = append(index.globs[prefix], r)
	default:
		sig := r.getNameKey()
		if index.members[sig] == nil {
			index.members[sig] = map[string][]*resolvedRule{}
		}
		index.members[sig][r.owner] = append(index.members[sig][r.owner], r)
	}
}

func (index *ruleIndex) hasClassRules() bool { return len(index.classes)+len(index.globs) > 0 }

// matchClassName returns the most specific rule for class, ignoring its supertypes.
func (index *ruleIndex) matchClassName(class string, skipJDKOnly bool) *resolvedRule {
	if r := index.classes[class]; r != nil || len(index.globs) == 0 {
		return r
	}
	for end := len(class); end >= 0; end-- {
		for _, r := range slices.Backward(index.globs[class[:end]]) {
			if r.jdkOnly && (skipJDKOnly || !index.names.isJDKClass(class)) {
				continue
			}
			if r.matchesClass(class) {
				return r
			}
		}
	}
	return nil
}

// ruleMatch is a rule with the class that it matched. The zero value means no match.
type ruleMatch struct {
	*resolvedRule
	matchedClass *graph.Class
}

// matchClass returns the rule for c or its nearest supertype. It skips the classes that enclose
// referrer, which may be nil.
func (index *ruleIndex) matchClass(c, referrer *graph.Class) ruleMatch {
	if !index.hasClassRules() {
		return ruleMatch{}
	}
	match := index.findInHierarchy(hierarchyQuery{class: c})
	if match.resolvedRule != nil && isDeclaredIn(referrer, match.matchedClass) {
		return index.findInHierarchy(hierarchyQuery{class: c, user: referrer})
	}
	return match
}

// isDeclaredIn reports whether referrer is outer or is nested in it.
func isDeclaredIn(referrer, outer *graph.Class) bool {
	if referrer == nil {
		return false
	}
	suffix, ok := strings.CutPrefix(referrer.Name, outer.Name)
	return ok && (suffix == "" || suffix[0] == '$')
}

type hierarchyQuery struct {
	class, user *graph.Class
	// skipJDKOnly is set for the supertypes of a platform class: a standard class
	// that has an internal supertype is still portable.
	skipJDKOnly bool
}

func (index *ruleIndex) findInHierarchy(query hierarchyQuery) (match ruleMatch) {
	if cached, ok := index.hierarchyMatches.Load(query); ok {
		return cached.(ruleMatch)
	}
	c := query.class
	if !isDeclaredIn(query.user, c) {
		match = ruleMatch{index.matchClassName(c.Name, query.skipJDKOnly), c}
	}
	for super := range c.ListDirectSupertypes {
		if match.resolvedRule == nil {
			match = index.findInHierarchy(hierarchyQuery{super, query.user, c.Origin == graph.Platform})
		}
	}
	index.hierarchyMatches.Store(query, match)
	return match
}

// matchOwner returns the rule for the class through which referrer uses a member, or for a
// superclass that also has the member. Implementing a forbidden interface does not make the methods
// of a class forbidden.
func (index *ruleIndex) matchOwner(l *graph.Link, referrer *graph.Class) ruleMatch {
	if index.matchClass(l.Owner, referrer).resolvedRule == nil {
		return ruleMatch{}
	}
	for c := range l.Owner.ListSupertypes {
		isOverridden := l.Use.IsCall() && !l.Use.IsStatic() && !l.Flags.HasAny(summary.OnConstructor) &&
			!c.IsInterface() && c.FindDeclared(l.Sig).Exists()
		if c != l.Owner && c != l.Member.Class && !isOverridden || isDeclaredIn(referrer, c) {
			continue
		}
		skipJDKOnly := c != l.Owner && l.Owner.Origin == graph.Platform
		match := index.findInHierarchy(hierarchyQuery{class: c, skipJDKOnly: skipJDKOnly})
		if match.resolvedRule != nil && match.matchedClass == c {
			return match
		}
	}
	return ruleMatch{}
}

// matchMember returns the rule for the member that l references, or for one that it inherits or
// overrides. An empty descriptor matches any overload.
func (index *ruleIndex) matchMember(l *graph.Link, descriptor string) ruleMatch {
	owners := index.members[l.Sig.StripDescriptor()]
	if owners == nil {
		return ruleMatch{}
	}
	if l.Member.Exists() && l.Member.Class.Platform != nil {
		_, descriptor = l.Member.GetNames() // a signature polymorphic call has its own descriptor
	}
	for c := range l.Owner.ListSupertypes {
		if found := findMostSpecificRule(owners[c.Name], descriptor); found != nil && !isHiding(l, c) {
			return ruleMatch{found, c}
		}
		if l.Flags.HasAny(summary.OnConstructor) {
			return ruleMatch{}
		}
	}
	// An incomplete hierarchy ends in Object too.
	found := findMostSpecificRule(owners[classfile.Object], descriptor)
	if found != nil && l.Owner.UnresolvedType != nil {
		return ruleMatch{found, index.names.graph.LoadClass(classfile.Object)}
	}
	return ruleMatch{}
}

// findMostSpecificRule returns the last of the most specific candidates that match descriptor.
func findMostSpecificRule(candidates []*resolvedRule, descriptor string) (found *resolvedRule) {
	for _, r := range candidates {
		if (descriptor == "" || r.matchesDescriptor(descriptor)) && (found == nil || r.kind <= found.kind) {
			found = r
		}
	}
	return found
}

// findPossibleRule returns a rule for a member that site may inherit from a supertype that is
// unknown for lack of a class path.
func (index *ruleIndex) findPossibleRule(site *reachability.Site) *resolvedRule {
	owners := index.members[site.Sig.StripDescriptor()]
	unresolved := site.Owner.UnresolvedType
	if owners == nil || unresolved == nil || unresolved.Origin != graph.Unknown || site.Member.Exists() ||
		site.Flags.HasAny(summary.OnConstructor) {
		return nil
	}
	if index.names.graph.LoadClass(classfile.Object).FindDeclared(site.Sig).Exists() {
		return nil // every class has toString, so the name implies no supertype
	}
	for _, owner := range slices.Sorted(maps.Keys(owners)) {
		r := findMostSpecificRule(owners[owner], site.Descriptor)
		if r != nil && index.mayBeInheritedFrom(&site.Link, owner) {
			return r
		}
	}
	return nil
}

// mayBeInheritedFrom reports whether the member of l can be that of the class superName.
func (index *ruleIndex) mayBeInheritedFrom(l *graph.Link, superName string) bool {
	super := index.names.findClass(superName)
	if super == nil || super.UnresolvedType != nil {
		return !index.names.isJDKClass(superName) // a JDK class that the target lacks has no subtypes
	}
	if super.HasAnyKnownFlag(classfile.Final) ||
		l.Use == summary.InvokeInterface && super.HasNoKnownFlags(classfile.Interface) {
		return false
	}
	m := super.ResolveField(l.Sig)
	if l.Use.IsCall() {
		m = super.ResolveMethod(l.Sig)
	}
	return m.Exists() && m.HasAnyKnownFlag(classfile.Static) == l.Use.IsStatic()
}

// isHiding reports whether the member of l only shares its name with one of super: fields, static
// methods and private methods are not overridden.
func isHiding(l *graph.Link, super *graph.Class) bool {
	if !l.Member.Exists() || super.IsSubtypeOf(l.Member.Class) {
		return false
	}
	return l.Use.IsField() || l.Use.IsStatic() ||
		super.FindDeclared(l.Sig).HasAnyKnownFlag(classfile.Private|classfile.Static)
}
