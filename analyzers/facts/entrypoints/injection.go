package entrypoints

import (
	"slices"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// ListInjectionPoints returns what a dependency injector calls to create an instance of c: its constructor
// without parameters or with @Inject, and the methods with @Inject or @PostConstruct that it declares or inherits.
func ListInjectionPoints(c *graph.Class) []graph.Member {
	members := []graph.Member{c.FindDeclared(summary.SigOf(classfile.Constructor, "()V"))}
	for super := c; super != nil && super.HasClassFile(); super = super.Super {
		for m := range super.ListMethods {
			if (super == c || !m.IsConstructor()) && hasAnnotation(m, "Inject", "PostConstruct") {
				members = append(members, m)
			}
		}
	}
	return members
}

func hasAnnotation(m graph.Member, simpleNames ...string) bool {
	file := m.Class.ReadBody().File
	for annotation := range m.Index.GetDeclaration(file).Attributes.ListAnnotations(&file.Pool) {
		if slices.Contains(simpleNames, annotation.GetSimpleName()) {
			return true
		}
	}
	return false
}
