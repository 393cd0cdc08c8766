package reachability

import (
	"errors"
	"slices"

	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/entrypoints"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// discoverer defers each step of a framework until the analysis has reached what the step depends on. Steps with an
// unknown condition run last, so the code that they add is reachable only under such a condition.
type discoverer struct {
	discovery        *entrypoints.Set
	pendingSteps     []discoveryStep
	conditionalSteps []discoveryStep
	isDescribed      map[*graph.Class]bool
	// condition is that of the latest of conditionalSteps that has run.
	condition entrypoints.Condition
	// discoveryError joins the errors of reading resources.
	discoveryError error
}

type discoveryStep struct {
	// trigger, unless it is nil, must be reachable.
	trigger *graph.Class
	entrypoints.Requirement
	run func()
}

// conditionKey identifies a Loading, Linking or Execution event.
type conditionKey struct {
	kind   EventKind
	class  *graph.Class
	method summary.MemberIndex
}

// visitContainerEntryPoints visits what a container instantiates and calls, with or without configured entries.
func (w *walker) visitContainerEntryPoints(set *entrypoints.Set) {
	for c, callbacks := range set.ListInstances {
		w.isDiscovered[c] = true
		w.markInstantiated(c, entryEdge)
		for _, m := range callbacks {
			w.visitCallback(m)
		}
	}
	for _, m := range set.ListStartMethods() {
		if !w.hasEntryPoints && !w.IsRoot(m.Class) {
			w.visitCallback(m)
			w.visitManagedClass(m.Class)
		}
	}
	for _, framework := range set.Frameworks {
		w.addStep(discoveryStep{trigger: framework.Trigger, run: func() { w.visitFramework(framework) }})
	}
	if !w.hasEntryPoints && !w.Graph.ClassPath.HasLibraries() || !set.HasScannedComponents {
		return
	}
	for c := range w.ListLoadedClasses {
		if c.Origin == graph.Input && (w.IsRoot(c) || w.states[c].loaded == entryEdge) && set.IsScannedComponent(c) {
			w.visitManagedClass(c)
		}
	}
}

func (w *walker) addStep(step discoveryStep) {
	if step.Condition.Outcome != entrypoints.False {
		w.pendingSteps = append(w.pendingSteps, step)
	}
}

func (w *walker) isReady(step discoveryStep) bool {
	lacksInstance := func(c *graph.Class) bool { return !w.IsRoot(c) && len(w.instances[c]) == 0 }
	return (step.trigger == nil || w.IsClassReachable(step.trigger)) &&
		!slices.ContainsFunc(step.RequiredInstances, lacksInstance)
}

// runPendingSteps runs steps until none is ready, except those with an unknown condition.
func (w *walker) runPendingSteps() {
	for hasProgress := true; hasProgress; {
		steps := w.pendingSteps
		w.pendingSteps, hasProgress = nil, false
		for _, step := range steps {
			switch {
			case !w.isReady(step):
				w.pendingSteps = append(w.pendingSteps, step)
			case step.Condition.Outcome == entrypoints.Unknown:
				w.conditionalSteps = append(w.conditionalSteps, step)
			default:
				step.run()
				hasProgress = true
			}
		}
	}
}

// runConditionalStep reports whether there was a step to run.
func (w *walker) runConditionalStep() bool {
	if len(w.conditionalSteps) == 0 {
		return false
	}
	step := w.conditionalSteps[0]
	w.conditionalSteps = w.conditionalSteps[1:]
	w.condition = step.Condition
	step.run()
	return true
}

func (w *walker) visitFramework(framework entrypoints.Framework) {
	candidates, err := framework.ListCandidates()
	w.discoveryError = errors.Join(w.discoveryError, err)
	for _, c := range candidates {
		w.addStep(discoveryStep{c.Trigger, c.Requirement, func() { w.visitManagedClass(c.Class) }})
	}
}

// visitClassLiteral skips a literal that a platform test excludes, since what it discovers has no guard.
func (w *walker) visitClassLiteral(c *graph.Class, from *edge) {
	for _, target := range w.discovery.ListLiteralTargets(c) {
		if from.Member == 0 || w.evaluator.GetReachability(from.Position) == constprop.Reachable {
			w.visitManagedClass(target)
		}
	}
}

func (w *walker) visitManagedClass(c *graph.Class) {
	if w.isDescribed[c] {
		return
	}
	w.isDescribed[c] = true
	managed := w.discovery.DescribeClass(c)
	if w.IsRoot(c) && managed.Condition.Outcome == entrypoints.Unknown {
		managed.Condition = entrypoints.Condition{} // the user's own features are meant to work
	}
	w.addStep(discoveryStep{Requirement: managed.Requirement, run: func() {
		w.isDiscovered[c] = true
		if !w.IsRoot(c) { // a root is checked in full
			w.markInstantiated(c, entryEdge)
			for _, callback := range managed.Callbacks {
				w.addStep(discoveryStep{nil, callback.Requirement, func() { w.visitCallback(callback.Method) }})
			}
		}
		for _, imported := range managed.Imports {
			w.visitManagedClass(imported)
		}
	}})
}

func (w *walker) visitCallback(m graph.Member) {
	if m.Exists() && !w.isContainerCallback[m] {
		w.isContainerCallback[m] = true
		w.ContainerCallbacks = append(w.ContainerCallbacks, m)
	}
	w.markReachable(m, entryEdge)
}

// recordCondition must be called when an event is first reached.
func (w *walker) recordCondition(kind EventKind, c *graph.Class, method summary.MemberIndex) {
	if w.condition.Outcome == entrypoints.Unknown {
		w.conditions[conditionKey{kind, c, method}] = w.condition
	}
}

// FindCondition returns an unknown condition if the Loading or Linking of c, or the Execution of its method, is
// reachable only under such conditions. Otherwise the result is true.
func (s *Scope) FindCondition(kind EventKind, c *graph.Class, method summary.MemberIndex) entrypoints.Condition {
	return s.conditions[conditionKey{kind, c, method}]
}
