package abstractmethod

import (
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/facts/refindex"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// failingCall is a call site at which selection fails for some receiver.
type failingCall struct {
	position graph.Position
	method   graph.Member
	throws   string
}

// findFailingCalls returns one call for each error that m throws on an instance
// of c. invokeinterface may throw another error than invokevirtual.
func (k checker) findFailingCalls(c *graph.Class, m graph.Member) (calls []failingCall) {
	findError := createErrorFinder(c)
	directError := findError(m, m.Class.IsInterface())
	errors := [...]string{graph.AbstractMethodError, graph.IllegalAccessError, graph.IncompatibleClassChangeError}
	for _, throws := range errors {
		if call := k.findLeastGuardedCall(c, m.Key, throws, findError); call.position.Class != nil {
			if throws == directError {
				call.method = m // whichever supertype the call names
			}
			calls = append(calls, call)
		}
	}
	return calls
}

// maxComparedCalls bounds the guard searches for one method and error.
const maxComparedCalls = 20

// findLeastGuardedCall returns a call that fails with throws on an instance of c, or the zero value.
func (k checker) findLeastGuardedCall(
	c *graph.Class, key summary.MemberKey, throws string, findError errorFinder,
) (call failingCall) {
	lowestLevel, comparedCount := guard.Guarded+1, 0
	for owner := range c.ListSupertypes {
		resolved := owner.ResolveMethod(key)
		if !resolved.Exists() || resolved.HasAnyKnownFlag(classfile.Static) ||
			findError(resolved, owner.IsInterface()) != throws {
			continue
		}
		query := refindex.Query{Class: owner, Key: key, MatchKind: summary.RefKind.IsVirtual}
		for site := range k.index.FindSites(query) {
			if !k.mayHaveReceiver(site, c) || !k.reachesSelection(site) {
				continue
			}
			if level := guard.Of(k.pass).
				FindGuard(site.Place, guard.Failure{Throws: throws}).
				Level; level < lowestLevel {
				lowestLevel, call = level, failingCall{site.Place, resolved, throws}
			}
			comparedCount++
			if lowestLevel == guard.Unguarded || comparedCount == maxComparedCalls {
				return call
			}
		}
	}
	return call
}

// mayHaveReceiver reports whether the receiver at site may be an instance of c. It
// uses the receiver's verification type, and that a bridge method calls only this.
func (k checker) mayHaveReceiver(site *reachability.Site, c *graph.Class) bool {
	if receiver := site.OperandType; receiver != nil {
		return receiver.UnresolvedType != nil || c.IsSubtypeOf(receiver)
	}
	caller := site.Place.Class.ReadBody().GetMember(site.Place.Member)
	if !caller.HasAnyKnownFlag(classfile.Bridge) || caller.HasAnyKnownFlag(classfile.Static) ||
		c.SelectMethod(caller) == caller {
		return true
	}
	isSpecial := func(kind summary.RefKind) bool { return kind == summary.InvokeSpecial }
	for super := range c.ListSupertypes {
		for call := range k.index.FindSites(refindex.Query{Class: super, Key: caller.Key, MatchKind: isSpecial}) {
			if call.Member == caller {
				return true
			}
		}
	}
	return false
}

// reachesSelection reports whether no other error precedes method selection at site.
func (k checker) reachesSelection(site *reachability.Site) bool {
	caller := site.Place.Class
	if caller.HasLoadError() || !site.IsResolved() || !k.passesLinking(caller, &site.Link) {
		return false
	}
	for super := range caller.ListSupertypes {
		if super.HasClassFile() && !k.checkLinkable(super) {
			return false
		}
	}
	return true
}

// checkLinkable applies the checks that are too expensive for Class.HasLoadError.
func (k checker) checkLinkable(c *graph.Class) bool {
	for range k.finalMethods.FindOverrides(c) {
		return false
	}
	if _, isKnown := k.isLinkable[c]; !isKnown {
		k.isLinkable[c] = k.scope.PassesVerification(c)
	}
	return k.isLinkable[c]
}
