// Package reachability computes the code that is checked: the roots, and the library code that they reach.
// The roots are all input classes or, if any are configured, the entry points.
//
// The algorithm is rapid type analysis (Bacon and Sweeney, 1996) with a breadth-first worklist. It computes
// the least fixed point of the loaded, linked, initialized and instantiated classes, the virtual calls and
// the reachable methods: a virtual call reaches the method that it selects in each instantiated subtype of
// its owner. These sets only grow and are bounded by the class path, and each method enters the worklist
// once, so the analysis terminates.
//
// It over-approximates callbacks: the platform is assumed to call every override of its methods. It is
// unsound, and can miss reachable code, in these cases:
//   - Reflection is followed only for constant names, which may pass through one factory method. Native code,
//     dynamic proxies and deserialization are ignored.
//   - A service provider in a library is instantiated only if reachable code uses ServiceLoader and the
//     class literal of the service, or calls a static platform method in the package of the service.
//   - If an input calls a method on a type with no instantiated subtype, only that type itself is assumed
//     to be instantiated.
package reachability

import (
	"context"
	"slices"

	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/entrypoints"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/classfile/symbol"
)

// Scope is the code that is checked. It is safe for concurrent use.
type Scope struct {
	Graph *graph.Graph
	// LibraryClasses lists the loaded library classes in the order in which they were reached. Some may be
	// invalid.
	LibraryClasses []*graph.Class
	// Services lists all service files in class-path order, and RequestedServices those that the code may load.
	Services, RequestedServices []ServiceFile
	// UnreadableServices lists the unreadable files of requested services.
	UnreadableServices []ServiceFile
	// ContainerCallbacks lists the methods that a container or framework calls.
	ContainerCallbacks []graph.Member
	// LookupEvents lists the effects of reflective lookups, except those of a root that involve no library.
	LookupEvents []SiteEvent

	// hasEntryPoints means that the roots are the configured entry points instead of all inputs.
	hasEntryPoints bool
	states         map[*graph.Class]*classState
	// instantiated holds the classes with a reachable instantiation. assumedInstantiated holds those to
	// which virtual calls are dispatched, with or without one.
	assumedInstantiated, instantiated map[*graph.Class]bool
	// isDiscovered holds the service providers, and the classes that a container or framework finds.
	isDiscovered map[*graph.Class]bool
	// isContainerCallback holds the elements of ContainerCallbacks.
	isContainerCallback map[graph.Member]bool
	// conditions holds the events that are reachable only under an unknown condition of a framework.
	conditions map[conditionKey]entrypoints.Condition
	// reflectivelyInstantiated holds the service providers and the targets of Class.newInstance.
	reflectivelyInstantiated map[*graph.Class]bool
	factoryCalls             map[*graph.Class][]FactoryCall
	serviceEvents            map[serviceRequest][]Event
}

// classState records the reachable parts of a class that is not a root. Each edge is the first that reached
// the part, or nil.
type classState struct {
	batch                       *graph.Batch // with sites
	loaded, linked, initialized *edge
	members                     []*edge // by summary.MemberIndex
	firstConstructor            graph.Member
	// isRefVisited, by summary.RefID, marks the references visited from any member.
	isRefVisited []bool
}

// computeScope runs the analysis. It fails if a pattern in entries matches nothing.
func computeScope(
	ctx context.Context, g *graph.Graph, evaluator *constprop.Evaluator, entries []symbol.Pattern,
	discovered *entrypoints.Set,
) (*Scope, error) {
	s := &Scope{
		Graph: g, hasEntryPoints: len(entries) > 0, states: map[*graph.Class]*classState{},
		assumedInstantiated: map[*graph.Class]bool{}, instantiated: map[*graph.Class]bool{},
		isDiscovered:             map[*graph.Class]bool{},
		isContainerCallback:      map[graph.Member]bool{},
		conditions:               map[conditionKey]entrypoints.Condition{},
		reflectivelyInstantiated: map[*graph.Class]bool{}, factoryCalls: map[*graph.Class][]FactoryCall{},
	}
	return s, newWalker(s, evaluator).computeFixedPoint(ctx, entries, discovered)
}

