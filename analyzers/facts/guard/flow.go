package guard

import (
	"cmp"
	"slices"

	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/refindex"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// maxFlowSources limits the instructions from which one object is traced.
const maxFlowSources = 16

// flow follows objects forward from their allocation, through results and fields, to the calls of one method on them.
// It finds the guards that a backward search cannot: a trial call that keeps a broken backend from being selected,
// and a handler in the method that runs a callback.
type flow struct {
	*search
	traced    constprop.TracedMethod
	exception propagatedException
	// sources lists the instructions that push one of the objects.
	sources []graph.Position
}

// checkFlow reports whether the objects from sources do not escape, and every call of traced on them is guarded.
func (s *search) checkFlow(
	sources []graph.Position,
	traced constprop.TracedMethod,
	exception propagatedException,
) bool {
	f := flow{search: s, traced: traced, exception: exception, sources: sources}
	var calls [][]graph.Position
	var holders []graph.Member
	var versionTest, probe graph.Member
	for i := 0; i < len(f.sources); i++ { //nolint:intrange // addSources appends to f.sources
		source := f.sources[i]
		if len(f.sources) > maxFlowSources || source.PC == graph.NoPC {
			return false
		}
		trace := s.evaluator.TraceObject(source, traced)
		carriers := trace.Fields
		if trace.IsReturned {
			carriers = slices.Concat(carriers, []graph.Member{source.Class.GetMember(source.Member)})
		}
		if trace.Escapes || !f.addSources(carriers) {
			return false
		}
		calls = append(calls, trace.Calls...)
		versionTest = cmp.Or(versionTest, trace.VersionTest)
		probe = cmp.Or(probe, trace.Probe)
		holders = append(holders, carriers...)
	}
	for _, stack := range calls {
		if !f.checkCallStack(stack) {
			return false
		}
	}
	isGuarded := len(calls) > 0 || s.recordGuard(s.findSkippedCallback(versionTest)) ||
		probe.Exists() && s.recordGuard(&evidence{Guarded, platformProbe, arguments{Method: probe.String()}})
	for _, m := range holders {
		s.recordExternalMemberUse(m)
	}
	return isGuarded
}

// addSources adds the reads of the fields and the calls of the methods in carriers, and reports whether all are known.
func (f *flow) addSources(carriers []graph.Member) bool {
	for _, m := range carriers {
		refs, isComplete := f.listMemberRefs(m)
		// A framework may use a member of the inputs that nothing references.
		if !isComplete || m.IsMethod() && (mayBeCallback(m) || f.scope.IsEntryPoint(m)) ||
			len(refs) == 0 && m.Class.Origin == graph.Input {
			return false
		}
		for _, ref := range refs {
			if ref.isMethodHandle {
				return false
			}
			if !ref.kind.IsWrite() && !slices.Contains(f.sources, ref.Position) {
				f.sources = append(f.sources, ref.Position)
			}
		}
	}
	return true
}

func (f *flow) checkCallStack(stack []graph.Position) bool {
	var uncertain *evidence
	for _, position := range slices.Backward(stack[1:]) {
		// A catch-all handler in a callee is not specific to this object, and may pass the exception on.
		local := f.computeLocalGuard(localGuardKey{position, f.exception, f.device, false})
		if local.getLevel() == Guarded {
			return f.recordGuard(local)
		}
		uncertain = cmp.Or(uncertain, local)
	}
	return f.checkSite(stack[0], f.exception) || f.recordGuard(uncertain)
}

// checkInstances checks the calls of the instance method m on each object that has it. Only a method that always
// fails can be the subject of a trial call, and only an anonymous class is taken for a callback.
func (s *search) checkInstances(m graph.Member, exception propagatedException) bool {
	c := m.Class
	// Evaluating callees is expensive, and pays only near the failure.
	if exception.class == "" && !s.dependsOnDevice() || !c.IsAnonymous() && !s.evaluator.HasCertainLinkageError(m) &&
		(c != s.failingClass || s.evaluator.FindCertainException(m) == "") {
		return false
	}
	if !s.checkFlow(s.listAllocations(c), constprop.TracedMethod{Method: m}, exception) {
		return false
	}
	for _, constructor := range constprop.ListConstructors(c) {
		s.recordExternalMemberUse(constructor)
	}
	_, isGuarded := s.checkLookups(c, propagatedException{})
	return isGuarded
}

// maxAllocatingClasses limits the classes that instantiate a class whose instances are traced.
const maxAllocatingClasses = 4

// listAllocations returns the new instructions that create all instances of c, or nil if there may be others.
func (g *Finder) listAllocations(c *graph.Class) []graph.Position {
	return g.allocations.Get(c, func() (positions []graph.Position) {
		if g.scope.MayBeInstantiatedReflectively(c) || g.hasSubtypes(c) {
			return nil
		}
		isInstantiation := func(kind summary.RefKind) bool { return kind == summary.RefInstantiation }
		query := refindex.Query{Class: c, MatchKind: isInstantiation}
		if len(slices.Collect(g.index.FindReferrers(query))) > maxAllocatingClasses {
			return nil
		}
		for site := range g.index.FindSites(query) {
			if site.Flags.HasAny(summary.InHandle) {
				return nil
			}
			positions = append(positions, site.Place)
		}
		return slices.Clip(positions)
	})
}

func (g *Finder) hasSubtypes(c *graph.Class) bool {
	return c.HasAnyKnownFlag(classfile.Abstract|classfile.Interface) || len(g.index.ListDirectSubtypes(c)) > 0
}
