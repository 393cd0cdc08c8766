// Package message has the argument types and the wording that the built-in analyzers share.
package message

import (
	"cmp"
	"fmt"
	"path/filepath"

	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/driver/finding"
)

// Origin names the archive that defines a class. The zero value is the target platform.
type Origin string

// GetOrigin returns the origin of c.
func GetOrigin(c *graph.Class) Origin {
	if c.Batch == nil {
		return ""
	}
	return Origin(FormatArchive(c.Batch.Archive))
}

// Format returns the name of the archive or of the target.
func (o Origin) Format(c finding.Context) string { return cmp.Or(string(o), c.Target) }

// FormatForAdvice is Format for advice, which must not name the target.
func (o Origin) FormatForAdvice() string { return cmp.Or(string(o), "the target platform") }

// FormatArchive returns the short name of a. A directory keeps its path, since many are named "classes".
func FormatArchive(a *archive.Archive) string {
	if a.IsDirectory() {
		return a.Name
	}
	return filepath.Base(a.Name)
}

// FormatVersion names a version number of a platform.History, or returns "" for zero.
func FormatVersion(g *graph.Graph, version int) string {
	switch {
	case version == 0:
		return ""
	case g.Target.APILevel > 0:
		return fmt.Sprint("API level ", version)
	}
	return fmt.Sprint("Java ", version)
}

// FormatRemark returns " (label value)", or "" if value is empty.
func FormatRemark(label, value string) string {
	if value == "" {
		return ""
	}
	return " (" + label + " " + value + ")"
}

// Declaration has the arguments of a finding about the declaration of its symbol.
type Declaration struct {
	// SymbolKind is "class", "field", "method" or "constructor".
	SymbolKind string
	Origin     Origin
	// OtherClass is a second class that the finding is about, if any.
	OtherClass string
}

// NewDeclarationKind defines a kind whose message is format, in which %[1]s is
// SymbolKind, %[2]s the symbol, %[3]s Origin and %[4]s OtherClass.
func NewDeclarationKind(name, format string) finding.Kind[Declaration] {
	return finding.NewKind(name, func(d Declaration, c finding.Context) string {
		return fmt.Sprintf(format, d.SymbolKind, c.Symbol, d.Origin.Format(c), d.OtherClass)
	})
}
