package abstractmethod

import (
	"slices"

	"tass/analyzers/classes"
	"tass/analyzers/facts/reachability"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

func (k checker) checkLambdas() {
	object := k.Graph.LoadClass(classfile.Object)
	// A lambda has the given methods, those of Object, and its interfaces' default methods.
	findUnimplemented := func(l *graph.Link, implemented ...summary.MemberKey) []graph.Member {
		return slices.DeleteFunc(slices.Clone(k.selector.getCandidates(l.Owner)), func(m graph.Member) bool {
			inherited := object.FindDeclared(m.Key)
			return slices.Contains(implemented, m.Key) ||
				inherited.Exists() && !inherited.HasNoKnownFlags(classfile.Public)
		})
	}
	isIncomplete := func(l *graph.Link) bool {
		return l.Use == summary.RefLambda && l.Owner.UnresolvedType == nil && l.Owner.IsInterface() &&
			len(findUnimplemented(l, l.Sig)) > 0
	}
	for site := range k.FindSitesFrom(isIncomplete, k.passesLinking) {
		body := site.Place.Class.ReadBody()
		name, descriptors := summary.ReadLambda(body.File, body.ListBootstraps(), site.Constant)
		var implemented []summary.MemberKey
		for _, descriptor := range descriptors {
			implemented = append(implemented, summary.SigOf(name, descriptor))
		}
		methods := slices.DeleteFunc(findUnimplemented(&site.Link, implemented...), func(m graph.Member) bool {
			return k.inheritsFromOtherInterface(site, m)
		})
		k.reportCalled(classes.Problem{Place: site.Place, Use: site.Use}, site.Owner, methods)
	}
}

// inheritsFromOtherInterface reports whether a lambda that is cast to (A & B) inherits m from its other interface.
func (k checker) inheritsFromOtherInterface(lambda *reachability.Site, m graph.Member) bool {
	isOtherInterface := func(l *graph.Link) bool { return l.Use == summary.RefLambda && l.Owner != lambda.Owner }
	for other := range k.scope.ListSites(lambda.Place.Class, isOtherInterface) {
		hasDefault := other.Owner.ResolveMethod(m.Key).HasNoKnownFlags(classfile.Abstract)
		if other.Place == lambda.Place && (hasDefault || other.Owner.UnresolvedType != nil) {
			return true
		}
	}
	return false
}

func (k checker) passesLinking(from *graph.Class, l *graph.Link) bool {
	return k.Graph.CheckLink(from, l).Kind == graph.NoFailure
}
