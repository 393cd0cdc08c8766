package guard

import (
	"fmt"
	"slices"
	"strings"

	"tass/analyzers/facts/constprop"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// maxInheritingSubtypes limits the subtypes through which calls of one method are searched.
const maxInheritingSubtypes = 200

// checkMethod checks every path into m.
func (s *search) checkMethod(m graph.Member, exception propagatedException) bool {
	switch {
	case m == constprop.FindStaticInitializer(m.Class):
		return s.checkClassEvent(classInitialization, m.Class, exception)
	case s.scope.IsEntryPoint(m),
		m.Key == summary.SigOf(classfile.Constructor, "()V") && s.isLibraryEntryPoint(m.Class):
		return false
	}
	return s.tryCheck(func() bool { return s.hasGuardedLoadFailure(m.Class) }) ||
		s.tryCheck(func() bool { return s.checkCallers(m, exception) }) ||
		needsInstance(m) && s.tryAlternative(func() bool { return s.checkConstructors(m.Class, exception) }) ||
		needsInstance(m) && s.tryAlternative(func() bool { return s.checkInstances(m, exception) })
}

func needsInstance(m graph.Member) bool {
	return !m.IsConstructor() && !m.HasAnyKnownFlag(classfile.Static)
}

func (s *search) checkCallers(m graph.Member, exception propagatedException) bool {
	// If m requires an API level or has a condition, unknown callers are trusted to test it.
	hasPrecondition := s.recordGuard(s.findMethodAPILevel(m)) || s.recordGuard(s.findFalseCondition(m.GetPosition()))
	if !m.IsConstructor() && mayBeCallback(m) && !hasPrecondition {
		return false
	}
	owners := s.findCallOwners(m)
	// The shortest call chain is the most likely to be unguarded, which ends the search early.
	firstUse := s.scope.FindFirstUse(m)
	if firstUse.Class != nil && !s.checkCallAt(firstUse, owners, m, exception) {
		return false
	}
	isCalled := false
	for _, owner := range owners {
		target := refTarget{methodExecution, owner, m.Key}
		for _, referrer := range s.listReferrers(target) {
			for _, call := range s.listIncomingRefs(referrer, target) {
				if !call.mayInvoke(m) {
					continue
				}
				isCalled = true
				if !s.checkCall(call, m, exception) {
					return false
				}
			}
		}
	}
	if m.IsConstructor() {
		hasLookup, isGuarded := s.checkLookups(m.Class, exception)
		if !isGuarded {
			return false
		}
		isCalled = isCalled || hasLookup
	} else if !isCalled && firstUse.Member != 0 && owners != nil && !hasPrecondition {
		return s.checkSite(firstUse, propagatedException{}) // a reflective lookup
	}
	if s.optionalClass != nil && !s.checkReflectiveUses(m, exception) {
		return false
	}
	if isCalled && !hasPrecondition {
		s.recordExternalMemberUse(m)
	}
	return owners != nil && (isCalled || hasPrecondition || s.mayBeUnused(m.Class))
}

// checkCallAt checks the call of m at position, if there is one that names one of owners.
func (s *search) checkCallAt(
	position graph.Position, owners []*graph.Class, m graph.Member, exception propagatedException,
) bool {
	for _, owner := range owners {
		for _, call := range s.listIncomingRefs(position.Class, refTarget{methodExecution, owner, m.Key}) {
			if call.Position == position && call.mayInvoke(m) {
				return s.checkCall(call, m, exception)
			}
		}
	}
	return true
}

// checkCall checks one call of m, or one lambda whose body is m.
func (s *search) checkCall(call incomingRef, m graph.Member, exception propagatedException) bool {
	checkLambda := func() bool {
		return s.checkFlow(
			[]graph.Position{call.Position},
			constprop.TracedMethod{Method: m, IsLambda: true},
			exception,
		)
	}
	switch {
	case call.isMethodHandle && s.acceptsBranchesIn(call.Class): // the library may never call it
		return s.recordGuard(newOptionalFeature(call.Position))
	case call.isMethodHandle:
		return call.isLambda && (exception.class != "" || s.dependsOnDevice()) && s.tryAlternative(checkLambda) ||
			s.checkSite(call.Position, propagatedException{exception.class, true})
	case call.kind.IsVirtual() && call.resolvedMethod != m && s.recordGuard(s.findReceiverTest(call.Position, m.Class)):
		return true
	}
	return s.checkSite(call.Position, exception)
}

// findReceiverTest finds evidence that the call at position is skipped if the receiver is an instance of c.
func (s *search) findReceiverTest(position graph.Position, c *graph.Class) *evidence {
	if !s.evaluator.IsSkippedForReceiver(position, c) || s.hasSubtypes(c) {
		return nil
	}
	return &evidence{Guarded, platformProbe, arguments{Method: formatMethod(position)}}
}

// isExposed reports whether code outside the inputs can use c.
func (g *Finder) isExposed(c *graph.Class) bool {
	return !g.scope.Graph.ClassPath.Complete && c.Origin == graph.Input && c.IsPublic()
}

func (s *search) recordExternalMemberUse(m graph.Member) {
	if !s.isExposed(m.Class) || !m.HasAnyKnownFlag(classfile.Public|classfile.Protected) {
		return
	}
	// Kotlin's accessors of private members are public, but no source code can call them.
	if name, _ := m.GetNames(); !strings.HasPrefix(name, "access$") {
		s.recordExternalUse(m.Class, m)
	}
}

// recordExternalUse lowers the result to MaybeGuarded if code outside the inputs can use
// symbol, which is c or one of its methods.
func (s *search) recordExternalUse(c *graph.Class, symbol fmt.Stringer) {
	if s.isExposed(c) && s.firstGuard != nil && s.firstUncertain == nil {
		s.firstUncertain = &evidence{MaybeGuarded, s.firstGuard.kind, s.firstGuard.arguments}
		s.firstUncertain.PublicSymbol = symbol.String()
	}
}

// mayBeCallback reports whether the platform or unknown code may call m through a supertype.
func mayBeCallback(m graph.Member) bool {
	if m.HasAnyKnownFlag(classfile.Static | classfile.Private) {
		return false
	}
	for super := range m.Class.ListSupertypes {
		if super.Origin == graph.Unknown || super.Origin == graph.Platform && super.FindDeclared(m.Key).Exists() {
			return true
		}
	}
	return false
}

// findCallOwners returns the classes that a call of m can name as its owner, or
// nil if m has more than maxInheritingSubtypes.
func (g *Finder) findCallOwners(m graph.Member) []*graph.Class {
	return g.callOwners.Get(m, func() []*graph.Class { return g.computeCallOwners(m) })
}

func (g *Finder) computeCallOwners(m graph.Member) []*graph.Class {
	owners := []*graph.Class{m.Class}
	if m.IsConstructor() || m.HasAnyKnownFlag(classfile.Private) {
		return owners
	}
	for i := 0; i < len(owners); i++ {
		for _, subtype := range g.index.ListDirectSubtypes(owners[i]) {
			if !subtype.FindDeclared(m.Key).Exists() && !slices.Contains(owners, subtype) {
				owners = append(owners, subtype)
			}
			if len(owners) > maxInheritingSubtypes {
				return nil
			}
		}
	}
	if m.HasAnyKnownFlag(classfile.Static) || !m.IsMethod() {
		return owners
	}
	for _, subtype := range owners {
		for super := range subtype.ListSupertypes {
			if super.HasClassFile() && !slices.Contains(owners, super) && super.ResolveMethod(m.Key).Exists() {
				owners = append(owners, super)
			}
		}
	}
	return owners
}

// checkConstructors reports whether c has no instances on the target: each
// constructor is skipped, or throws an exception that is caught.
func (s *search) checkConstructors(c *graph.Class, methodException propagatedException) bool {
	constructors := slices.DeleteFunc(constprop.ListConstructors(c), func(m graph.Member) bool {
		return !s.scope.IsMemberReachable(c, m.Index, summary.InvokeSpecial)
	})
	if i := slices.Index(constructors, s.scope.FindFirstConstructor(c)); i > 0 {
		constructors[0], constructors[i] = constructors[i], constructors[0]
	}
	for _, constructor := range constructors {
		exception := propagatedException{class: s.evaluator.FindCertainException(constructor)}
		if exception.class == "" && c.IsAnonymous() {
			exception = propagatedException{methodException.class, true} // treated like a lambda
		}
		if !s.checkNode(node{methodExecution, c, constructor.Index, exception}) {
			return false
		}
	}
	return len(constructors) > 0 || s.recordGuard(s.findAssumedUse(c))
}
