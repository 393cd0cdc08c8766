package api

import (
	"fmt"
	"slices"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/classfile/platform"
)

// module is an input with a descriptor, or with an Automatic-Module-Name.
type module struct {
	classfile.Module
	archive     *archive.Archive
	isAutomatic bool
}

type moduleSet []module

func readModules(g *graph.Graph) (modules moduleSet, err error) {
	for _, input := range g.ClassPath.Inputs {
		m := module{Module: classfile.Module{Name: input.Manifest.AutomaticModuleName}, archive: input.Archive}
		if entry := findDescriptor(input.Archive); entry == nil {
			m.isAutomatic = true
		} else if m.Module, err = readDescriptor(input.Archive, entry); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", input.Name, entry.Path, err)
		}
		if m.Name != "" {
			modules = append(modules, m)
		}
	}
	return modules, nil
}

// findDescriptor returns the first variant of the descriptor, whatever the target: all have the same exports.
func findDescriptor(a *archive.Archive) *archive.Entry {
	entry := a.FindResource(a.GetClassRoot() + classfile.ModuleInfo)
	for release := 9; entry == nil && release <= platform.Newest; release++ {
		entry = a.FindResource(fmt.Sprintf("META-INF/versions/%d/%s", release, classfile.ModuleInfo))
	}
	return entry
}

func readDescriptor(a *archive.Archive, entry *archive.Entry) (classfile.Module, error) {
	data, err := a.ReadResource(entry)
	if err != nil {
		return classfile.Module{}, err
	}
	descriptor, _, err := classfile.ParseModule(data)
	return descriptor, err
}

// isExported is false if c is in a module that does not export its package to all modules.
func (s moduleSet) isExported(c *graph.Class) bool {
	exportsPackage := func(g classfile.PackageGrant) bool { return g.Package == c.GetPackage() && len(g.Targets) == 0 }
	return !c.HasClassFile() || !slices.ContainsFunc(s, func(m module) bool {
		return m.archive == c.Batch.Archive && !m.isAutomatic && !slices.ContainsFunc(m.Exports, exportsPackage)
	})
}

// listTransitiveDependences returns the modules that a client reads by requiring m.
func (m module) listTransitiveDependences() (names []string) {
	for _, dependence := range m.Requires {
		if dependence.IsTransitive {
			names = append(names, dependence.Name)
		}
	}
	return names
}
