package report

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"tass/classfile/symbol"
	"tass/internal/usage"
)

// findNodes returns the package, class or member that text names, or all overloads of a method if text has no parameter
// list. The package may be omitted from parameter types, and from a class whose name is unique.
func (r *Report) findNodes(text string) ([]*Node, error) {
	name, parameters := splitName(text)
	var exact, abbreviated []*Node
	for n := range r.All() {
		if !strings.HasSuffix(name, getSimpleName(n)) {
			continue
		}
		if n.Kind == usage.Class && n.GetFullName() == text {
			return []*Node{n}, nil // exclude the Scala companion object, whose name ends in $
		}
		full, declared := splitName(n.GetFullName())
		switch {
		case parameters != nil && (n.Kind != usage.Method ||
			!slices.EqualFunc(declared, parameters, symbol.HasNameSuffix)):
		case full == name:
			exact = append(exact, n)
		case symbol.HasNameSuffix(full, name):
			abbreviated = append(abbreviated, n)
		}
	}
	if len(exact) > 0 {
		return exact, nil
	}
	var candidates []string
	for _, n := range abbreviated {
		full, _, _ := strings.Cut(n.GetFullName(), "(")
		candidates = append(candidates, full)
	}
	candidates = slices.Compact(candidates)
	if len(candidates) > 1 {
		return nil, fmt.Errorf("%q could be %s", text, joinAlternatives(candidates))
	}
	return abbreviated, nil
}

// formatSuggestion returns a "did you mean" suffix for a name that findNodes did not find, or "". It prefers other
// overloads, then inherited members, then any node with the same simple name.
func (r *Report) formatSuggestion(text string) string {
	name, _ := splitName(text)
	dot := strings.LastIndexByte(name, '.')
	owners, _ := r.findNodes(name[:max(0, dot)])
	var overloads, inherited, sameName []*Node
	for n := range r.All() {
		if !strings.EqualFold(getSimpleName(n), name[dot+1:]) {
			continue
		}
		if full, _ := splitName(n.GetFullName()); symbol.HasNameSuffix(strings.ToLower(full), strings.ToLower(name)) {
			overloads = append(overloads, n)
		}
		if len(owners) == 1 && slices.Contains(owners[0].supertypes, n.Parent) {
			inherited = append(inherited, n)
		}
		sameName = append(sameName, n)
	}
	for _, nodes := range [][]*Node{overloads, inherited, sameName} {
		slices.SortStableFunc(nodes, func(a, b *Node) int { return b.Count - a.Count })
		var names []string
		for _, n := range nodes {
			names = append(names, n.GetShortName())
		}
		if len(names) > 0 {
			return "; did you mean " + joinAlternatives(names) + "?"
		}
	}
	return ""
}

func joinAlternatives(names []string) string {
	const maxShown = 4
	if len(names) > maxShown {
		return fmt.Sprintf("%s or %d more", strings.Join(names[:maxShown], ", "), len(names)-maxShown)
	}
	return strings.Join(names, " or ")
}

// splitName parses a name in source, Javadoc or class-file syntax. parameters is nil if text has no parameter list.
func splitName(text string) (name string, parameters []string) {
	parsed, _ := symbol.Parse(separatorReplacer().Replace(text)) // a query may omit the closing parenthesis
	name, _, _ = strings.Cut(parsed.Name, ":")
	if !parsed.HasParameterList() {
		name = strings.Trim(name, ".*")
	}
	return name, parsed.Parameters
}

var separatorReplacer = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(" ", "", "::new", ".<init>", "::", ".", "#", ".", "$", ".")
})

// getSimpleName returns the part of a node's name after its last dot or $, without parameters.
func getSimpleName(n *Node) string {
	name := n.Name
	if end := strings.IndexAny(name, "(:"); end >= 0 {
		name = name[:end]
	}
	name = strings.TrimRight(name, "$")
	return name[strings.LastIndexAny(name, ".$")+1:]
}
