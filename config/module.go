package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"tass/classfile/symbol"
	"tass/internal/overwrite"
)

// Module is a part of a build with its own target and class path. It is
// identified by its inputs. A field that is not set takes the top-level value.
type Module struct {
	Name   string
	Inputs []string
	Target Target
	// Classpath and ClasspathFiles replace both top-level lists if either is non-nil.
	Classpath, ClasspathFiles []string
	Sources, AddExports       []string
	Entry                     []symbol.Pattern
	JVM                       JVM
	// Complete applies only if HasComplete.
	Complete, HasComplete bool
	// Dependencies is set only by a build model.
	Dependencies Dependencies
}

func (m *Module) hasClasspath() bool { return m.Classpath != nil || m.ClasspathFiles != nil }

// ResolveModules returns the effective configuration of each module. The
// top-level inputs, if there are any, form a first module without a name.
func (c *Config) ResolveModules() []*Config {
	modules := c.Modules
	if len(c.Inputs) > 0 || len(modules) == 0 {
		modules = slices.Concat([]Module{{Inputs: c.Inputs}}, modules)
	}
	resolved := make([]*Config, len(modules))
	for i := range modules {
		resolved[i] = c.resolveModule(&modules[i])
	}
	return resolved
}

func (c *Config) resolveModule(m *Module) *Config {
	resolved := *c
	resolved.Modules = nil
	resolved.ModuleName = m.Name
	resolved.Inputs = m.Inputs
	resolved.Dependencies = m.Dependencies
	resolved.Target = m.Target
	// Details such as min-api describe the top-level platform, not the module's own.
	if !m.Target.HasPlatform() {
		resolved.Target = m.Target.WithDefaults(c.Target)
	}
	replaceIfSet(&resolved.Sources, m.Sources)
	replaceIfSet(&resolved.AddExports, m.AddExports)
	replaceIfSet(&resolved.Entry, m.Entry)
	resolved.JVM.overrideWith(m.JVM)
	if m.HasComplete {
		resolved.Complete = m.Complete || len(c.Classpath)+len(c.ClasspathFiles) > 0
	}
	if m.hasClasspath() {
		resolved.Classpath, resolved.ClasspathFiles = m.Classpath, m.ClasspathFiles
		resolved.Complete = true
		resolved.HasModuleClasspath = true
	}
	resolved.Complete = resolved.Complete || resolved.JVM.HasModulePath()
	return &resolved
}

// ListInputs returns the top-level inputs and those of all modules, with globs unexpanded.
func (c *Config) ListInputs() []string {
	inputs := slices.Clip(c.Inputs)
	for i := range c.Modules {
		inputs = append(inputs, c.Modules[i].Inputs...)
	}
	return inputs
}

// selectInputs replaces the configured inputs with the command's arguments. An
// argument that is an input of a module, or is located in one, keeps that
// module's settings. A directory also selects the modules below it.
func (c *Config) selectInputs(arguments []string) error {
	if len(c.Modules) == 0 {
		c.Inputs = arguments
		return nil
	}
	paths, err := expandGlobs(arguments, archiveGlob, true)
	if err != nil {
		return err
	}
	isAssigned := map[string]bool{}
	for i := range c.Modules {
		m := &c.Modules[i]
		configured, _ := expandGlobs(m.Inputs, archiveGlob, false) // an invalid glob matches no argument
		m.Inputs = nil
		for _, input := range configured {
			for _, path := range paths {
				if overwrite.IsWithin(path, input) {
					m.Inputs = append(m.Inputs, path)
					isAssigned[path] = true
				} else if overwrite.IsWithin(input, path) {
					m.Inputs = append(m.Inputs, input)
				}
			}
		}
	}
	c.Inputs = slices.DeleteFunc(paths, func(path string) bool { return isAssigned[path] })
	c.removeEmptyModules()
	return nil
}

func (c *Config) removeEmptyModules() {
	c.Modules = slices.DeleteFunc(c.Modules, func(m Module) bool { return len(m.Inputs) == 0 })
}

// findUnlistedOutputs returns the class directories that are located like a
// module's input, but in a sibling directory, and that no module lists. They
// belong to a module that was added to the build after the configuration was written.
func (c *Config) findUnlistedOutputs() (unlisted []string) {
	listed, _ := expandGlobs(c.ListInputs(), archiveGlob, false) // errors are reported when the paths are opened
	outputPath := regexp.MustCompile(`^(.*/)?[^/]+/((?:target|build)/classes(?:/.*)?)$`)
	isSearched := map[string]bool{}
	for _, input := range listed {
		match := outputPath.FindStringSubmatch(filepath.ToSlash(input))
		if match == nil {
			continue
		}
		pattern := match[1] + "*/" + match[2]
		if isSearched[pattern] {
			continue
		}
		isSearched[pattern] = true
		directories, _ := expandGlob(pattern, "*")
		for _, directory := range directories {
			if !slices.Contains(listed, directory) && hasClassFile(directory) {
				unlisted = append(unlisted, directory)
			}
		}
	}
	return unlisted
}

func hasClassFile(directory string) bool {
	stop := func(string, fs.DirEntry) error { return fs.ErrExist }
	return errors.Is(doublestar.GlobWalk(os.DirFS(directory), "**/*.class", stop), fs.ErrExist)
}

func (s schema) createModuleKeys(m *Module) Keys {
	return Keys{
		"name":           DecodeString(&m.Name, ParseString),
		"inputs":         DecodeStrings(&m.Inputs, s.parsePath),
		"classpath":      DecodeStrings(&m.Classpath, s.parsePath),
		"classpath-file": DecodeStrings(&m.ClasspathFiles, s.parsePath),
		"sources":        DecodeStrings(&m.Sources, s.parsePath),
		"entry":          DecodeStrings(&m.Entry, symbol.ParsePattern),
		"add-exports":    DecodeStrings(&m.AddExports, parseExport),
		"complete": func(n Node) error {
			m.HasComplete = true
			return DecodeBool(&m.Complete)(n)
		},
	}.addKeys(s.createTargetKeys(&m.Target)).addKeys(s.createJVMKeys(&m.JVM))
}

// decodeModules decodes the [[module]] tables, whose names must be unique.
func (s schema) decodeModules(modules *[]Module) Decoder {
	lineByName := map[string]int{}
	return DecodeList(modules, func(m *Module, n Node) error {
		if err := s.newTableDecoder(s.createModuleKeys(m))(n); err != nil {
			return err
		}
		if len(m.Inputs) == 0 {
			return errors.New(`[[module]] has no inputs; add a line such as inputs = ["core/target/classes"]`)
		}
		m.Name = cmp.Or(m.Name, filepath.ToSlash(m.Inputs[0]))
		if line, exists := lineByName[m.Name]; exists {
			return fmt.Errorf("duplicate module name %q, first used on line %d", m.Name, line)
		}
		lineByName[m.Name] = n.Line
		return nil
	})
}
