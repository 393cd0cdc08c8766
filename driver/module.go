package driver

import (
	"fmt"
	"slices"

	"tass/classfile"
	"tass/classfile/classpath"
	"tass/classfile/summary"
	"tass/classfile/symbol"
	"tass/config"
	"tass/driver/finding"
)

// module is one [[module]], or the top-level inputs, with its code.
type module struct {
	config     *config.Config
	inputs     []*summary.Archive
	classPaths []*classpath.ClassPath
	targets    []target
}

// groupByModule groups the class paths, which come in the order of the modules.
func groupByModule(code *classpath.InputSet, configs []*config.Config) (modules []*module) {
	for _, path := range code.ClassPaths {
		if path.ModuleIndex == len(modules) {
			modules = append(modules, &module{config: configs[path.ModuleIndex]})
		}
		m := modules[len(modules)-1]
		m.classPaths = append(m.classPaths, path)
		m.inputs = append(m.inputs, path.Inputs...)
	}
	return modules
}

// assignEntries leaves each module with the entry patterns that match its own
// classes, and removes the modules that have none left. The entry points of the
// other modules then reach those as libraries.
func assignEntries(modules []*module) (assigned []*module, err error) {
	if len(modules) == 1 {
		return modules, nil
	}
	var patterns []symbol.Pattern
	isMatched := map[string]bool{}
	for _, m := range modules {
		configured := m.config.Entry
		patterns = append(patterns, configured...)
		m.config.Entry = nil
		for _, pattern := range configured {
			if m.mayMatch(pattern) {
				m.config.Entry = append(m.config.Entry, pattern)
				isMatched[pattern.String()] = true
			}
		}
		if len(configured) == 0 || len(m.config.Entry) > 0 {
			assigned = append(assigned, m)
		}
	}
	if i := slices.IndexFunc(patterns, func(p symbol.Pattern) bool { return !isMatched[p.String()] }); i >= 0 {
		return nil, fmt.Errorf("entry %q matches no class or method of the inputs", patterns[i])
	}
	return assigned, nil
}

func (m *module) mayMatch(pattern symbol.Pattern) bool {
	for _, a := range m.inputs {
		for _, b := range a.Batches {
			for i := range b.Classes {
				if pattern.MayMatchIn(classfile.ToBinaryName(b.GetName(b.Classes[i].Name))) {
					return true
				}
			}
		}
	}
	return false
}

// hasClasses reports whether any input of the module has a class file.
func (m *module) hasClasses() bool {
	return slices.ContainsFunc(m.inputs, func(a *summary.Archive) bool { return len(a.Entries) > 0 })
}

// addToSummary adds the module and its targets.
func (m *module) addToSummary(s *finding.Summary) {
	entry := finding.Module{Name: m.config.ModuleName, Inferred: !m.config.Target.HasPlatform()}
	for _, t := range m.targets {
		name := t.GetInfo().Name
		if t.isListed() && !slices.Contains(entry.Targets, name) {
			entry.Targets = append(entry.Targets, name)
		}
		if t.isListed() && !slices.Contains(s.Targets, name) {
			s.Targets = append(s.Targets, name)
		}
	}
	if entry.Name == "" {
		s.Inferred = entry.Inferred
		return
	}
	s.Modules = append(s.Modules, entry)
	slices.SortStableFunc(s.Targets, finding.CompareTargets)
}
