package entrypoints

import (
	"slices"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/config"
)

// addLiteralRule adds a rule with a Supertype or a Suffix, if the class path has the classes that it names.
func (s *Set) addLiteralRule(rule config.Discovery) {
	if rule.Trigger != "" && s.findClass(rule.Trigger) == nil {
		return
	}
	if rule.Suffix != "" {
		s.suffixes = append(s.suffixes, rule.Suffix)
	} else if supertype := s.findClass(rule.Supertype); supertype != nil {
		s.supertypes = append(s.supertypes, supertype)
	}
}

// ListLiteralTargets returns the classes that a framework instantiates if code passes it the class literal of c.
func (s *Set) ListLiteralTargets(c *graph.Class) (targets []*graph.Class) {
	if !c.HasClassFile() || c.HasLoadError() {
		return nil
	}
	if !c.HasAnyKnownFlag(classfile.Abstract) && slices.ContainsFunc(s.supertypes, c.IsSubtypeOf) {
		targets = append(targets, c)
	}
	for _, suffix := range s.suffixes {
		if generated := s.findClass(c.Name + suffix); generated != nil {
			targets = append(targets, generated)
		}
	}
	return targets
}
