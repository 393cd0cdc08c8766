package config

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/overwrite"
)

// DefaultBaseline is the baseline of a build model for which neither a flag nor the file names one.
const DefaultBaseline = "tass.baseline"

// oldestBuildRelease is the oldest release in the built-in index. An older one is left to inference.
const oldestBuildRelease = 6

// applyBuildModels replaces the configured inputs and class paths with the modules of a build.
// A [[module]] that has an output of such a module keeps its other settings.
func (c *Config) applyBuildModels(paths []string) error {
	var modules []Module
	var outputs []string
	for _, path := range paths {
		model, err := readBuildModel(path)
		if err != nil {
			return err
		}
		for i := range model.Modules {
			built := &model.Modules[i]
			if slices.ContainsFunc(modules, func(m Module) bool { return m.Name == built.Name }) {
				return fmt.Errorf("%s: duplicate module name %q", path, built.Name)
			}
			m, err := c.createBuildModule(built, model.Tool)
			if err != nil {
				return fmt.Errorf("%s: module %s: %w", path, built.Name, err)
			}
			modules = append(modules, m)
			outputs = append(outputs, built.listOutputs()...)
		}
	}
	// The run covers these inputs of the file, even if it reads their classes from an archive.
	c.FileScope = slices.DeleteFunc(c.FileScope, func(item ScopeItem) bool {
		return item.Key == "inputs" && isWithinAny(item.Value, outputs)
	})
	c.BuildModels, c.Inputs, c.Modules = paths, nil, modules
	c.removeEmptyModules()
	if c.Baseline == "" && isBuilt(DefaultBaseline) {
		c.Baseline = DefaultBaseline
	}
	return nil
}

// createBuildModule returns a module without inputs if built has no code.
func (c *Config) createBuildModule(built *buildModule, tool BuildTool) (m Module, err error) {
	if i := slices.IndexFunc(c.Modules, built.isConfiguredBy); i >= 0 {
		m = c.Modules[i]
	}
	m.Name, m.ClasspathFiles = built.Name, nil
	m.Sources = slices.DeleteFunc(slices.Clone(built.Sources), isAbsent)
	m.Dependencies = Dependencies{tool, built.IsApplication, built.Artifacts, built.Edges}
	if !m.Target.HasPlatform() {
		m.Target = built.selectTarget(m.Target, c.Target)
	}
	m.Inputs, m.Classpath, err = built.listInputsAndClasspath()
	return m, err
}

func (m *buildModule) listOutputs() []string {
	if m.Archive == "" {
		return m.Classes
	}
	return append(slices.Clip(m.Classes), m.Archive)
}

func (m *buildModule) isConfiguredBy(table Module) bool {
	inputs, _ := expandGlobs(table.Inputs, archiveGlob, false) // an invalid glob matches no output
	return slices.ContainsFunc(inputs, func(input string) bool { return isWithinAny(input, m.listOutputs()) })
}

func isWithinAny(path string, containers []string) bool {
	return slices.ContainsFunc(containers, func(container string) bool { return overwrite.IsWithin(path, container) })
}

// selectTarget completes the target of a module whose table names no platform. The top-level
// target takes precedence over the build's release, but not over its Android platform.
func (m *buildModule) selectTarget(configured, top Target) Target {
	switch {
	case m.Android.Platform != "":
		return configured.WithDefaults(Target{
			Platform: []string{m.Android.Platform}, MinAPI: cmp.Or(top.MinAPI, m.Android.MinAPI),
			DesugarConfig: m.Android.DesugarConfig,
		})
	case !top.HasPlatform() && m.Release >= oldestBuildRelease:
		configured.Releases = []int{m.Release}
		return configured.WithDefaults(top)
	}
	return configured
}

// listInputsAndClasspath selects the archive if it is a war or has only the module's classes. The
// libraries in a shaded jar would otherwise be checked in full, whether or not they are reachable.
func (m *buildModule) listInputsAndClasspath() (inputs, classpath []string, err error) {
	classes := slices.DeleteFunc(slices.Clone(m.Classes), func(path string) bool { return !hasClasses(path) })
	if len(classes) == 0 {
		return nil, nil, m.requireNoSources()
	}
	if strings.EqualFold(filepath.Ext(m.Archive), ".war") {
		return []string{m.Archive}, m.listArtifactFiles(Provided), nil
	}
	classpath = m.listArtifactFiles(Runtime, Provided)
	if m.Archive != "" && !hasBundledClasses(m.Archive, classes) {
		return []string{m.Archive}, classpath, nil
	}
	resources := slices.DeleteFunc(slices.Concat(m.Classes, m.Resources), func(path string) bool {
		return isAbsent(path) || slices.Contains(classes, path)
	})
	return classes, append(classpath, resources...), nil
}

// listArtifactFiles never returns nil, since an empty class path is complete too. It omits a class
// directory that does not exist, as that of a module without code.
func (m *buildModule) listArtifactFiles(scopes ...Scope) []string {
	files := []string{}
	for _, a := range m.Artifacts {
		if slices.Contains(scopes, a.Scope) && (filepath.Ext(a.File) == ".jar" || !isAbsent(a.File)) {
			files = append(files, a.File)
		}
	}
	return files
}

// requireNoSources keeps a module that has not been compiled from passing as one without code.
func (m *buildModule) requireNoSources() error {
	for _, directory := range m.Sources {
		files, _ := expandGlob(filepath.Join(directory, "**", "*.{java,kt,scala,groovy}"), "*")
		for _, file := range files {
			if !strings.HasSuffix(file, "-info.java") {
				return fmt.Errorf("no class files in %s; has %s been compiled?", strings.Join(m.Classes, ", "), file)
			}
		}
	}
	return nil
}

func isAbsent(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// hasClasses is true for a jar, and for a directory with a class other than a module descriptor.
func hasClasses(path string) bool {
	visit := func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && (file == path || isClassName(file)) {
			return fs.ErrExist
		}
		return err
	}
	// Any other error is reported when the path is opened.
	err := filepath.WalkDir(path, visit)
	return err != nil && !errors.Is(err, fs.ErrNotExist)
}

func isClassName(name string) bool {
	return strings.HasSuffix(name, ".class") && !strings.HasSuffix(name, "module-info.class")
}

// hasBundledClasses reports whether jar has a class that none of directories has. Versioned classes do not count.
func hasBundledClasses(jar string, directories []string) bool {
	archive, err := zip.OpenReader(jar)
	if err != nil {
		return false // the error is reported when the input is opened
	}
	defer func() { _ = archive.Close() }()
	return slices.ContainsFunc(archive.File, func(f *zip.File) bool {
		hasEntry := func(directory string) bool { return !isAbsent(filepath.Join(directory, f.Name)) }
		return isClassName(f.Name) && !strings.HasPrefix(f.Name, "META-INF/") &&
			!slices.ContainsFunc(directories, hasEntry)
	})
}
