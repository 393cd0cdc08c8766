package reachability

import (
	"slices"

	"tass/analyzers/facts/constprop"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// FactoryCall is a call that passes the name of a class to a factory: a method that instantiates the class that its
// argument names.
type FactoryCall struct {
	Call graph.Position
	// Lookup is in the factory.
	Lookup graph.Position
}

// ListFactoryCalls returns the calls that instantiate c, if it is not a root.
func (s *Scope) ListFactoryCalls(c *graph.Class) []FactoryCall { return s.factoryCalls[c] }

// factoryTracker defers the methods that may call a factory until their callees are visited.
type factoryTracker struct {
	// factories has the candidates by their key, which a reference has without being resolved.
	factories map[summary.MemberKey][]graph.Member
	// namingMethods lists the pending methods that contain a string in the form of a class name.
	namingMethods   []graph.Member
	areRootsVisited bool
}

func isNonConstantClassLookup(l constprop.Lookup) bool {
	return l.Name == "" && l.Result == constprop.NonConstant
}

func (w *walker) visitFactoryCalls() {
	if !w.areRootsVisited && !w.hasEntryPoints && len(w.factories) > 0 {
		for _, b := range w.Graph.Batches {
			w.addNamingRoots(b)
		}
	}
	w.areRootsVisited = true
	methods := w.namingMethods
	w.namingMethods = nil
	for _, m := range methods {
		batch, previous := m.Class.Batch, w.states[m.Class].getIncomingEdge(m.Index, 0)
		if m.Class.Origin != graph.Library {
			batch = m.Class.ReadBody().GetBatch()
		}
		for site := range batch.ListMemberSites(m.Index) {
			candidates := w.factories[batch.GetRef(site.Ref).Key]
			if len(candidates) == 0 {
				continue
			}
			if callee := batch.ResolveLink(site.Ref).Member; slices.Contains(candidates, callee) {
				w.visitFactoryCall(callee, &edge{Position: batch.GetPosition(m.Class, site), previous: previous})
			}
		}
	}
}

// addNamingRoots adds the methods of the classes in b that contain a class name and may call a factory.
func (w *walker) addNamingRoots(b *graph.Batch) {
	hasName, callsFactory := map[*graph.Class]bool{}, map[*graph.Class]bool{}
	for id, ref := range b.ListRefs() {
		isName := ref.Kind == summary.RefClassNameString
		if !isName && w.factories[ref.Key] == nil {
			continue
		}
		for _, c := range b.ListReferrers(id) {
			hasName[c] = hasName[c] || isName
			callsFactory[c] = callsFactory[c] || !isName
		}
	}
	for i := range b.Classes {
		c := &b.Classes[i]
		if !hasName[c] || c.Status != graph.Loaded {
			continue
		}
		// The summary omits the calls of a class's own methods.
		methods := slices.Collect(c.ListMethods)
		isFactory := func(m graph.Member) bool { return slices.Contains(w.factories[m.Key], m) }
		if callsFactory[c] || slices.ContainsFunc(methods, isFactory) {
			w.namingMethods = append(w.namingMethods, methods...)
		}
	}
}

func (w *walker) visitFactoryCall(factory graph.Member, from *edge) {
	call := w.evaluator.FindOperation(from.Position)
	if call == nil {
		return
	}
	for _, o := range w.evaluator.ListOperationsWith(factory.GetPosition(), call.Operands) {
		l := o.Lookup
		if l == nil || l.Name != "" || l.Result != constprop.Found || l.Class == nil || w.IsRoot(l.Class) {
			continue
		}
		w.factoryCalls[l.Class] = append(w.factoryCalls[l.Class], FactoryCall{from.Position, o.Position})
		w.visitLookup(*l, true, from)
	}
}
