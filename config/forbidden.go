package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/textfile"
)

// Forbidden holds the sources of forbidden-API rules.
type Forbidden struct {
	// Signatures are files in the format of forbidden-apis.
	Signatures []string
	// Sets names built-in rule sets.
	Sets  []string
	Rules []ForbiddenRule
}

// ForbiddenRule forbids the classes or members that one forbidden-apis signature matches.
type ForbiddenRule struct {
	Signature, Message string
	// Severity is zero if the rule does not set one.
	Severity Severity
	// IgnoreMissingClasses and IgnoreUnresolvable act like the directives of a signature file.
	IgnoreMissingClasses, IgnoreUnresolvable bool
	// Line is the line number in the configuration file.
	Line int
}

// IncludeDirective includes one signature file in another.
const IncludeDirective = "@includeBundled"

// ParseIncludeDirective returns the argument of line if it is an IncludeDirective.
func ParseIncludeDirective(line string) (name string, ok bool) {
	fields := strings.Fields(line)
	if len(fields) == 0 || !strings.EqualFold(fields[0], IncludeDirective) {
		return "", false
	}
	_, argument, _ := strings.Cut(line, fields[0])
	return strings.TrimSpace(argument), true
}

// ResolveIncludePath returns the file that the signature file at path includes as name.
func ResolveIncludePath(path, name string) string {
	return filepath.Join(filepath.Dir(path), name+".txt")
}

// listSignatureFiles returns f.Signatures and the files that they include, transitively.
func (f *Forbidden) listSignatureFiles() []string {
	paths := slices.Clone(f.Signatures)
	for i := 0; i < len(paths); i++ {
		if info, err := os.Stat(paths[i]); err != nil || !info.Mode().IsRegular() {
			continue // a pipe can be read only once
		}
		text, _ := textfile.Read(paths[i]) // the analyzer reports unreadable files
		for line := range strings.FieldsFuncSeq(text, isLineTerminator) {
			name, ok := ParseIncludeDirective(line)
			if included := ResolveIncludePath(paths[i], name); ok && !slices.Contains(paths, included) {
				paths = append(paths, included)
			}
		}
	}
	return paths
}
