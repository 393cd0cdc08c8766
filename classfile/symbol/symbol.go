// Package symbol parses and matches the class and member names that users write
// in configuration files, signature files, contracts and queries.
//
// Parse defines the syntax that all of them share, and Glob the wildcards.
// Pattern combines the two into the selector that .tass.toml uses.
package symbol

import (
	"errors"
	"slices"
	"strings"
)

// Symbol is a parsed reference to a class, field or method, such as
// java.lang.Thread#sleep(long, int). In all fields, "/" is normalized to ".",
// "..." to "[]", and each run of whitespace to one space.
type Symbol struct {
	// Name is the text before the parameter list. A "#" or "." precedes the member name.
	Name string
	// Parameters is nil if there is no parameter list, and empty for "()".
	Parameters []string
	// Suffix is the text after the parameter list, such as a throws clause.
	Suffix string
}

var (
	punctuationReplacer = strings.NewReplacer("/", ".", "...", "[] ", "]", "] ")
	spacingReplacer     = strings.NewReplacer(" [ ]", "[]", " []", "[]", "[ ]", "[]", " # ", "#", " #", "#", "# ", "#")
)

// Parse splits text into a name and a parameter list. It does not validate
// identifiers, since callers allow different wildcards. If the parameter list is
// malformed, Parse returns an error together with the parts that it found.
func Parse(text string) (Symbol, error) {
	text = punctuationReplacer.Replace(text)
	text = spacingReplacer.Replace(strings.Join(strings.Fields(text), " "))
	name, afterName, hasList := strings.Cut(text, "(")
	list, suffix, isClosed := strings.Cut(afterName, ")")
	s := Symbol{Name: strings.TrimSpace(name), Suffix: strings.TrimSpace(suffix)}
	if hasList {
		s.Parameters = splitParameters(list)
	}
	switch {
	case hasList && !isClosed:
		return s, errors.New("the parameter list has no closing parenthesis")
	case strings.ContainsAny(name+list+suffix, "()"):
		return s, errors.New("expected at most one pair of parentheses")
	case slices.Contains(s.Parameters, ""):
		return s, errors.New("the parameter list has an empty element")
	}
	return s, nil
}

func splitParameters(list string) []string {
	if strings.TrimSpace(list) == "" {
		return []string{}
	}
	parameters := strings.Split(list, ",")
	for i, parameter := range parameters {
		parameters[i] = strings.TrimSpace(parameter)
	}
	return parameters
}

// HasParameterList reports whether s has a parameter list, which may be empty.
func (s Symbol) HasParameterList() bool { return s.Parameters != nil }

// SplitName splits a qualified name at its last "." or "#". The qualifier is
// empty if name has neither.
func SplitName(name string) (qualifier, simpleName string) {
	separator := strings.LastIndexAny(name, ".#")
	return name[:max(0, separator)], name[separator+1:]
}

// SplitArrayType splits a normalized type such as int[][] into int and 2.
func SplitArrayType(typeName string) (elementType string, dimensions int) {
	for strings.HasSuffix(typeName, "[]") {
		typeName = strings.TrimSuffix(typeName, "[]")
		dimensions++
	}
	return typeName, dimensions
}

// HasNameSuffix reports whether suffix is name with zero or more leading
// qualifiers omitted, as Map.Entry is for java.util.Map$Entry.
func HasNameSuffix(name, suffix string) bool {
	return strings.HasSuffix("."+strings.ReplaceAll(name, "$", "."), "."+strings.ReplaceAll(suffix, "$", "."))
}
