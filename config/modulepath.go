package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// listModulePath returns the module path, from the setting or else from the last option in a file.
func (j *JVM) listModulePath() (entries []string, isSet bool) {
	if j.ModulePath != nil {
		return j.ModulePath, true
	}
	for _, o := range slices.Backward(j.Options) {
		if o.Name == "--module-path" || o.Name == "-p" {
			return splitPathLists([]string{o.Value}), true
		}
	}
	return nil, false
}

// HasModulePath reports whether there is a module path, even an empty one.
func (j *JVM) HasModulePath() bool {
	_, isSet := j.listModulePath()
	return isSet
}

// ExpandModulePath returns the entries of the module path with their globs expanded.
func (j *JVM) ExpandModulePath() ([]string, error) {
	entries, _ := j.listModulePath()
	return expandGlobs(entries, jarGlob, false)
}

// ListAddedModules returns the module names that --add-modules gives.
func (j *JVM) ListAddedModules() (names []string) {
	for _, list := range slices.Concat(j.AddModules, j.ListValues("--add-modules", 0)) {
		names = append(names, strings.FieldsFunc(list, func(c rune) bool { return c == ',' })...)
	}
	return names
}

var parseReads = newPatternParser(`^[^/=, ]+=[^/=, ]+(,[^/=, ]+)*$`, "a module and what it reads, such as app=java.sql")

var parseModuleNames = newPatternParser(`^[^/=, ]+(,[^/=, ]+)*$`, "a module name, such as java.sql")

func newPatternParser(pattern, description string) func(string) (string, error) {
	return func(text string) (string, error) {
		value := strings.TrimSpace(text)
		if !regexp.MustCompile(pattern).MatchString(value) {
			return "", fmt.Errorf("%q is not %s", text, description)
		}
		return value, nil
	}
}
