package toolchain

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// BuildOnce returns the path of a derived file or directory that is cached beside the tools. If it
// does not exist, create builds it in an empty staging directory.
func BuildOnce(name string, create func(path string) error) (path string, err error) {
	dir, err := getToolsDirectory()
	if err != nil {
		return "", err
	}
	dir = filepath.Join(dir, "derived")
	path = filepath.Join(dir, name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	fmt.Fprintf(os.Stderr, "building %s\n", path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	stagingDirectory, err := os.MkdirTemp(dir, "unfinished-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stagingDirectory)) }()
	stagedPath := filepath.Join(stagingDirectory, filepath.Base(name))
	if err := create(stagedPath); err != nil {
		return "", fmt.Errorf("building %s: %w", name, err)
	}
	return path, os.Rename(stagedPath, path)
}
