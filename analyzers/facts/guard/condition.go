package guard

import (
	"tass/analyzers/facts/entrypoints"
	"tass/analyzers/facts/reachability"
	"tass/classfile/graph"
)

var eventKinds = [...]reachability.EventKind{
	methodExecution:     reachability.Execution,
	classInitialization: reachability.Linking,
	classLoading:        reachability.Loading,
}

// findUnknownCondition finds evidence that n occurs only under a framework's condition that cannot be evaluated.
func (s *search) findUnknownCondition(n node) *evidence {
	if c := s.scope.FindCondition(eventKinds[n.event], n.class, n.method); c.Outcome == entrypoints.Unknown {
		return &evidence{MaybeGuarded, unknownCondition, arguments{Condition: c.Text}}
	}
	return nil
}

// findFalseCondition finds evidence that a framework skips the class or method at position. Only a root needs it,
// since nothing else is reached then.
func (s *search) findFalseCondition(position graph.Position) *evidence {
	if !s.discovery.HasConditions || !s.scope.IsRoot(position.Class) {
		return nil
	}
	for annotation, pool := range s.enclosing.ListAnnotations(position) {
		if c := s.discovery.EvaluateCondition(annotation, pool); c.Outcome == entrypoints.False {
			return &evidence{Guarded, falseCondition, arguments{Condition: c.Text}}
		}
	}
	return nil
}
