package loaders

import (
	"strings"

	"tass/analyzers/classes"
	"tass/analyzers/facts/guard"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

// findConflicts returns the constraints that are violated if a class of loader uses or overrides m.
func findConflicts(loader *graph.Loader, m graph.Member) []graph.Copies {
	if !m.Exists() || !graph.MayConflict(loader, m.Class.Loader) {
		return nil
	}
	_, descriptor := m.GetNames()
	return graph.FindConflictingCopies(loader, m.Class.Loader, descriptor)
}

// getSharedMember returns the member that l resolves to or, for a lambda, implements.
func getSharedMember(l *graph.Link) graph.Member {
	if l.Use == summary.RefLambda {
		return l.Owner.ResolveMethod(l.Sig)
	}
	return l.Member
}

// checkMemberUses checks the constraints of resolution (JVMS 5.4.3.2 to 5.4.3.4), and those of lambda classes.
func (k checker) checkMemberUses() {
	hasClassFile := func(l *graph.Link) bool { return l.Owner.HasClassFile() && !l.Owner.HasLoadError() }
	hasConflict := func(from *graph.Class, l *graph.Link) bool {
		return len(findConflicts(from.Loader, getSharedMember(l))) > 0 &&
			k.Graph.CheckLink(from, l).Kind == graph.NoFailure
	}
	for site := range k.FindSitesFrom(hasClassFile, hasConflict) {
		kind := usedMember
		if site.Use == summary.RefLambda {
			kind = overriddenMethod
		}
		p := classes.NewClassProblem(site, site.Owner, k.Graph.WrapBootstrapError(&site.Link, graph.LinkageError))
		k.reportConflicts(p, kind, site.Place.Class.Loader, getSharedMember(&site.Link))
	}
}

// checkOverrides checks the constraints of preparation (JVMS 5.4.2) that the superclass of c does not impose.
func (k checker) checkOverrides(c *graph.Class) {
	if c.Status != graph.Loaded || c.HasLoadError() || c.IsInterface() {
		return
	}
	for super := range c.ListSupertypes {
		if !super.HasClassFile() || super.Loader == c.Loader && !super.IsInterface() {
			continue
		}
		isNewInterface := !c.Super.IsSubtypeOf(super)
		for inherited := range super.ListMethods {
			if inherited.IsConstructor() || inherited.HasAnyKnownFlag(classfile.Static|classfile.Private) {
				continue
			}
			selected := c.SelectMethod(inherited)
			if !selected.Exists() || selected.Class != c && !isNewInterface {
				continue
			}
			p := classes.Problem{
				Place: c.GetPosition(), Failure: guard.Failure{Throws: graph.LinkageError, Phase: guard.Linking},
			}
			if selected.Class == c && k.scope.IsRoot(c) {
				p.Place = selected.GetPosition()
			}
			k.reportConflicts(p, overriddenMethod, selected.Class.Loader, inherited)
		}
	}
}

// isLoaded reports whether c is loaded at run time. The container and its other applications share the ancestors
// of the application's loader, and may load any class of those.
func (k checker) isLoaded(c *graph.Class) bool {
	return c.Loader != k.Graph.Loader || k.scope.IsClassReachable(c)
}

// reportConflicts reports the first conflict between loader and m whose copies are both loaded, or else the
// first one as a warning.
func (k checker) reportConflicts(p classes.Problem, kind finding.Kind[conflict], loader *graph.Loader, m graph.Member) {
	conflicts := findConflicts(loader, m)
	if len(conflicts) == 0 {
		return
	}
	_, descriptor := m.GetNames()
	p.Symbol, p.Descriptor, p.Provider = m.String(), strings.Clone(descriptor), m.Class
	for _, copies := range conflicts {
		if k.isLoaded(copies.First) && k.isLoaded(copies.Second) {
			k.report(p, kind, copies)
			return
		}
	}
	p.Severity = config.Warning
	k.report(p, kind, conflicts[0])
}
