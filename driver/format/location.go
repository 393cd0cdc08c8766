package format

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tass/driver/finding"
)

// formatFrame formats a location as in a stack trace, for a reader who does not have its source.
func formatFrame(l *finding.Location) string {
	text := cmp.Or(l.FormatName(), l.Entry)
	if l.File != "" && l.Line > 0 {
		method, _, _ := strings.Cut(text, "(")
		text = fmt.Sprintf("%s(%s:%d)", method, filepath.Base(l.File), l.Line)
	}
	if l.Archive == "" {
		return text
	}
	return strings.TrimLeft(text+" in "+finding.ShortenArchive(l.Archive), " ")
}

// formatEntryPath returns the path of the class file of a location.
func formatEntryPath(l *finding.Location) string {
	switch {
	case isDirectory(l.Archive):
		return filepath.Join(l.Archive, l.Entry)
	case strings.HasSuffix(l.Archive, ".class"):
		return l.Archive
	}
	return l.Archive + "!/" + l.Entry
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
