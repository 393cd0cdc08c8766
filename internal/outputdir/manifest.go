package outputdir

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The names of the manifests. Each command has its own, so that none removes
// the files of another.
const (
	VerifyManifest = ".tass-verify.json"
	WeaveManifest  = ".tass-weave.json"
)

const (
	manifestVersion = 1
	stagingSuffix   = ".staging"
	lockSuffix      = ".lock"
)

// IsMetadata reports whether a path relative to an output directory is a
// manifest, a lock file or a staged file.
func IsMetadata(path string) bool {
	return strings.HasPrefix(path, VerifyManifest) || strings.HasPrefix(path, WeaveManifest)
}

// manifest lists the files that tass wrote, by slash-separated relative path.
type manifest struct {
	Version int `json:"version"`
	// Complete is false if an earlier release of tass may have written more.
	Complete bool             `json:"complete"`
	Files    map[string]entry `json:"files"`
}

type entry struct {
	// Source is relative to the output directory, so that a project can move
	// with its output. It is empty for a file that all sources share.
	Source string `json:"source,omitempty"`
	Stage  string `json:"stage,omitempty"`
	Digest string `json:"digest"`
	// PreviousDigest is that of the content which an unfinished update replaces.
	PreviousDigest string `json:"previousDigest,omitempty"`
}

func (e entry) matchesDigest(digest string) bool {
	return digest != "" && (digest == e.Digest || digest == e.PreviousDigest)
}

// ListFiles returns the relative paths in the manifest of a directory, if it has one.
func ListFiles(directory, manifestName string) ([]string, error) {
	m, err := readManifest(filepath.Join(directory, manifestName))
	return slices.Collect(maps.Keys(m.Files)), err
}

func readManifest(path string) (manifest, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return manifest{Version: manifestVersion, Files: map[string]entry{}}, nil
	} else if err != nil {
		return manifest{}, err
	}
	var m manifest
	if json.Unmarshal(data, &m) != nil || m.Version != manifestVersion || m.Files == nil {
		return m, fmt.Errorf("%s is malformed, or from a newer tass; delete the output in its directory", path)
	}
	maps.DeleteFunc(m.Files, func(path string, _ entry) bool { return !filepath.IsLocal(path) })
	return m, nil
}

func (d *Directory) writeManifest() error {
	data, err := json.Marshal(d.manifest)
	if err != nil {
		return err
	}
	staged := filepath.Join(d.StagingPath, "manifest")
	if err := os.WriteFile(staged, append(data, '\n'), 0o666); err != nil {
		return newWriteError(d.manifestPath, err)
	}
	return newWriteError(d.manifestPath, os.Rename(staged, d.manifestPath))
}

func computeDigest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:16])
}

// readDigest returns "" if path does not exist. tass writes only regular files,
// so anything else gets a digest that matches no entry.
func readDigest(path string) (string, error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err == nil && !info.Mode().IsRegular() {
		return "not a regular file", nil
	}
	content, err := os.ReadFile(path)
	return computeDigest(content), err
}
