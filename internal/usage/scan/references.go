package scan

import (
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/internal/usage"
)

// collectSymbols returns the surveyed symbols that an application refers to.
func (s *scanner) collectSymbols(g *graph.Graph) []usage.Symbol {
	c := collector{scanner: s, seen: map[symbolKey]bool{}}
	for _, b := range g.Batches {
		isUser := make([]bool, len(b.Classes))
		for i := range b.Classes {
			isUser[i] = s.isUser(&b.Classes[i])
		}
		for id, ref := range b.ListRefs() {
			for i, referrer := range b.ListReferrers(id) {
				if isUser[i] && ref.Kind != summary.RefClassNameString {
					b.ResolveInto(id, &c.link)
					c.collectLink(referrer)
					break
				}
			}
		}
	}
	return c.symbols
}

// collector gathers the symbols of one application.
type collector struct {
	*scanner
	link    graph.Link
	seen    map[symbolKey]bool
	symbols []usage.Symbol
}

// symbolKey identifies a class or, if sig is set, a member.
type symbolKey struct {
	class *graph.Class
	sig   summary.MemberKey
}

// markSeen records u, and reports whether it is new.
func (c *collector) markSeen(u symbolKey) bool {
	if c.seen[u] {
		return false
	}
	c.seen[u] = true
	return true
}

// collectLink adds the symbols of the current link, which is a reference in class user.
func (c *collector) collectLink(user *graph.Class) {
	l := &c.link
	c.addClass(l.Owner)
	if l.OperandType != nil && (l.Use == summary.RefAssignability || l.Use == summary.RefLambdaAdaptation) {
		c.addClass(l.OperandType)
	}
	if !l.Use.IsMember() || l.Flags.HasAny(summary.OnArray) {
		return
	}
	owner := l.Owner
	if !c.containsClass(owner) {
		owner = c.findSurveyedSupertype(user)
	}
	if owner != nil && c.markSeen(symbolKey{owner, l.Sig}) {
		c.addClass(owner)
		text := c.readMemberNames(user)
		c.symbols = append(c.symbols, usage.NewSymbol(owner.Name, text.name, text.descriptor))
	}
}

func (c *collector) addClass(class *graph.Class) {
	if c.containsClass(class) && c.markSeen(symbolKey{class: class}) {
		c.symbols = append(c.symbols, usage.NewSymbol(strings.Clone(class.Name), "", ""))
	}
}

// findSurveyedSupertype returns the nearest surveyed supertype through which the link's unsurveyed owner inherits the
// member, or nil. The reference is recorded as if it named that supertype.
func (c *collector) findSurveyedSupertype(user *graph.Class) *graph.Class {
	l := &c.link
	if l.Flags.HasAny(summary.OnConstructor) || l.Member.Exists() && !c.containsClass(l.Member.Class) {
		return nil
	}
	for super := range l.Owner.ListSupertypes {
		switch {
		case l.Member.Exists():
			if c.containsClass(super) && super.IsSubtypeOf(l.Member.Class) {
				return super
			}
		case l.Owner.UnresolvedType != nil:
			// Heuristic: attribute the member to the first unresolved supertype.
			if super.UnresolvedType != nil && c.containsClass(super) {
				return super
			} else if !super.Exists() {
				return nil
			}
		case c.containsClass(super) && c.mayExistInOtherVersion(super, c.readMemberNames(user)):
			return super
		}
	}
	return nil
}

// mayExistInOtherVersion reports whether another version of class may have member, which this version lacks. If not,
// the member is missing from the application's own class.
func (c *collector) mayExistInOtherVersion(class *graph.Class, member memberNames) bool {
	history := c.platform.GetHistory(class.Name, member.name, member.descriptor)
	// Only Java and Android have a version history, and only Java's includes a module name.
	hasNoHistory := history.Module == "" && c.platform.GetInfo().APILevel == 0
	return history.Added+history.Removed > 0 || hasNoHistory && class.Name != classfile.Object
}

type memberNames struct{ name, descriptor string }

// readMemberNames returns the name and descriptor of the link's member, of which a summary
// has only the hash.
func (c *collector) readMemberNames(user *graph.Class) (readMemberNames memberNames) {
	l := &c.link
	if l.Member.Exists() && l.Member.Class.Origin == graph.Platform {
		readMemberNames.name, readMemberNames.descriptor = l.Member.GetNames()
		return readMemberNames
	}
	if known, ok := c.memberNameCache.Load(l.Sig); ok {
		return known.(memberNames)
	}
	body := user.ReadBody()
	for site := range body.GetBatch().ListSites() {
		if ref := body.GetBatch().GetRef(site.Ref); ref.Key == l.Sig && ref.Kind.IsMember() {
			_, name, descriptor := body.File.Pool.ReadMemberRefNames(site.Constant)
			readMemberNames = memberNames{strings.Clone(name), strings.Clone(descriptor)}
			break
		}
	}
	c.memberNameCache.Store(l.Sig, readMemberNames)
	return readMemberNames
}
