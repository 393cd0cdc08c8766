package classpath

import (
	"slices"

	"tass/classfile/archive"
	"tass/classfile/jpms"
	"tass/classfile/summary"
)

// classPathBuilder builds the class paths of one module.
type classPathBuilder struct {
	set           *InputSet
	module        *Module
	moduleIndex   int
	moduleOptions *jpms.Options
	// summaries holds the module's inputs.
	summaries map[*archive.Archive]*summary.Archive
	// merged holds the standalone applications that are on the class path being built.
	merged map[*archive.Archive]bool
}

// addClassPaths adds the class path of roots. If they contain several standalone
// applications, each gets a class path that ends with that of its container.
func (b *classPathBuilder) addClassPaths(roots, containerLibraries []*archive.Archive, ancestors []Loader) {
	inputs, applications := b.partitionArchives(roots)
	for len(applications) == 1 {
		b.merged[applications[0]] = true
		inputs, applications = b.partitionArchives(roots)
	}
	path := &ClassPath{
		ModuleIndex:   b.moduleIndex,
		Complete:      b.module.Complete || isSelfContained(inputs),
		ModuleOptions: b.moduleOptions,
		AddExports:    slices.Clone(b.module.AddExports),
		LibraryCache:  b.set.LibraryCache,
	}
	for _, a := range inputs {
		path.Inputs = append(path.Inputs, b.summaries[a])
		path.AddExports = append(path.AddExports, a.Manifest.AddExports...)
		if !b.module.Flatten {
			path.Libraries = appendBundled(path.Libraries, a.Libraries)
		}
	}
	path.Libraries = append(path.Libraries, containerLibraries...)
	if loaders := b.createLoaders(roots, ancestors); len(loaders) > 1 && !b.module.Flatten {
		path.loaders = loaders
	}
	b.set.ClassPaths = append(b.set.ClassPaths, path)
	containerLibraries = path.ListArchives()
	for i := range applications {
		b.addClassPaths(applications[i:i+1], containerLibraries, path.ListLoaders())
	}
}

// isSelfContained reports whether all classes of inputs are in one application whose launcher loads nothing else.
func isSelfContained(inputs []*archive.Archive) bool {
	inputs = slices.DeleteFunc(slices.Clone(inputs), func(a *archive.Archive) bool { return len(a.Entries) == 0 })
	return len(inputs) == 1 && inputs[0].HasFixedClassPath()
}

// partitionArchives separates the standalone applications from the other
// archives, which it lists with their nested inputs.
func (b *classPathBuilder) partitionArchives(archives []*archive.Archive) (inputs, applications []*archive.Archive) {
	for _, a := range archives {
		switch {
		case b.isAlias(a):
		case a.Standalone && !b.merged[a] && !b.module.Flatten:
			applications = append(applications, a)
		default:
			nested := a.NestedInputs
			if b.module.Flatten {
				nested = slices.Concat(nested, a.Libraries)
			}
			nestedInputs, nestedApplications := b.partitionArchives(nested)
			inputs = append(append(inputs, a), nestedInputs...)
			applications = append(applications, nestedApplications...)
		}
	}
	return inputs, applications
}

// isAlias reports whether the file of an input is listed under another path.
func (b *classPathBuilder) isAlias(a *archive.Archive) bool { return b.summaries[a] == nil }

func appendBundled(list, libraries []*archive.Archive) []*archive.Archive {
	for _, a := range libraries {
		list = append(list, a)
		list = appendBundled(list, a.NestedInputs)
		list = appendBundled(list, a.Libraries)
	}
	return list
}
