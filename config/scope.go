package config

import (
	"fmt"
	"path/filepath"
	"slices"
)

// ScopeItem is one setting that adds findings to a run: an input, a target, a
// complete class path or a source of forbidden-API rules. A run that lacks an
// item of another run cannot determine whether that run's findings are fixed.
type ScopeItem struct {
	// Key is the name of the setting in the configuration file.
	Key, Value string
	// IsPath reports whether Value is an absolute path.
	IsPath bool
}

// InferredRelease is the item of a module without a target.
var InferredRelease = ScopeItem{Key: "release", Value: "inferred"}

// ListScope returns the scope of a run with c. Items may repeat.
func (c *Config) ListScope() (scope []ScopeItem) {
	add := func(key string, value any) {
		scope = append(scope, ScopeItem{Key: key, Value: fmt.Sprint(value)})
	}
	addPaths := func(key, starGlob string, patterns []string) {
		paths, _ := expandGlobs(patterns, starGlob, false) // errors are reported when the paths are opened
		for _, path := range paths {
			absolute, _ := filepath.Abs(path)
			scope = append(scope, ScopeItem{key, absolute, true})
		}
	}
	for _, m := range c.ResolveModules() {
		addPaths("inputs", archiveGlob, m.Inputs)
		addPaths("platform", jarGlob, m.Target.Platform)
		for _, release := range m.Target.Releases {
			add("release", release)
		}
		if !m.Target.HasPlatform() {
			scope = append(scope, InferredRelease)
		}
		if m.Target.MinAPI != 0 {
			add("min-api", m.Target.MinAPI)
		}
		if m.Target.DesugarConfig != "" {
			addPaths("desugar-config", "*", []string{m.Target.DesugarConfig})
		}
		if m.Target.MaxClassVersion != (ClassVersion{}) {
			add("max-class-version", m.Target.MaxClassVersion)
		}
		if m.Target.PlatformPackages != "" {
			addPaths("platform-packages", "*", []string{m.Target.PlatformPackages})
		}
		if m.Complete {
			add("complete", true)
		}
	}
	addPaths("signatures", "*", c.Forbidden.Signatures)
	for _, set := range c.Forbidden.Sets {
		add("sets", normalizeName(set))
	}
	return scope
}

// includesFileScope reports whether the run checks all that the configuration
// file specifies. A file without a target leaves that choice to the flags.
func (c *Config) includesFileScope() bool {
	included := map[ScopeItem]bool{InferredRelease: true}
	for _, item := range c.ListScope() {
		included[item] = true
	}
	return !slices.ContainsFunc(c.FileScope, func(item ScopeItem) bool { return !included[item] })
}

// HasFileInputs reports whether the configuration file names the inputs.
func (c *Config) HasFileInputs() bool {
	return slices.ContainsFunc(c.FileScope, func(item ScopeItem) bool { return item.Key == "inputs" })
}
