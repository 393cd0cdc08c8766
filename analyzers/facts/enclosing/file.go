package enclosing

import (
	"iter"
	"path"
	"strings"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
)

// ListFileAndPackageAnnotations yields the annotations of the Kotlin file of c, and then those of its package.
func (f *Finder) ListFileAndPackageAnnotations(c *graph.Class) iter.Seq2[classfile.Annotation, *classfile.Pool] {
	return func(yield func(classfile.Annotation, *classfile.Pool) bool) {
		if !c.HasClassFile() {
			return
		}
		packageInfo := c.Loader.FindClass(path.Join(c.GetPackage(), "package-info"))
		for _, holder := range [...]*graph.Class{f.findFileClass(c), packageInfo} {
			if holder == nil || !holder.HasClassFile() {
				continue
			}
			file := holder.ReadBody().File
			for a := range file.Attributes.ListAnnotations(&file.Pool) {
				if !yield(a, &file.Pool) {
					return
				}
			}
		}
	}
}

type packageKey struct {
	loader  *graph.Loader
	archive *archive.Archive
	name    string
}

// findFileClass returns the class that has the top-level declarations and the annotations of the Kotlin file of c,
// or nil. It searches the package, since @JvmName can give that class any name.
func (f *Finder) findFileClass(c *graph.Class) *graph.Class {
	sourceFile := c.ReadBody().File.ReadSourceFile()
	if !strings.HasSuffix(sourceFile, ".kt") {
		return nil
	}
	key := packageKey{c.Loader, c.Batch.Archive, c.GetPackage()}
	return f.fileClasses.Get(key, func() map[string]*graph.Class { return indexFileClasses(key) })[sourceFile]
}

func indexFileClasses(key packageKey) map[string]*graph.Class {
	bySourceFile := map[string]*graph.Class{}
	for i := range key.archive.Entries {
		// The path of an entry in a directory may have a prefix before its package.
		directory, simpleName := path.Split(key.archive.Entries[i].GetClassName())
		if !strings.HasSuffix("/"+directory, path.Join("/", key.name)+"/") && key.name != "" ||
			strings.Contains(simpleName, "$") {
			continue
		}
		if c := key.loader.FindClass(path.Join(key.name, simpleName)); c != nil && c.HasClassFile() {
			if file := c.ReadBody().File; isFileClass(file) {
				bySourceFile[strings.Clone(file.ReadSourceFile())] = c
			}
		}
	}
	return bySourceFile
}

func isFileClass(file *classfile.File) bool {
	const fileFacade, multiFileClassPart = 2, 5 // kinds of kotlin.Metadata
	for a := range file.Attributes.ListAnnotations(&file.Pool) {
		if a.Type == "kotlin/Metadata" {
			kind := file.Pool.ReadInteger(a.Constants["k"])
			return kind == fileFacade || kind == multiFileClassPart
		}
	}
	return false
}
