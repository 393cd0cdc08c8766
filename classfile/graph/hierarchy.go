package graph

import (
	"slices"

	"tass/classfile"
	"tass/classfile/summary"
)

// MaxSupertypes bounds both a chain of supertypes and the interfaces of one
// class. A JVM overflows its stack on a chain of about that length.
const MaxSupertypes = 1000

type linkState uint8

const (
	unlinked linkState = iota
	linking
	linked
)

// loadSupertypes loads a class's supertypes (JVMS 5.3.5). It uses an explicit stack,
// since the length of a chain is known only at its end.
func (g *Graph) loadSupertypes(c *Class) {
	if c.state != unlinked {
		return
	}
	type frame struct {
		class *Class
		next  int // in Interfaces
	}
	stack := append(make([]frame, 0, 16), frame{class: c})
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		c := top.class
		if c.state == unlinked {
			c.state = linking
			g.findSupertypes(c)
		}
		switch {
		case c.Super != nil && c.Super.state == unlinked:
			stack = append(stack, frame{class: c.Super})
		case top.next < len(c.Interfaces):
			next := c.Interfaces[top.next]
			top.next++
			if next.state == unlinked {
				stack = append(stack, frame{class: next})
			}
		default:
			g.inheritFromSupertypes(c)
			if !c.HasLoadError() && c.findDerivationError() != "" {
				c.UnresolvedType = newPhantomClass(c.Name, Invalid, nil)
			}
			c.state = linked
			stack = stack[:len(stack)-1]
		}
	}
}

func (g *Graph) findSupertypes(c *Class) {
	if p := c.Platform; p != nil {
		if p.Super != "" {
			c.Super = g.Loader.loadWithoutSupertypes(p.Super, summary.HashName(p.Super))
		}
		for _, name := range p.Interfaces {
			c.Interfaces = append(c.Interfaces, g.Loader.loadWithoutSupertypes(name, summary.HashName(name)))
		}
		return
	}
	b := c.Batch
	if c.getSummary().Super != 0 {
		c.Super = b.loadWithoutSupertypes(c.getSummary().Super)
	}
	interfaces := b.ListInterfaces(c.getSummary())
	c.Interfaces = make([]*Class, len(interfaces))
	for i, t := range interfaces {
		c.Interfaces[i] = b.loadWithoutSupertypes(t)
	}
}

// inheritFromSupertypes computes the properties of c that follow from its direct supertypes.
func (g *Graph) inheritFromSupertypes(c *Class) {
	if c.Super != nil {
		c.Super = c.deriveFrom(c.Super, true)
		c.allInterfaces = c.Super.allInterfaces
	}
	if len(c.Interfaces) == 0 {
		return
	}
	// An interface is in the list if it has the newest mark.
	g.latestMark++
	all := g.interfaceBuffer[:0]
	addInterfaces := func(interfaces ...*Class) {
		for _, i := range interfaces {
			if i.mark != g.latestMark {
				i.mark = g.latestMark
				all = append(all, i)
			}
		}
	}
	addInterfaces(c.allInterfaces...)
	for n, direct := range c.Interfaces {
		before := len(all)
		if direct.state == linked && direct.mark != g.latestMark {
			addInterfaces(direct)
			addInterfaces(direct.allInterfaces...)
		}
		c.Interfaces[n] = c.deriveFrom(direct, len(all) <= MaxSupertypes)
		if c.Interfaces[n] != direct {
			all, c.Interfaces = all[:before], c.Interfaces[:n+1]
			break
		}
	}
	g.interfaceBuffer = all
	if len(all) > len(c.allInterfaces) {
		c.allInterfaces = slices.Clone(all)
	}
}

// deriveFrom returns super, or an Invalid phantom class that breaks a cycle or a
// hierarchy that exceeds MaxSupertypes.
func (c *Class) deriveFrom(super *Class, isWithinLimit bool) *Class {
	if super.state == linking || super.depth >= MaxSupertypes || !isWithinLimit {
		super = newPhantomClass(super.Name, Invalid, nil)
	}
	c.InvolvesLibrary = c.InvolvesLibrary || super.InvolvesLibrary
	unresolved := super.UnresolvedType
	if unresolved != nil && c.Origin == Platform {
		unresolved = newPhantomClass(unresolved.Name, Unknown, nil) // stubs omit the supertypes that are not API
	}
	if unresolved != nil && !c.HasLoadError() {
		c.UnresolvedType = unresolved
	}
	c.depth = max(c.depth, super.depth+1)
	return super
}

// IsCircular reports whether the class is its own supertype, or exceeds MaxSupertypes.
func (c *Class) IsCircular() bool {
	for super := range c.ListDirectSupertypes {
		if super.Origin == Invalid && super.Batch == nil {
			return true
		}
	}
	return false
}

// ListDirectSupertypes yields the superclass and then the direct superinterfaces.
func (c *Class) ListDirectSupertypes(yield func(*Class) bool) {
	if c.Super != nil && !yield(c.Super) {
		return
	}
	for _, i := range c.Interfaces {
		if !yield(i) {
			return
		}
	}
}

// ListAllInterfaces returns every superinterface, direct or not, once, starting
// with those of the superclass. The caller must not change the result.
func (c *Class) ListAllInterfaces() []*Class { return c.allInterfaces }

// ListSupertypes yields the class itself, its superclasses and then its interfaces.
func (c *Class) ListSupertypes(yield func(*Class) bool) {
	for super := c; super != nil; super = super.Super {
		if !yield(super) {
			return
		}
	}
	for _, i := range c.ListAllInterfaces() {
		if !yield(i) {
			return
		}
	}
}

// Extends reports whether other is the class itself or a known superclass.
func (c *Class) Extends(other *Class) bool {
	for ; c != nil; c = c.Super {
		if c == other {
			return true
		}
	}
	return false
}

// IsSubtypeOf reports whether other is the class itself or a known supertype.
func (c *Class) IsSubtypeOf(other *Class) bool {
	return c.Extends(other) || slices.Contains(c.ListAllInterfaces(), other)
}

// IsProvablyNotSubtypeOf reports whether c is not a subtype of super. It returns
// false if either hierarchy is incomplete or the flags of super are unknown.
func (c *Class) IsProvablyNotSubtypeOf(super *Class) bool {
	return c.UnresolvedType == nil && super.UnresolvedType == nil && !super.Flags.HasAny(classfile.FlagsUnknown) &&
		!c.IsSubtypeOf(super)
}

// ExtendsNamed is Extends for a class given by name.
func (c *Class) ExtendsNamed(name string) bool {
	for ; c != nil; c = c.Super {
		if c.Name == name {
			return true
		}
	}
	return false
}
