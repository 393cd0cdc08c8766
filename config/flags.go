package config

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"tass/classfile/symbol"
)

// Flags holds the unparsed command-line settings. An empty field keeps the value of the configuration file.
type Flags struct {
	// Config names the configuration file; NoConfig disables the search for one.
	Config   string
	NoConfig bool

	Releases, Platform                        []string
	PlatformPackages, MaxClassVersion, MinAPI string
	DesugarConfig                             string

	Inputs []string
	// BuildModels replace the file's inputs and class paths.
	BuildModels []string
	// IsPartial sets Config.Partial.
	IsPartial bool
	// Classpath holds lists joined by the system's separator, as for java -cp.
	Classpath                  []string
	ClasspathFiles             []string
	Complete                   bool
	Entry, AddExports, Sources []string
	JVM                        JVM
	Enable, Disable            []string
	// Forbidden and ForbiddenSets add to the file's rules.
	Forbidden, ForbiddenSets []string

	Baseline string
	NoCache  bool
}

// Load reads the configuration file, if there is one, and applies the flags to it. known lists the
// valid analyzer names.
func (f *Flags) Load(known []string) (*Config, error) {
	c, err := f.loadFile(known)
	if err != nil {
		return nil, err
	}
	fileEntry := c.Entry
	c.FileScope = c.ListScope()
	if len(f.BuildModels) > 0 {
		if err := c.applyBuildModels(f.BuildModels); err != nil {
			return nil, err
		}
	}
	target, targetErr := f.parseTarget()
	entry, entryErr := parseFlag("entry", f.Entry, symbol.ParsePattern)
	exports, exportsErr := parseFlag("add-exports", f.AddExports, parseExport)
	analyzersErr := c.Analyzers.ApplyFlags(f.Enable, f.Disable, known)
	if err := errors.Join(targetErr, entryErr, exportsErr, analyzersErr); err != nil {
		return nil, err
	}
	// A flag applies to the top level and to every module.
	applyTarget := func(configured *Target) {
		if target.HasPlatform() {
			*configured = Target{} // settings such as min-api belong to the replaced platform
		}
		*configured = target.WithDefaults(*configured)
	}
	hasClasspath := len(f.Classpath)+len(f.ClasspathFiles) > 0
	applyTarget(&c.Target)
	replaceIfSet(&c.Entry, entry)
	replaceIfSet(&c.AddExports, exports)
	replaceIfSet(&c.Sources, f.Sources)
	if hasClasspath {
		c.Classpath, c.ClasspathFiles = splitPathLists(f.Classpath), f.ClasspathFiles
	}
	for i := range c.Modules {
		m := &c.Modules[i]
		applyTarget(&m.Target)
		replaceIfSet(&m.Entry, entry)
		replaceIfSet(&m.AddExports, exports)
		replaceIfSet(&m.Sources, f.Sources)
		if hasClasspath {
			m.Classpath, m.ClasspathFiles = nil, nil
		}
		m.HasComplete = m.HasComplete && !f.Complete && !hasClasspath
	}
	if err := c.applyJVMFlags(f.JVM); err != nil {
		return nil, err
	}
	c.Forbidden.Signatures = append(c.Forbidden.Signatures, f.Forbidden...)
	c.Forbidden.Sets = append(c.Forbidden.Sets, f.ForbiddenSets...)
	c.Baseline = cmp.Or(f.Baseline, c.Baseline)
	c.NoCache = f.NoCache
	// An empty --classpath counts too: it is what a build without dependencies passes.
	c.Complete = c.Complete || f.Complete || hasClasspath || len(c.Classpath)+len(c.ClasspathFiles) > 0

	if len(f.Inputs) > 0 {
		if err := c.selectInputs(f.Inputs); err != nil {
			return nil, err
		}
	} else if len(c.Modules) > 0 && len(c.BuildModels) == 0 {
		c.Unlisted = c.findUnlistedOutputs()
	}
	if len(f.Inputs) == 0 && c.AllowUnbuilt {
		c.removeUnbuiltInputs()
	}
	hasOtherEntry := len(entry) > 0 && fmt.Sprint(entry) != fmt.Sprint(fileEntry)
	c.Partial = f.IsPartial || len(c.Unbuilt) > 0 || hasOtherEntry || !c.includesFileScope()
	return c, c.checkSources()
}

func (f *Flags) loadFile(known []string) (_ *Config, err error) {
	path := f.Config
	if path == "" && !f.NoConfig {
		path, err = Find(".")
	}
	if path == "" || err != nil {
		return &Config{}, err
	}
	return Load(path, known)
}

func (f *Flags) parseTarget() (t Target, err error) {
	t = Target{Platform: f.Platform, PlatformPackages: f.PlatformPackages, DesugarConfig: f.DesugarConfig}
	if f.MaxClassVersion != "" {
		if t.MaxClassVersion, err = ParseClassVersion(f.MaxClassVersion); err != nil {
			return t, fmt.Errorf("--max-class-version: %w", err)
		}
	}
	if f.MinAPI != "" {
		if t.MinAPI, err = parseAPILevel(f.MinAPI); err != nil {
			return t, fmt.Errorf("--min-api: %w", err)
		}
	}
	releases, err := parseFlag("release", f.Releases, ParseRelease)
	t.Releases = sortReleases(releases)
	return t, err
}

func parseFlag[T any](flag string, texts []string, parse func(string) (T, error)) ([]T, error) {
	var values []T
	for _, text := range texts {
		value, err := parse(text)
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", flag, err)
		}
		values = append(values, value)
	}
	return values, nil
}

func replaceIfSet[T any](setting *[]T, flag []T) {
	if len(flag) > 0 {
		*setting = flag
	}
}

func splitPathLists(lists []string) (paths []string) {
	for _, list := range lists {
		paths = append(paths, filepath.SplitList(list)...)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}
