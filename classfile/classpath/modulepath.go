package classpath

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"tass/classfile/archive"
	"tass/classfile/jpms"
	"tass/classfile/platform"
)

// expandModuleInputs replaces each directory of modules among the inputs of module with those modules.
func expandModuleInputs(module *Module) (inputs []string) {
	if !module.HasModulePath {
		return module.Inputs
	}
	for _, input := range module.Inputs {
		inputs = append(inputs, jpms.ExpandInput(input)...)
	}
	return inputs
}

// openModulePath returns the module options of a module with the given inputs, or nil for a flat class path.
func (o *opener) openModulePath(module *Module, inputs []*archive.Archive) *jpms.Options {
	if !module.HasModulePath && len(module.Additions.Modules) == 0 {
		return nil
	}
	options := &jpms.Options{Additions: module.Additions}
	for _, input := range inputs {
		isSamePath := func(library string) bool { return filepath.Clean(library) == filepath.Clean(input.Name) }
		if module.HasModulePath && jpms.CanBeModule(input) && !slices.ContainsFunc(module.Libraries, isSamePath) {
			options.Roots = append(options.Roots, input)
		} else {
			options.HasUnnamedMain = true
		}
	}
	for _, entry := range module.ModulePath {
		archives, readErrs := o.openPaths(jpms.ExpandEntry(entry), archive.Library)
		options.Path = append(options.Path, archives)
		for _, readErr := range readErrs {
			if errors.Is(readErr, fs.ErrNotExist) || archive.IsFatal(readErr) {
				o.set.Unreadable = append(o.set.Unreadable, readErr)
			} else {
				options.Unreadable = append(options.Unreadable, readErr)
			}
		}
	}
	return options
}

// ResolveModules returns p with its Layer on target, and the part of target that is in that layer. The
// resolved modules precede the other libraries. It returns its arguments if p has no ModuleOptions.
func (p *ClassPath) ResolveModules(target platform.Platform) (*ClassPath, platform.Platform) {
	if p.ModuleOptions == nil {
		return p, target
	}
	layer := jpms.Resolve(p.ModuleOptions, target)
	resolved := &ClassPath{
		ModuleIndex: p.ModuleIndex, Inputs: p.Inputs, Complete: p.Complete, AddExports: p.AddExports,
		LibraryCache: p.LibraryCache, Layer: layer, siblings: p.siblings,
	}
	var modules []*archive.Archive
	for _, m := range layer.Modules {
		if !slices.Contains(p.ModuleOptions.Roots, m.Archive) {
			modules = append(modules, m.Archive)
		}
	}
	prependModules := func(libraries []*archive.Archive) []*archive.Archive {
		isModule := func(a *archive.Archive) bool { return slices.Contains(modules, a) }
		return slices.Concat(modules, slices.DeleteFunc(slices.Clone(libraries), isModule))
	}
	resolved.Libraries = prependModules(p.Libraries)
	if p.loaders != nil { // the outermost loader defines the modules
		outermost := p.loaders[0].ClassPath
		resolved.loaders = slices.Clone(p.loaders)
		resolved.loaders[0].ClassPath = &ClassPath{
			Inputs: outermost.Inputs, Libraries: prependModules(outermost.Libraries),
		}
	}
	return resolved, layer.RestrictPlatform(target)
}
