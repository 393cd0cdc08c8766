// Package outputdir keeps a directory of generated files up to date, and never
// replaces or removes a file that tass did not write.
//
// A manifest in the directory has the digest of each file that tass wrote. It is
// also a write-ahead log. An update removes the stale files, writes the new
// content to a staging directory, records both the old and the new digests in the
// manifest, and only then renames the files. Wherever the process stops, the
// manifest thus matches every file that tass wrote, and the next run continues.
package outputdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// Directory is an output directory, locked against other runs.
type Directory struct {
	// Path is as the user gave it.
	Path string
	// StagingPath is a directory for temporary files on the same file system.
	// Close removes it, or else the next Open does.
	StagingPath string

	absolutePath, manifestPath string
	manifest                   manifest
	sources                    []string
	lock                       *flock.Flock
}

// Open creates and locks a directory. sources lists the files from which this
// run generates output: what earlier runs generated from other files stays for
// as long as those exist.
func Open(path, manifestName string, sources []string) (*Directory, error) {
	absolutePath, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(absolutePath, 0o777); err != nil {
		return nil, newWriteError(path, err)
	}
	d := &Directory{Path: path, absolutePath: absolutePath, sources: sources}
	d.manifestPath = filepath.Join(path, manifestName)
	d.lock = flock.New(absolutePath, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // which cannot lock a directory
		d.lock = flock.New(d.manifestPath + lockSuffix)
	}
	_ = d.lock.Lock() // a file system without locks still serves one run at a time
	if err := d.loadState(); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Directory) loadState() (err error) {
	if d.manifest, err = readManifest(d.manifestPath); err != nil {
		return err
	}
	// The child process of a killed run may still be writing to its own subdirectory.
	staging := d.manifestPath + stagingSuffix
	_ = os.RemoveAll(staging)
	if err := os.MkdirAll(staging, 0o777); err != nil {
		return newWriteError(d.Path, err)
	}
	d.StagingPath, err = os.MkdirTemp(staging, "")
	return newWriteError(d.Path, err)
}

// Close removes the temporary files and releases the lock.
func (d *Directory) Close() {
	_ = os.RemoveAll(d.manifestPath + stagingSuffix) // the next Open tries again
	_ = d.lock.Unlock()
}

// IsComplete reports whether the manifest is known to list all that tass wrote.
func (d *Directory) IsComplete() bool { return d.manifest.Complete }

// MarkComplete records, with the next update, that nothing is left to adopt.
func (d *Directory) MarkComplete() { d.manifest.Complete = true }

// GetSources returns the source of each file in the manifest, by relative path.
func (d *Directory) GetSources() map[string]string {
	sources := map[string]string{}
	for path, e := range d.manifest.Files {
		sources[path] = d.toAbsoluteSource(e.Source)
	}
	return sources
}

// AdoptFile adds to the manifest a file that tass wrote without recording it.
// It does nothing if the file is absent or not a regular file.
func (d *Directory) AdoptFile(stage, path, source string) error {
	target := filepath.Join(d.Path, path)
	if info, _ := os.Lstat(target); info == nil || !info.Mode().IsRegular() {
		return nil
	}
	digest, err := readDigest(target)
	d.manifest.Files[path] = entry{Source: d.toRelativeSource(source), Stage: stage, Digest: digest}
	return err
}

func (d *Directory) toRelativeSource(source string) string {
	if source == "" {
		return ""
	}
	source, _ = filepath.Abs(source) // Open has shown that this succeeds
	if relative, err := filepath.Rel(d.absolutePath, source); err == nil {
		source = relative
	}
	return filepath.ToSlash(source)
}

func (d *Directory) toAbsoluteSource(source string) string {
	if source == "" || filepath.IsAbs(source) {
		return source
	}
	return filepath.Join(d.absolutePath, source)
}

// newWriteError names path, and not the temporary file. It returns nil if err is nil.
func newWriteError(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
