// Package platform describes what the JVM or device that runs the code provides.
package platform

import (
	"iter"

	"tass/classfile"
	"tass/classfile/platform/apilevel"
	"tass/classfile/platform/internal/timeline"
)

// Platform is one target. Names are in internal form. It is safe for
// concurrent use.
type Platform interface {
	// GetInfo returns the name and the version limits of the platform.
	GetInfo() Info
	// FindClass returns a class of the platform, or nil. It may decode the class on each call,
	// so callers cache the result.
	FindClass(name string) *Class
	// ListClasses yields the name of every class, in unspecified order.
	ListClasses() iter.Seq[string]
	// GetProvider returns who is expected to supply a class that the platform lacks.
	GetProvider(class string) Provider
	// OwnsPackage reports whether a package is closed to the class path, so that an
	// application's own class in it is never loaded.
	OwnsPackage(pkg string) bool
	// GetHistory returns the versions that added and removed a class or, given a name and
	// descriptor, a member that it declares or inherits. A method's descriptor may omit its
	// return type, and a field's may be empty. If a symbol is public or protected in any
	// version, it counts as absent from the others.
	GetHistory(class, name, descriptor string) History
	// ListInheritableMembers returns the public and protected members that a
	// subtype inherits from class in any version of the platform.
	ListInheritableMembers(class string) []Member
	// IsDesugared reports whether the build replaces references to a class or,
	// given a name and descriptor, to a member, as D8 does for Android.
	IsDesugared(class, name, descriptor string) bool
	// GetModules returns the system modules, or nil if the platform has no module system.
	GetModules() *Modules
	// Err returns an error if FindClass returned nil for a malformed class. Classes are read
	// on demand, so call it after the last lookup.
	Err() error
}

// Info describes a platform, apart from its classes.
type Info struct {
	// Name is for messages: "Java 17", "Android 21", "bdj.signature".
	Name string
	// Release is the Java release whose JVM runs the code, or zero if unknown.
	Release int
	// APILevel is the lowest Android API level to run on, or zero, and
	// LastLevel the highest that the source describes.
	APILevel, LastLevel int
	// MaxVersion is the newest class version that loads. Zero means any.
	MaxVersion classfile.Version
	// HasOmittedModules is true for a run-time image that lacks a module of its release.
	HasOmittedModules bool
}

// Class is a class of the platform.
type Class struct {
	Name, Super string
	// Flags has FlagsUnknown if the source records no flags. So do the members' flags then.
	Flags      classfile.Flags
	Interfaces []string
	// Sealed is true if only classes of the platform may extend it.
	Sealed bool
	// Members lists the fields and methods that the class declares.
	Members []Member
	// Partial is true if Members may omit members that are neither public nor protected.
	Partial bool
	// Module is the module that contains the class, if the platform has modules.
	Module       string
	ExportStatus ExportStatus
}

// Member is a field or method.
type Member struct {
	// Descriptor is empty for a field whose type the source does not record.
	Name, Descriptor string
	Flags            classfile.Flags
}

// ExportStatus is the accessibility of a class's package to applications.
type ExportStatus uint8

// The export statuses.
const (
	// Supported is API.
	Supported = ExportStatus(timeline.Supported)
	// Internal links, but is no supported API: sun.misc, or com.sun.*.internal on Java 8.
	Internal = ExportStatus(timeline.Internal)
	// NotExported is not exported by its module, and the JVM enforces that.
	NotExported = ExportStatus(timeline.NotExported)
)

// Provider identifies who is expected to supply a class that the platform lacks.
type Provider uint8

// The providers.
const (
	// ThirdParty is a library that is unrelated to the platform.
	ThirdParty Provider = iota
	// PlatformOnly could only come from the platform, so it is certainly missing.
	PlatformOnly
	// Unbundled belongs to other versions of the platform, and a dependency may
	// supply it, as with JAXB.
	Unbundled
	// UnknownProvider may be present: the source covers only the API, or the
	// class is an internal of another operating system's or vendor's JDK.
	UnknownProvider
)

// History describes a symbol in the other versions of a platform, relative to one version. The
// numbers are Java releases or Android API levels; zero is none or unknown.
type History struct {
	// Added is the next version that has the symbol, if this one lacks it.
	Added int
	// Requirement refines Added on Android, where Added is rounded up to a major level. For an API that only SDK
	// extensions have so far, Added and its Level are zero.
	Requirement apilevel.Requirement
	// Removed is the version that removed it, if an earlier one had it.
	Removed int
	// Deprecated is the version that deprecated it, if it is so in this one.
	// It is zero too for what the oldest known version has deprecated already.
	Deprecated int
	// RemovedLaterIn is the later version that removes it, if this one has it.
	RemovedLaterIn int
	// Module is the module that has or had it.
	Module string
	// OptIn is true if this version has the module, but resolves it only with --add-modules.
	OptIn bool
	// IsModuleOmitted is true if this version has the module, but the run-time image was linked without it.
	IsModuleOmitted bool
}
