package classpath

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tass/classfile/archive"
	"tass/classfile/jpms"
	"tass/classfile/summary"
)

// Module describes a group of inputs and the libraries that they run with. Its
// paths contain no wildcards.
type Module struct {
	Inputs, Libraries []string
	// SharedLibraries follow Libraries. They are open already, and the caller closes them.
	SharedLibraries []*archive.Archive
	// Complete is true if nothing else is present at run time. Only then are the
	// Class-Path attributes of the inputs followed; those of libraries always are.
	Complete   bool
	AddExports []string
	// HasModulePath makes the inputs root modules, except those that are in Libraries or cannot be modules.
	HasModulePath bool
	ModulePath    []string
	Additions     jpms.Additions
	// UsesOtherModules appends the inputs of all modules to the search order.
	UsesOtherModules bool
	// Flatten makes every archive nested in the inputs an input of one class path.
	Flatten bool
	// KeepGoing records an input that cannot be opened in UnreadableInputs, instead of failing.
	KeepGoing bool
}

// InputSet is the open archives of some modules, for any target platform.
type InputSet struct {
	// Inputs holds each input and nested input once.
	Inputs []*summary.Archive
	// ClassPaths is ordered by module. A module has several if its inputs contain
	// applications, such as wars, that are isolated from each other.
	ClassPaths []*ClassPath
	// Unreadable lists the libraries that could not be opened. The JVM skips them too.
	Unreadable []archive.ReadError
	// UnreadableInputs is empty unless a module sets KeepGoing.
	UnreadableInputs []archive.ReadError
	// LibraryCache is shared by all class paths.
	LibraryCache *summary.LibraryCache

	opened, reused []*archive.Archive
	// archives and summaries are those of its opener.
	archives  map[pathKey]*archive.Archive
	summaries map[*archive.Archive]*summary.Archive
}

// Open opens the archives of modules and reads no class: a summary.Loader does
// that for the result's Inputs. The caller closes the result.
func Open(ctx context.Context, modules ...Module) (*InputSet, error) {
	return new(InputSet).OpenRelated(ctx, modules...)
}

// OpenRelated is Open, but it reuses the archives of s that have the same path,
// with their summaries. s must stay open as long as the result.
func (s *InputSet) OpenRelated(ctx context.Context, modules ...Module) (*InputSet, error) {
	set := &InputSet{
		LibraryCache: cmp.Or(s.LibraryCache, new(summary.LibraryCache)),
		archives:     map[pathKey]*archive.Archive{}, summaries: map[*archive.Archive]*summary.Archive{},
	}
	o := opener{set: set, related: s, ctx: ctx, archives: set.archives, summaries: set.summaries}
	err := o.openModules(modules)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		set.Close()
		return nil, err
	}
	if len(modules) > 1 {
		set.connectModules(modules)
	}
	return set, nil
}

// connectModules implements UsesOtherModules. The class paths share one index,
// so the cost is linear in the number of modules.
func (s *InputSet) connectModules(modules []Module) {
	siblings := new(ClassPath)
	for _, input := range s.Inputs {
		siblings.Libraries = append(siblings.Libraries, input.Archive)
	}
	for _, path := range s.ClassPaths {
		if modules[path.ModuleIndex].UsesOtherModules {
			path.siblings = siblings
		}
	}
}

// CheckUnmodified returns an error if a file was modified since it was opened.
func (s *InputSet) CheckUnmodified() (err error) {
	for _, a := range slices.Concat(s.opened, s.reused) {
		err = errors.Join(err, a.CheckUnmodified())
	}
	return err
}

// Close closes every archive that Open opened.
func (s *InputSet) Close() {
	for _, a := range s.opened {
		a.Close()
	}
}
