package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
)

// maxSymlinkDepth is Linux's limit, and ends a cycle of links.
const maxSymlinkDepth = 40

// ResolvePath returns the absolute path, without symbolic links, of the file
// that Write(path) replaces or creates. Neither it nor its directory need exist.
func ResolvePath(path string) string { return resolvePath(path, maxSymlinkDepth) }

func resolvePath(path string, remainingDepth int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		if filepath.IsAbs(resolved) {
			return resolved
		}
		workingDirectory, _ := os.Getwd() // without one, no relative path can be opened
		workingDirectory, _ = filepath.EvalSymlinks(workingDirectory)
		return filepath.Join(workingDirectory, resolved)
	}
	// filepath.Dir would cancel "link/..", which the kernel does not.
	directory, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
	if name == "" {
		return path
	}
	directory = resolvePath(directory, remainingDepth)
	path = filepath.Join(directory, name)
	target, err := os.Readlink(path)
	if err != nil || remainingDepth == 0 {
		return path
	}
	if !filepath.IsAbs(target) {
		target = directory + string(filepath.Separator) + target
	}
	return resolvePath(target, remainingDepth-1)
}

// IsStream reports whether Write appends to path and replaces nothing: path is
// a device, a pipe or an open file descriptor. The last may be a regular file,
// after a shell's ">", but the shell would continue to write to the old one.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	return !info.Mode().IsRegular() || strings.HasPrefix(path, "/dev/std") ||
		strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}
