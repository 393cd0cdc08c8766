package guard

import (
	"slices"
	"strings"

	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/reachability"
	"tass/classfile/graph"
)

// checkClass checks everything that loads or initializes n.class.
func (s *search) checkClass(n node) bool {
	c := n.class
	if s.recordGuard(s.findAssertedGuard(c.GetPosition())) {
		return true
	}
	for _, key := range reachability.ListMainMethods() {
		if m := c.FindDeclared(key); m.Exists() && s.scope.IsEntryPoint(m) {
			return false
		}
	}
	if s.isLibraryEntryPoint(c) {
		return false
	}
	if first := s.scope.FindFirstUse(
		graph.Member{Class: c},
	).Class; first != nil && first != c &&
		!s.checkReferrer(first, n) {
		return false
	}
	isReferenced := false
	for _, referrer := range s.listReferrers(refTarget{event: n.event, class: c}) {
		if referrer == c {
			continue // the code of c runs only after the event
		}
		isReferenced = true
		if !s.checkReferrer(referrer, n) {
			return false
		}
	}
	hasLookup, isGuarded := s.checkLookups(c, n.exception)
	if !isGuarded {
		return false
	}
	if s.recordGuard(s.findRequiredVersion(c.GetPosition())) || s.recordGuard(s.findFalseCondition(c.GetPosition())) {
		return true
	}
	s.recordExternalUse(c, c)
	return isReferenced || hasLookup || s.mayBeUnused(c) || s.recordGuard(s.findAssumedUse(c))
}

// checkReferrer checks the references by which referrer causes the event n.
func (s *search) checkReferrer(referrer *graph.Class, n node) bool {
	// All classes of a jar can have an unsupported version. This avoids reading each of them.
	if s.scope.Graph.IsTooNew(referrer) {
		return s.hasGuardedLoadFailure(referrer)
	}
	for _, ref := range s.listIncomingRefs(referrer, refTarget{event: n.event, class: n.class}) {
		var isGuarded bool
		switch {
		case ref.kind.IsInheritance():
			isGuarded = s.checkClassEvent(n.event, referrer, n.exception)
		case ref.kind.IsVerification():
			isGuarded = s.checkClassEvent(classInitialization, referrer, n.exception)
		default:
			isGuarded = s.checkSite(ref.Position, n.exception)
		}
		if !isGuarded {
			return false
		}
	}
	return true
}

func (s *search) checkClassEvent(event eventKind, c *graph.Class, exception propagatedException) bool {
	return s.checkNode(node{event: event, class: c, exception: exception})
}

// hasGuardedLoadFailure reports whether loading or initializing c always fails on
// the target, and that failure is guarded. No method of c can then run.
func (s *search) hasGuardedLoadFailure(c *graph.Class) bool {
	switch initializer := constprop.FindStaticInitializer(c); {
	case s.scope.Graph.IsTooNew(c):
		return s.checkClassEvent(classLoading, c, propagatedException{class: graph.UnsupportedClassVersionError})
	case c.HasLoadError() && !s.scope.Graph.IsAddedOnDevice(s.device, c, "", ""):
		return s.checkClassEvent(classLoading, c, propagatedException{class: c.GetLoadError()})
	case initializer.Exists():
		if thrown := s.evaluator.FindCertainException(initializer); thrown != "" {
			return s.checkClassEvent(classInitialization, c, wrapInitializerException(s.scope.Graph.LoadClass(thrown)))
		}
	}
	return false
}

// wrapInitializerException returns what initialization throws if the static initializer throws thrown (JVMS 5.5).
func wrapInitializerException(thrown *graph.Class) propagatedException {
	if thrown.ExtendsNamed("java/lang/Exception") {
		return propagatedException{class: "java/lang/ExceptionInInitializerError"}
	}
	return propagatedException{class: thrown.Name}
}

// checkLookups checks the reflective lookups of c by name.
func (s *search) checkLookups(c *graph.Class, exception propagatedException) (hasLookup, isGuarded bool) {
	for _, call := range s.scope.ListFactoryCalls(c) {
		hasLookup = true
		if !s.recordGuard(s.findLocalGuard(call.Lookup, exception)) && !s.checkSite(call.Call, exception) {
			return true, false
		}
	}
	for _, position := range s.lookups.Get(c, func() []graph.Position { return s.findLookups(c) }) {
		hasLookup = true
		if !s.checkSite(position, exception) {
			return true, false
		}
	}
	return hasLookup, true
}

// findLookups returns the calls in other classes that look c up by a constant name.
func (g *Finder) findLookups(c *graph.Class) (positions []graph.Position) {
	name := c.String()
	candidates := g.index.FindClassesWithString(name)
	if dollar := strings.LastIndexByte(name, '$'); dollar >= 0 {
		// As in Outer.class.getName() + "$Inner".
		candidates = slices.Concat(candidates, g.index.FindClassesWithString(name[dollar:]))
	}
	for _, candidate := range candidates {
		if candidate == c || !g.scope.IsClassReachable(candidate) {
			continue
		}
		for site := range g.scope.ListLookupSites(candidate) {
			findsClass := func(l constprop.Lookup) bool { return l.PC == site.Place.PC && l.Class == c && l.Name == "" }
			if slices.ContainsFunc(g.evaluator.ListLookups(candidate, site.Place.Member), findsClass) {
				positions = append(positions, site.Place)
			}
		}
	}
	return positions
}

// isLibraryEntryPoint reports whether c is checked because ServiceLoader or a framework instantiates it.
func (s *search) isLibraryEntryPoint(c *graph.Class) bool {
	return s.scope.IsDiscovered(c) && !s.scope.IsRoot(c)
}
