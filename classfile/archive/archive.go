// Package archive lists and reads the class files in directories, jars and the archives nested
// in them: wars, ears, aars, Spring Boot jars, and zip or tar distributions.
//
// Opening a zip reads its central directory and manifest, and no class. MaxNesting bounds the recursion.
package archive

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"tass/classfile"
	"tass/internal/memo"
)

// Archive is one root of classes: a jar, a directory or a single class file.
type Archive struct {
	// Name is the path as given. A nested archive's is as in app.war!/WEB-INF/lib/x.jar.
	Name string
	// Entries lists the class files in the order in which they are stored.
	Entries []Entry
	// Resources lists all other files in that order, with nested archives and module descriptors.
	Resources []Entry
	Manifest  Manifest
	// NestedInputs are nested archives that are inputs too, such as the jars of a directory or
	// the modules of an ear.
	NestedInputs []*Archive
	// Libraries are the archives that it bundles as its class path. Unreadable lists those
	// that could not be opened.
	Libraries  []*Archive
	Unreadable []ReadError
	// Skipped lists the directly nested archives that are not read.
	Skipped []Skipped
	// Standalone is true if it and its NestedInputs have their own class loader, as a war does.
	Standalone bool
	// IsWar and IsEar identify the standalone archives that a container deploys.
	IsWar, IsEar bool
	// MinSDK is the lowest API level that the manifest declares, for an aar and its NestedInputs, or zero.
	MinSDK int
	// IsGenerated is true for the R classes of an aar, which have no code.
	IsGenerated bool
	// Rejection is set if some Java releases load no class from it. An archive
	// that every release rejects fails to open.
	Rejection Rejection

	layout       layout
	services     []Entry
	manifestText []byte
	// resourceIndex maps paths to the elements of Resources.
	resourceIndex     map[string]*Entry
	resourceIndexOnce sync.Once
	// classesByText memoizes FindClassesContaining.
	classesByText memo.Map[string, []int]
	// manifestLibraries holds the paths that the manifest lists as libraries.
	manifestLibraries map[string]bool
	// hasNestedLauncher is true if the Main-Class loads jars within the archive.
	hasNestedLauncher bool
	rawClassPath      string
	ear               *earDescriptor
	// entryPath is its path in the enclosing archive, if there is one.
	entryPath string

	// zip is nil if the entries are files, which are then located in dir.
	zip           *io.SectionReader
	dir           string
	isJmod, isTar bool
	// isDistribution is true if it is extracted before use, or is a directory in such an archive.
	isDistribution bool
	// tarContents holds the files of a tar, indexed by Entry.offset.
	tarContents [][]byte
	// file is what Close closes, and initialInfo is the state of the file or directory when it
	// was opened. An archive within a zip has neither.
	file        *pooledFile
	initialInfo fs.FileInfo
	// readError is the first resource failure or modification that a read encountered.
	readError atomic.Pointer[error]
}

// Skipped is a nested archive that is not read, so its classes are not checked.
type Skipped struct {
	// Path is as in findings, such as outer.jar!/plugins/bad.jar. Reason is a
	// lower-case clause that can follow it after a colon.
	Path, Reason string
}

// Entry is a file in an archive.
type Entry struct {
	// Path is relative to the archive, with slashes.
	Path string
	// Release is N for an entry under META-INF/versions/N, and otherwise zero.
	Release uint16

	// isUnpacked is true if its comment makes Spring Boot's launcher extract it to a file.
	isUnpacked                       bool
	rootLength                       uint16 // the length of what precedes the class's name in Path
	method                           uint16
	offset                           int64 // of the local header, or an index into tarContents
	compressedSize, uncompressedSize uint32
	crc                              uint32
}

const classSuffix = ".class"

// GetClassName returns the name under which a class loader would find the entry.
func (e *Entry) GetClassName() string {
	return classfile.EncodeModifiedUTF8(strings.TrimSuffix(e.Path[e.rootLength:], classSuffix))
}

// HasSameContent reports whether the directories of two zips show that the entries
// have the same content.
func (e *Entry) HasSameContent(other *Entry) bool {
	return e.uncompressedSize != 0 && e.uncompressedSize == other.uncompressedSize && e.crc == other.crc
}

// ReadError records why an archive cannot be read.
type ReadError struct {
	Archive string
	Cause   error
	// FailsDeployment is true if the archive is a library of an application whose
	// launcher, unlike the JVM, does not skip an unreadable one.
	FailsDeployment bool
}

func (e ReadError) Error() string { return e.Archive + ": " + e.Cause.Error() }
func (e ReadError) Unwrap() error { return e.Cause }

// wrapError returns a ReadError for err that names the archive once.
func (a *Archive) wrapError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == a.Name {
		err = pathErr.Err
	}
	return ReadError{Archive: a.Name, Cause: err}
}

// IsDirectory reports whether the entries are plain files.
func (a *Archive) IsDirectory() bool { return a.zip == nil }

// IsFileTree reports whether the archive is a directory, or a distribution that
// is extracted to one, so that a class root may be anywhere within it.
func (a *Archive) IsFileTree() bool { return a.IsDirectory() || a.isDistribution }

func (a *Archive) listNested() []*Archive { return slices.Concat(a.NestedInputs, a.Libraries) }

// Close releases the archive and those within.
func (a *Archive) Close() {
	for _, nested := range a.listNested() {
		nested.Close()
	}
	if a.file != nil {
		a.file.closeDescriptors()
	}
}

// CheckUnmodified returns an error if what was read from the archive cannot be
// trusted: its file was modified or replaced since it was opened, or a read encountered
// a resource failure. Call it before reporting or caching any result.
func (a *Archive) CheckUnmodified() error {
	if err := a.GetReadError(); err != nil {
		return err
	}
	if a.file != nil {
		if err := a.file.checkUnmodified(os.Stat(a.Name)); err != nil {
			return a.wrapError(err)
		}
	}
	for _, nested := range a.listNested() {
		if err := nested.CheckUnmodified(); err != nil {
			return err
		}
	}
	return nil
}

// GetReadError returns the first resource failure or modification that a read
// of one of the archive's own entries encountered, or nil.
func (a *Archive) GetReadError() error {
	if err := a.readError.Load(); err != nil {
		return a.wrapError(*err)
	}
	return nil
}

// recordReadError keeps err if it is not a defect of the entry, so that callers
// that tolerate malformed entries cannot turn it into a finding.
func (a *Archive) recordReadError(err error) {
	if IsResourceFailure(err) || errors.Is(err, errModified) {
		a.readError.CompareAndSwap(nil, new(err))
	}
}

// Set is a set of archives that compares them by file identity, whichever path or link led to
// the file. Its zero value is empty.
type Set struct {
	files  map[[2]int64][]fs.FileInfo
	nested map[*Archive]bool
}

// Add reports whether the archive is new to the set.
func (s *Set) Add(a *Archive) bool {
	if s.files == nil {
		*s = Set{map[[2]int64][]fs.FileInfo{}, map[*Archive]bool{}}
	}
	if a.initialInfo == nil {
		isNew := !s.nested[a]
		s.nested[a] = true
		return isNew
	}
	key := [2]int64{a.initialInfo.Size(), a.initialInfo.ModTime().UnixNano()}
	if slices.ContainsFunc(s.files[key], func(known fs.FileInfo) bool { return os.SameFile(known, a.initialInfo) }) {
		return false
	}
	s.files[key] = append(s.files[key], a.initialInfo)
	return true
}
