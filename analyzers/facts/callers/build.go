package callers

import (
	"slices"
	"strings"

	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/reachability"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// builder adds an edge for each event that the reachability analysis follows. That analysis
// records only the first edge into each node, and none between the members of inputs.
type builder struct {
	*callGraph
	scope  *reachability.Scope
	buffer edgeBuffer
	// instances lists the instantiated subtypes of each class.
	instances     map[*graph.Class][]*graph.Class
	dispatchNodes map[dispatchKey]nodeID

	// These describe the references of the current class: refs by summary.RefID, and targets concatenated.
	refs    []refTargets
	targets []nodeID
}

// dispatchKey is a method, and the class through which it is called.
type dispatchKey struct {
	owner  *graph.Class
	method summary.MemberKey
}

// refTargets is a range of builder.targets.
type refTargets struct {
	start, end int32
	isResolved bool
}

func buildCallGraph(scope *reachability.Scope) *callGraph {
	b := builder{
		callGraph: &callGraph{firstNodes: map[*graph.Class]nodeID{}}, scope: scope,
		dispatchNodes: map[dispatchKey]nodeID{}, instances: map[*graph.Class][]*graph.Class{},
	}
	// The order of the edges decides between chains of equal length.
	classes := slices.SortedFunc(scope.ListLoadedClasses, func(a, b *graph.Class) int {
		return strings.Compare(a.Name, b.Name)
	})
	for _, c := range classes {
		if !scope.MayBeInstantiated(c) {
			continue
		}
		for super := range c.ListSupertypes {
			if super.HasClassFile() {
				b.instances[super] = append(b.instances[super], c)
			}
		}
	}
	b.container = b.addNode(reachability.Dispatch)
	for _, m := range scope.ContainerCallbacks {
		b.addEdge(edge{source: b.container, isInInput: true}, newExecution(m))
	}
	for _, c := range classes {
		b.addClassEdges(c)
		b.addCodeEdges(c)
	}
	for _, e := range scope.LookupEvents {
		b.addEdge(
			newSiteEdge(b.internNode(reachability.Execution, e.Position.Class, e.Position.Member), e.Position),
			e.Event,
		)
	}
	b.setEdges(b.buffer)
	return b.callGraph
}

// addClassEdges adds the edges of JVMS 5.3 to 5.5, and those of the callbacks of c.
func (b *builder) addClassEdges(c *graph.Class) {
	first := b.internNode(reachability.Loading, c, 0)
	fromDeclaration := func(kind reachability.EventKind) edge {
		return newSiteEdge(first+nodeID(kind), c.GetPosition())
	}
	for super := range c.ListDirectSupertypes {
		for _, kind := range [...]reachability.EventKind{reachability.Loading, reachability.Linking} {
			b.addEdge(fromDeclaration(kind), reachability.Event{Kind: kind, Class: super})
		}
	}
	if !c.IsInterface() {
		for super := range reachability.ListInitializedSupertypes(c) {
			b.addEdge(fromDeclaration(reachability.Initialization),
				reachability.Event{Kind: reachability.Initialization, Class: super})
		}
	}
	if c.Origin == graph.Library {
		b.addImpliedEdges(c, first)
	}
	if !b.scope.MayBeInstantiated(c) {
		return
	}
	callback := fromDeclaration(reachability.Instantiation)
	callback.hasPosition = callback.isInInput
	callback.isDeferred = true
	for super := range c.ListSupertypes {
		for m := range b.scope.ListCallbacks(c, super) {
			b.addEdge(callback, newExecution(m))
		}
	}
}

// addImpliedEdges adds the edges between the events of the library class c, whose first node is first.
func (b *builder) addImpliedEdges(c *graph.Class, first nodeID) {
	for kind := reachability.Linking; kind <= reachability.Instantiation; kind++ {
		b.buffer.add(edge{source: first + nodeID(kind)}, first+nodeID(kind-1))
	}
	b.addEdge(
		edge{source: first + nodeID(reachability.Initialization)},
		newExecution(constprop.FindStaticInitializer(c)),
	)
	for m := range c.ListMethods {
		b.buffer.add(
			edge{source: first + nodeID(reachability.Execution) + nodeID(m.Index)},
			first+nodeID(reachability.Linking),
		)
	}
}

func newExecution(m graph.Member) reachability.Event {
	return reachability.Event{Kind: reachability.Execution, Class: m.Class, Method: m}
}

func newSiteEdge(source nodeID, position graph.Position) edge {
	return edge{
		source: source, pc: int32(position.PC), member: position.Member,
		hasPosition: true, isInInput: position.Class.Origin == graph.Input,
	}
}

// addCodeEdges adds the edges of the reachable sites of c.
func (b *builder) addCodeEdges(c *graph.Class) {
	batch := c.Batch // that of a library has the sites, so its class file is not read again
	if c.Origin != graph.Library {
		batch = c.ReadBody().GetBatch()
	}
	b.refs = append(b.refs[:0], make([]refTargets, batch.CountRefs())...)
	b.targets = b.targets[:0]
	first := b.internNode(reachability.Loading, c, 0)
	for site := range b.scope.ListReachableSites(c, batch) {
		ref, targets := batch.GetRef(site.Ref), &b.refs[site.Ref]
		if !ref.Kind.IsInCode() || ref.Kind == summary.RefClassNameString {
			continue
		}
		if !targets.isResolved {
			link := batch.ResolveLink(site.Ref)
			*targets = b.findTargets(c, &link)
		}
		source := first + nodeID(reachability.Execution) + nodeID(site.Member)
		if ref.Kind.IsVerification() {
			source = first + nodeID(reachability.Linking)
		}
		e := newSiteEdge(source, batch.GetPosition(c, site))
		e.isDeferred = ref.Flags.HasAny(summary.InHandle)
		for _, target := range b.targets[targets.start:targets.end] {
			b.buffer.add(e, target)
		}
	}
}

// findTargets appends the nodes that a link of c triggers to b.targets.
func (b *builder) findTargets(c *graph.Class, link *graph.Link) refTargets {
	start := len(b.targets)
	addTarget := func(e reachability.Event) {
		if target, exists := b.findNode(e); exists {
			b.targets = append(b.targets, target)
		}
	}
	if b.scope.ShouldCheckRef(c, link) {
		for e := range reachability.ListLinkEvents(link) {
			// Omitting the loading that another event implies saves a third of the edges.
			isImplied := e.Class == c || e.Class == link.Member.Class && !link.Use.IsVirtual() && link.Use.IsCall() &&
				!e.Class.HasLoadError()
			if e.Kind != reachability.Loading || !isImplied {
				addTarget(e)
			}
		}
		for _, e := range b.scope.ListServiceEvents(link) {
			addTarget(e)
		}
	}
	return refTargets{int32(start), int32(len(b.targets)), true}
}

func (b *builder) addEdge(e edge, event reachability.Event) {
	if target, exists := b.findNode(event); exists {
		b.buffer.add(e, target)
	}
}

// findNode returns the node of e, unless e cannot lead into a library.
func (b *builder) findNode(e reachability.Event) (_ nodeID, exists bool) {
	switch {
	case e.Kind == reachability.Dispatch:
		if e.Class.InvolvesLibrary || e.Class.Origin == graph.Input {
			return b.internDispatchNode(e.Class, e.Method), true
		}
	case e.Kind == reachability.Execution && (!e.Method.Exists() || !e.Method.IsMethod()):
	case e.Class.Batch != nil && e.Class.Batch.Origin == graph.Library:
		return b.internNode(e.Kind, e.Class, e.Method.Index), true
	}
	return 0, false
}

func (b *builder) internDispatchNode(owner *graph.Class, m graph.Member) nodeID {
	key := dispatchKey{owner, m.Key}
	id, exists := b.dispatchNodes[key]
	if !exists {
		id = b.addNode(reachability.Dispatch)
		b.dispatchNodes[key] = id
		for _, c := range b.instances[owner] {
			b.addEdge(edge{source: id}, newExecution(c.SelectMethod(m)))
		}
	}
	return id
}
