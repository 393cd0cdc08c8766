package api

import (
	"slices"
	"strings"

	"tass/analyzers/facts/enclosing"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/classfile/symbol"
	"tass/config"
	"tass/internal/api/kotlin"
)

// surface decides which declarations of a release are API. Most of that needs the class file and not
// only its summary, so the walker asks only about declarations that changed.
type surface struct {
	config     *config.Config
	graph      *graph.Graph
	modules    moduleSet
	candidates []*graph.Class

	isVisibleByClass map[*graph.Class]bool
	subtypes         map[*graph.Class][]*graph.Class
	metadata         map[*graph.Class]*kotlin.Metadata
}

const publicOrProtected = classfile.Public | classfile.Protected

// isExtensible reports whether a client can declare a direct subtype of c.
func isExtensible(c *graph.Class) bool {
	if c.IsSealed() || c.HasAnyKnownFlag(classfile.Final|classfile.Enum) {
		return false
	}
	return c.IsInterface() || hasConstructor(c, publicOrProtected)
}

// hasConstructor ignores synthetic constructors, with which Kotlin gives access to private ones.
func hasConstructor(c *graph.Class, access classfile.Flags) bool {
	return slices.ContainsFunc(
		c.FindMembersByName(summary.SigOf(classfile.Constructor, "()V")),
		func(m graph.Member) bool {
			return m.Flags.HasAny(access) && !m.Flags.HasAny(classfile.Synthetic)
		},
	)
}

// includesClass reports whether c is API.
func (s *surface) includesClass(c *graph.Class) bool {
	return s.isVisible(c) && !s.isExcludedName(c.String(), "") && !s.isExcludedByAnnotation(c.GetPosition())
}

// isVisible reports whether the source of a client can name c.
func (s *surface) isVisible(c *graph.Class) bool {
	if !c.HasClassFile() {
		return c.IsPublic() && s.graph.IsExported(c)
	}
	if s.isVisibleByClass == nil {
		s.isVisibleByClass = map[*graph.Class]bool{}
	}
	if _, isKnown := s.isVisibleByClass[c]; !isKnown {
		s.isVisibleByClass[c] = false // ends the recursion if classes enclose each other
		s.isVisibleByClass[c] = c.IsPublic() && !c.HasAnyKnownFlag(classfile.Synthetic) && s.modules.isExported(c) &&
			!s.isInternalClass(c) && s.isVisibleAsMember(c)
	}
	return s.isVisibleByClass[c]
}

// isVisibleAsMember is true for a top-level class, and for a member of a visible class, which may inherit it.
func (s *surface) isVisibleAsMember(c *graph.Class) bool {
	file := c.ReadBody().File
	outerName, _, _ := file.ReadEnclosing()
	if outerName == "" {
		return true
	}
	flags := file.ReadNestedFlags()
	if file.Attributes.Find(&file.Pool, "EnclosingMethod") != nil || !flags.HasAny(publicOrProtected) {
		return false
	}
	exposesMember := func(owner *graph.Class) bool {
		return s.isVisible(owner) && (flags.HasAny(classfile.Public) || isExtensible(owner))
	}
	outer := s.graph.LoadClass(outerName)
	return exposesMember(outer) || slices.ContainsFunc(s.listSubtypes(outer), exposesMember)
}

func (s *surface) listSubtypes(c *graph.Class) []*graph.Class {
	if s.subtypes == nil {
		s.subtypes = map[*graph.Class][]*graph.Class{}
		for _, candidate := range s.candidates {
			for super := range candidate.ListSupertypes {
				s.subtypes[super] = append(s.subtypes[super], candidate)
			}
		}
	}
	return s.subtypes[c]
}

// includesMember reports whether m, which is an accessible member of the API class owner, is API.
func (s *surface) includesMember(owner *graph.Class, m graph.Member) bool {
	name, descriptor := m.GetNames()
	return !isCompilerInternal(m, name) && !s.isInternalMember(m) &&
		!s.isExcludedName(owner.String(), classfile.FormatMember(name, descriptor)) &&
		!hasAnnotation(m, s.config.API.ExcludeAnnotations)
}

// isCompilerInternal reports whether no compiler lets a client refer to m. Other synthetic members are API:
// Kotlin calls them for default arguments, and libraries keep them for clients of earlier releases.
func isCompilerInternal(m graph.Member, name string) bool {
	if !m.HasAnyKnownFlag(classfile.Synthetic) {
		return false
	}
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return slices.ContainsFunc([]string{"access$", "lambda$", "$"}, hasPrefix) ||
		strings.HasSuffix(name, "$annotations") || isErasureBridge(m)
}

// isErasureBridge reports whether m forwards a supertype's method to one with another descriptor. The
// alternative is a bridge that makes the method of a package-private superclass public.
func isErasureBridge(m graph.Member) bool {
	if !m.IsMethod() || !m.HasAnyKnownFlag(classfile.Bridge) || !m.Class.HasClassFile() {
		return false
	}
	batch := m.Class.ReadBody().GetMemberBatch(m.Index)
	for site := range batch.ListMemberSites(m.Index) {
		if batch.GetRef(site.Ref).Key == m.Key {
			return false
		}
	}
	for super := range m.Class.ListDirectSupertypes {
		if super.ResolveMethod(m.Key).Exists() || super.UnresolvedType != nil {
			return true
		}
	}
	return false
}

// isExcludedName applies the patterns. One without a wildcard also matches as a package and its subpackages.
func (s *surface) isExcludedName(class, member string) bool {
	return slices.ContainsFunc(s.config.API.Exclude, func(p symbol.Pattern) bool {
		return p.MatchMember(class, member) || strings.HasPrefix(class, classfile.ToBinaryName(p.String())+".")
	})
}

func (s *surface) isExcludedByAnnotation(position graph.Position) bool {
	names := s.config.API.ExcludeAnnotations
	return hasEnclosingAnnotation(position, names) || s.isExcludedPackage(position.Class.GetPackage())
}

// isExcludedPackage reports whether a package, in internal form, is excluded as a whole.
func (s *surface) isExcludedPackage(name string) bool {
	names := s.config.API.ExcludeAnnotations
	if len(names) == 0 {
		return false
	}
	info := s.graph.LoadClass(strings.TrimPrefix(name+"/package-info", "/"))
	return hasEnclosingAnnotation(info.GetPosition(), names)
}

func hasEnclosingAnnotation(position graph.Position, simpleNames []string) bool {
	if len(simpleNames) == 0 {
		return false
	}
	for annotation := range new(enclosing.Finder).ListAnnotations(position) {
		if slices.Contains(simpleNames, annotation.GetSimpleName()) {
			return true
		}
	}
	return false
}

func hasAnnotation(m graph.Member, simpleNames []string) bool {
	if len(simpleNames) == 0 || !m.Class.HasClassFile() {
		return false
	}
	file := m.Class.ReadBody().File
	for annotation := range m.Index.GetDeclaration(file).Attributes.ListAnnotations(&file.Pool) {
		if slices.Contains(simpleNames, annotation.GetSimpleName()) {
			return true
		}
	}
	return false
}
