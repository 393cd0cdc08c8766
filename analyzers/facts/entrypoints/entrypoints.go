// Package entrypoints finds the classes that a container or framework instantiates by name.
package entrypoints

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/program"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/internal/memo"
)

// Analyzer provides the *Set of a program.
var Analyzer = &analysis.Analyzer{
	Name:       "entrypoints",
	Doc:        "find the classes that a container or framework instantiates",
	Requires:   []*analysis.Analyzer{program.Analyzer},
	ResultType: reflect.TypeFor[*Set](),
	Run: func(pass *analysis.Pass) (any, error) {
		set := &Set{graph: program.Of(pass).Graph, rulesByAnnotation: map[string][]config.Discovery{}}
		if war := set.graph.Loader.Application; war != nil && war.IsWar {
			set.addWebApplication(war)
		}
		set.listClassNames = sync.OnceValue(func() []string { return listClassNames(set.graph) })
		for _, rule := range slices.Concat(builtInRules, program.Of(pass).Config.Discovery) {
			set.addRule(rule)
		}
		return set, nil
	},
}

// Of returns the result of Analyzer to a pass that requires it.
func Of(pass *analysis.Pass) *Set { return program.GetResult[*Set](pass, Analyzer) }

// Set holds the entry points of a program.
type Set struct {
	WebComponents []WebComponent
	Frameworks    []Framework
	// HasScannedComponents and HasConditions are true if the class path has an annotation with such a role.
	HasScannedComponents, HasConditions bool
	// InvalidDescriptors lists the deployment descriptors that cannot be read or parsed.
	InvalidDescriptors []InvalidDescriptor

	graph *graph.Graph
	// rulesByAnnotation is keyed by internal name.
	rulesByAnnotation map[string][]config.Discovery
	metaUsages        memo.Map[*graph.Class, []usage]
	// supertypes and suffixes are those of the rules for class literals.
	supertypes []*graph.Class
	suffixes   []string
	// listClassNames returns the names of all class files in ascending order.
	listClassNames func() []string
}

// File is an entry of an archive.
type File struct {
	Archive *archive.Archive
	Path    string
}

// InvalidDescriptor is a descriptor with the reason why it is unusable.
type InvalidDescriptor struct {
	File
	Cause error
}

// ListInstances yields each web component that is instantiated, with the constructors and methods that are called on
// it.
func (s *Set) ListInstances(yield func(*graph.Class, []graph.Member) bool) {
	for _, component := range s.WebComponents {
		if !component.IsIgnored && !yield(component.Class, component.listCallbacks()) {
			return
		}
	}
}

// ListStartMethods returns the main method that the Start-Class of each Spring Boot application among the inputs has.
func (s *Set) ListStartMethods() (methods []graph.Member) {
	for _, input := range s.graph.ClassPath.Inputs {
		if !input.Standalone {
			continue
		}
		if c := s.findClass(strings.TrimSpace(input.GetMainAttribute("Start-Class"))); c != nil {
			methods = append(methods, c.FindMembersByName(summary.SigOf("main", "()V"))...)
		}
	}
	return methods
}
