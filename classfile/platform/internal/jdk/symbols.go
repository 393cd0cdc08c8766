package jdk

import (
	"fmt"
	"strconv"
	"strings"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/platform/internal/timeline"
)

// SymbolFile is a ct.sym file, from which javac --release reads the API of a release.
//
// It is a zip of class files without code. The name of a top-level directory lists its
// releases as base-36 digits. Since JDK 12 the next directory is the module; in JDK 10 and 11
// the module-info files are separate, as in 9-modules/java.base.
type SymbolFile struct{ zip *archive.Archive }

// OpenSymbolFile opens a ct.sym file.
func OpenSymbolFile(path string) (*SymbolFile, error) {
	zip, err := archive.OpenFiles(path)
	return &SymbolFile{zip}, err
}

// Open returns the API of a release.
func (s *SymbolFile) Open(release int) (*Library, error) {
	l := &Library{Release: release, Classes: timeline.Files{Partial: true}}
	files := s.listFiles(release)
	if release >= FirstModular {
		if err := l.addModules(files); err != nil {
			return nil, err
		}
	} else {
		for _, f := range files {
			l.Classes.Add(strings.TrimSuffix(f.path, ".class"), f.container, f.read)
		}
		l.classifyByName()
	}
	if !l.Classes.HasClass(classfile.Object) {
		return nil, fmt.Errorf("%s: no classes for Java %d", s.zip.Name, release)
	}
	return l, nil
}

func (s *SymbolFile) listFiles(release int) (files []moduleFile) {
	const base = 36
	digit := strings.ToUpper(strconv.FormatInt(int64(release), base))
	for i := range s.zip.Entries {
		e := &s.zip.Entries[i]
		path, isClass := strings.CutSuffix(e.Path, ".sig")
		if !isClass {
			path, isClass = strings.CutSuffix(e.Path, ".class")
		}
		top, name, _ := strings.Cut(path, "/")
		top = strings.TrimSuffix(top, "-modules")
		if !isClass || len(digit) > 1 || strings.Contains(top, "-") || !strings.Contains(top, digit) {
			continue
		}
		f := moduleFile{
			path: name + ".class", container: s.zip.Name,
			read: func() ([]byte, error) { return timeline.ReadEntry(s.zip, e) },
		}
		if module, rest, found := strings.Cut(f.path, "/"); found && strings.Contains(module, ".") {
			f.module, f.path = module, rest
		}
		files = append(files, f)
	}
	return files
}
