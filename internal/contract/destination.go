package contract

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/classfile/archive"
	"tass/config"
	"tass/internal/contract/abi"
	"tass/internal/contract/spec"
	"tass/internal/overwrite"
)

// Destination is a jar or directory that has been checked to be safe for woven code.
type Destination struct {
	overwrite.Output
	inputs []string
	// copyNames has the path of each input's copy, relative to the destination.
	copyNames []string
}

var wovenJarType = overwrite.Type{Name: "woven jar", Matches: func(path string) bool {
	return isWoven(path) && !isAgent(path)
}}

// NewDestination interprets and checks the value of --output. With several
// inputs, it is a directory that gets a copy of each.
func NewDestination(file *spec.File, cfg *config.Config, outputPath string) (Destination, error) {
	inputs, err := cfg.ExpandInputs()
	if err != nil {
		return Destination{}, err
	}
	d := Destination{overwrite.Output{Path: outputPath, Type: overwrite.Directory}, inputs, []string{""}}
	switch {
	case len(inputs) == 0:
		return d, errNoClasses
	case len(inputs) > 1 && isJarName(outputPath):
		return d, fmt.Errorf("there are %d inputs, so --output must name a directory, which gets a woven copy of each",
			len(inputs))
	case len(inputs) > 1 || len(cfg.Modules) > 0 && len(cfg.Unbuilt) > 0 && !isJarName(outputPath):
		if d.copyNames, err = nameCopies(cfg, inputs); err != nil {
			return d, err
		}
	case !isDirectory(inputs[0]):
		d.Type = wovenJarType
		if isDirectory(outputPath) || os.IsPathSeparator(outputPath[len(outputPath)-1]) {
			d.Path = filepath.Join(outputPath, filepath.Base(inputs[0]))
		}
	case isJarName(outputPath):
		d.Type = wovenJarType
	}
	if err := d.checkCopies(cfg); err != nil {
		return d, err
	}
	return d, overwrite.Check(append(cfg.ListFiles(), file.Path), d.Output)
}

// nameCopies names each copy like its input. The inputs of modules often have
// one name, such as classes, so they keep their path from the configuration file.
func nameCopies(cfg *config.Config, inputs []string) (names []string, _ error) {
	root, _ := filepath.Abs(filepath.Dir(cfg.Path))
	for _, input := range inputs {
		absolute, _ := filepath.Abs(input) // gives "." a name
		name := filepath.Base(absolute)
		if relative, _ := filepath.Rel(root, absolute); len(cfg.Modules) > 0 && filepath.IsLocal(relative) {
			name = filepath.ToSlash(relative)
		}
		if i := slices.Index(names, name); i >= 0 {
			return nil, fmt.Errorf("the inputs %s and %s would both be written to %s; weave them one at a time",
				inputs[i], input, name)
		}
		names = append(names, name)
	}
	return names, nil
}

// checkCopies refuses a copy that overlaps an input or is on the class path,
// since the next run would read it.
func (d Destination) checkCopies(cfg *config.Config) error {
	libraries, err := cfg.MergeModules().ExpandClasspath()
	if err != nil {
		return err
	}
	for i, input := range d.inputs {
		if strings.HasSuffix(input, ".class") {
			return fmt.Errorf("%s is a single class file; weave the directory or jar that contains it", input)
		}
		target := filepath.Join(d.Path, d.copyNames[i])
		if err := checkOutsideInputs(target, d.inputs); err != nil {
			return err
		}
		isInTarget := func(input string) bool { return overwrite.IsWithin(input, target) }
		if j := slices.IndexFunc(d.inputs, isInTarget); j >= 0 {
			return newOverlapError(target, d.inputs[j])
		}
		for _, library := range libraries {
			// A class path may well name a directory that contains the output, such as ".".
			if overwrite.IsWithin(target, library) && overwrite.IsWithin(library, target) {
				return fmt.Errorf("the output would overwrite %s, which is on the class path; "+
					"choose another output path", library)
			}
		}
	}
	return nil
}

func checkOutsideInputs(target string, inputs []string) error {
	for _, input := range inputs {
		if overwrite.IsWithin(target, input) {
			return newOverlapError(target, input)
		}
	}
	return nil
}

func newOverlapError(target, input string) error {
	return fmt.Errorf("the output %s overlaps the input %s, which is never modified; choose another output path",
		target, input)
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isJarName(path string) bool {
	return slices.Contains([]string{".jar", ".war", ".zip"}, strings.ToLower(filepath.Ext(path)))
}

// isRuntimeMarker reports whether path names one of abi.MarkerClasses.
func isRuntimeMarker(path string) bool {
	return slices.ContainsFunc(abi.MarkerClasses, func(marker string) bool {
		return strings.HasSuffix("/"+filepath.ToSlash(path), "/"+marker+".class")
	})
}

// isWoven reports whether path is a marker class, or an archive that contains one.
func isWoven(path string) bool {
	a, err := archive.Open(path)
	if err != nil {
		return false
	}
	defer a.Close()
	return isRuntimeMarker(path) || containsRuntime(a)
}

func containsRuntime(a *archive.Archive) bool {
	return slices.ContainsFunc(a.Entries, func(e archive.Entry) bool { return isRuntimeMarker(e.Path) }) ||
		slices.ContainsFunc(a.NestedInputs, containsRuntime)
}
