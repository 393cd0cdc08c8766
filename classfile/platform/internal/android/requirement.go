package android

import (
	"tass/classfile"
	"tass/classfile/platform/apilevel"
	"tass/classfile/platform/internal/timeline"
)

// symbolKey identifies a class, or a member without its type.
type symbolKey struct{ class, name, parameters string }

// Requirements holds what a timeline cannot: the minor versions and SDK extensions of the declarations that have any.
type Requirements map[symbolKey]apilevel.Requirement

func (r Requirements) addClass(c *classElement) {
	isDetailed := func(d declaration) bool {
		return d.requirement.Level.GetMinor() != 0 || d.requirement.Extensions != ""
	}
	if isDetailed(c.declaration) {
		r[symbolKey{class: c.name}] = c.requirement
	}
	for _, d := range c.members {
		if isDetailed(d) {
			m := timeline.ParseMemberWithoutFlags(c.name, d.name)
			r[symbolKey{c.name, m.Name, classfile.GetParameterList(m.Descriptor)}] = d.requirement
		}
	}
}

// Find returns the requirement of a class, or of a member that it declares or inherits, given the version of classes
// that adds the symbol.
func (r Requirements) Find(classes timeline.Source, version int, class, name, descriptor string) apilevel.Requirement {
	keys := []symbolKey{{class: class}}
	if name != "" {
		owner := timeline.FindDeclaringClass(classes, version, class, name, descriptor)
		if owner == class {
			keys = nil // the member has inherited the attributes of its class, where they apply
		}
		keys = append(keys, symbolKey{owner, name, classfile.GetParameterList(descriptor)})
	}
	var latest apilevel.Requirement
	for _, key := range keys {
		if r[key].Level >= latest.Level {
			latest = r[key]
		}
	}
	if min(latest.Level.RoundUp(), timeline.MaxVersion) != version {
		return apilevel.Requirement{Level: apilevel.New(version, 0)}
	}
	return latest
}
