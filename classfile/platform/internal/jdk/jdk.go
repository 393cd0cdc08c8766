// Package jdk reads the class library of an installed Java runtime, as code on the
// class path sees it when the JVM has default flags.
package jdk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/platform/internal/jimage"
	"tass/classfile/platform/internal/timeline"
)

// Library is the class library of one release.
type Library struct {
	Release int
	// Classes is Partial if it comes from ct.sym, and so holds only the API.
	Classes timeline.Files
	// Packages includes those of the modules that are not resolved, as OptIn.
	Packages map[string]timeline.Package
	// Modules is keyed by name, and is nil before Java 9.
	Modules map[string]classfile.Module
}

// Home is the installation of a Java runtime.
type Home struct {
	// Dir is the directory that contains lib and bin.
	Dir  string
	open func() (*Library, error)
}

// FindHome reports whether directory is a JDK, a JRE, a jlink image, a macOS bundle or conda
// environment of one of those, or a JDK's jmods directory.
func FindHome(directory string) (Home, bool) {
	for _, subdirectory := range [...]string{"", "Contents/Home", "Home", "lib/jvm"} {
		dir := filepath.Join(directory, subdirectory)
		for _, candidate := range [...]struct {
			file string
			open func(string) (*Library, error)
		}{
			{"lib/modules", OpenImage},
			{"jre/lib/rt.jar", openJars},
			{"lib/rt.jar", openJars},
			{"jmods/java.base.jmod", openJmods},
			{"java.base.jmod", openJmods},
		} {
			path := filepath.Join(dir, candidate.file)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				return Home{dir, func() (*Library, error) { return candidate.open(path) }}, true
			}
		}
	}
	return Home{}, false
}

// Open returns the library that the runtime uses.
func (h Home) Open() (*Library, error) { return h.open() }

// GetSymbolFilePath returns the path that the ct.sym file has, if there is one.
func (h Home) GetSymbolFilePath() string { return filepath.Join(h.Dir, "lib", "ct.sym") }

// OpenImage reads a lib/modules file.
func OpenImage(path string) (*Library, error) {
	file, err := os.Open(path) // it stays open, since classes are read on demand
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	image, err := jimage.Open(file, info.Size())
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	files := make([]moduleFile, len(image.Resources))
	for i := range files {
		r := &image.Resources[i]
		files[i] = moduleFile{r.Module, r.Path, path, func() ([]byte, error) { return image.Read(r) }}
	}
	return openModular(path, files)
}

// openJmods reads the jmods in the directory of java.base.jmod.
func openJmods(base string) (*Library, error) {
	var files []moduleFile
	paths, err := listFilesWithSuffix(filepath.Dir(base), ".jmod")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		a, err := archive.OpenFiles(path)
		if err != nil {
			return nil, err
		}
		module := strings.TrimSuffix(filepath.Base(path), ".jmod")
		for i := range a.Entries {
			e := &a.Entries[i]
			if name, ok := strings.CutPrefix(e.Path, "classes/"); ok {
				files = append(files, moduleFile{module, name, path,
					func() ([]byte, error) { return timeline.ReadEntry(a, e) }})
			}
		}
	}
	return openModular(base, files)
}

func openModular(path string, files []moduleFile) (*Library, error) {
	l := new(Library)
	if err := l.addModules(files); err != nil {
		return nil, err
	}
	if err := l.detectRelease(path); err != nil {
		return nil, err
	}
	return l, l.permitJava8Packages(files)
}

// openJars reads the boot and extension class paths of Java 8 or older.
func openJars(rt string) (*Library, error) {
	l, lib := new(Library), filepath.Dir(rt)
	// Oracle's JRE keeps these beside rt.jar, but off the boot class path.
	unused := []string{
		"alt-rt.jar", "alt-string.jar", "deploy.jar", "javaws.jar", "jfxrt.jar", "jfxswt.jar", "plugin.jar",
	}
	endorsed, endorsedErr := listFilesWithSuffix(filepath.Join(lib, "endorsed"), ".jar")
	boot, bootErr := listFilesWithSuffix(lib, ".jar")
	extensions, extensionsErr := listFilesWithSuffix(filepath.Join(lib, "ext"), ".jar")
	if err := errors.Join(endorsedErr, bootErr, extensionsErr); err != nil {
		return nil, err
	}
	boot = slices.DeleteFunc(boot, func(jar string) bool { return slices.Contains(unused, filepath.Base(jar)) })
	for _, jar := range slices.Concat(endorsed, boot, extensions) {
		a, err := archive.Open(jar)
		if err != nil {
			return nil, err
		}
		l.Classes.AddArchive(a)
	}
	l.classifyByName()
	return l, l.detectRelease(rt)
}

// listFilesWithSuffix lists the files with a suffix in a directory, which need not exist.
func listFilesWithSuffix(dir, suffix string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	for _, e := range entries {
		if strings.HasSuffix(e.Name(), suffix) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths, nil
}

// detectRelease uses the class version of Object, since not every runtime has a release file.
func (l *Library) detectRelease(path string) error {
	if !l.Classes.HasClass(classfile.Object) {
		return fmt.Errorf("%s: the runtime has no java.lang.Object", path)
	}
	object, err := l.Classes.Parse(classfile.Object)
	if err != nil {
		return err
	}
	// Up to Java 6, the library was compiled for an older release than its own.
	l.Release = object.Version.GetRelease()
	if l.Classes.HasClass("java/util/Deque") {
		l.Release = max(l.Release, 6)
	}
	return nil
}
