package timeline

import (
	"slices"
	"strings"

	"tass/classfile"
)

// Span holds the versions that have a class or member.
type Span struct {
	// Visible and Deprecated are subsets of Versions.
	Versions, Visible, Deprecated Versions
}

func (s *Span) add(versions Versions, flags classfile.Flags) {
	s.Versions |= versions
	if flags.HasAny(VisibleFlags) {
		s.Visible |= versions
	}
	if flags.HasAny(classfile.Deprecated) {
		s.Deprecated |= versions
	}
}

// GetSpan returns the versions that have the class.
func (c *Class) GetSpan() (s Span) {
	for _, h := range c.Headers {
		s.add(h.Versions, h.Flags)
	}
	return s
}

// ComputeMemberSpan returns the versions in which a class declares or inherits a
// member. A method's descriptor may omit its return type, and a field's may be empty.
func ComputeMemberSpan(source Source, class, name, descriptor string) (span Span) {
	// Each iteration resolves the member in one version, and the result also
	// applies to the versions in which every fact that it read is the same.
	for remaining := source.FindClass(class).GetVersions(); remaining != 0; {
		h := hierarchy{source, remaining.GetFirst(), remaining, map[string]*linkedClass{}}
		if owner := h.resolveMember(class, name, descriptor); owner != nil {
			flags, _ := h.findMember(owner, name, descriptor)
			span.add(h.equivalent, flags)
		}
		remaining &^= h.equivalent
	}
	return span
}

// FindDeclaringClass returns the class in which a member of class resolves in a version, or "".
func FindDeclaringClass(source Source, version int, class, name, descriptor string) string {
	h := hierarchy{source, version, AllVersions, map[string]*linkedClass{}}
	if owner := h.resolveMember(class, name, descriptor); owner != nil {
		return owner.name
	}
	return ""
}

// ListInheritableMembers returns the visible members that a subtype inherits from class in any version.
func ListInheritableMembers(source Source, class string) (members []Member) {
	queue, queued := []string{class}, map[string]bool{class: true}
	for i := 0; i < len(queue); i++ {
		c := source.FindClass(queue[i])
		if c == nil {
			continue
		}
		for _, m := range c.Members {
			isInheritableFrom := func(h Header) bool { return isInheritable(&h, m) }
			if m.Flags.HasAny(VisibleFlags) && slices.ContainsFunc(c.Headers, isInheritableFrom) {
				members = append(members, m)
			}
		}
		for _, h := range c.Headers {
			for _, super := range h.ListSupertypes() {
				if !queued[super] {
					queued[super] = true
					queue = append(queue, super)
				}
			}
		}
	}
	return members
}

func matchesDescriptor(declared, expected string) bool {
	if strings.HasSuffix(expected, ")") {
		return strings.HasPrefix(declared, expected)
	}
	areFields := !classfile.IsMethodDescriptor(declared) && !classfile.IsMethodDescriptor(expected)
	return declared == expected || areFields && (declared == "" || expected == "")
}

func isInheritable(h *Header, m Member) bool {
	staticOfInterface := h.Flags.HasAny(classfile.Interface) && m.Flags.HasAny(classfile.Static) &&
		classfile.IsMethodDescriptor(m.Descriptor)
	return m.Name != classfile.Constructor && !staticOfInterface
}
