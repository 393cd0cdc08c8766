package config

import (
	"fmt"
	"slices"
)

// MergeModules returns a configuration without modules, for a command that
// treats them as one program. It has the inputs, class paths and sources of all.
func (c *Config) MergeModules() *Config {
	merged := *c
	merged.Modules = nil
	merged.Inputs = c.ListInputs()
	merged.Classpath, merged.ClasspathFiles, merged.Sources = nil, nil, nil
	for _, m := range c.ResolveModules() {
		merged.Classpath = append(merged.Classpath, m.Classpath...)
		merged.ClasspathFiles = append(merged.ClasspathFiles, m.ClasspathFiles...)
		merged.Sources = append(merged.Sources, m.Sources...)
	}
	return &merged
}

// MergeTargets returns one target with the releases of all modules. It is an
// error if two modules have different platform files.
func (c *Config) MergeTargets() (Target, error) {
	modules := c.ResolveModules()
	first := slices.IndexFunc(modules, func(m *Config) bool { return m.Target.HasPlatform() })
	merged := modules[max(first, 0)].Target
	for _, m := range modules {
		if m.Target.HasPlatform() && !slices.Equal(m.Target.Platform, merged.Platform) {
			return merged, fmt.Errorf("%s: modules %q and %q have different platforms; "+
				"choose one with --platform or --release", c.Path, modules[first].ModuleName, m.ModuleName)
		}
		merged.Releases = sortReleases(slices.Concat(merged.Releases, m.Target.Releases))
		if level := m.Target.MinAPI; level != 0 && level < merged.MinAPI {
			merged.MinAPI = level
		}
	}
	return merged, nil
}
