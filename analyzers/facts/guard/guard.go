// Package guard determines whether code is protected against a linkage failure.
//
// A failure is guarded if every path to it has a handler that recovers from it
// or a platform test that skips it. The algorithm is a demand-driven, backward
// depth-first search over callers, constructors and class initializers, which
// stops at the first unguarded path. It computes a greatest fixed point: a node
// on the search stack is assumed to be guarded, and the assumptions made below
// a node are retracted if that node turns out to be unguarded. The search
// terminates because maxNodes bounds its steps; at that limit, or at
// maxInputDepth, a node counts as unguarded.
//
// Searches along a deep library chain share their results at the nodes of checkpoint.go.
// Where that search fails, flow.go follows the receiver or lambda forward from its allocation.
// optional.go repeats the search with weaker guards for an optional dependency.
//
// On Android, android.go repeats the search for each device that lacks the API.
//
// Unsound heuristics, which can report an unguarded failure as guarded:
//   - Reflective callers are seen only if they use a constant class name.
//   - Android's annotations, such as @TargetApi and @ChecksSdkIntAtLeast, are trusted.
//   - An instance method is guarded if all constructors of its class are,
//     although deserialization creates instances without them.
package guard

import (
	"slices"

	"tass/analyzers/facts/artifacts"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/enclosing"
	"tass/analyzers/facts/entrypoints"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/facts/refindex"
	"tass/classfile/graph"
	"tass/classfile/platform/apilevel"
	"tass/classfile/summary"
	"tass/driver/finding"
	"tass/internal/memo"
)

// Finder finds the guards in one program. It is safe for concurrent use.
type Finder struct {
	scope     *reachability.Scope
	index     *refindex.Index
	evaluator *constprop.Evaluator
	enclosing *enclosing.Finder
	artifacts *artifacts.Index
	discovery *entrypoints.Set

	// Searches overlap heavily, so they share their intermediate results.
	results memo.Map[searchKey, Result]

	localGuards  memo.Map[localGuardKey, *evidence]
	callOwners   memo.Map[graph.Member, []*graph.Class]
	referrers    memo.Map[refTarget, []*graph.Class]
	incomingRefs memo.Map[incomingRefsKey, []incomingRef]
	allocations  memo.Map[*graph.Class, []graph.Position]
	lookups      memo.Map[*graph.Class, []graph.Position]

	discoveredSubtypes memo.Map[*graph.Class, bool]

	// getPresentPrefixes returns each package of the class path, and its parents.
	getPresentPrefixes func() map[string]bool
	probedPrefixes     memo.Map[string, map[string]bool]

	evaluatorsByDevice memo.Map[apilevel.Device, *constprop.Evaluator]
	overrides          memo.Map[graph.Member, bool]
	versionAnnotations memo.Map[graph.Position, []versionAnnotation]
	kotlinSources      kotlinSources
}

// Failure is an error or exception that the JVM throws.
type Failure struct {
	// Throws is the internal name of its class.
	Throws string
	Phase  Phase
	// Requirement selects the Android devices without the failure. It is zero if that does not depend on the device.
	Requirement apilevel.Requirement
}

// Phase is the stage at which a failure is thrown, which determines the handlers that can catch it.
type Phase uint8

// The phases.
const (
	// Execution fails one instruction.
	Execution Phase = iota
	// Linking fails the class before any of its code runs.
	Linking
	// Loading fails every use of the class.
	Loading
)

// GetPhase returns the phase in which a reference of the given kind is resolved.
func GetPhase(kind summary.RefKind) Phase {
	switch {
	case kind.IsInheritance():
		return Loading
	case kind.IsVerification():
		return Linking
	}
	return Execution
}

// Result is the outcome of FindGuard.
type Result struct {
	Level Level
	// Reason describes the guard and, for MaybeGuarded, why it is uncertain.
	Reason finding.Detail
	// Path is an unguarded call chain to an Unguarded failure, outermost first.
	Path []graph.Position
}

// Level is a degree of protection.
type Level uint8

// The levels, in ascending order.
const (
	Unguarded Level = iota
	MaybeGuarded
	Guarded
)

type searchKey struct {
	start  node
	device apilevel.Device
	// These are set by the two searches of ApplyOptionalDependency.
	optionalPackage string
	acceptsBranches bool
}

// createStartNode returns the event that fails with f at position.
func createStartNode(position graph.Position, f Failure) node {
	start := node{event: classLoading, class: position.Class, exception: propagatedException{class: f.Throws}}
	switch {
	case f.Phase == Loading:
	case f.Phase == Linking || position.Member == 0 || !position.Class.GetMember(position.Member).IsMethod():
		start.event = classInitialization
	default:
		start.event = methodExecution
		start.method = position.Member
	}
	return start
}

// FindGuard returns how well the failure f at position is guarded.
func (g *Finder) FindGuard(position graph.Position, f Failure) Result {
	return g.findWeakestGuard(f, func(device apilevel.Device) Result { return g.findGuardOn(device, position, f) })
}

func (g *Finder) findGuardOn(device apilevel.Device, position graph.Position, f Failure) Result {
	start := createStartNode(position, f)
	var local *evidence
	if start.event == methodExecution {
		local = g.newSearch(device).findLocalGuard(position, start.exception)
	}
	if local.getLevel() == Guarded {
		return local.toResult()
	}
	if skipped := g.newSearch(device).findSkippedMethodReference(position); skipped.Level == Guarded {
		return skipped
	}
	result := g.searchOnce(device, start)
	if result.Level >= local.getLevel() {
		return result
	}
	return local.toResult()
}

func (g *Finder) searchOnce(device apilevel.Device, start node) Result {
	return g.results.Get(searchKey{start: start, device: device}, func() Result {
		return g.newSearch(device).searchFrom(start)
	})
}

// HasLocalGuard reports whether any position of chain has a guard against f in its own method.
func (g *Finder) HasLocalGuard(chain []graph.Position, f Failure) bool {
	return slices.ContainsFunc(chain, func(position graph.Position) bool {
		return g.FindLocalGuard(position, f).Level != Unguarded
	})
}

// FindLocalGuard is FindGuard restricted to the method that contains position.
func (g *Finder) FindLocalGuard(position graph.Position, f Failure) Result {
	return g.findWeakestGuard(f, func(device apilevel.Device) Result {
		return g.newSearch(device).findLocalGuard(position, propagatedException{class: f.Throws}).toResult()
	})
}
