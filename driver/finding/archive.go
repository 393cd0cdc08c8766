package finding

import (
	"path/filepath"
	"strings"
)

// Archive describes a jar or directory that a finding names.
type Archive struct {
	// Coordinates is "group:artifact:version", or empty if the archive does not have them.
	Coordinates string `json:"coordinates,omitempty"`
}

// Archives maps the values of Location.Archive and Finding.Provider to their descriptions.
// An archive about which nothing is known has no entry.
type Archives map[string]Archive

// ShortenArchive returns the base name of a jar. The base name of a directory,
// such as "classes", would be ambiguous.
func ShortenArchive(archive string) string {
	if strings.EqualFold(filepath.Ext(archive), ".jar") {
		return filepath.Base(archive)
	}
	return archive
}
