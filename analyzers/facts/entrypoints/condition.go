package entrypoints

import (
	"slices"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/config"
)

// Condition is an annotation that decides whether a framework uses a declaration. Its zero value always holds.
type Condition struct {
	Outcome Outcome
	// Text describes it, as in "the condition @ConditionalOnClass".
	Text string
}

// Outcome is the value of a condition on a class path.
type Outcome uint8

// The outcomes, from the least restrictive.
const (
	True Outcome = iota
	Unknown
	False
)

func isCondition(role config.AnnotationRole) bool {
	return role == config.IfPresent || role == config.IfAbsent || role == config.IfInstantiated ||
		role == config.UnknownCondition || role == config.TrueCondition
}

// EvaluateCondition returns the condition that annotation imposes on its declaration.
func (s *Set) EvaluateCondition(annotation classfile.Annotation, pool *classfile.Pool) Condition {
	return s.evaluateUsages(s.listAnnotationUsages(annotation, pool))
}

// evaluateUsages returns the most restrictive condition among usages.
func (s *Set) evaluateUsages(usages []usage) (condition Condition) {
	for _, u := range usages {
		if outcome := s.evaluateUsage(u); outcome > condition.Outcome {
			condition = Condition{outcome, "the condition @" + u.annotation}
		}
	}
	return condition
}

func (s *Set) evaluateUsage(u usage) Outcome {
	if u.rule.Role == config.UnknownCondition {
		return Unknown
	}
	for _, name := range slices.Concat(u.classNames, u.texts) {
		needsClass := u.rule.Role == config.IfPresent || u.rule.Role == config.IfInstantiated
		if needsClass && s.isAbsent(name) || u.rule.Role == config.IfAbsent && s.isPresent(name) {
			return False
		}
	}
	return True
}

// isAbsent and isPresent are both false for a class that an incomplete class path lacks.
func (s *Set) isAbsent(name string) bool {
	c := s.graph.LoadClass(toInternalName(name))
	return c.Origin != graph.Unknown && !s.isPresent(name)
}

func (s *Set) isPresent(name string) bool {
	c := s.graph.Loader.FindClass(toInternalName(name))
	return c != nil && !c.HasLoadError()
}
