// Package jvmruntime embeds the Java code that runs inside an instrumented program.
//
// The code is Java 8 without dependencies, in the package tass.runtime. Each feature has a directory under
// java, and may depend only on java/shared. The directory classes holds the compiled code, so that tass needs
// no JDK: run go generate after a change.
//
// Jars from different releases of tass may share a class path. A class must therefore either stay binary
// compatible or get a new name.
package jvmruntime

import (
	"embed"
	"io/fs"
	"path"
)

//go:generate go test -run ^TestClassesMatchSources$ -update

//go:embed java classes
var files embed.FS

// The runtime's Java package, in source form and in internal form.
const (
	Package     = "tass.runtime"
	PackagePath = "tass/runtime"
)

// Feature names a component of the runtime.
type Feature string

// The features.
const (
	Contract Feature = "contract"
	Verify   Feature = "verify"
)

// sharedDirectory holds the classes that every feature includes.
const sharedDirectory = "shared"

// File is a source or class file.
type File struct {
	// Path is relative to a jar or source root: tass/runtime/Policy.class.
	Path string
	Data []byte
}

// ListSources returns the source files that the feature needs, in a stable order.
func (f Feature) ListSources() []File { return f.readFiles("java") }

// ListClasses returns the class files that the feature needs, in a stable order.
func (f Feature) ListClasses() []File { return f.readFiles("classes") }

func (f Feature) readFiles(root string) []File {
	var found []File
	for _, feature := range []string{sharedDirectory, string(f)} {
		// Neither call can fail: the pattern is valid and the files are embedded.
		names, _ := fs.Glob(files, path.Join(root, feature, "*"))
		for _, name := range names {
			data, _ := files.ReadFile(name)
			found = append(found, File{path.Join(PackagePath, path.Base(name)), data})
		}
	}
	return found
}
