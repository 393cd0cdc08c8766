package format

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"tass/driver/finding"
	"tass/driver/source"
)

// anchor is the position in the repository at which a CI server shows a finding.
type anchor struct {
	path   string
	line   int
	column int // or zero
}

// anchorFinder maps locations to anchors.
type anchorFinder struct {
	repository   source.Repository
	archivePaths map[string]string // memoises findArchivePath
}

func newAnchorFinder(o Options) anchorFinder { return anchorFinder{o.Repository, map[string]string{}} }

// findAnchor returns the source line of l, or else the first line of its archive.
func (a anchorFinder) findAnchor(l *finding.Location) anchor {
	if l.InRepository && filepath.IsLocal(l.File) {
		return anchor{l.File, max(l.Line, 1), l.Column}
	}
	if l.Archive == "" {
		return anchor{path.Base(cmp.Or(l.File, l.Class)), max(l.Line, 1), l.Column}
	}
	file, isCached := a.archivePaths[l.Archive]
	if !isCached {
		file = a.findArchivePath(l.Archive)
		a.archivePaths[l.Archive] = file
	}
	if strings.HasSuffix(file, "/") {
		file = path.Join(file, l.Entry)
	}
	return anchor{path: file, line: 1}
}

// findArchivePath returns the path of the outermost archive, with a trailing
// slash for a directory. Outside the repository it returns the base name, which
// is the same on every machine.
func (a anchorFinder) findArchivePath(archive string) string {
	outermost, _, _ := strings.Cut(archive, "!/")
	file, isInside := a.repository.ToRepositoryPath(outermost)
	if !isInside {
		file = path.Base(file)
	}
	if isDirectory(outermost) {
		file += "/"
	}
	return file
}
