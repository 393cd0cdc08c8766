// Package moduletable stores the system modules of each built-in Java release.
//
// Each line of the table has a set of releases, a module, a directive and its operand. The table is built
// into the program, so its text is trusted.
package moduletable

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tass/classfile"
	"tass/classfile/platform/internal/timeline"
	"tass/internal/memo"
)

//go:embed modules.txt
var table string

// Release is the module system of one release.
type Release struct {
	// Descriptors omits qualified exports and provider classes, which concern only the JDK itself.
	Descriptors map[string]classfile.Module
	// Providers maps "kind/lower-case name" to the module that supplies it, unless java.base does.
	Providers map[string]string
}

var releases memo.Map[int, Release]

// GetRelease returns a release, which is empty if the table lacks it.
func GetRelease(release int) Release {
	return releases.Get(release, func() Release { return decodeRelease(release) })
}

func decodeRelease(release int) Release {
	r := Release{map[string]classfile.Module{}, map[string]string{}}
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		if versions, _ := strconv.ParseUint(fields[0], 16, 64); !timeline.Versions(versions).Has(release) {
			continue
		}
		name, directive, operand := fields[1], fields[2], fields[3]
		m := r.Descriptors[name]
		m.Name = name
		switch directive {
		case "opt-in":
			m.OptIn = true
		case "requires", "requires-transitive":
			dependence := classfile.ModuleDependence{Name: operand, IsTransitive: directive != "requires"}
			m.Requires = append(m.Requires, dependence)
		case "exports":
			m.Exports = append(m.Exports, classfile.PackageGrant{Package: operand})
		case "uses":
			m.Uses = append(m.Uses, operand)
		case "provides":
			m.Provides = append(m.Provides, classfile.ServiceProvision{Service: operand})
		case "supplies":
			r.Providers[operand] = name
		}
		r.Descriptors[name] = m
	}
	return r
}

// Encode returns the table of some releases.
func Encode(releases map[int]Release) []byte {
	rows := map[string]timeline.Versions{}
	for release, r := range releases {
		addRow := func(fields ...string) { rows[strings.Join(fields, " ")] |= timeline.NewSingleVersion(release) }
		for name, m := range r.Descriptors {
			for _, directive := range listDirectives(m) {
				addRow(name, directive)
			}
		}
		for key, module := range r.Providers {
			addRow(module, "supplies", key)
		}
	}
	var text []byte
	for _, row := range slices.Sorted(maps.Keys(rows)) {
		text = fmt.Appendf(text, "%x %s\n", uint64(rows[row]), row)
	}
	return text
}

func listDirectives(m classfile.Module) (directives []string) {
	if m.OptIn {
		directives = append(directives, "opt-in true")
	}
	for _, dependence := range m.Requires {
		switch {
		case dependence.IsStatic:
		case dependence.IsTransitive:
			directives = append(directives, "requires-transitive "+dependence.Name)
		default:
			directives = append(directives, "requires "+dependence.Name)
		}
	}
	for _, export := range m.Exports {
		if len(export.Targets) == 0 {
			directives = append(directives, "exports "+export.Package)
		}
	}
	for _, service := range m.Uses {
		directives = append(directives, "uses "+service)
	}
	for _, provision := range m.Provides {
		directives = append(directives, "provides "+provision.Service)
	}
	return directives
}
