package entrypoints

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/config"
)

// Framework is a discovery rule that searches the archives of a program.
type Framework struct {
	// Trigger is nil if the rule applies unconditionally.
	Trigger *graph.Class
	rule    config.Discovery
	set     *Set
}

// Candidate is a class that a framework instantiates once Trigger, unless it is nil, is reached.
type Candidate struct {
	Class, Trigger *graph.Class
	Requirement
}

func (s *Set) addRule(rule config.Discovery) {
	if rule.Annotation != "" {
		name := toInternalName(rule.Annotation)
		s.rulesByAnnotation[name] = append(s.rulesByAnnotation[name], rule)
	}
	switch {
	case rule.Supertype != "" || rule.Suffix != "":
		s.addLiteralRule(rule)
	case rule.Resource != "" || rule.Role == config.Component:
		s.addFramework(rule)
	case rule.Role == config.ScannedComponent:
		s.HasScannedComponents = s.HasScannedComponents || s.findClass(rule.Annotation) != nil
	case isCondition(rule.Role):
		s.HasConditions = s.HasConditions || s.findClass(rule.Annotation) != nil
	}
}

// addFramework skips a rule whose trigger is not on the class path.
func (s *Set) addFramework(rule config.Discovery) {
	f := Framework{rule: rule, set: s}
	if rule.Trigger != "" {
		if f.Trigger = s.findClass(rule.Trigger); f.Trigger == nil {
			return
		}
		if f.Trigger.Loader.Application == nil && s.graph.Loader.Application != nil {
			f.Trigger = nil // the container runs its own frameworks
		}
	}
	s.Frameworks = append(s.Frameworks, f)
}

func toInternalName(binaryName string) string {
	return classfile.EncodeModifiedUTF8(classfile.ToInternalName(binaryName))
}

// findClass returns nil unless binaryName has a class file.
func (s *Set) findClass(binaryName string) *graph.Class {
	if c := s.graph.Loader.FindClass(toInternalName(binaryName)); c != nil && c.HasClassFile() {
		return c
	}
	return nil
}

// ListCandidates returns the classes that the framework discovers. It omits names without a class, which such
// frameworks skip. It fails if a resource cannot be read.
func (f Framework) ListCandidates() ([]Candidate, error) {
	lists, err := iter.MapErr(f.set.graph.ClassPath.ListArchives(), func(a **archive.Archive) ([]Candidate, error) {
		if f.rule.Annotation != "" {
			return f.scanArchive(*a), nil
		}
		return f.readResource(*a)
	})
	return slices.Concat(lists...), err
}

func findResource(a *archive.Archive, path string) *archive.Entry {
	return a.FindResource(a.GetClassRoot() + strings.TrimPrefix(path, "/"))
}

func (f Framework) readResource(a *archive.Archive) (candidates []Candidate, err error) {
	entry := findResource(a, f.rule.Resource)
	if entry == nil {
		return nil, nil
	}
	var listings []listing
	text, err := a.ReadResource(entry)
	if err == nil && len(text) > 0 {
		listings, err = parseResource(f.rule, text)
	}
	if err != nil {
		return nil, archive.ReadError{Archive: a.Name, Cause: fmt.Errorf("%s: %w", entry.Path, err)}
	}
	for _, l := range listings {
		c, trigger := f.set.findClass(l.className), f.set.findClass(l.key)
		if c == nil || f.rule.Key == anyService && (trigger == nil || f.hasOwnRule(l.key)) {
			continue
		}
		candidate := Candidate{Class: c, Trigger: trigger}
		if f.rule.Role == config.UnknownCondition {
			candidate.Condition = Condition{Unknown, "the use of " + cmp.Or(l.key, f.rule.Resource)}
		}
		candidates = append(candidates, candidate)
	}
	return candidates, nil
}

// anyService is the key that matches the names of classes.
const anyService = "*"

func (f Framework) hasOwnRule(key string) bool {
	return slices.ContainsFunc(f.set.Frameworks, func(other Framework) bool {
		return other.rule.Resource == f.rule.Resource && other.rule.Key == key
	})
}

func (f Framework) scanArchive(a *archive.Archive) (candidates []Candidate) {
	text := "RuntimeVisibleAnnotations" // the annotation may be a meta-annotation
	if f.rule.Marker == "" {
		text = classfile.ToDescriptor(toInternalName(f.rule.Annotation))
	} else if findResource(a, f.rule.Marker) == nil {
		return nil
	}
	hasRule := func(u usage) bool { return u.rule == f.rule }
	for _, index := range a.FindClassesContaining(text) {
		c := f.set.findClass(a.Entries[index].GetClassName())
		if c != nil && slices.ContainsFunc(f.set.listClassUsages(c), hasRule) {
			candidates = append(candidates, Candidate{Class: c})
		}
	}
	return candidates
}
