// Package classpath opens archives and orders them into class paths, as the JVM
// and its containers do.
//
// Each file is listed once for a module, whichever path or link leads to it, so
// following Class-Path attributes terminates on cycles.
package classpath

import (
	"slices"
	"sync"

	"tass/classfile/archive"
	"tass/classfile/jpms"
	"tass/classfile/summary"
)

// ClassPath lists the archives of one application, in search order. ListLoaders partitions them.
type ClassPath struct {
	// ModuleIndex is the index of its Module among the arguments of Open.
	ModuleIndex int
	// Inputs are summarised in full. Libraries are read class by class, on demand.
	Inputs    []*summary.Archive
	Libraries []*archive.Archive
	// Complete is true if no other archive is present at run time.
	Complete bool
	// AddExports lists the "module/package" values of the JVM's --add-exports.
	AddExports []string
	// ModuleOptions is nil for a flat class path. Otherwise the result of ResolveModules has a Layer instead.
	ModuleOptions *jpms.Options
	Layer         *jpms.Layer
	// LibraryCache holds the library classes read so far.
	LibraryCache *summary.LibraryCache

	// loaders is nil if one loader defines all classes.
	loaders []Loader
	// siblings, if not nil, has the inputs of all modules as its libraries.
	siblings *ClassPath

	indexOnce sync.Once
	index     libraryIndex
}

// HasLibraries reports whether a class can be loaded from outside the inputs.
func (p *ClassPath) HasLibraries() bool { return len(p.Libraries) > 0 || p.siblings != nil }

// IsAssumedDependency reports whether library is another module's input, although
// the class path is incomplete and so may omit an archive that shadows it.
func (p *ClassPath) IsAssumedDependency(library *archive.Archive) bool {
	return !p.Complete && p.siblings != nil && slices.Contains(p.siblings.Libraries, library)
}

// ListArchives returns the inputs and then the libraries.
func (p *ClassPath) ListArchives() (archives []*archive.Archive) {
	for _, input := range p.Inputs {
		archives = append(archives, input.Archive)
	}
	return append(archives, p.Libraries...)
}