// IsRoot reports whether c is an input class that is checked completely.
func (s *Scope) IsRoot(c *graph.Class) bool {
	if c.Origin != graph.Input || s.hasEntryPoints {
		return false
	}
	// A copy that is not loaded here may be loaded on a class path that is not configured.
	mayBeLoaded := c.Status == graph.Shadowed || c.Status == graph.NameMismatch
	return c.Status == graph.Loaded || mayBeLoaded && !s.Graph.ClassPath.Complete
}

// IsClassReachable reports whether any part of c is checked.
func (s *Scope) IsClassReachable(c *graph.Class) bool { return s.IsRoot(c) || s.states[c] != nil }

// ListLoadedClasses yields the reachable classes that the JVM defines, the inputs first.
func (s *Scope) ListLoadedClasses(yield func(*graph.Class) bool) {
	for _, b := range s.Graph.Batches {
		for i := range b.Classes {
			if c := &b.Classes[i]; c.Status == graph.Loaded && s.IsClassReachable(c) && !yield(c) {
				return
			}
		}
	}
	for _, c := range s.LibraryClasses {
		if c.HasClassFile() && !yield(c) {
			return
		}
	}
}

// IsMemberReachable reports whether a reference of the given kind in a member of c is checked.
func (s *Scope) IsMemberReachable(c *graph.Class, member summary.MemberIndex, kind summary.RefKind) bool {
	return s.IsRoot(c) || s.states[c].isReachable(c, member, kind)
}

func (state *classState) isReachable(c *graph.Class, member summary.MemberIndex, kind summary.RefKind) bool {
	return state.getIncomingEdge(member, kind) != nil && (kind != summary.RefDeclaration || c.Origin == graph.Input)
}

// getIncomingEdge accepts a nil state, which is that of an unreachable class.
func (state *classState) getIncomingEdge(member summary.MemberIndex, kind summary.RefKind) *edge {
	switch {
	case state == nil:
		return nil
	case member == 0:
		return state.loaded
	case kind.IsVerification():
		return state.linked
	default:
		return state.members[member]
	}
}

// IsInstantiatedInWalk reports whether the analysis visited an instantiation of c. It skips references
// between roots; refindex.Index.IsInstantiated includes them.
func (s *Scope) IsInstantiatedInWalk(c *graph.Class) bool { return s.instantiated[c] }

// MayBeInstantiated reports whether c may have instances, including those created by unknown code or
// reflection.
func (s *Scope) MayBeInstantiated(c *graph.Class) bool {
	return s.IsRoot(c) || s.assumedInstantiated[c]
}

// MayBeInstantiatedReflectively reports whether c may be a service provider, the target of Class.newInstance, or
// instantiated by the caller of an entry point.
func (s *Scope) MayBeInstantiatedReflectively(c *graph.Class) bool {
	if slices.ContainsFunc(constprop.ListConstructors(c), s.IsEntryPoint) {
		return true
	}
	// Without libraries, service files are the only instantiations of roots that the analysis visits.
	return s.reflectivelyInstantiated[c] || s.IsRoot(c) && s.instantiated[c] && !s.Graph.ClassPath.HasLibraries()
}

// IsDiscovered reports whether c is a service provider, or a container or framework instantiates it.
func (s *Scope) IsDiscovered(c *graph.Class) bool { return s.isDiscovered[c] }

// IsEntryPoint reports whether execution can start at m.
func (s *Scope) IsEntryPoint(m graph.Member) bool {
	if s.isContainerCallback[m] {
		return true
	}
	if s.hasEntryPoints {
		return s.states[m.Class].getIncomingEdge(m.Index, 0) == entryEdge
	}
	return m.Class.Origin == graph.Input && !m.HasAnyKnownFlag(classfile.Private) &&
		slices.Contains(ListMainMethods(), m.Key)
}

// ListMainMethods returns the keys of the methods that the Java launcher accepts.
func ListMainMethods() []summary.MemberKey {
	return []summary.MemberKey{summary.SigOf("main", "([Ljava/lang/String;)V"), summary.SigOf("main", "()V")}
}
