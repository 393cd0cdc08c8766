package abstractmethod

import (
	"tass/analyzers/classes"
	"tass/analyzers/facts/refindex"
	"tass/analyzers/internal/message"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

func (k checker) checkSuperCalls() {
	isSuperCall := func(l *graph.Link) bool {
		return l.Use == summary.InvokeSpecial && !l.Flags.HasAny(summary.OnConstructor) && l.IsResolved() &&
			isVirtual(l.Member)
	}
	failsSelection := func(from *graph.Class, l *graph.Link) bool {
		return k.findSuperCallError(from, l) != "" && k.passesLinking(from, l)
	}
	for site := range k.FindSitesFrom(isSuperCall, failsSelection) {
		from := site.Place.Class
		// javac generates such bridges in abstract classes, and each subclass overrides them.
		caller := from.ReadBody().GetMember(site.Place.Member)
		if caller.HasAnyKnownFlag(classfile.Bridge) && !k.isSelectedInSubclass(caller, from) {
			continue
		}
		throws := k.findSuperCallError(from, &site.Link)
		p := classes.NewMemberProblem(site, site.Member.Class, k.Graph.WrapBootstrapError(&site.Link, throws))
		p.Detail = abstractSuperCall.With(message.Declaration{Origin: message.GetOrigin(site.Member.Class)})
		if throws == graph.IncompatibleClassChangeError {
			p.Detail = conflictingSuperCall.With(message.Declaration{OtherClass: site.Owner.String()})
		}
		classes.Report(k.pass, p)
	}
}

// findSuperCallError starts the lookup at the direct superclass, whichever superclass l names (JVMS 6.5).
func (k checker) findSuperCallError(from *graph.Class, l *graph.Link) string {
	start := l.Owner
	if start != from && from.Extends(start) {
		start = from.Super
	}
	if start.UnresolvedType != nil {
		return ""
	}
	return start.FindSelectionError(l.Member, false)
}

// isSelectedInSubclass reports whether c, or a subclass of it, is concrete and selects m.
func (k checker) isSelectedInSubclass(m graph.Member, c *graph.Class) bool {
	if c.SelectMethod(m) != m {
		return false
	}
	if !c.HasAnyKnownFlag(classfile.Abstract) {
		return true
	}
	isSuperclass := func(kind summary.RefKind) bool { return kind == summary.RefSuperclass }
	for sub := range k.index.FindReferrers(refindex.Query{Class: c, MatchKind: isSuperclass}) {
		if sub.UnresolvedType == nil && k.isSelectedInSubclass(m, sub) {
			return true
		}
	}
	return false
}
