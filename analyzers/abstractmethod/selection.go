package abstractmethod

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/program"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/internal/memo"
)

var selectionAnalyzer = &analysis.Analyzer{
	Name:       "selection",
	Doc:        "find the inherited methods for which selection fails",
	Requires:   []*analysis.Analyzer{program.Analyzer},
	ResultType: reflect.TypeFor[*selector](),
	Run:        func(*analysis.Pass) (any, error) { return new(selector), nil },
}

// selector memoises the candidates of each supertype, so that a class examines
// only the methods that it adds, and a deep hierarchy takes linear time.
type selector struct {
	candidates memo.Map[*graph.Class, []graph.Member]
}

// findUnimplemented returns the methods that a call could resolve to, but for
// which selection fails on an instance of c.
func (s *selector) findUnimplemented(c *graph.Class) []graph.Member {
	findError := createErrorFinder(c)
	return slices.DeleteFunc(s.findCandidates(c), func(m graph.Member) bool {
		return findError(m, m.Class.IsInterface()) == ""
	})
}

func (s *selector) getCandidates(c *graph.Class) []graph.Member {
	return s.candidates.Get(c, func() []graph.Member { return s.findCandidates(c) })
}

// findCandidates returns the methods whose selection fails in c, or could fail
// in a subclass that does not override them.
func (s *selector) findCandidates(c *graph.Class) (candidates []graph.Member) {
	findError := createErrorFinder(c)
	checkMethod := func(m graph.Member) {
		declared := c.FindDeclared(m.Key)
		if declared.HasAnyKnownFlag(classfile.Public) &&
			declared.HasNoKnownFlags(classfile.Abstract|classfile.Static) &&
			m.HasAnyKnownFlag(classfile.Public) {
			return // the common case: c implements m
		}
		isInterface := m.Class.IsInterface()
		if findError(m, isInterface) != "" || isInterface && c.FindNearestPrivate(m.Key).Exists() {
			candidates = append(candidates, m)
		}
	}
	var inheritedInterfaces []*graph.Class
	if c.Super != nil && !c.IsInterface() {
		for _, m := range s.getCandidates(c.Super) {
			checkMethod(m)
		}
		inheritedInterfaces = c.Super.ListAllInterfaces()
	}
	for declared := range c.ListMethods {
		if declared.HasAnyKnownFlag(classfile.Abstract) {
			candidates = append(candidates, declared)
		} else if mayHideInterfaceMethod(declared) {
			for _, i := range inheritedInterfaces {
				if m := i.FindDeclared(declared.Key); isVirtual(m) {
					checkMethod(m)
				}
			}
		}
	}
	// ListAllInterfaces starts with those of the superclass.
	for _, added := range c.ListAllInterfaces()[len(inheritedInterfaces):] {
		for m := range added.ListMethods {
			if isVirtual(m) {
				checkMethod(m)
			}
		}
	}
	return candidates
}

func isVirtual(m graph.Member) bool { return m.HasNoKnownFlags(classfile.Static | classfile.Private) }

// mayHideInterfaceMethod excludes lambda bodies, which are private and synthetic.
func mayHideInterfaceMethod(m graph.Member) bool {
	return m.HasNoKnownFlags(classfile.Public|classfile.Static) &&
		(m.HasNoKnownFlags(classfile.Synthetic) || m.HasNoKnownFlags(classfile.Private))
}

// errorFinder is Class.FindSelectionError for one receiver class.
type errorFinder func(resolved graph.Member, isInterfaceCall bool) string

// createErrorFinder memoises the result for each key if c has many interfaces,
// since all that declare the key have the same result. That avoids cubic time.
func createErrorFinder(c *graph.Class) errorFinder {
	const minMemoisedInterfaces = 50
	type memoKey struct {
		key             summary.MemberKey
		isInterfaceCall bool
	}
	if len(c.ListAllInterfaces()) < minMemoisedInterfaces {
		return c.FindSelectionError
	}
	var results memo.Map[memoKey, string]
	return func(resolved graph.Member, isInterfaceCall bool) string {
		compute := func() string { return c.FindSelectionError(resolved, isInterfaceCall) }
		if !resolved.Class.IsInterface() || !resolved.HasAnyKnownFlag(classfile.Public) {
			return compute()
		}
		return results.Get(memoKey{resolved.Key, isInterfaceCall}, compute)
	}
}
