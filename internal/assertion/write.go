package assertion

import (
	"context"
	"os"
	"path/filepath"

	"tass/internal/outputdir"
)

// The stages that generate files in the output directory.
const (
	sourceStage = ""
	classStage  = "compile"
)

// ListSources returns the paths of the source files that were read.
func (r *Result) ListSources() (paths []string) {
	for _, f := range r.files {
		if f.isSourceCopy {
			paths = append(paths, f.source)
		}
	}
	return paths
}

// ListOutputs returns the paths of the sources and the manifest that Write writes.
func (r *Result) ListOutputs(directory string) []string {
	paths := []string{filepath.Join(directory, outputdir.VerifyManifest)}
	for _, f := range r.files {
		paths = append(paths, filepath.Join(directory, f.path))
	}
	return paths
}

// Write updates the generated sources in the output directory at path.
func (r *Result) Write(ctx context.Context, path string) error {
	directory, err := r.openDirectory(path)
	if err != nil {
		return err
	}
	defer directory.Close()
	return r.writeSources(ctx, directory)
}

func (r *Result) openDirectory(path string) (*outputdir.Directory, error) {
	directory, err := outputdir.Open(path, outputdir.VerifyManifest, r.ListSources())
	if err != nil {
		return nil, err
	}
	// Every release of tass leaves a manifest, so without one there is nothing to adopt.
	if info, _ := os.Stat(filepath.Join(path, outputdir.VerifyManifest)); info == nil {
		directory.MarkComplete()
	}
	return directory, nil
}

func (r *Result) writeSources(ctx context.Context, directory *outputdir.Directory) error {
	files := make([]outputdir.File, len(r.files))
	for i, f := range r.files {
		generate := func() ([]byte, error) { return []byte(f.content), nil }
		files[i] = outputdir.File{Path: f.path, Source: f.source, Generate: generate}
	}
	return directory.Update(ctx, sourceStage, files)
}
