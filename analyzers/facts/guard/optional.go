package guard

import (
	"slices"

	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/refindex"
	"tass/classfile/graph"
	"tass/classfile/platform/apilevel"
	"tass/classfile/summary"
)

// ApplyOptionalDependency raises result, which FindGuard returned for a failure to load the class missing,
// if the archive at position treats that dependency as optional:
//   - to Guarded, if each unguarded path starts in an archive that declares it optional. Other code opts in to
//     such a dependency by calling the code that needs it.
//   - to MaybeGuarded, if position is checked only because it is reached, and each path passes a branch in code
//     from its vendor. A probe for the dependency also shows that it is optional.
func (g *Finder) ApplyOptionalDependency(
	result Result, position graph.Position, f Failure, missing *graph.Class,
) Result {
	if result.Level == Guarded || !g.scope.Graph.ClassPath.Complete {
		return result
	}
	isOptional := g.artifacts.IsOptional(position.Class, missing)
	if isOptional {
		// An unguarded path of this search is the better example, since it shows the code that needs the dependency.
		if unused := g.findUnusedFeature(position, f, missing); unused.Level >= result.Level {
			result = unused
		}
	}
	if result.Level == Unguarded && !g.scope.IsRoot(position.Class) &&
		(isOptional || g.hasFailingProbe(position.Class, f.Phase) || g.isProbedDependency(position.Class, missing)) {
		if conditional := g.findConditionalFeature(position, f); conditional.Level != Unguarded {
			return conditional
		}
	}
	return result
}

func (g *Finder) findUnusedFeature(position graph.Position, f Failure, missing *graph.Class) Result {
	start := createStartNode(position, f)
	return g.findWeakestGuard(f, func(device apilevel.Device) Result {
		key := searchKey{start: start, device: device, optionalPackage: missing.GetPackage()}
		return g.results.Get(key, func() Result {
			s := g.newSearch(device)
			s.optionalClass = missing
			s.recordGuard(&evidence{Guarded, unusedFeature, arguments{}})
			return s.searchFrom(start)
		})
	})
}

// declaresOptional reports whether the search is for an optional dependency of the archive of c.
func (s *search) declaresOptional(c *graph.Class) bool {
	return s.optionalClass != nil && s.artifacts.IsOptional(c, s.optionalClass)
}

// mayBeUnused reports whether the search accepts code of c that has no known caller. A class that is not
// a root is checked only because something reaches it, and a discovered one is used without a caller.
func (s *search) mayBeUnused(c *graph.Class) bool {
	return s.declaresOptional(c) && s.scope.IsRoot(c) && !s.hasDiscoveredSubtype(c)
}

// hasDiscoveredSubtype includes c itself.
func (g *Finder) hasDiscoveredSubtype(c *graph.Class) bool {
	return g.discoveredSubtypes.Get(c, func() bool {
		isVisited := map[*graph.Class]bool{}
		var visit func(*graph.Class) bool
		visit = func(subtype *graph.Class) bool {
			if isVisited[subtype] {
				return false
			}
			isVisited[subtype] = true
			return g.scope.IsDiscovered(subtype) || slices.ContainsFunc(g.index.ListDirectSubtypes(subtype), visit)
		}
		return visit(c)
	})
}

// checkReflectiveUses checks the code that may call m through a Class: the lookups of its class by name and,
// for a constructor, the class literals, as in a binding for dependency injection.
func (s *search) checkReflectiveUses(m graph.Member, exception propagatedException) bool {
	if !m.IsConstructor() {
		_, isGuarded := s.checkLookups(m.Class, exception)
		return isGuarded
	}
	isLiteral := func(kind summary.RefKind) bool { return kind == summary.RefClassConstant }
	query := refindex.Query{Class: m.Class, MatchKind: isLiteral}
	for referrer := range s.index.FindReferrers(query) {
		if s.declaresOptional(referrer) {
			continue // most of these are casts
		}
		for site := range s.index.FindSitesIn(referrer, query) {
			if !s.checkSite(site.Place, exception) {
				return false
			}
		}
	}
	return true
}

func (g *Finder) findConditionalFeature(position graph.Position, f Failure) Result {
	start := createStartNode(position, f)
	return g.findWeakestGuard(f, func(device apilevel.Device) Result {
		s := g.newSearch(device)
		s.acceptsBranches, s.failingClass = true, position.Class
		if branch := s.findBranch(position); branch != nil && start.event == methodExecution {
			return branch.toResult()
		}
		key := searchKey{start: start, device: device, acceptsBranches: true}
		return g.results.Get(key, func() Result { return s.searchFrom(start) })
	})
}

// findBranch returns evidence if position is conditional code of the library with the optional dependency.
func (s *search) findBranch(position graph.Position) *evidence {
	if position.PC == graph.NoPC || !s.acceptsBranchesIn(position.Class) ||
		!constprop.IsConditional(position) || s.evaluator.IsSelectedByDefault(position) {
		return nil
	}
	return newOptionalFeature(position)
}

func (s *search) acceptsBranchesIn(c *graph.Class) bool {
	return s.acceptsBranches && !s.scope.IsRoot(c) && getVendor(c) == getVendor(s.failingClass)
}

// findAssumedUse finds evidence for a class that no known code instantiates or initializes. It is checked only
// because of a call on its type.
func (s *search) findAssumedUse(c *graph.Class) *evidence {
	if !s.acceptsBranchesIn(c) || s.scope.IsDiscovered(c) {
		return nil
	}
	return &evidence{MaybeGuarded, optionalFeature, arguments{Method: c.String()}}
}

func newOptionalFeature(position graph.Position) *evidence {
	return &evidence{MaybeGuarded, optionalFeature, arguments{Method: formatMethod(position)}}
}

// hasFailingProbe reports whether c fails to link, and also probes for a class that is missing. Such a class adapts
// an optional dependency, although the verifier fails before the probe can run.
func (g *Finder) hasFailingProbe(c *graph.Class, phase Phase) bool {
	if phase != Linking {
		return false
	}
	for site := range g.scope.ListLookupSites(c) {
		for _, l := range g.evaluator.ListLookups(c, site.Place.Member) {
			if l.Result == constprop.NotFound && l.Name == "" &&
				constprop.FindHandling(c.ReadBody(), site.Place.Member, l.PC, l.Throws).Handling == constprop.Recovers {
				return true
			}
		}
	}
	return false
}
