package reachability

import (
	"fmt"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/symbol"
)

// visitEntryPoints marks the input classes and methods that entries match as reachable.
func (w *walker) visitEntryPoints(entries []symbol.Pattern) error {
	for _, pattern := range entries {
		matched := false
		for _, b := range w.Graph.Batches {
			for i := range b.Classes {
				if c := &b.Classes[i]; c.Status == graph.Loaded && w.visitMatchingMembers(c, pattern) {
					matched = true
				}
			}
		}
		if !matched {
			return fmt.Errorf("entry %q matches no class or method of the inputs", pattern)
		}
	}
	return nil
}

func (w *walker) visitMatchingMembers(c *graph.Class, pattern symbol.Pattern) (matched bool) {
	name := c.String()
	matchesClass := pattern.MatchMember(name, "")
	if !matchesClass && !pattern.MayMatchIn(name) {
		return false
	}
	if matchesClass {
		w.markInitialized(c, entryEdge)
	}
	for m := range c.ListMembers {
		if !matchesClass && !pattern.MatchMember(name, classfile.FormatMember(m.GetNames())) {
			continue
		}
		matched = true
		// A class pattern covers only the members that external code can call.
		if matchesClass && m.HasAnyKnownFlag(classfile.Private|classfile.Synthetic) {
			continue
		}
		w.markInitialized(c, entryEdge)
		if !m.HasAnyKnownFlag(classfile.Static) {
			w.assumeInstantiated(c, entryEdge)
		}
		w.markReachable(m, entryEdge)
	}
	return matched || matchesClass
}
