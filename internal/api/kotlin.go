package api

import (
	"slices"
	"strings"

	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/internal/api/kotlin"
)

// publishedAPI marks an internal declaration that inline functions copy into clients.
var publishedAPI = []string{"PublishedApi"}

// readMetadata returns the Kotlin declarations of c, which for a facade are those of its parts.
func (s *surface) readMetadata(c *graph.Class) *kotlin.Metadata {
	if s.metadata == nil {
		s.metadata = map[*graph.Class]*kotlin.Metadata{}
	}
	if s.metadata[c] != nil {
		return s.metadata[c]
	}
	metadata := new(kotlin.Metadata)
	s.metadata[c] = metadata
	if c.HasClassFile() {
		*metadata = kotlin.ReadMetadata(c.ReadBody().File)
	}
	for _, part := range metadata.Parts {
		declarations := s.readMetadata(s.graph.LoadClass(part)).Declarations
		metadata.Declarations = append(metadata.Declarations, declarations...)
	}
	return metadata
}

// isInternalClass reports whether Kotlin hides c, although the JVM does not.
func (s *surface) isInternalClass(c *graph.Class) bool {
	metadata := s.readMetadata(c)
	if !metadata.IsFile {
		return metadata.IsInternal && !hasEnclosingAnnotation(c.GetPosition(), publishedAPI)
	}
	// Kotlin code cannot name the class of a file, only its members.
	for owner := c; owner != nil && owner.HasClassFile(); owner = owner.Super {
		for m := range owner.ListMembers {
			name, _ := m.GetNames()
			if m.HasAnyKnownFlag(publicOrProtected) && !isCompilerInternal(m, name) && !s.isInternalMember(m) {
				return false
			}
		}
	}
	return true
}

// isInternalMember reports whether Kotlin hides m, although the JVM does not.
func (s *surface) isInternalMember(m graph.Member) bool {
	name, descriptor := m.GetNames()
	declarations := s.readMetadata(m.Class).FindDeclarations(name, descriptor)
	isVisible := func(d kotlin.Declaration) bool {
		annotated := []graph.Member{m}
		if holder := d.AnnotationHolder; holder != "" {
			annotated = m.Class.FindMembersByName(summary.SigOf(holder, "()V"))
		} else if d.Name != name || d.Descriptor != "" && d.Descriptor != descriptor { // m supplies default arguments
			annotated = m.Class.FindMembersByName(summary.SigOf(strings.TrimSuffix(name, "$default"), "()V"))
		}
		isPublished := func(m graph.Member) bool { return hasAnnotation(m, publishedAPI) }
		return !d.IsInternal || slices.ContainsFunc(annotated, isPublished)
	}
	return len(declarations) > 0 && !slices.ContainsFunc(declarations, isVisible)
}
