package config

import (
	"slices"

	"tass/classfile/symbol"
)

// APIAnalyzer is the pseudo-analyzer of the findings of tass api.
const APIAnalyzer = "api"

// API holds the settings of tass api.
type API struct {
	// Exclude matches the packages, classes and members that are not API.
	Exclude []symbol.Pattern
	// ExcludeAnnotations are the simple names of annotations that exclude a declaration.
	ExcludeAnnotations []string
	// Baseline is the file of accepted changes, if any.
	Baseline string
}

func (s schema) createAPIKeys(a *API) Keys {
	return Keys{
		"exclude":             DecodeStrings(&a.Exclude, symbol.ParsePattern),
		"exclude-annotations": DecodeStrings(&a.ExcludeAnnotations, parseAnnotation),
		"baseline":            DecodeString(&a.Baseline, s.parsePath),
	}
}

// APIFlags holds the unparsed flags that only tass api has.
type APIFlags struct {
	// Exclude and ExcludeAnnotations add to the file's lists.
	Exclude, ExcludeAnnotations []string
	// OldClasspath and Users hold lists joined by the system's separator.
	OldClasspath, Users []string
}

// CreateConfigs returns the configurations of two releases, from the result of Flags.Load. The file's
// inputs, modules, analyzer selection and baseline belong to tass check, so they do not apply.
func (f *APIFlags) CreateConfigs(c Config, oldPath, newPath string) (oldConfig, newConfig *Config, err error) {
	exclude, err := parseFlag("exclude", f.Exclude, symbol.ParsePattern)
	if err != nil {
		return nil, nil, err
	}
	annotations, err := parseFlag("exclude-annotation", f.ExcludeAnnotations, parseAnnotation)
	if err != nil {
		return nil, nil, err
	}
	c.API.Exclude = slices.Concat(c.API.Exclude, exclude)
	c.API.ExcludeAnnotations = slices.Concat(c.API.ExcludeAnnotations, annotations)
	c.Inputs, c.Baseline = []string{newPath}, c.API.Baseline
	c.Modules, c.Entry, c.Unbuilt, c.Unlisted, c.FileScope = nil, nil, nil, nil, nil
	c.AllowUnbuilt, c.Partial = false, false
	c.Analyzers.Enable, c.Analyzers.Disable, c.Forbidden = nil, nil, Forbidden{}
	old := c
	old.Inputs = []string{oldPath}
	if len(f.OldClasspath) > 0 {
		old.Classpath, old.ClasspathFiles = splitPathLists(f.OldClasspath), nil
	}
	return &old, &c, nil
}

// ExpandUsers returns the paths of Users, with their globs expanded.
func (f *APIFlags) ExpandUsers() ([]string, error) {
	return expandGlobs(splitPathLists(f.Users), archiveGlob, true)
}
