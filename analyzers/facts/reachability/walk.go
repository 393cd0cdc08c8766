package reachability

import (
	"cmp"
	"context"
	"runtime"

	"github.com/sourcegraph/conc"

	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/entrypoints"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/classfile/symbol"
)

// walker is the state of the analysis. It visits methods breadth first, which keeps call chains short.
type walker struct {
	*Scope
	dispatcher
	factoryTracker
	serviceTracker
	discoverer
	evaluator *constprop.Evaluator
	worklist  []graph.Member
	// prefetchQueue sends the methods in worklist to the goroutines that prefetch their classes.
	prefetchQueue chan prefetchRequest
}

type prefetchRequest struct {
	batch  *graph.Batch
	method summary.MemberIndex
}

// startPrefetching starts the prefetching goroutines. stop waits until they have ended.
func (w *walker) startPrefetching() (stop func()) {
	const queueCapacity = 1 << 14
	w.prefetchQueue = make(chan prefetchRequest, queueCapacity)
	var goroutines conc.WaitGroup
	for range runtime.GOMAXPROCS(0) - 1 {
		goroutines.Go(func() {
			var prefetcher graph.Prefetcher
			for request := range w.prefetchQueue {
				prefetcher.PrefetchMethod(request.batch, request.method)
			}
		})
	}
	return func() {
		close(w.prefetchQueue)
		goroutines.Wait()
	}
}

func newWalker(s *Scope, evaluator *constprop.Evaluator) *walker {
	return &walker{
		Scope: s, dispatcher: newDispatcher(), evaluator: evaluator,
		factoryTracker: factoryTracker{factories: map[summary.MemberKey][]graph.Member{}},
	}
}

func (w *walker) computeFixedPoint(ctx context.Context, entries []symbol.Pattern, discovered *entrypoints.Set) error {
	if w.Graph.ClassPath.HasLibraries() {
		stopPrefetching := w.startPrefetching()
		defer stopPrefetching()
	}
	w.discoverer = discoverer{discovery: discovered, isDescribed: map[*graph.Class]bool{}}
	w.readServices()
	if w.hasEntryPoints {
		if err := w.visitEntryPoints(entries); err != nil {
			return err
		}
	} else if w.Graph.ClassPath.HasLibraries() {
		w.visitRoots()
	}
	w.visitContainerEntryPoints(discovered)
	for hasWork := true; hasWork && ctx.Err() == nil; {
		for ; len(w.worklist) > 0 && ctx.Err() == nil; w.worklist = w.worklist[1:] {
			w.visitMethod(w.worklist[0])
		}
		w.visitFactoryCalls()
		w.visitRequestedServices()
		w.runPendingSteps()
		hasWork = len(w.worklist) > 0 || w.assumeInputReceivers() || w.runConditionalStep()
	}
	return cmp.Or(ctx.Err(), w.discoveryError)
}

func (w *walker) visitMethod(m graph.Member) {
	state := w.states[m.Class]
	hasLookup, hasClassName := false, false
	for site := range state.batch.ListMemberSites(m.Index) {
		kind := state.batch.GetRef(site.Ref).Kind
		hasClassName = hasClassName || kind == summary.RefClassNameString
		if !kind.IsInCode() || kind.IsVerification() || state.isRefVisited[site.Ref] {
			continue
		}
		link := state.batch.ResolveLink(site.Ref)
		position := state.batch.GetPosition(m.Class, site)
		w.visitLink(&link, &edge{Position: position, previous: state.members[m.Index]})
		// The result of a lookup depends on the calling method, so each method visits it again.
		isLookup := constprop.IsLookup(&link)
		hasLookup = hasLookup || isLookup
		state.isRefVisited[site.Ref] = !isLookup
	}
	if hasClassName {
		w.namingMethods = append(w.namingMethods, m)
	}
	if hasLookup {
		w.visitLookups(m.Class, m.Index, state.members[m.Index])
	}
}

func (w *walker) visitLink(l *graph.Link, from *edge) {
	w.recordServiceUse(l, from)
	if l.Use == summary.RefClassConstant {
		w.visitClassLiteral(l.Owner, from)
	}
	for e := range ListLinkEvents(l) {
		w.visitEvent(e, from)
	}
}

func (w *walker) visitEvent(e Event, from *edge) {
	switch e.Kind {
	case Loading:
		w.markLoaded(e.Class, from)
	case Linking:
		w.markLinked(e.Class, from)
	case Initialization:
		w.markInitialized(e.Class, from)
	case Instantiation:
		w.markInstantiated(e.Class, from)
	case Execution:
		w.markReachable(e.Method, from)
	case Dispatch:
		w.visitVirtualCall(e.Class, e.Method, from)
	}
}

