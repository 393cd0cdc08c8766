package outputdir

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"tass/internal/atomicfile"
)

// removeStaleFiles runs before any file is written, which frees disk space and
// lets a directory take the name of a file.
func (d *Directory) removeStaleFiles(stage string, files []File) error {
	for path, e := range d.findStaleEntries(stage, files) {
		target := filepath.Join(d.Path, path)
		// A file that has been edited is the user's from now on.
		if digest, _ := readDigest(target); e.matchesDigest(digest) {
			if err := os.Remove(target); err != nil {
				return err
			}
		}
		d.removeEmptyParents(path)
		delete(d.manifest.Files, path)
	}
	return nil
}

func (d *Directory) findStaleEntries(stage string, files []File) map[string]entry {
	stale := maps.Clone(d.manifest.Files)
	for _, file := range files {
		delete(stale, file.Path)
	}
	resolveSources := sync.OnceValue(func() map[string]bool {
		resolved := map[string]bool{}
		for _, source := range d.sources {
			resolved[atomicfile.ResolvePath(source)] = true
		}
		return resolved
	})
	isRead := func(path string) bool { return resolveSources()[atomicfile.ResolvePath(path)] }

	hasOtherSources := false
	for path, e := range stale {
		source := d.toAbsoluteSource(e.Source)
		if source == "" || isDeleted(source) {
			continue
		}
		isOtherSource := !isRead(source)
		hasOtherSources = hasOtherSources || isOtherSource
		if isOtherSource || e.Stage != stage {
			delete(stale, path)
		}
	}
	maps.DeleteFunc(stale, func(path string, e entry) bool {
		isSharedAndInUse := e.Source == "" && (hasOtherSources || e.Stage != stage)
		return isSharedAndInUse || isRead(filepath.Join(d.Path, path))
	})
	return stale
}

func isDeleted(path string) bool {
	info, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && info.IsDir()
}

func (d *Directory) removeEmptyParents(path string) {
	for parent := filepath.Dir(path); parent != "."; parent = filepath.Dir(parent) {
		// Unlike os.Remove, this removes no file and no symbolic link.
		if err := syscall.Rmdir(filepath.Join(d.Path, parent)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return
		}
	}
}
