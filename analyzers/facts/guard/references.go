package guard

import (
	"slices"

	"tass/analyzers/facts/refindex"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// refTarget selects the references that cause an event: the uses of a member
// through class, or the references that load or initialize class.
type refTarget struct {
	event  eventKind
	class  *graph.Class
	method summary.MemberKey
}

func (t refTarget) toQuery() refindex.Query {
	return refindex.Query{Class: t.class, Key: t.method, MatchKind: func(kind summary.RefKind) bool {
		if t.event == methodExecution {
			return kind.IsMember()
		}
		return kind.IsInheritance() || kind == summary.RefInstantiation || kind.IsStatic() ||
			t.event == classLoading && kind != summary.RefDeclaration
	}}
}

// incomingRef is a site that references a refTarget.
type incomingRef struct {
	graph.Position
	resolvedMethod graph.Member
	kind           summary.RefKind
	isMethodHandle bool
	isLambda       bool
}

// mayInvoke reports whether r resolves to m or can dispatch to it.
func (r incomingRef) mayInvoke(m graph.Member) bool {
	resolved := r.resolvedMethod
	return resolved == m ||
		r.kind.IsVirtual() && resolved.Exists() && !resolved.Class.IsSubtypeOf(m.Class) && m.Overrides(resolved)
}

type incomingRefsKey struct {
	target   refTarget
	referrer *graph.Class
}

func (g *Finder) listReferrers(target refTarget) []*graph.Class {
	return g.referrers.Get(target, func() []*graph.Class {
		return slices.Collect(g.index.FindReferrers(target.toQuery()))
	})
}

// listMemberRefs returns the references that resolve or may dispatch to m, and whether the search found them all.
func (g *Finder) listMemberRefs(m graph.Member) (refs []incomingRef, isComplete bool) {
	owners := g.findCallOwners(m)
	for _, owner := range owners {
		target := refTarget{methodExecution, owner, m.Key}
		for _, referrer := range g.listReferrers(target) {
			for _, ref := range g.listIncomingRefs(referrer, target) {
				if ref.mayInvoke(m) {
					refs = append(refs, ref)
				}
			}
			if len(refs) > maxMemberRefs {
				return nil, false
			}
		}
	}
	return refs, owners != nil
}

// maxMemberRefs limits the result of listMemberRefs, since each referrer is read.
const maxMemberRefs = 32

// listUses is a constprop.UseLister.
func (g *Finder) listUses(m graph.Member) (uses []graph.Position) {
	if g.isExposed(m.Class) && m.HasAnyKnownFlag(classfile.Public|classfile.Protected) ||
		m.IsConstructor() && g.scope.MayBeInstantiatedReflectively(m.Class) {
		return nil
	}
	refs, _ := g.listMemberRefs(m)
	for _, ref := range refs {
		if ref.isMethodHandle {
			return nil
		}
		if ref.kind.IsCall() || ref.kind.IsWrite() {
			uses = append(uses, ref.Position)
		}
	}
	return uses
}

func (g *Finder) listIncomingRefs(referrer *graph.Class, target refTarget) []incomingRef {
	return g.incomingRefs.Get(incomingRefsKey{target, referrer}, func() (refs []incomingRef) {
		for site := range g.index.FindSitesIn(referrer, target.toQuery()) {
			if slices.Contains(slices.Collect(site.ListLoadedClasses), target.class) {
				refs = append(refs, incomingRef{
					site.Place, site.Member, site.Use,
					site.Flags.HasAny(summary.InHandle), site.Flags.HasAny(summary.InLambda),
				})
			}
		}
		return refs
	})
}
