package plan

import (
	"slices"

	"tass/classfile/graph"
	"tass/classfile/symbol"
	"tass/config"
	"tass/internal/contract/predicate"
	"tass/internal/contract/spec"
)

func (p *Plan) findContractClasses(c *spec.Contract) (classes []*graph.Class) {
	if c.Builtin != "" && predicate.FindClass(p.Graph, c.Class) == nil {
		return nil // the rules cover all releases
	}
	if !c.IsPattern() {
		if class := p.resolveClass(c.Line, c.Class); class != nil {
			classes = append(classes, class)
		}
		return classes
	}
	_, classes = p.matchInputClasses(c.Line, c.Class)
	return classes
}

// matchInputClasses returns the input classes that a pattern matches, and reports an error if there are none.
func (p *Plan) matchInputClasses(line int, text string) (pattern symbol.Pattern, classes []*graph.Class) {
	pattern, err := symbol.ParsePattern(text)
	if err != nil {
		p.reportError(line, "%v", err)
		return pattern, nil
	}
	classes = slices.DeleteFunc(slices.Clone(p.inputs), func(class *graph.Class) bool {
		return !pattern.MatchMember(class.String(), "")
	})
	if len(classes) == 0 {
		p.reportError(line, "%s matches no class of the inputs", text)
	}
	return pattern, classes
}

// resolveClass finds a class by its qualified name, or reports an error.
func (p *Plan) resolveClass(line int, name string) *graph.Class {
	if class := predicate.FindClass(p.Graph, name); class != nil {
		return class
	}
	names, simpleName := predicate.ListClassNames(p.Graph), predicate.GetSimpleName
	nearest, _ := config.FindClosestName(name, names)
	// A common package prefix makes any two names similar, so the simple names must be similar too.
	_, isSimilar := config.FindClosestName(simpleName(name), []string{simpleName(nearest)})
	if i := slices.IndexFunc(names, func(n string) bool { return simpleName(n) == simpleName(name) }); i >= 0 {
		nearest, isSimilar = names[i], true
	}
	if isSimilar {
		p.reportError(line, "unknown class %q; did you mean %q?", name, nearest)
	} else {
		p.reportError(line, "unknown class %q; it is in none of the inputs, the class path and %s", name,
			p.Graph.Target.Name)
	}
	return nil
}
