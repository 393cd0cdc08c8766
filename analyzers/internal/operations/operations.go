// Package operations finds the calls and casts in a unit, with their known operands.
package operations

import (
	"iter"
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// Requires lists the requirements of an analyzer that uses this package.
var Requires = []*analysis.Analyzer{classes.Analyzer, resolve.Analyzer, reachability.Analyzer, constprop.Analyzer}

// Find yields the operations in the checked methods of c that satisfy match.
func Find(pass *analysis.Pass, c *graph.Class, match constprop.OperationFilter) iter.Seq[*constprop.Operation] {
	return constprop.Of(pass).FindOperations(c, match, func(method summary.MemberIndex) bool {
		return reachability.Of(pass).IsMemberReachable(c, method, summary.InvokeStatic)
	})
}

// FindCalls yields the checked calls whose reference names one of methods.
func FindCalls(pass *analysis.Pass, methods Methods) iter.Seq[*constprop.Operation] {
	return func(yield func(*constprop.Operation) bool) {
		for c := range resolve.Of(pass).FindReferrers(methods.MatchLink) {
			for call := range Find(pass, c, methods.MatchOperation) {
				if !yield(call) {
					return
				}
			}
		}
	}
}

// FindClassesWithLookup yields the classes that call one of methods, and have a lookup that satisfies match.
func FindClassesWithLookup(
	pass *analysis.Pass, methods Methods, match func(*constprop.Lookup) bool,
) iter.Seq[*graph.Class] {
	return func(yield func(*graph.Class) bool) {
		callers := slices.Collect(resolve.Of(pass).FindReferrers(methods.MatchLink))
		if len(callers) == 0 {
			return
		}
		for c := range resolve.Of(pass).FindReferrers(constprop.IsLookup) {
			if slices.Contains(callers, c) && hasLookup(constprop.Of(pass), c, match) && !yield(c) {
				return
			}
		}
	}
}

func hasLookup(evaluator *constprop.Evaluator, c *graph.Class, match func(*constprop.Lookup) bool) bool {
	for method := range c.ReadBody().FindMethodsCalling(constprop.IsLookupName) {
		for _, lookup := range evaluator.ListLookups(c, method) {
			if lookup.Class != nil && match(&lookup) {
				return true
			}
		}
	}
	return false
}

// Methods is a set of methods, with all their overloads.
type Methods struct {
	owners, names []string
	ownerHashes   []uint64
	keys          []summary.MemberKey
	// keyMask has the getMaskBit of each key. It rules out most links without a search.
	keyMask uint64
}

// NewMethods returns the methods that have one of names, in any of owners.
func NewMethods(owners []string, names ...string) Methods {
	m := Methods{owners: owners, names: names}
	for _, owner := range owners {
		m.ownerHashes = append(m.ownerHashes, summary.HashName(owner))
	}
	for _, name := range names {
		key := summary.SigOf(name, "()V").StripDescriptor()
		m.keys = append(m.keys, key)
		m.keyMask |= getMaskBit(key)
	}
	return m
}

// getMaskBit selects a bit by Fibonacci hashing.
func getMaskBit(key summary.MemberKey) uint64 { return 1 << (uint64(key) * 0x9E3779B97F4A7C15 >> 58) }

// MatchLink reports whether l calls one of the methods.
func (m *Methods) MatchLink(l *graph.Link) bool {
	return m.matchKey(l.Sig) && slices.Contains(m.owners, l.Owner.Name)
}

func (m *Methods) matchKey(key summary.MemberKey) bool {
	key = key.StripDescriptor()
	return m.keyMask&getMaskBit(key) != 0 && slices.Contains(m.keys, key)
}

// IsCalledBy reports whether c calls one of the methods on another class. It does not read the class file.
func (m *Methods) IsCalledBy(c *graph.Class) bool {
	for name := range c.Batch.ListClassNames() {
		if !slices.Contains(m.ownerHashes, c.Batch.GetNameHash(name)) {
			continue
		}
		for id, ref := range c.Batch.ListRefsTo(name) {
			if m.matchKey(ref.Key) && c.Batch.HasReferrer(id, c) {
				return true
			}
		}
	}
	return false
}

// MatchOperation is the constprop.OperationFilter for the calls of the methods.
func (m *Methods) MatchOperation(op classfile.Op, owner, name string) bool {
	return op.IsInvoke() && slices.Contains(m.names, name) && slices.Contains(m.owners, owner)
}

// FormatLookup names the member that lookup searches for, as in java.lang.String.value.
func FormatLookup(lookup *constprop.Lookup) string {
	if lookup.Member.Exists() {
		return lookup.Member.String()
	}
	return lookup.Class.String() + "." + classfile.FormatMember(lookup.Name, lookup.Descriptor)
}
