package build

import (
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// getLanguage returns the language of a source file, as in src/main/LANGUAGE, or "" if the file
// compiles to no class.
func getLanguage(file string) string {
	switch extension := path.Ext(file); {
	case path.Base(file) == "module-info.java", path.Base(file) == "package-info.java":
	case extension == ".kt":
		return "kotlin"
	case extension == ".java", extension == ".scala", extension == ".groovy":
		return extension[1:]
	}
	return ""
}

// ListSourceFiles yields the source files in the tree at dir, relative to dir.
func ListSourceFiles(dir string) iter.Seq[string] {
	return listFiles(dir, func(file string) bool { return getLanguage(file) != "" })
}

// ListDefaultSourceDirs returns the conventional directories of a source set.
func ListDefaultSourceDirs(module, set string) (dirs []string) {
	for _, language := range []string{"java", "kotlin", "scala", "groovy"} {
		dirs = append(dirs, filepath.Join(module, "src", set, language))
	}
	return dirs
}

// AddSources adds the directories that contain source files, and returns their languages.
func (m *Module) AddSources(dirs []string) (languages []string) {
	for _, dir := range dirs {
		for file := range ListSourceFiles(dir) {
			m.Sources = AppendUnique(m.Sources, dir)
			languages = AppendUnique(languages, getLanguage(file))
		}
	}
	slices.Sort(languages)
	return languages
}

// HasGeneratorInput reports whether a module has a conventional source directory
// of a code generator, and so compiles to classes without any source file.
func HasGeneratorInput(moduleDir string) bool {
	names := strings.Fields("antlr antlr3 antlr4 avro java-templates javacc jflex mdo proto thrift xjb")
	return slices.ContainsFunc(names, func(name string) bool {
		return Exists(filepath.Join(moduleDir, "src", "main", name))
	})
}

// ListClassFiles yields the class files in the tree at dir, relative to dir.
func ListClassFiles(dir string) iter.Seq[string] {
	return listFiles(dir, func(file string) bool {
		return path.Ext(file) == ".class" && path.Base(file) != "module-info.class"
	})
}

// HasClasses reports whether the tree at dir contains a class file.
func HasClasses(dir string) bool {
	for range ListClassFiles(dir) {
		return true
	}
	return false
}

// listFiles skips unreadable directories, which the compiler reports.
func listFiles(dir string, isIncluded func(file string) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		_ = fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && isIncluded(file) && !yield(file) {
				return fs.SkipAll
			}
			return nil
		})
	}
}

// AppendUnique appends the items that list does not contain.
func AppendUnique[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
