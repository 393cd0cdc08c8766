package message

import (
	"fmt"

	"tass/classfile/graph"
	"tass/driver/finding"
)

var (
	unresolvedModule = finding.NewKind("unresolved-module", func(name string, _ finding.Context) string {
		return "the code needs module " + name + ", which is not resolved"
	})
	omittedModule = finding.NewKind("omitted-module", func(name string, _ finding.Context) string {
		return "the code needs module " + name + ", which the run-time image lacks"
	})
)

// ExplainOmittedModule explains anything that is in a module which the run-time image lacks.
func ExplainOmittedModule(name string) Explanation {
	return Explanation{
		Absence: Absence{OmittedModule: name}, Cause: omittedModule.With(name),
		Advice: "add " + name + " to jlink --add-modules; tass modules prints the whole list",
	}
}

// ExplainUnresolvedModule explains anything that is in a module which is observable, but not in the boot layer.
func ExplainUnresolvedModule(name string) Explanation {
	return Explanation{
		Absence: Absence{UnresolvedModule: name}, Cause: unresolvedModule.With(name),
		Advice: fmt.Sprintf(`add "requires %s;" to the module, or run java and tass with --add-modules %[1]s`, name),
	}
}

// explainAbsentModule explains a missing class if its whole module is absent at run time.
func explainAbsentModule(g *graph.Graph, c *graph.Class) (_ Explanation, isExplained bool) {
	history := g.Platform.GetHistory(c.Name, "", "")
	if m := g.ClassPath.Layer.FindUnresolvedOwner(c.GetPackage()); m != nil && history.Added+history.Removed == 0 {
		return ExplainUnresolvedModule(m.Name), true
	}
	return ExplainOmittedModule(history.Module), history.IsModuleOmitted
}
