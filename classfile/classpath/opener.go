package classpath

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"syscall"

	"tass/classfile/archive"
	"tass/classfile/summary"
)

// opener opens each path once, and lists each file once for a module.
type opener struct {
	set *InputSet
	// related has the archives to reuse.
	related *InputSet
	ctx     context.Context
	// archives maps a path that could not be opened to nil.
	archives map[pathKey]*archive.Archive
	// summaries holds the inputs of all modules, since modules may share one.
	summaries map[*archive.Archive]*summary.Archive

	// listed and libraries belong to the current module.
	listed    archive.Set
	libraries []*archive.Archive
}

// pathKey includes the purpose, since one module's input can be another's library.
type pathKey struct {
	path    string
	purpose archive.Purpose
}

func (o *opener) openModules(modules []Module) error {
	for i := range modules {
		if err := o.openModule(&modules[i], i); err != nil {
			return err
		}
	}
	for _, readErr := range o.set.Unreadable {
		if archive.IsFatal(readErr) {
			return readErr
		}
	}
	return nil
}

func (o *opener) openModule(module *Module, moduleIndex int) error {
	o.listed = archive.Set{}
	o.libraries = nil
	roots, readErrs := o.openPaths(expandModuleInputs(module), archive.Input)
	if len(readErrs) > 0 && !module.KeepGoing {
		return readErrs[0]
	}
	o.set.UnreadableInputs = append(o.set.UnreadableInputs, readErrs...)
	inputs := o.listNewArchives(roots, module.Flatten)
	b := classPathBuilder{
		set: o.set, module: module, moduleIndex: moduleIndex,
		summaries: o.addInputs(inputs), merged: map[*archive.Archive]bool{},
	}

	libraries, readErrs := o.openPaths(module.Libraries, archive.Library)
	o.set.Unreadable = append(o.set.Unreadable, readErrs...)
	b.moduleOptions = o.openModulePath(module, slices.DeleteFunc(slices.Clone(roots), b.isAlias))
	for _, input := range inputs {
		isNamedModule := b.moduleOptions != nil && slices.Contains(b.moduleOptions.Roots, input)
		if module.Complete && !isNamedModule {
			o.followManifest(input)
		}
	}
	o.addLibraries(libraries)
	container := &ClassPath{Libraries: slices.Concat(o.libraries, module.SharedLibraries)}
	b.addClassPaths(roots, container.Libraries, container.ListLoaders())
	return nil
}

// openPaths returns the archives that can be opened, and an error for each other
// path that has not been tried before.
func (o *opener) openPaths(paths []string, purpose archive.Purpose) ([]*archive.Archive, []archive.ReadError) {
	var newPaths []string
	for _, path := range paths {
		key := pathKey{path, purpose}
		if _, isTried := o.archives[key]; isTried {
			continue
		}
		o.archives[key] = o.related.archives[key]
		if a := o.archives[key]; a != nil {
			o.set.reused = append(o.set.reused, a)
		} else {
			newPaths = append(newPaths, path)
		}
	}
	opened, readErrs := purpose.OpenAll(o.ctx, newPaths)
	o.set.opened = append(o.set.opened, opened...)
	for _, a := range opened {
		o.archives[pathKey{a.Name, purpose}] = a
	}
	var archives []*archive.Archive
	for _, path := range paths {
		if a := o.archives[pathKey{path, purpose}]; a != nil {
			archives = append(archives, a)
		}
	}
	return archives, readErrs
}

// listNewArchives returns archives and those nested in them, except the ones already listed.
func (o *opener) listNewArchives(archives []*archive.Archive, includeLibraries bool) (list []*archive.Archive) {
	for _, a := range archives {
		if !o.listed.Add(a) {
			continue
		}
		list = append(list, a)
		list = append(list, o.listNewArchives(a.NestedInputs, includeLibraries)...)
		o.set.Unreadable = append(o.set.Unreadable, a.Unreadable...)
		if includeLibraries {
			list = append(list, o.listNewArchives(a.Libraries, true)...)
		}
	}
	return list
}

// addInputs returns the summaries of inputs, and adds the new ones to the set.
func (o *opener) addInputs(inputs []*archive.Archive) map[*archive.Archive]*summary.Archive {
	summaries := map[*archive.Archive]*summary.Archive{}
	for _, planned := range summary.PlanChunks(inputs) {
		a := planned.Archive
		if o.summaries[a] == nil {
			o.summaries[a] = cmp.Or(o.related.summaries[a], planned)
			o.set.Inputs = append(o.set.Inputs, o.summaries[a])
		}
		summaries[a] = o.summaries[a]
	}
	return summaries
}

// addLibraries inserts the Class-Path of each jar directly after the jar, as the JVM does.
func (o *opener) addLibraries(roots []*archive.Archive) {
	for i := range roots {
		for _, library := range o.listNewArchives(roots[i:i+1], true) {
			o.libraries = append(o.libraries, library)
			o.followManifest(library)
		}
	}
}

func (o *opener) followManifest(a *archive.Archive) {
	referenced, readErrs := o.openPaths(a.Manifest.ClassPath, archive.Referenced)
	for _, readErr := range readErrs {
		// Manifests often name optional jars, so a missing file is not reported.
		if !errors.Is(readErr, fs.ErrNotExist) && !errors.Is(readErr, syscall.ENOTDIR) {
			o.set.Unreadable = append(o.set.Unreadable, readErr)
		}
	}
	o.addLibraries(referenced)
}
