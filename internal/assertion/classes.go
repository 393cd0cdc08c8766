package assertion

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"tass/classfile"
	"tass/internal/assertion/marker"
	"tass/internal/outputdir"
)

// sourceIndex maps the package directory and file name of a generated source to the path of its input file, or to ""
// for a file of the runtime.
type sourceIndex map[string]string

func (index sourceIndex) addSource(generatedPath, content, source string) {
	packageDirectory := strings.ReplaceAll(marker.ReadPackage(content), ".", "/")
	index[path.Join(packageDirectory, path.Base(generatedPath))] = source
}

// findSource returns the source of the class file at classPath.
func (index sourceIndex) findSource(classPath string) (source string, found bool) {
	if filepath.Ext(classPath) != ".class" {
		return "", false
	}
	data, _ := os.ReadFile(classPath) // Parse fails if this does
	class, err := classfile.Parse(data)
	if err != nil {
		return "", false
	}
	packageDirectory, name := path.Split(classfile.DecodeModifiedUTF8(class.GetName()))
	fileName := classfile.DecodeModifiedUTF8(class.ReadSourceFile())
	if fileName == "" { // as after javac -g:none
		topLevelName, _, _ := strings.Cut(name, "$")
		fileName = topLevelName + ".java"
	}
	source, found = index[packageDirectory+fileName]
	return source, found
}

// writeClasses updates a directory with all that javac wrote to compiledPath.
func (r *Result) writeClasses(ctx context.Context, compiledPath string, directory *outputdir.Directory) error {
	index := sourceIndex{}
	for _, f := range r.files {
		index.addSource(f.path, f.content, f.source)
	}
	var files []outputdir.File
	err := walkFiles(compiledPath, func(name string) error {
		compiled := filepath.Join(compiledPath, name)
		source, _ := index.findSource(compiled)
		generate := func() ([]byte, error) { return os.ReadFile(compiled) }
		files = append(files, outputdir.File{Path: name, Source: source, Generate: generate})
		return nil
	})
	if err != nil {
		return err
	}
	return directory.Update(ctx, classStage, files)
}

// adoptClasses records the classes that were compiled from the generated sources
// by a release of tass whose manifest listed only those sources.
func adoptClasses(sources, classes *outputdir.Directory) error {
	index := sourceIndex{}
	for name, source := range sources.GetSources() {
		if content, err := os.ReadFile(filepath.Join(sources.Path, name)); err == nil {
			index.addSource(name, string(content), source)
		}
	}
	sources.MarkComplete()
	return walkFiles(classes.Path, func(name string) error {
		if source, found := index.findSource(filepath.Join(classes.Path, name)); found {
			return classes.AdoptFile(classStage, name, source)
		}
		return nil
	})
}

// walkFiles calls visit with the slash-separated relative path of each regular file below root.
func walkFiles(root string, visit func(name string) error) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		return visit(name)
	})
}
