package assertion

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"tass/internal/assertion/marker"
	"tass/internal/outputdir"
)

// inputFile is a source file, or a directory during the traversal.
type inputFile struct {
	path string
	// relativePath is relative to the directory argument, and is empty if the file itself was an argument.
	relativePath string
}

// getOutputPath preserves the layout of a directory argument, and puts a file argument in its package's directory.
func (in inputFile) getOutputPath(content string) string {
	name := in.relativePath
	if name == "" {
		name = path.Join(strings.ReplaceAll(marker.ReadPackage(content), ".", "/"), filepath.Base(in.path))
	}
	return strings.TrimSuffix(name, path.Ext(name)) + ".java"
}

func isSource(name string) bool {
	ext := strings.ToLower(filepath.Ext(name))
	return ext == ".java" || ext == ".qis"
}

// inputFinder lists each source once, even if several arguments or symbolic links refer to it.
type inputFinder struct {
	inputs []inputFile
	// visited holds the resolved paths of directories, files and previously generated output.
	visited map[string]bool
}

func findInputs(ctx context.Context, paths []string) ([]inputFile, error) {
	f := inputFinder{visited: map[string]bool{}}
	for _, name := range paths {
		info, resolved, err := resolveSymlinks(name)
		switch {
		case err != nil:
		case info.IsDir():
			err = f.addDirectory(ctx, inputFile{path: name}, resolved)
		case isSource(name):
			f.addFile(inputFile{path: name}, resolved)
		default:
			err = fmt.Errorf("%s is not a directory, a .java file or a .qis file", name)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(f.inputs) == 0 {
		return nil, fmt.Errorf("no .java or .qis source in %s", strings.Join(paths, ", "))
	}
	return f.inputs, nil
}

// resolveSymlinks returns the file information and the absolute path of the target of name.
func resolveSymlinks(name string) (info fs.FileInfo, resolved string, err error) {
	if info, err = os.Stat(name); err != nil {
		return nil, "", fmt.Errorf("cannot read %s: %w", name, errors.Unwrap(err))
	}
	if resolved, err = filepath.EvalSymlinks(name); err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	return info, resolved, err
}

func (f *inputFinder) addFile(in inputFile, resolved string) {
	if !f.visited[resolved] {
		f.visited[resolved] = true
		f.inputs = append(f.inputs, in)
	}
}

func (f *inputFinder) addDirectory(ctx context.Context, dir inputFile, resolved string) error {
	if f.visited[resolved] {
		return nil
	}
	f.visited[resolved] = true
	entries, err := os.ReadDir(dir.path)
	written, manifestErr := outputdir.ListFiles(dir.path, outputdir.VerifyManifest)
	if err = errors.Join(err, manifestErr, ctx.Err()); err != nil {
		return err
	}
	for _, name := range written {
		f.visited[filepath.Join(resolved, name)] = true
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue // a hidden file of an editor or Git, never a package or class
		}
		in := inputFile{filepath.Join(dir.path, entry.Name()), path.Join(dir.relativePath, entry.Name())}
		kind, target := entry.Type(), filepath.Join(resolved, entry.Name())
		if kind&fs.ModeSymlink != 0 {
			info, linkTarget, err := resolveSymlinks(in.path)
			if err == nil {
				kind, target = info.Mode().Type(), linkTarget
			} else if isSource(in.path) {
				return err
			}
		}
		if kind.IsDir() {
			if err := f.addDirectory(ctx, in, target); err != nil {
				return err
			}
		} else if kind.IsRegular() && isSource(in.path) {
			f.addFile(in, target)
		}
	}
	return nil
}
