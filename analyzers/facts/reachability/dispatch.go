package reachability

import (
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// dispatcher maintains the cross product of the virtual calls and the instantiated classes.
type dispatcher struct {
	// calls is keyed by the owner of the call, and instances by each supertype.
	calls         map[*graph.Class][]virtualCall
	instances     map[*graph.Class][]*graph.Class
	isCallVisited map[callKey]bool
	// inputReceivers lists the owners of the virtual calls in the inputs.
	inputReceivers []receiver
}

type virtualCall struct {
	method graph.Member
	from   *edge
}

type callKey struct {
	owner *graph.Class
	key   summary.MemberKey
}

type receiver struct {
	class *graph.Class
	from  *edge
}

func newDispatcher() dispatcher {
	return dispatcher{
		calls: map[*graph.Class][]virtualCall{}, instances: map[*graph.Class][]*graph.Class{},
		isCallVisited: map[callKey]bool{},
	}
}

// isFullyAnalyzed reports whether c is a root that inherits no library method, and so needs no dispatch.
func (w *walker) isFullyAnalyzed(c *graph.Class) bool { return !c.InvolvesLibrary && w.IsRoot(c) }

func (w *walker) visitVirtualCall(owner *graph.Class, m graph.Member, from *edge) {
	key := callKey{owner, m.Key}
	if !owner.HasClassFile() || w.isFullyAnalyzed(owner) || w.isCallVisited[key] {
		return
	}
	w.isCallVisited[key] = true
	w.calls[owner] = append(w.calls[owner], virtualCall{m, from})
	for _, c := range w.instances[owner] {
		w.markReachable(c.SelectMethod(m), from)
	}
	if from.Class.Origin == graph.Input {
		w.inputReceivers = append(w.inputReceivers, receiver{owner, from})
	}
}

func (w *walker) markInstantiated(c *graph.Class, from *edge) {
	w.instantiated[c] = true
	w.assumeInstantiated(c, from)
}

// assumeInstantiated dispatches all past and future virtual calls to c.
func (w *walker) assumeInstantiated(c *graph.Class, from *edge) {
	if !c.HasClassFile() || w.isFullyAnalyzed(c) || w.assumedInstantiated[c] {
		return
	}
	w.assumedInstantiated[c] = true
	w.markInitialized(c, from)
	if c.HasLoadError() || w.Graph.IsTooNew(c) {
		return
	}
	if w.IsRoot(c) {
		w.initializeSupertypes(c, from)
	}
	for super := range c.ListSupertypes {
		if super.HasClassFile() {
			w.instances[super] = append(w.instances[super], c)
		}
		for _, call := range w.calls[super] {
			w.markReachable(c.SelectMethod(call.method), call.from)
		}
		for m := range w.ListCallbacks(c, super) {
			w.markReachable(m, from)
		}
	}
}

// assumeInputReceivers assumes an instance of each receiver type in the inputs that has none, since
// reflection or an external caller must supply it. It reports whether the worklist has grown.
func (w *walker) assumeInputReceivers() bool {
	receivers := w.inputReceivers
	w.inputReceivers = nil
	for _, r := range receivers {
		if len(w.instances[r.class]) == 0 {
			w.assumeInstantiated(r.class, r.from)
		}
	}
	return len(w.worklist) > 0
}
