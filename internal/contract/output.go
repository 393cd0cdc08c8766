package contract

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tass/classfile/archive"
	"tass/internal/atomicfile"
	"tass/internal/outputdir"
	"tass/internal/overwrite"
)

// writer writes a woven copy of each input.
type writer struct {
	*Program
	ctx context.Context

	mutex    sync.Mutex
	warnings []string
}

// Write writes the program to its destination, and returns warnings for the user.
func (p *Program) Write(ctx context.Context, destination Destination) (warnings []string, err error) {
	// The archives that manifests and directories refer to are known only after loading.
	if err := overwrite.Check(p.archivePaths, destination.Output); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(p.tarPaths, p.isChanged); i >= 0 {
		return nil, fmt.Errorf("cannot weave the tar archive %s; extract it and pass the directory", p.tarPaths[i])
	}
	w := &writer{Program: p, ctx: ctx}
	isRuntimeShared := destination.Type.IsDirectory && p.shareRuntime()
	files, err := w.listFiles(destination)
	if err != nil {
		return nil, err
	}
	if isRuntimeShared {
		module := w.newRuntimeModule(files)
		files = append(files, module)
		p.RuntimeModulePath = filepath.Join(destination.Path, module.Path)
	}
	switch input := destination.inputs[0]; {
	case destination.Type.IsDirectory:
		err = w.writeDirectory(destination, files)
	case isDirectory(input):
		err = w.packDirectory(input, destination.Path, files)
	default:
		err = writeFile(destination.Path, files[0])
	}
	slices.Sort(w.warnings)
	return slices.Compact(w.warnings), err
}

func (w *writer) addWarning(message string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.warnings = append(w.warnings, message)
}

// listFiles returns the files of the woven copies, relative to the destination.
func (w *writer) listFiles(destination Destination) (files []outputdir.File, _ error) {
	for i, input := range destination.inputs {
		copyName := destination.copyNames[i]
		if !isDirectory(input) {
			files = append(files, w.newFile(copyName, input, "", nil))
			continue
		}
		listing, err := archive.OpenFiles(input)
		if err != nil {
			return nil, err
		}
		listing.Close()
		c := w.changes[input]
		runtimeFiles := maps.Collect(c.listRuntimeFiles())
		for _, entry := range listing.Entries {
			// tass verify may have added the shared runtime classes.
			if runtimeFiles[entry.Path] == nil && !outputdir.IsMetadata(entry.Path) {
				source := filepath.Join(input, entry.Path)
				files = append(files, w.newFile(path.Join(copyName, entry.Path), source, entry.Path, c))
			}
		}
		for name, data := range c.listRuntimeFiles() {
			generate := func() ([]byte, error) { return data, nil }
			files = append(files, outputdir.File{Path: path.Join(copyName, name), Generate: generate})
		}
	}
	return files, nil
}

// newFile returns the woven copy of source, which is entryPath in a directory with the changes c.
func (w *writer) newFile(outputPath, source, entryPath string, c *archiveChanges) outputdir.File {
	generate := func() ([]byte, error) {
		data, err := os.ReadFile(source)
		if err = errors.Join(err, w.ctx.Err()); err != nil {
			return nil, err
		} else if w.isChanged(source) {
			return w.rewriteJar(source, data)
		}
		return c.applyToFile(entryPath, data)
	}
	isExecutable := outputdir.IsExecutable(source)
	return outputdir.File{Path: outputPath, Source: source, Executable: isExecutable, Generate: generate}
}

// isChanged reports whether an archive, or one within it, has woven classes.
func (p *Program) isChanged(name string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(p.changes)), func(changed string) bool {
		return changed == name || strings.HasPrefix(changed, name+"!/")
	})
}

func writeFile(target string, file outputdir.File) error {
	data, err := file.Generate()
	if err != nil {
		return err
	}
	err = atomicfile.Write(target, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
	if info, _ := os.Stat(file.Source); err == nil && info != nil && file.Executable && !atomicfile.IsStream(target) {
		return os.Chmod(target, info.Mode()|0o200)
	}
	return err
}

func (w *writer) packDirectory(input, target string, files []outputdir.File) (err error) {
	if w.changes[input] == nil {
		return fmt.Errorf("%s is a directory of jars, so --output must name a directory too", input)
	}
	entries := map[string][]byte{}
	for _, file := range files {
		if entries[file.Path], err = file.Generate(); err != nil {
			return err
		}
	}
	return writeJar(target, entries)
}

func (w *writer) writeDirectory(destination Destination, files []outputdir.File) error {
	var sources []string
	parents := map[string]bool{}
	for _, file := range files {
		if file.Source != "" {
			sources = append(sources, file.Source)
		}
		parents[filepath.Join(destination.Path, path.Dir(file.Path))] = true
	}
	for parent := range parents { // a symbolic link may lead back to an input
		if err := checkOutsideInputs(parent, destination.inputs); err != nil {
			return err
		}
	}
	if err := w.checkLibraries(destination.Path, files); err != nil {
		return err
	}
	directory, err := outputdir.Open(destination.Path, outputdir.WeaveManifest, sources)
	if err != nil {
		return err
	}
	defer directory.Close()
	if err := w.adoptFiles(directory, files); err != nil {
		return err
	}
	return directory.Update(w.ctx, "", files)
}

// checkLibraries refuses to replace an earlier woven jar that this run has read as a library.
func (w *writer) checkLibraries(directory string, files []outputdir.File) error {
	var jars []overwrite.Output
	for _, file := range files {
		if archive.IsArchiveName(file.Path) {
			jarType := overwrite.Type{Name: wovenJarType.Name}
			jars = append(jars, overwrite.Output{Path: filepath.Join(directory, file.Path), Type: jarType})
		}
	}
	return overwrite.Check(w.archivePaths, jars...)
}
