package outputdir

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/sourcegraph/conc/iter"
)

// File is a file to generate.
type File struct {
	// Path is slash-separated, and relative to the output directory.
	Path string
	// Source is the file that it is generated from, or "" if all sources share it.
	Source     string
	Executable bool
	// Generate returns the content. It is called concurrently for different files.
	Generate func() ([]byte, error)
}

// change is the planned update of one file.
type change struct {
	// entry is zero for a file that has the right content but that tass did not write.
	entry entry
	// stagedPath is "" if the file is up to date.
	stagedPath string
}

// Update writes files, except those that are up to date, so that incremental
// builds stay incremental. It removes every file whose source no longer exists,
// and those that this stage no longer generates from the sources of this run.
func (d *Directory) Update(ctx context.Context, stage string, files []File) error {
	if err := d.removeStaleFiles(stage, files); err != nil {
		return err
	}
	changes, errs := make([]change, len(files)), make([]error, len(files))
	iter.ForEachIdx(files, func(i int, file *File) {
		errs[i] = ctx.Err()
		if errs[i] == nil {
			changes[i], errs[i] = d.stageFile(stage, file, filepath.Join(d.StagingPath, strconv.Itoa(i)))
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	for i, c := range changes {
		d.manifest.Files[files[i].Path] = c.entry
		if c.entry.Digest == "" {
			delete(d.manifest.Files, files[i].Path)
		}
	}
	if err := d.writeManifest(); err != nil {
		return err
	}
	return d.commitChanges(files, changes)
}

func (d *Directory) stageFile(stage string, file *File, stagedPath string) (change, error) {
	content, err := file.Generate()
	if err != nil {
		return change{}, err
	}
	target := filepath.Join(d.Path, file.Path)
	currentDigest, err := readDigest(target)
	if err != nil {
		return change{}, newWriteError(target, err)
	}
	recorded := d.manifest.Files[file.Path]
	updated := entry{Source: d.toRelativeSource(file.Source), Stage: stage, Digest: computeDigest(content)}
	switch {
	case currentDigest == "": // a new file
	case isSameFile(target, file.Source):
		return change{}, fmt.Errorf("the output would overwrite the source %s; choose another output directory",
			file.Source)
	case currentDigest == updated.Digest && recorded.Digest == "":
		return change{}, nil
	case currentDigest == updated.Digest && (!file.Executable || IsExecutable(target)):
		return change{entry: updated}, nil
	case recorded.matchesDigest(currentDigest):
		updated.PreviousDigest = currentDigest
	case recorded.Digest != "":
		return change{}, fmt.Errorf("%s has been edited since tass wrote it; "+
			"make the change in its source, and delete it", target)
	default:
		return change{}, fmt.Errorf("the output would overwrite %s, which tass did not write; "+
			"delete it, or choose another output directory", target)
	}
	mode := fs.FileMode(0o666)
	if file.Executable {
		mode = 0o777
	}
	return change{updated, stagedPath}, newWriteError(target, os.WriteFile(stagedPath, content, mode))
}

func (d *Directory) commitChanges(files []File, changes []change) error {
	hasReplacedFile := false
	for i, c := range changes {
		if c.stagedPath == "" {
			continue
		}
		target := filepath.Join(d.Path, files[i].Path)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return newWriteError(target, err)
		}
		if err := os.Rename(c.stagedPath, target); err != nil {
			return newWriteError(target, err)
		}
		hasReplacedFile = hasReplacedFile || c.entry.PreviousDigest != ""
		c.entry.PreviousDigest = ""
		d.manifest.Files[files[i].Path] = c.entry
	}
	if !hasReplacedFile {
		return nil
	}
	return d.writeManifest()
}

// IsExecutable reports whether path is a file that its owner may execute.
func IsExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o100 != 0
}

func isSameFile(first, second string) bool {
	firstInfo, _ := os.Stat(first) // SameFile is false for nil
	secondInfo, _ := os.Stat(second)
	return os.SameFile(firstInfo, secondInfo)
}
