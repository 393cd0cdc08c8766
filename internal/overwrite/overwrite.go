// Package overwrite decides whether a command may write to the paths that the
// user gave it. Every command calls [Check] before it starts its work.
package overwrite

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/atomicfile"
)

// Output is a path that a command is about to write. A Path of "" or "-" is
// standard output.
type Output struct {
	Path string
	Type Type
}

// Check returns an error if an output is one of the inputs, is the same file as
// another output, or exists with content of another type. The inputs are files
// and directories, and need not exist.
//
// A file that a run finds indirectly, in a directory or through a manifest,
// need not be listed if no output can have its type.
func Check(inputs []string, outputs ...Output) error {
	var accepted []file
	for _, output := range outputs {
		if output.Path == "" || output.Path == "-" || !output.Type.IsDirectory && atomicfile.IsStream(output.Path) {
			continue
		}
		target := statFile(output.Path)
		if i := slices.IndexFunc(accepted, target.isSameFile); i >= 0 {
			return fmt.Errorf("the outputs %s and %s are the same file; give each its own path",
				accepted[i].path, target.path)
		}
		if err := output.checkInputs(target, inputs); err != nil {
			return err
		}
		if err := output.checkType(target); err != nil {
			return err
		}
		accepted = append(accepted, target)
	}
	return nil
}

func (o Output) checkInputs(target file, inputs []string) error {
	for _, path := range inputs {
		if path == "" {
			continue
		}
		input := statFile(path)
		if o.Type.IsDirectory && input.isDirectory() {
			continue // package outputdir checks each file that it writes there
		}
		if target.isSameFile(input) || input.isDirectory() && target.isEmptyCodeFile() && IsWithin(o.Path, path) {
			return fmt.Errorf("the %s would overwrite %s, which this run reads; choose another output path",
				o.Type.Name, o.Path)
		}
	}
	return nil
}

func (o Output) checkType(target file) error {
	switch {
	case target.info == nil:
		return nil
	case o.Type.IsDirectory && !target.isDirectory():
		return fmt.Errorf("cannot write %s: it is a file, and the output must be a directory", o.Path)
	case !o.Type.IsDirectory && target.isDirectory():
		return fmt.Errorf("cannot write %s: it is a directory, and the output must be a file", o.Path)
	case target.info.Size() == 0 || o.Type.Matches == nil || o.Type.Matches(o.Path):
		return nil
	}
	return fmt.Errorf("the %s would overwrite %s, which is a file of another type; "+
		"choose another output path, or delete the file", o.Type.Name, o.Path)
}

// file is a path with its metadata, which is nil if it does not exist.
type file struct {
	path string
	info fs.FileInfo
}

func statFile(path string) file {
	info, err := os.Stat(path)
	if err != nil {
		info, _ = os.Stat(atomicfile.ResolvePath(path)) // as for "absent/../file"
	}
	return file{path, info}
}

func (f file) isDirectory() bool { return f.info != nil && f.info.IsDir() }

func (f file) isSameFile(other file) bool {
	if f.info == nil && other.info == nil {
		return atomicfile.ResolvePath(f.path) == atomicfile.ResolvePath(other.path)
	}
	return os.SameFile(f.info, other.info)
}

// isEmptyCodeFile reports whether a run would read f from an input directory.
// It uses the name alone, since an empty file has no content to give its type.
func (f file) isEmptyCodeFile() bool {
	if f.info == nil || f.info.Size() > 0 {
		return false
	}
	path := filepath.ToSlash(atomicfile.ResolvePath(f.path))
	extensions := []string{".class", ".jar", ".war", ".ear", ".aar", ".java", ".kt"}
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) || strings.Contains(path, "/META-INF/")
}

// IsWithin reports whether path is the existing file or directory container,
// or would be below it.
func IsWithin(path, container string) bool {
	containerInfo, err := os.Stat(container)
	if err != nil {
		return false
	}
	for path = atomicfile.ResolvePath(path); ; path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, containerInfo) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
}
