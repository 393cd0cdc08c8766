package contract

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/edit"
	"tass/internal/jvmruntime"
	"tass/internal/outputdir"
)

// A package can be in only one module of a layer, so several woven modules share the runtime as a module of its own.
// Each still contains the runtime's classes, for the class path, but omits their package from its ModulePackages.

const runtimeModuleFile = "tass-runtime.jar"

// findModuleRoots records the packages of each class root that has woven classes and a module descriptor.
func (c *archiveChanges) findModuleRoots(archiveEntries []archive.Entry) {
	var entries []string
	for _, entry := range archiveEntries {
		entries = append(entries, entry.Path)
	}
	c.modulePackages = map[string][]string{}
	for _, entry := range entries {
		if root, name := splitVersionedPath(entry); path.Base(entry) == classfile.ModuleInfo {
			root = cmp.Or(root, strings.TrimSuffix(name, classfile.ModuleInfo))
			if slices.Contains(c.roots, root) {
				c.modulePackages[root] = listPackages(root, entries)
			}
		}
	}
}

// splitVersionedPath returns the parts of entry around META-INF/versions/N/, or "" and entry.
func splitVersionedPath(entry string) (root, name string) {
	root, name, isVersioned := strings.Cut(entry, "META-INF/versions/")
	if !isVersioned {
		return "", entry
	}
	_, name, _ = strings.Cut(name, "/")
	return root, name
}

// listPackages returns the packages below root, as the JVM derives them for a module that does not list them.
func listPackages(root string, entries []string) []string {
	packages := map[string]bool{}
	for _, entry := range entries {
		versionedRoot, name := splitVersionedPath(entry)
		relative, isInRoot := strings.CutPrefix(versionedRoot+name, root)
		if directory := path.Dir(relative); isInRoot && !strings.HasSuffix(entry, "/") && isPackageName(directory) {
			packages[directory] = true
		}
	}
	delete(packages, jvmruntime.PackagePath)
	return slices.Sorted(maps.Keys(packages))
}

func isPackageName(directory string) bool {
	return !slices.ContainsFunc(strings.Split(directory, "/"), func(part string) bool {
		return part == "" || strings.ContainsAny(part, ".- ;[") || '0' <= part[0] && part[0] <= '9'
	})
}

// shareRuntime decides whether the woven roots use the runtime as a module: several of them are modules.
func (p *Program) shareRuntime() (isShared bool) {
	moduleCount := 0
	for _, c := range p.changes {
		moduleCount += len(c.modulePackages)
	}
	isShared = moduleCount > 1 && !slices.ContainsFunc(slices.Collect(maps.Keys(p.changes)),
		func(name string) bool { return strings.Contains(name, "!/") })
	for _, c := range p.changes {
		c.sharesRuntime = isShared
	}
	return isShared
}

// rewriteModuleInfo returns the descriptor of a woven module, which either contains the runtime or requires it.
func (c *archiveChanges) rewriteModuleInfo(file string, data []byte) ([]byte, error) {
	f, err := classfile.Parse(data)
	if err != nil {
		return nil, err
	}
	const attribute = "ModulePackages"
	e := edit.NewEditor(f)
	packages := f.Attributes.ReadIndexes(&f.Pool, attribute)
	root, name := splitVersionedPath(file)
	scanned, isWoven := c.modulePackages[cmp.Or(root, strings.TrimSuffix(name, classfile.ModuleInfo))]
	switch {
	case !isWoven:
	case c.sharesRuntime:
		e.AddRequires(jvmruntime.Package)
		if packages == nil {
			for _, name := range scanned {
				packages = packages.AppendIndex(e.AddNamedConstant(classfile.TagPackage, name))
			}
			e.SetAttribute(attribute, packages.EncodeAttribute())
		}
	case packages != nil:
		packages = packages.AppendIndex(e.AddNamedConstant(classfile.TagPackage, jvmruntime.PackagePath))
		e.SetAttribute(attribute, packages.EncodeAttribute())
	}
	return e.EncodeClass()
}

// newRuntimeModule returns the jar of the module tass.runtime, in the directory of the first woven module in files.
func (w *writer) newRuntimeModule(files []outputdir.File) outputdir.File {
	directory := "."
	for _, file := range slices.Backward(files) {
		if c := w.changes[file.Source]; c != nil && len(c.modulePackages) > 0 {
			directory = path.Dir(file.Path)
		}
	}
	return outputdir.File{Path: path.Join(directory, runtimeModuleFile), Generate: func() ([]byte, error) {
		descriptor, err := edit.EncodeModule(jvmruntime.Package, jvmruntime.PackagePath)
		entries := map[string][]byte{classfile.ModuleInfo: descriptor}
		for _, c := range w.changes {
			maps.Insert(entries, c.listRuntimeClasses)
		}
		var jar bytes.Buffer
		out := zip.NewWriter(&jar)
		err = cmp.Or(err, addFiles(out, entries), out.Close())
		return jar.Bytes(), err
	}}
}
