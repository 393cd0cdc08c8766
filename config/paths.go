package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// The globs that replace the "*" of "dir/*". On a class path, the JVM matches only jars.
const (
	jarGlob     = "*.{jar,JAR}"
	archiveGlob = "*.{jar,JAR,war,WAR,ear,EAR,aar,AAR,jmod}"
)

// ExpandInputs returns the inputs of all modules with their globs expanded, each file once.
// A glob that matches nothing is an error, since it would check nothing.
func (c *Config) ExpandInputs() ([]string, error) {
	return expandGlobs(c.ListInputs(), archiveGlob, true)
}

// ExpandClasspath returns the class path with its globs expanded, in order and
// each file once. A glob may match nothing, as it may for the JVM.
func (c *Config) ExpandClasspath() ([]string, error) {
	entries := slices.Clone(c.Classpath)
	for _, file := range c.ClasspathFiles {
		listed, err := readClasspathFile(file)
		if err != nil {
			return nil, err
		}
		entries = append(entries, listed...)
	}
	return expandGlobs(entries, jarGlob, false)
}

// ExpandPlatform returns the platform's files with their globs expanded.
func (t Target) ExpandPlatform() ([]string, error) { return expandGlobs(t.Platform, jarGlob, true) }

// ExpandSources returns the source directories with their globs expanded.
func (c *Config) ExpandSources() ([]string, error) { return expandGlobs(c.Sources, "*", false) }

// ListFiles returns the configuration file and all files that it references, directly or by inclusion.
func (c *Config) ListFiles() []string {
	files := append([]string{c.Path, c.Baseline}, c.Forbidden.listSignatureFiles()...)
	files = append(files, c.BuildModels...)
	addTarget := func(t Target) {
		platform, _ := expandGlobs(t.Platform, archiveGlob, false) // errors are reported when the paths are opened
		files = append(append(files, platform...), t.PlatformPackages, t.DesugarConfig)
	}
	for _, m := range c.ResolveModules() {
		inputs, _ := expandGlobs(m.Inputs, archiveGlob, false)
		classpath, _ := m.ExpandClasspath()
		files = append(files, slices.Concat(inputs, classpath, m.ClasspathFiles, m.JVM.OptionFiles)...)
		modulePath, _ := m.JVM.ExpandModulePath()
		files = append(files, modulePath...)
		addTarget(m.Target)
	}
	for i := range c.Overrides {
		addTarget(c.Overrides[i].Target)
	}
	return files
}

// removeUnbuiltInputs moves the inputs that do not exist to Unbuilt. If no input
// exists it changes nothing, so that the run fails.
func (c *Config) removeUnbuiltInputs() {
	inputs := c.ListInputs()
	unbuilt := slices.DeleteFunc(slices.Clone(inputs), isBuilt)
	if len(unbuilt) == len(inputs) {
		return
	}
	isUnbuilt := func(input string) bool { return slices.Contains(unbuilt, input) }
	c.Unbuilt = unbuilt
	c.Inputs = slices.DeleteFunc(c.Inputs, isUnbuilt)
	for i := range c.Modules {
		c.Modules[i].Inputs = slices.DeleteFunc(c.Modules[i].Inputs, isUnbuilt)
	}
	c.removeEmptyModules()
}

// isBuilt is also true for an input that fails for another reason than its
// absence, so that opening it reports the error.
func isBuilt(input string) bool {
	matches, err := expandGlob(input, archiveGlob)
	if err != nil || len(matches) == 0 {
		return err != nil
	}
	_, err = os.Stat(matches[0])
	return !errors.Is(err, fs.ErrNotExist)
}

// checkSources reports a mistyped source directory, which would otherwise only
// show as findings that lack their file.
func (c *Config) checkSources() error {
	for _, m := range c.ResolveModules() {
		for _, source := range m.Sources {
			if _, rest := splitExistingPrefix(source); rest != "" && !isGlob(rest) {
				return fmt.Errorf("%s: no such source directory", source)
			}
		}
	}
	return nil
}

func isGlob(path string) bool { return strings.ContainsAny(path, "*?[{") }

func expandGlobs(patterns []string, starGlob string, mustMatch bool) ([]string, error) {
	var paths []string
	seen := map[string]bool{}
	for _, pattern := range patterns {
		matches, err := expandGlob(pattern, starGlob)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", pattern, err)
		}
		if mustMatch && len(matches) == 0 {
			return nil, fmt.Errorf("%s: no file matches", pattern)
		}
		for _, path := range matches {
			if clean := filepath.Clean(path); !seen[clean] {
				seen[clean] = true
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
}

// expandGlob returns the sorted matches of a glob. It returns any other path unchanged, even if it
// does not exist, so that opening it reports the error.
func expandGlob(pattern, starGlob string) ([]string, error) {
	base, rest := splitExistingPrefix(pattern)
	if !isGlob(rest) {
		return []string{pattern}, nil
	}
	options := []doublestar.GlobOption{doublestar.WithFailOnIOErrors()}
	if filepath.Base(rest) == "*" && starGlob != "*" {
		rest = strings.TrimSuffix(rest, "*") + starGlob
		options = append(options, doublestar.WithFilesOnly())
	}
	matches, err := doublestar.Glob(os.DirFS(base), filepath.ToSlash(rest), options...)
	for i, match := range matches {
		matches[i] = filepath.Join(base, match)
	}
	slices.Sort(matches)
	return matches, err
}

// splitExistingPrefix splits path after its longest existing prefix, which is literal even if it
// contains wildcard characters.
func splitExistingPrefix(path string) (existing, rest string) {
	existing = filepath.Clean(path)
	for {
		parent := filepath.Dir(existing)
		if _, err := os.Stat(existing); err == nil || parent == existing {
			return existing, rest
		}
		existing, rest = parent, filepath.Join(filepath.Base(existing), rest)
	}
}
