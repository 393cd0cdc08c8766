// Package build describes a project in terms that Maven and Gradle share.
package build

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Build is the information extracted from the build files of a project. Paths are absolute.
type Build struct {
	// Root is the directory that paths in notes are relative to.
	Root    string
	Modules []Module
	// Sourceless lists, relative to Root, the modules that have neither sources nor classes.
	Sourceless []string
	// Notes describe the settings that could not be determined.
	Notes []string
}

// Module is a part of a project that is compiled on its own.
type Module struct {
	// File is the build file, whether or not it exists.
	File string
	// Classes lists the output directories, or globs of them. Sources lists the source directories that exist.
	Classes, Sources []string
	Release          Release
	// Android, Sniffer and Forbidden are nil where the module has no such configuration.
	Android   *Android
	Sniffer   *Sniffer
	Forbidden *Forbidden
}

// Android holds API levels, which are zero if unknown.
type Android struct {
	MinSDK     int
	CompileSDK SDKPlatform
	// HasDesugaring is set if core library desugaring is enabled.
	HasDesugaring bool
}

// Sniffer is a configuration of Animal Sniffer.
type Sniffer struct {
	// Signatures are coordinates, as in org.codehaus.mojo.signature:java18:1.0.
	Signatures           []string
	Ignores, Annotations []string
}

// Forbidden is a configuration of forbidden-apis.
type Forbidden struct {
	Bundled, Files []string
	// Inline holds texts in the format of signature files.
	Inline      []string
	Annotations []string
	// Excludes are globs of class files.
	Excludes []string
}

// Notef adds a note, unless it is a duplicate.
func (b *Build) Notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(b.Notes, note) {
		b.Notes = append(b.Notes, note)
	}
}

// ToRelativePath returns path relative to Root, with slashes.
func (b *Build) ToRelativePath(path string) string {
	if relative, err := filepath.Rel(b.Root, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// ResolvePath resolves a path from a build file against dir.
func ResolvePath(dir, path string) string {
	path = filepath.FromSlash(path)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Exists reports whether path exists.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Glob returns the matches of pattern in dir. Wildcard characters in dir are literal.
func Glob(dir, pattern string) []string {
	matches, _ := fs.Glob(os.DirFS(dir), pattern) // all callers pass valid patterns
	for i, match := range matches {
		matches[i] = filepath.Join(dir, match)
	}
	return matches
}
