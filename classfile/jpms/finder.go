package jpms

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tass/classfile"
	"tass/classfile/archive"
)

// ExpandEntry returns the modules of an entry of the module path: the entry itself or, for a directory
// without a descriptor, the jars and exploded modules directly in it.
func ExpandEntry(entry string) (paths []string) {
	children, err := os.ReadDir(entry)
	if err != nil || isExplodedModule(entry) {
		return []string{entry} // opening it reports an error
	}
	for _, child := range children {
		path := filepath.Join(entry, child.Name())
		if !child.IsDir() && strings.HasSuffix(path, ".jar") || isExplodedModule(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// ExpandInput is ExpandEntry, except that it keeps a directory with classes outside any module.
func ExpandInput(input string) []string {
	modules := ExpandEntry(input)
	err := filepath.WalkDir(input, func(path string, entry fs.DirEntry, _ error) error {
		switch {
		case entry != nil && entry.IsDir() && slices.Contains(modules, path):
			return fs.SkipDir
		case strings.HasSuffix(path, ".class") || archive.IsArchiveName(path) && !slices.Contains(modules, path):
			return fs.ErrExist
		}
		return nil
	})
	if err != nil || len(modules) == 0 {
		return []string{input}
	}
	return modules
}

func isExplodedModule(directory string) bool {
	_, err := os.Stat(filepath.Join(directory, classfile.ModuleInfo))
	return err == nil
}

// CanBeModule reports whether the module path accepts the form of an archive.
func CanBeModule(a *archive.Archive) bool {
	if a.IsDirectory() {
		return a.FindResource(classfile.ModuleInfo) != nil
	}
	return strings.HasSuffix(a.Name, ".jar") && !a.Standalone
}

// readModule returns the module of an archive on a release. After an error, it returns as much as is known.
func readModule(a *archive.Archive, release int) (*Module, error) {
	entry := findDescriptor(a, release)
	if entry == nil {
		return deriveAutomaticModule(a, release)
	}
	data, err := a.ReadResource(entry)
	m := &Module{Archive: a, DescriptorPath: entry.Path}
	var version classfile.Version
	if err == nil {
		m.Module, version, err = classfile.ParseModule(data)
	}
	if err != nil {
		m, _ = deriveAutomaticModule(a, release)
		return m, fmt.Errorf("%s: %w", entry.Path, err)
	}
	if m.Packages == nil {
		m.Packages, err = listPackages(a, release, true)
	}
	if version.GetRelease() > release {
		return m, fmt.Errorf("%s needs Java %d", entry.Path, version.GetRelease())
	}
	return m, cmp.Or(err, m.validatePackages())
}

const versionsDirectory = "META-INF/versions/"

func isMultiRelease(a *archive.Archive) bool { return a.Manifest.MultiRelease && !a.IsDirectory() }

func findDescriptor(a *archive.Archive, release int) *archive.Entry {
	for version := release; version >= 8 && isMultiRelease(a); version-- {
		if e := a.FindResource(versionsDirectory + strconv.Itoa(version) + "/" + classfile.ModuleInfo); e != nil {
			return e
		}
	}
	return a.FindResource(classfile.ModuleInfo)
}

// listPackages returns the packages with a class and, if includeResources is set, those with any other file.
func listPackages(a *archive.Archive, release int, includeResources bool) (_ []string, err error) {
	directories := map[string]bool{}
	for i := range a.Entries {
		e := &a.Entries[i]
		if e.Release != 0 && (int(e.Release) > release || !isMultiRelease(a)) {
			continue
		}
		directory := classfile.GetPackage(e.GetClassName())
		directories[directory] = true
		if directory == "" {
			err = errors.New(e.Path + " is in the unnamed package")
		}
	}
	for i := 0; includeResources && i < len(a.Resources); i++ {
		directories[classfile.GetPackage(a.Resources[i].Path)] = true
	}
	maps.DeleteFunc(directories, func(directory string, _ bool) bool { return !isQualifiedName(directory, "/") })
	return slices.Sorted(maps.Keys(directories)), err
}

// validatePackages checks that the module contains each package that its descriptor names.
func (m *Module) validatePackages() error {
	var named []string
	for _, directive := range slices.Concat(m.Exports, m.Opens) {
		named = append(named, directive.Package)
	}
	for _, provision := range m.Provides {
		for _, provider := range provision.Providers {
			named = append(named, classfile.GetPackage(provider))
		}
	}
	if m.MainClass != "" {
		named = append(named, classfile.GetPackage(m.MainClass))
	}
	slices.Sort(m.Packages)
	for _, pkg := range named {
		if _, exists := slices.BinarySearch(m.Packages, pkg); !exists {
			return fmt.Errorf("it declares package %s, which it does not contain", classfile.ToBinaryName(pkg))
		}
	}
	return nil
}
