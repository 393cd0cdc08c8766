package classpath

import (
	"slices"

	"tass/classfile/archive"
)

// Loader describes one class loader of a ClassPath.
type Loader struct {
	// Application is the war or ear that the loader was created for, or nil for the outermost loader.
	Application *archive.Archive
	// ClassPath has only the archives from which this loader defines classes.
	ClassPath *ClassPath
}

// ListLoaders returns the loaders that partition p, each the parent of the next. A flat class path has one.
func (p *ClassPath) ListLoaders() []Loader {
	if p.loaders == nil {
		return []Loader{{ClassPath: p}}
	}
	return p.loaders
}

// createLoaders returns the loaders of ancestors, followed by one for each war or ear among roots. The other
// roots are added to the last ancestor. The inputs of ancestors become libraries, since their own class path
// checks them.
func (b *classPathBuilder) createLoaders(roots []*archive.Archive, ancestors []Loader) []Loader {
	var loaders []Loader
	for _, ancestor := range ancestors {
		loaders = append(loaders, Loader{ancestor.Application, new(ClassPath)})
	}
	var addArchives func(archives []*archive.Archive, enclosing *ClassPath)
	addArchives = func(archives []*archive.Archive, enclosing *ClassPath) {
		for _, a := range archives {
			if b.isAlias(a) || a.Standalone && !b.merged[a] {
				continue
			}
			path := enclosing
			if a.IsWar || a.IsEar {
				path = new(ClassPath)
				loaders = append(loaders, Loader{a, path})
			}
			path.Inputs = append(path.Inputs, b.summaries[a])
			path.Libraries = appendBundled(path.Libraries, a.Libraries)
			addArchives(a.NestedInputs, path)
		}
	}
	addArchives(roots, loaders[len(loaders)-1].ClassPath)
	for i, ancestor := range ancestors {
		path := loaders[i].ClassPath
		path.Libraries = slices.Concat(path.Libraries, ancestor.ClassPath.ListArchives())
	}
	return loaders
}
