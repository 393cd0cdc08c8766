package graph

import (
	"tass/classfile"
	"tass/classfile/platform"
	"tass/classfile/platform/apilevel"
)

// FindHistory returns the first supertype of c from the platform that has a member in another version, or else c.
// On Android that may be a class which only later levels have.
func (g *Graph) FindHistory(c *Class, name, descriptor string) (*Class, platform.History) {
	for super := range c.ListSupertypes {
		isFromPlatform := super.Origin == Platform || super.Origin == Missing && g.Target.APILevel > 0
		if !isFromPlatform || name == classfile.Constructor && super != c {
			continue
		}
		h := g.Platform.GetHistory(super.Name, name, descriptor)
		if h.Added != 0 || h.Removed != 0 || h.Requirement.Extensions != "" {
			return super, platform.History{Added: h.Added, Requirement: h.Requirement, Removed: h.Removed}
		}
	}
	return c, platform.History{}
}

// IsAddedOnDevice reports whether an Android device may have what c lacks on the target: its missing supertypes
// and, given a name, that member.
func (g *Graph) IsAddedOnDevice(device apilevel.Device, c *Class, name, descriptor string) bool {
	if device.Level == 0 {
		return false
	}
	isAdded := func(h platform.History) bool {
		return h.Requirement != apilevel.Requirement{} && !device.Lacks(h.Requirement)
	}
	for super := range c.ListSupertypes {
		if super.Origin == Invalid || super.Origin == Missing && !isAdded(g.Platform.GetHistory(super.Name, "", "")) {
			return false
		}
	}
	if name == "" {
		return true
	}
	_, history := g.FindHistory(c, name, descriptor)
	return isAdded(history)
}
