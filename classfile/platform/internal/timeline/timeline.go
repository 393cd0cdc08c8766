// Package timeline is the data model of every kind of platform: facts about
// classes and packages, each with the set of versions in which it holds. The
// versions are Java releases or Android API levels.
package timeline

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"tass/classfile"
)

// Source is a set of classes. It is safe for concurrent use.
type Source interface {
	// FindClass returns a class that any version has, or nil. It must not be changed.
	FindClass(name string) *Class
	// ListNames yields the name of each such class.
	ListNames() iter.Seq[string]
	// Err returns the error for which FindClass returned nil for a malformed class.
	Err() error
}

// Class is all that is known of a class.
type Class struct {
	// Headers has at most one header for a version.
	Headers []Header
	// Members is sorted by name and descriptor.
	Members []Member
	// UncertainVersions holds the versions that may or may not have the class.
	UncertainVersions Versions
}

// Header is a class apart from its members.
type Header struct {
	Versions   Versions
	Flags      classfile.Flags
	Super      string
	Interfaces []string
	Sealed     bool
	// Partial is true if members that are neither public nor protected may be omitted.
	Partial bool
}

// Member is a field or method.
type Member struct {
	Versions         Versions
	Name, Descriptor string
	Flags            classfile.Flags
}

// Package is the module and export status of a package of the JDK.
type Package struct {
	Versions     Versions
	Module       string
	ExportStatus ExportStatus
}

// ExportStatus is the accessibility of a package to code on the class path.
type ExportStatus uint8

// The export statuses.
const (
	Supported ExportStatus = iota
	Internal
	NotExported
	// OptIn is a package whose module is resolved only with --add-modules.
	OptIn
)

// VisibleFlags are the flags of what other packages can use.
const VisibleFlags = classfile.Public | classfile.Protected

// GetVersions returns the versions that have the class, which may be nil.
func (c *Class) GetVersions() (versions Versions) {
	if c != nil {
		for i := range c.Headers {
			versions |= c.Headers[i].Versions
		}
	}
	return versions
}

// FindHeader returns the header in a version, or nil. The class may be nil.
func (c *Class) FindHeader(version int) *Header {
	if c != nil {
		for i := range c.Headers {
			if c.Headers[i].Versions.Has(version) {
				return &c.Headers[i]
			}
		}
	}
	return nil
}

// ListSupertypes returns the superclass, if there is one, and the interfaces.
func (h *Header) ListSupertypes() []string {
	if h.Super == "" {
		return h.Interfaces
	}
	return append([]string{h.Super}, h.Interfaces...)
}

// Merge adds the facts of other for some versions, which c must not have yet.
func (c *Class) Merge(other *Class, versions Versions) {
	for _, h := range other.Headers {
		h.Versions &= versions
		i := slices.IndexFunc(c.Headers, func(g Header) bool {
			return g.Flags == h.Flags && g.Super == h.Super && slices.Equal(g.Interfaces, h.Interfaces) &&
				g.Sealed == h.Sealed && g.Partial == h.Partial
		})
		if i < 0 {
			c.Headers = append(c.Headers, h)
		} else {
			c.Headers[i].Versions |= h.Versions
		}
	}
	known := len(c.Members)
	for _, m := range other.Members {
		m.Versions &= versions
		if i, found := slices.BinarySearchFunc(c.Members[:known], m, compareMembers); found {
			c.Members[i].Versions |= m.Versions
		} else {
			c.Members = append(c.Members, m)
		}
	}
	if len(c.Members) > known {
		c.SortMembers()
	}
}

// SortMembers puts the members in order.
func (c *Class) SortMembers() { slices.SortFunc(c.Members, compareMembers) }

func compareMembers(a, b Member) int {
	if order := strings.Compare(a.Name, b.Name); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Descriptor, b.Descriptor), cmp.Compare(a.Flags, b.Flags))
}

// FindMembersByName returns the members with a name.
func (c *Class) FindMembersByName(name string) []Member {
	start, _ := slices.BinarySearchFunc(c.Members, name, func(m Member, name string) int {
		return strings.Compare(m.Name, name)
	})
	end := start
	for end < len(c.Members) && c.Members[end].Name == name {
		end++
	}
	return c.Members[start:end]
}

// FindPackage returns the record of a package in a version.
func FindPackage(facts []Package, version int) (Package, bool) {
	for _, p := range facts {
		if p.Versions.Has(version) {
			return p, true
		}
	}
	return Package{}, false
}
