package reachability

import (
	"iter"

	"tass/analyzers/facts/constprop"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// EventKind identifies a step of the JVM that can cause others (JVMS 5.3 to 5.5, 6.5).
type EventKind uint8

// The kinds. Each up to Instantiation implies the preceding ones for the same class.
const (
	Loading EventKind = iota
	Linking
	Initialization
	Instantiation
	Execution
	Dispatch
)

// Event is an effect of a reference. The functions that list events are the edge rules, both of this analysis
// and of the call graph in package callers.
type Event struct {
	Kind EventKind
	// Class is the owner of the call for a Dispatch, and declares Method for an Execution.
	Class  *graph.Class
	Method graph.Member
}

// SiteEvent is an event with the instruction that causes it.
type SiteEvent struct {
	Event
	Position graph.Position
}

// ListLinkEvents yields the events that l causes by itself.
func ListLinkEvents(l *graph.Link) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for c := range l.ListLoadedClasses {
			if !yield(Event{Kind: Loading, Class: c}) {
				return
			}
		}
		switch m := l.Member; {
		case l.Use == summary.RefInstantiation || l.Use == summary.RefLambda:
			yield(Event{Kind: Instantiation, Class: l.Owner})
		case !m.Exists() || l.Owner.HasLoadError() || l.Flags.HasAny(summary.OnArray):
		case l.Use.IsStatic() && !yield(Event{Kind: Initialization, Class: m.Class}), !m.IsMethod():
		case l.Use.IsVirtual() && !m.HasAnyKnownFlag(classfile.Private):
			yield(Event{Dispatch, l.Owner, m})
		default:
			yield(Event{Execution, m.Class, m})
		}
	}
}

// listLookupEvents assumes that the code uses what a reflective lookup finds. callsNewInstance
// is true if the method of the lookup calls a method named newInstance.
func listLookupEvents(l constprop.Lookup, callsNewInstance bool) []Event {
	switch {
	case l.Class == nil:
		return nil
	case l.Result != constprop.Found:
	case l.Name == "" && callsNewInstance:
		return listConstructionEvents(l.Class)
	case l.Name == classfile.Constructor:
		return []Event{{Kind: Instantiation, Class: l.Class}, {Execution, l.Class, l.Member}}
	case l.MethodName == "forName" || l.Member.Exists():
		return []Event{{Kind: Initialization, Class: l.Class}, {Execution, l.Member.Class, l.Member}}
	}
	return []Event{{Kind: Loading, Class: l.Class}}
}

// listConstructionEvents returns the events of instantiating c with its no-argument constructor.
func listConstructionEvents(c *graph.Class) []Event {
	constructor := c.FindDeclared(summary.SigOf(classfile.Constructor, "()V"))
	return []Event{{Kind: Instantiation, Class: c}, {Execution, c, constructor}}
}

// ListInitializedSupertypes yields the supertypes that the JVM initializes before c (JVMS 5.5).
func ListInitializedSupertypes(c *graph.Class) iter.Seq[*graph.Class] {
	return func(yield func(*graph.Class) bool) {
		for super := range c.ListSupertypes {
			if super != c && (!super.IsInterface() || super.HasDefaultMethod()) && !yield(super) {
				return
			}
		}
	}
}

// ListCallbacks yields the methods of an instance of c, declared in super, that code which is not visited may
// call: the platform and the roots may call their own methods, and unresolved code any method.
func (s *Scope) ListCallbacks(c, super *graph.Class) iter.Seq[graph.Member] {
	return func(yield func(graph.Member) bool) {
		if super.Origin != graph.Platform && c.UnresolvedType == nil && (!s.IsRoot(super) || s.IsRoot(c)) {
			return
		}
		for m := range super.ListMethods {
			isVirtual := !m.HasAnyKnownFlag(classfile.Static) && !m.IsConstructor()
			if isVirtual && m.Flags.HasAny(classfile.Public|classfile.Protected) && !yield(c.SelectMethod(m)) {
				return
			}
		}
	}
}
