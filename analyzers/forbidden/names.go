package forbidden

import (
	"strings"
	"sync"
	"unicode"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
	"tass/classfile/symbol"
)

// nameResolver resolves the class names in rules. It loads only classes that the graph may contain,
// since loading any other would count as a reference from the inputs.
type nameResolver struct {
	graph *graph.Graph
	// referenced holds the name hash of each class that the inputs define or reference.
	referenced     map[uint64]bool
	referencedOnce sync.Once
}

func newNameResolver(g *graph.Graph) *nameResolver {
	return &nameResolver{graph: g}
}

// resolveName returns the internal name of a class. As in source code, a dot may precede a nested
// class, and java.lang may be omitted.
func (n *nameResolver) resolveName(sourceName string) string {
	literalName := classfile.ToInternalName(sourceName)
	// By convention, the package ends before the first capital.
	start := strings.IndexFunc(literalName, unicode.IsUpper)
	if start < 0 {
		return literalName
	}
	nested := literalName[:start] + strings.ReplaceAll(literalName[start:], "/", "$")
	candidates := []string{nested}
	if start == 0 {
		candidates = append(candidates, "java/lang/"+nested)
	}
	for _, candidate := range candidates {
		if candidate != literalName && !n.isKnown(literalName) && n.isKnown(candidate) {
			return candidate
		}
	}
	return literalName
}

func (n *nameResolver) isKnown(name string) bool {
	return n.findClass(name) != nil || n.isInOtherVersion(name)
}

func (n *nameResolver) isInOtherVersion(name string) bool {
	return isVersionDependent(n.graph.Platform.GetHistory(name, "", ""))
}

func isVersionDependent(h platform.History) bool { return h.Added != 0 || h.Removed != 0 }

// findClass returns nil for a class that is neither defined nor referenced.
func (n *nameResolver) findClass(name string) *graph.Class {
	if n.graph.Platform.FindClass(name) != nil || n.isReferenced(name) {
		return n.graph.LoadClass(name)
	}
	for range n.graph.ListLibraryCopies(name) {
		return n.graph.LoadClass(name)
	}
	return nil
}

func (n *nameResolver) isReferenced(name string) bool {
	n.referencedOnce.Do(func() {
		n.referenced = map[uint64]bool{}
		for _, batch := range n.graph.Batches {
			for t := range batch.ListClassNames() {
				n.referenced[batch.GetNameHash(t)] = true
			}
		}
	})
	return n.referenced[summary.HashName(name)]
}

// isJDKClass reports whether the platform defines a class or, if nothing defines it, is expected to.
func (n *nameResolver) isJDKClass(name string) bool {
	if c := n.findClass(name); c != nil && c.Exists() {
		return c.Origin == graph.Platform
	}
	return n.graph.Platform.GetProvider(name) != platform.ThirdParty
}

// resolveParameters returns the method descriptor for types, without the return type.
func (n *nameResolver) resolveParameters(types []string) string {
	var list strings.Builder
	for _, t := range types {
		element, dimensions := symbol.SplitArrayType(t)
		descriptor := getPrimitiveDescriptor(element)
		if descriptor == "" {
			descriptor = classfile.ToDescriptor(n.resolveName(element))
		}
		list.WriteString(strings.Repeat("[", dimensions) + descriptor)
	}
	return "(" + list.String() + ")"
}

// getPrimitiveDescriptor returns the descriptor of a primitive type, or else "".
func getPrimitiveDescriptor(name string) string {
	for descriptor := range strings.SplitSeq("BCDFIJSZ", "") {
		if classfile.FormatType(descriptor) == name {
			return descriptor
		}
	}
	return ""
}
