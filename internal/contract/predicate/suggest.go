package predicate

import (
	"fmt"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/config"
)

// failUnknown fails with an error that suggests the closest known name.
func failUnknown(kind, name string, class *graph.Class, members []member, others ...string) {
	if class.UnresolvedType != nil {
		failf("unknown %s %q, unless it is in %s, which is not among the inputs; add its jar with --classpath", kind,
			name, class.UnresolvedType)
	}
	failf("%w", NewUnknownNameError(kind, name, append(others, listMemberNames(members)...)))
}

// NewUnknownNameError is like config.NewUnknownNameError, but omits a long list of valid names.
func NewUnknownNameError(kind, name string, valid []string) error {
	const maxListed = 12
	valid = slices.Compact(slices.Sorted(slices.Values(valid)))
	if _, isSimilar := config.FindClosestName(name, valid); !isSimilar && (len(valid) == 0 || len(valid) > maxListed) {
		return fmt.Errorf("unknown %s %q", kind, name)
	}
	return config.NewUnknownNameError(kind, name, valid)
}

// rejectUnimportedClass fails if n is undefined, but is the simple name of a class in another package.
func (c *checker) rejectUnimportedClass(n *node) {
	if c.isVariable(n) {
		return
	}
	for _, full := range ListClassNames(c.Graph) {
		if GetSimpleName(full) == n.token {
			failf("unknown name %q; did you mean %s?", n.token, full)
		}
	}
}

// ListClassNames lists the candidates for suggestions, with the input classes first.
func ListClassNames(g *graph.Graph) (names []string) {
	for _, b := range g.Batches {
		for i := range b.Classes {
			names = append(names, b.Classes[i].String())
		}
	}
	for _, class := range slices.Sorted(g.Platform.ListClasses()) {
		if strings.HasPrefix(class, "java") {
			names = append(names, classfile.ToBinaryName(class))
		}
	}
	return names
}

// GetSimpleName returns class without its package and enclosing classes.
func GetSimpleName(class string) string { return class[strings.LastIndexAny(class, ".$")+1:] }
