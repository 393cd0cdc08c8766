package config

import (
	"path/filepath"
	"slices"
)

// RelocateInputs makes c, which was loaded for the input source, describe the copy of that input at
// destination. Each module keeps its settings, with those of its paths that are in source replaced.
// A module that destination does not have is removed.
func (c *Config) RelocateInputs(source, destination string) {
	absoluteSource, _ := filepath.Abs(source)
	relocate := func(paths []string) []string {
		paths = slices.Clone(paths)
		for i, path := range paths {
			absolute, _ := filepath.Abs(path)
			if relative, err := filepath.Rel(absoluteSource, absolute); err == nil && filepath.IsLocal(relative) {
				paths[i] = filepath.Join(destination, relative)
			}
		}
		return paths
	}
	c.Inputs = relocate(c.Inputs)
	for i := range c.Modules {
		m := &c.Modules[i]
		m.Inputs = slices.DeleteFunc(relocate(m.Inputs), func(input string) bool {
			return input != filepath.Clean(destination) && !isBuilt(input)
		})
		m.Classpath, m.ClasspathFiles = relocate(m.Classpath), relocate(m.ClasspathFiles)
	}
	c.removeEmptyModules()
}
