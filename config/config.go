// Package config reads .tass.toml and holds the settings of a run.
package config

import "tass/classfile/symbol"

// Config holds the settings of a run. The zero value selects the defaults. Load resolves paths
// against the directory of the configuration file.
type Config struct {
	// Path is the configuration file, if any.
	Path string

	// Target is the platform to check against. If it is zero, it is inferred from the inputs' class version.
	Target Target

	// Inputs and Classpath may contain globs and the JVM's "dir/*".
	Inputs    []string
	Classpath []string
	// AllowUnbuilt skips configured inputs that do not exist. Flags.Load moves them from Inputs to Unbuilt.
	AllowUnbuilt bool
	Unbuilt      []string
	// ClasspathFiles list further class path entries. ExpandClasspath reads them.
	ClasspathFiles []string
	// Complete declares that only the inputs and the class path are available at run time. A class
	// path implies it.
	Complete bool
	// IncludesLibraries makes an input of each archive that is on the class path or the module path, or is
	// nested in an input.
	IncludesLibraries bool
	// Entry restricts the check to code that is reachable from these classes or methods.
	Entry []symbol.Pattern
	// Discovery adds to the built-in rules by which frameworks find classes.
	Discovery []Discovery
	// AddExports lists "module/package" as given to java --add-exports.
	AddExports []string
	// JVM has the other options of the JVM.
	JVM JVM
	// Sources are the directories that are searched for the source file of a finding.
	Sources []string

	// Modules have their own inputs. The settings above are their defaults.
	Modules []Module
	// BuildModels are the files from which Modules were read, if any.
	BuildModels []string
	// Unlisted has the class directories of build modules that no [[module]] names.
	Unlisted []string
	// ModuleName, HasModuleClasspath and Dependencies are set in the results of ResolveModules.
	Dependencies       Dependencies
	ModuleName         string
	HasModuleClasspath bool

	Analyzers    Analyzers
	Overrides    []Override
	Suppressions []Suppression
	// SuppressAnnotations are the simple names of annotations that suppress
	// findings, besides the built-in ones.
	SuppressAnnotations []string
	// Baseline is the file of accepted findings, if any.
	Baseline  string
	Forbidden Forbidden
	API       API

	// Partial is set if the run covers only part of the file's scope, so that an unmatched
	// suppression or baseline entry may still be needed.
	Partial bool
	// FileScope is the scope of the configuration file without the flags.
	FileScope []ScopeItem
	// NoCache disables the cache.
	NoCache bool
}

// Target specifies a platform, by Java releases or by platform files.
type Target struct {
	Releases         []int
	Platform         []string
	PlatformPackages string
	MaxClassVersion  ClassVersion
	// MinAPI is the lowest Android API level to run on.
	MinAPI int
	// DesugarConfig is the desugar_jdk_libs_configuration jar of an Android build with core library desugaring.
	DesugarConfig string
}

// ClassVersion is a class-file version such as 47.0. Zero means not set.
type ClassVersion struct{ Major, Minor uint16 }

// Analyzers enables and disables analyzers, and sets the severity of their findings.
type Analyzers struct {
	Enable, Disable []string
	Severity        map[string]Severity
}

// Override changes the settings for the classes that match In.
type Override struct {
	In        []symbol.Pattern
	Target    Target
	Analyzers Analyzers
	// Line is the line number in the configuration file.
	Line int
}

// Suppression drops the findings that match all of its non-zero fields.
type Suppression struct {
	Analyzers  []string
	In, Symbol symbol.Pattern
	Reason     string
	// Line is the line number in the configuration file.
	Line int
}
