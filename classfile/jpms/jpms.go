// Package jpms resolves modules as the java launcher does for the boot layer (JEP 261, and the
// specifications of java.lang.module.Configuration and ModuleFinder).
//
// Resolution is the least fixed point of the root modules under requires directives and service binding.
// Each module is added once, so it terminates. The JVM stops at the first error; Resolve records each one
// and continues, so that one run reports them all.
package jpms

import (
	"tass/classfile"
	"tass/classfile/archive"
)

// Options holds the module options of a JVM.
type Options struct {
	// Roots are the archives to resolve. They precede Path.
	Roots []*archive.Archive
	// Path has the archives of each entry of the module path: one for a module, any number for a directory.
	Path [][]*archive.Archive
	// Unreadable lists the files on the module path that cannot be opened.
	Unreadable []archive.ReadError
	// HasUnnamedMain means that the application is on the class path, so the JDK's default modules are roots too.
	HasUnnamedMain bool
	Additions
}

// Additions holds the values of the JVM's --add options. A value of Exports or Opens without a target is
// for the unnamed module.
type Additions struct{ Modules, Reads, Exports, Opens []string }

// Module is a named module. A nil *Module is the unnamed module.
type Module struct {
	classfile.Module
	// Archive is nil for a system module, whose Packages are then not listed.
	Archive     *archive.Archive
	IsAutomatic bool
	// DescriptorPath is the entry that declares an explicit module of the module path.
	DescriptorPath string

	reads map[*Module]bool
	// exports and opens hold each granted package with each of its targets.
	exports, opens map[grant]bool
}

// grant is a package with a module name, allUnnamed or, if it is unqualified, "".
type grant struct{ pkg, target string }

const allUnnamed = "ALL-UNNAMED"

// IsExplicit reports whether m is a named module with a descriptor.
func (m *Module) IsExplicit() bool { return m != nil && !m.IsAutomatic }

// String returns "module NAME" or "the unnamed module".
func (m *Module) String() string {
	if m == nil {
		return "the unnamed module"
	}
	return "module " + m.Name
}

// GetOptionName returns the name of m as the target of a JVM option.
func (m *Module) GetOptionName() string {
	if m == nil {
		return allUnnamed
	}
	return m.Name
}

// Reads reports whether m reads other. The unnamed module and automatic modules read every module.
func (m *Module) Reads(other *Module) bool { return m == other || !m.IsExplicit() || m.reads[other] }

// ExportsTo reports whether the JVM lets other link with the public classes of pkg, a package of m.
func (m *Module) ExportsTo(pkg string, other *Module) bool {
	return m.OpensTo(pkg, other) || isGranted(m.exports, pkg, other)
}

// OpensTo reports whether other may use deep reflection on pkg, a package of m.
func (m *Module) OpensTo(pkg string, other *Module) bool {
	return m == other || !m.IsExplicit() || m.IsOpen || isGranted(m.opens, pkg, other)
}

func isGranted(grants map[grant]bool, pkg string, target *Module) bool {
	return grants[grant{pkg, ""}] || grants[grant{pkg, target.GetOptionName()}]
}

func indexGrants(directives []classfile.PackageGrant) map[grant]bool {
	grants := map[grant]bool{}
	for _, directive := range directives {
		grants[grant{directive.Package, ""}] = len(directive.Targets) == 0
		for _, target := range directive.Targets {
			grants[grant{directive.Package, target}] = true
		}
	}
	return grants
}

// Error is a reason why the JVM does not start, or ignores something.
type Error struct {
	Kind ErrorKind
	// Module is the module at fault, or nil for a fault of the options.
	Module *Module
	// Subject and Other are as Kind describes.
	Subject, Other string
}

// ErrorKind classifies an Error.
type ErrorKind uint8

// The error kinds.
const (
	// NoModuleSystem is a module path on a platform older than Java 9.
	NoModuleSystem ErrorKind = iota
	// InvalidModule has the cause in Subject.
	InvalidModule
	// DuplicateModule has in Subject another archive of the same directory with that module name.
	DuplicateModule
	// ShadowedRoot has in Subject the archive that defines the module name first, or "" for the platform.
	ShadowedRoot
	// MissingModule has the name of the required module in Subject.
	MissingModule
	// Cycle has the module names, joined by " -> ", in Subject.
	Cycle
	// SplitPackage has the package in Subject, and its other module in Other.
	SplitPackage
	// InaccessibleService has in Subject a service whose package no read module exports to Module.
	InaccessibleService
)