// visitLookups visits the targets of the reflective lookups with constant names in a method of c.
func (w *walker) visitLookups(c *graph.Class, method summary.MemberIndex, previous *edge) {
	callsNewInstance := false
	body := c.ReadBody()
	for site := range body.GetBatch().ListMemberSites(method) {
		_, name, _ := body.File.Pool.ReadMemberRefNames(site.Constant)
		callsNewInstance = callsNewInstance || name == "newInstance"
	}
	for _, l := range w.evaluator.ListLookups(c, method) {
		from := &edge{Position: graph.Position{Class: c, Member: method, PC: l.PC}, previous: previous}
		w.visitLookup(l, callsNewInstance, from)
		if callsNewInstance && isNonConstantClassLookup(l) {
			m := c.GetMember(method)
			w.factories[m.Key] = append(w.factories[m.Key], m)
		}
	}
}

func (w *walker) visitLookup(l constprop.Lookup, callsNewInstance bool, from *edge) {
	for _, e := range listLookupEvents(l, callsNewInstance) {
		if e.Kind == Instantiation && l.Name == "" {
			w.reflectivelyInstantiated[e.Class] = true
		}
		w.LookupEvents = append(w.LookupEvents, SiteEvent{e, from.Position})
		w.visitEvent(e, from)
	}
}

// instantiateReflectively instantiates c with its no-argument constructor.
func (w *walker) instantiateReflectively(c *graph.Class, from *edge) {
	w.reflectivelyInstantiated[c] = true
	for _, e := range listConstructionEvents(c) {
		w.visitEvent(e, from)
	}
}

// markLoaded returns the state of c, or nil if c is a root or its code cannot run. markLoaded, markLinked
// and markInitialized follow JVMS 5.3 to 5.5.
func (w *walker) markLoaded(c *graph.Class, from *edge) *classState {
	if c.Batch == nil || w.IsRoot(c) {
		return nil
	}
	state := w.states[c]
	if state == nil {
		state = &classState{batch: c.Batch, loaded: from}
		w.states[c] = state
		w.recordCondition(Loading, c, 0)
		if c.Batch.Origin == graph.Library {
			w.LibraryClasses = append(w.LibraryClasses, c)
		} else if c.Exists() {
			state.batch = c.ReadBody().GetBatch()
		}
		state.members = make([]*edge, c.Members.Len()+1)
		state.isRefVisited = make([]bool, state.batch.CountRefs())
		for super := range c.ListDirectSupertypes {
			w.markLoaded(super, &edge{Position: c.GetPosition(), previous: from})
		}
	}
	if c.HasLoadError() || w.Graph.IsTooNew(c) {
		return nil
	}
	return state
}

func (w *walker) markLinked(c *graph.Class, from *edge) *classState {
	state := w.markLoaded(c, from)
	if state == nil || state.linked != nil {
		return state
	}
	state.linked = from
	w.recordCondition(Linking, c, 0)
	for super := range c.ListDirectSupertypes {
		w.markLinked(super, &edge{Position: c.GetPosition(), previous: from})
	}
	for site := range state.batch.ListSites() {
		if state.batch.GetRef(site.Ref).Kind.IsVerification() && !state.isRefVisited[site.Ref] {
			state.isRefVisited[site.Ref] = true
			link := state.batch.ResolveLink(site.Ref)
			w.visitLink(&link, &edge{Position: state.batch.GetPosition(c, site), previous: from})
		}
	}
	return state
}

func (w *walker) markInitialized(c *graph.Class, from *edge) {
	state := w.markLinked(c, from)
	if state == nil || state.initialized != nil {
		return
	}
	state.initialized = from
	if !c.IsInterface() {
		w.initializeSupertypes(c, &edge{Position: c.GetPosition(), previous: from})
	}
	w.markReachable(constprop.FindStaticInitializer(c), from)
}

func (w *walker) initializeSupertypes(c *graph.Class, from *edge) {
	for super := range ListInitializedSupertypes(c) {
		w.markInitialized(super, from)
	}
}

func (w *walker) markReachable(m graph.Member, from *edge) {
	if !m.Exists() || !m.IsMethod() {
		return
	}
	if state := w.markLinked(m.Class, from); state != nil && state.members[m.Index] == nil {
		from.computeDepth()
		state.members[m.Index] = from
		w.recordCondition(Execution, m.Class, m.Index)
		if !state.firstConstructor.Exists() && m.IsConstructor() {
			state.firstConstructor = m
		}
		w.worklist = append(w.worklist, m)
		select {
		case w.prefetchQueue <- prefetchRequest{state.batch, m.Index}:
		default: // prefetching is optional
		}
	}
}
