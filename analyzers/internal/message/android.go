package message

import (
	"fmt"
	"iter"

	"tass/analyzers/facts/reachability"
	"tass/analyzers/resolve"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/platform/apilevel"
)

// explainAndroidHistory explains a symbol that the target's API level lacks.
func explainAndroidHistory(g *graph.Graph, history platform.History) (e Explanation) {
	e.Requirement = history.Requirement
	switch level := e.Requirement.Level; {
	case level == 0: // a later level than those known adds it, if any does
		e.Requirement.Level = apilevel.New(g.Target.LastLevel+1, 0)
		e.RemovedIn = FormatVersion(g, history.Removed)
	case level.GetMinor() != 0:
		e.AddedIn = e.Requirement.String()
		e.Advice = fmt.Sprintf("test Build.VERSION.SDK_INT_FULL >= %d first", level)
	default:
		e.AddedIn = e.Requirement.String()
		e.Advice = fmt.Sprintf("test Build.VERSION.SDK_INT >= %d first", level.GetMajor())
	}
	for id, version := range e.Requirement.Extensions.ListVersions() {
		test := fmt.Sprintf("SdkExtensions.getExtensionVersion(%d) >= %d", id, version)
		if e.Advice == "" {
			e.Advice = "test " + test + " first"
		} else {
			e.Advice += ", or " + test
		}
		break
	}
	return e
}

// ListMissingMembers yields the sites that fail with kind, which is MissingField or MissingMethod, and their errors.
//
// On Android it adds those whose class is missing too, if later levels have the class but still lack the member.
// A test for the level of the class does not guard them.
func ListMissingMembers(links *resolve.Links, kind graph.FailureKind) iter.Seq2[*reachability.Site, string] {
	return func(yield func(*reachability.Site, string) bool) {
		for site, failure := range links.FindFailures(kind) {
			if !yield(site, failure.Throws) {
				return
			}
		}
		if links.Graph.Target.APILevel == 0 {
			return
		}
		throws := graph.NoSuchMethodError
		if kind == graph.MissingField {
			throws = graph.NoSuchFieldError
		}
		for site := range links.FindFailures(graph.MissingClass, graph.UnloadableClass) {
			if site.Use.IsMember() && site.Use.IsField() == (kind == graph.MissingField) &&
				isNewerThanClass(links.Graph, site) && !yield(site, throws) {
				return
			}
		}
	}
}

func isNewerThanClass(g *graph.Graph, site *reachability.Site) bool {
	if site.Member.Exists() {
		return false
	}
	_, history := g.FindHistory(site.Owner, site.Name, site.Descriptor)
	devices := history.Requirement.ListLackingDevices(g.Target.APILevel)
	return len(devices) > 0 && g.IsAddedOnDevice(devices[0], site.Owner, "", "")
}
