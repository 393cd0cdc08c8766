package mainclass

import (
	"slices"

	"tass/analyzers/facts/reachability"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// firstInstanceMainRelease is the first release that launches instance main methods without a preview flag.
const firstInstanceMainRelease = 25

// findLaunchDefect returns why the launcher of a Java release rejects c (JLS 12.1.4), or "".
func findLaunchDefect(c *graph.Class, release int) string {
	if c.UnresolvedType != nil || c.ExtendsNamed("javafx/application/Application") {
		return "" // an unknown supertype may declare the method, and a missing one has its own finding
	}
	var candidates []graph.Member
	for _, key := range reachability.ListMainMethods() {
		candidates = append(candidates, c.ResolveMethod(key))
	}
	if main := candidates[0]; main.HasAnyKnownFlag(classfile.Public) && main.HasAnyKnownFlag(classfile.Static) {
		return ""
	}
	if release < firstInstanceMainRelease {
		return "has no method public static void main(String[])"
	}
	i := slices.IndexFunc(candidates, func(m graph.Member) bool { return m.HasNoKnownFlags(classfile.Private) })
	switch {
	case i < 0:
		return "has no non-private method void main(String[]) or void main()"
	case candidates[i].HasAnyKnownFlag(classfile.Static):
		return ""
	case c.HasAnyKnownFlag(classfile.Abstract):
		return "has an instance main method, but is abstract"
	case !c.FindDeclared(summary.SigOf(classfile.Constructor, "()V")).HasNoKnownFlags(classfile.Private):
		return "has an instance main method, but no non-private constructor without parameters"
	}
	return ""
}
