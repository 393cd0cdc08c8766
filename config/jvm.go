package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// AllUnnamed is the name of the class path's module in JVM options.
const AllUnnamed = "ALL-UNNAMED"

// JVM describes the options that the deployment passes to the JVM, besides Config.AddExports.
type JVM struct {
	// AddOpens lists "module/package" as given to java --add-opens.
	AddOpens []string
	// EnableNativeAccess lists module names, or AllUnnamed.
	EnableNativeAccess []string
	// ModulePath is non-nil if the inputs are modules. Its entries may contain globs.
	ModulePath []string
	// AddModules and AddReads hold the values of java --add-modules and --add-reads.
	AddModules, AddReads []string
	// OptionFiles list further options. Flags.Load reads them into Options.
	OptionFiles []string
	Options     []JVMOption
}

// JVMOption is one option in a file.
type JVMOption struct {
	// Name is the text before the first "=", and Value the text after it or, for an option such as --add-opens, the
	// next argument.
	Name, Value string
	File        string
	Line        int
	// MinRelease and MaxRelease limit the releases that get the option. Zero means no limit.
	MinRelease, MaxRelease int
}

// AppliesTo reports whether the JVM of a release gets the option. Release zero matches every option.
func (o JVMOption) AppliesTo(release int) bool {
	return release == 0 || release >= o.MinRelease && (o.MaxRelease == 0 || release <= o.MaxRelease)
}

// ListValues returns the value of each option in the files that has the given name and applies to release.
func (j *JVM) ListValues(name string, release int) (values []string) {
	for _, o := range j.Options {
		if o.Name == name && o.AppliesTo(release) {
			values = append(values, o.Value)
		}
	}
	return values
}

// GetLastValue returns the last of ListValues, which is the one in effect, or "".
func (j *JVM) GetLastValue(name string, release int) string {
	if values := j.ListValues(name, release); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// ListOpens returns each "module/package" that is open to the class path on release.
func (j *JVM) ListOpens(release int) []string {
	return slices.Concat(j.AddOpens, j.listUnnamedTargets("--add-opens", release))
}

// ListExports returns each "module/package" that is exported to the class path. An open package is exported too.
func (c *Config) ListExports() []string {
	return slices.Concat(c.AddExports, c.JVM.listUnnamedTargets("--add-exports", 0), c.JVM.ListOpens(0))
}

func (j *JVM) listUnnamedTargets(name string, release int) (packages []string) {
	for _, value := range j.ListValues(name, release) {
		if source, targets, _ := strings.Cut(value, "="); slices.Contains(strings.Split(targets, ","), AllUnnamed) {
			packages = append(packages, source)
		}
	}
	return packages
}

// ListNativeAccessModules returns the modules that may call restricted methods on release.
func (j *JVM) ListNativeAccessModules(release int) []string {
	modules := slices.Clone(j.EnableNativeAccess)
	for _, value := range j.ListValues("--enable-native-access", release) {
		modules = append(modules, strings.Split(value, ",")...)
	}
	return modules
}

// overrideWith replaces each setting of j that is set in other.
func (j *JVM) overrideWith(other JVM) {
	replaceIfSet(&j.AddOpens, other.AddOpens)
	replaceIfSet(&j.EnableNativeAccess, other.EnableNativeAccess)
	replaceIfSet(&j.AddModules, other.AddModules)
	replaceIfSet(&j.AddReads, other.AddReads)
	if other.ModulePath != nil {
		j.ModulePath = other.ModulePath
	}
	if len(other.OptionFiles) > 0 {
		j.OptionFiles, j.Options = other.OptionFiles, other.Options
	}
}

func (s schema) createJVMKeys(j *JVM) Keys {
	return Keys{
		"add-opens":            DecodeStrings(&j.AddOpens, parseExport),
		"enable-native-access": DecodeStrings(&j.EnableNativeAccess, parseNativeAccessModule),
		"module-path":          DecodeStrings(&j.ModulePath, s.parsePath),
		"add-modules":          DecodeStrings(&j.AddModules, parseModuleNames),
		"add-reads":            DecodeStrings(&j.AddReads, parseReads),
		"jvm-options":          DecodeStrings(&j.OptionFiles, s.parsePath),
	}
}

func parseNativeAccessModule(text string) (string, error) {
	name := strings.TrimSpace(text)
	if strings.EqualFold(name, AllUnnamed) {
		return AllUnnamed, nil
	}
	if name == "" || strings.ContainsAny(name, "/=, -") {
		return "", fmt.Errorf("%q is neither a module name nor %s", text, AllUnnamed)
	}
	return name, nil
}

// applyJVMFlags applies flags to the top level and to every module, and reads the option files.
func (c *Config) applyJVMFlags(flags JVM) error {
	if flags.ModulePath != nil {
		flags.ModulePath = append([]string{}, splitPathLists(flags.ModulePath)...)
	}
	var opensErr, nativeErr, modulesErr, readsErr error
	flags.AddModules, modulesErr = parseFlag("add-modules", flags.AddModules, parseModuleNames)
	flags.AddReads, readsErr = parseFlag("add-reads", flags.AddReads, parseReads)
	flags.AddOpens, opensErr = parseFlag("add-opens", flags.AddOpens, parseExport)
	flags.EnableNativeAccess, nativeErr = parseFlag(
		"enable-native-access", flags.EnableNativeAccess, parseNativeAccessModule)
	if err := errors.Join(opensErr, nativeErr, modulesErr, readsErr); err != nil {
		return err
	}
	settings := []*JVM{&c.JVM}
	for i := range c.Modules {
		settings = append(settings, &c.Modules[i].JVM)
	}
	for _, j := range settings {
		j.overrideWith(flags)
		for _, path := range j.OptionFiles {
			options, err := readOptionFile(path)
			if err != nil {
				return err
			}
			j.Options = append(j.Options, options...)
		}
	}
	return nil
}
