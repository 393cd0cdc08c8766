package timeline

import (
	"tass/classfile"
	"tass/classfile/lookup"
)

// maxHierarchySize bounds the classes loaded for one lookup, whose cost is quadratic in their number.
const maxHierarchySize = 2000

// hierarchy presents one version of a source to package lookup.
type hierarchy struct {
	source  Source
	version int
	// equivalent holds the versions that agree with version on every fact read so far.
	equivalent Versions
	classes    map[string]*linkedClass
}

// linkedClass is a class with its supertypes in one version.
type linkedClass struct {
	name                      string
	class                     *Class
	isInterface               bool
	super                     *linkedClass
	interfaces, allInterfaces []*linkedClass
}

func (c *linkedClass) IsInterface() bool                    { return c.isInterface }
func (c *linkedClass) GetSuperclass() *linkedClass          { return c.super }
func (c *linkedClass) ListDirectInterfaces() []*linkedClass { return c.interfaces }
func (c *linkedClass) ListAllInterfaces() []*linkedClass    { return c.allInterfaces }

// readFact reports whether a fact holds in h.version, and narrows h.equivalent accordingly.
func (h *hierarchy) readFact(versions Versions) bool {
	if versions.Has(h.version) {
		h.equivalent &= versions
		return true
	}
	h.equivalent &^= versions
	return false
}

// loadClass returns nil for a class that is absent, or that is being loaded, which cuts cycles.
func (h *hierarchy) loadClass(name string) *linkedClass {
	if c, isVisited := h.classes[name]; isVisited || name == "" || len(h.classes) == maxHierarchySize {
		return c
	}
	h.classes[name] = nil
	class := h.source.FindClass(name)
	if !h.readFact(class.GetVersions()) {
		return nil
	}
	header := class.FindHeader(h.version)
	h.readFact(header.Versions)
	c := &linkedClass{name: name, class: class, isInterface: header.Flags.HasAny(classfile.Interface)}
	c.super = h.loadClass(header.Super)

	for _, interfaceName := range header.Interfaces {
		if direct := h.loadClass(interfaceName); direct != nil {
			c.interfaces = append(c.interfaces, direct)
		}
	}
	c.collectInterfaces()
	h.classes[name] = c
	return c
}

func (c *linkedClass) collectInterfaces() {
	isListed := map[*linkedClass]bool{}
	addInterfaces := func(interfaces ...*linkedClass) {
		for _, super := range interfaces {
			if !isListed[super] {
				isListed[super] = true
				c.allInterfaces = append(c.allInterfaces, super)
			}
		}
	}
	if c.super != nil {
		addInterfaces(c.super.allInterfaces...)
	}
	for _, direct := range c.interfaces {
		addInterfaces(direct)
		addInterfaces(direct.allInterfaces...)
	}
}

// resolveMember returns the class that declares a member of class, or nil.
func (h *hierarchy) resolveMember(class, name, descriptor string) *linkedClass {
	c := h.loadClass(class)
	if c == nil {
		return nil
	}
	find := func(c *linkedClass) (classfile.Flags, bool) { return h.findMember(c, name, descriptor) }
	return lookup.FindMember(c, name, classfile.IsMethodDescriptor(descriptor), find)
}

// findMember returns the union of the flags of the members of c that match name and descriptor.
func (h *hierarchy) findMember(c *linkedClass, name, descriptor string) (flags classfile.Flags, isDeclared bool) {
	for _, m := range c.class.FindMembersByName(name) {
		if matchesDescriptor(m.Descriptor, descriptor) && h.readFact(m.Versions) {
			flags |= m.Flags
			isDeclared = true
		}
	}
	return flags, isDeclared
}
