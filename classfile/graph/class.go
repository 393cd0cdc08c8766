package graph

import (
	"strings"

	"tass/classfile"
	"tass/classfile/classpath"
	"tass/classfile/platform"
	"tass/classfile/summary"
)

// Class is a class or interface, or a phantom class that represents one that cannot be loaded.
type Class struct {
	Name string
	// Loader is the defining loader or, for a phantom class, the initiating one, if any.
	Loader *Loader
	Flags  classfile.Flags
	Origin Origin
	Status DefinitionStatus
	// Provider identifies who is expected to supply a Missing class.
	Provider platform.Provider
	// InvolvesLibrary is true if the class or a supertype comes from a library.
	InvolvesLibrary bool
	// hasUntypedMembers is true if some Members match any descriptor.
	hasUntypedMembers bool
	state             linkState

	Members    summary.Members
	Super      *Class
	Interfaces []*Class
	// UnresolvedType is nil if the class and all its supertypes exist. Otherwise it is a
	// phantom class among them, preferably one whose Origin is not Unknown.
	UnresolvedType *Class

	// Platform is set for a class of the platform, and Batch for one from a file.
	Platform *platform.Class
	Batch    *Batch

	allInterfaces []*Class
	mark          uint32
	depth         uint16
	// batchIndex is the index in Batch.Classes. A pointer would add garbage-collection work.
	batchIndex uint16
}

// getSummary requires HasClassFile.
func (c *Class) getSummary() *summary.Class { return &c.Batch.Batch.Classes[c.batchIndex] }

// Origin identifies the source of a class.
type Origin uint8

// The origins. The first three are those of phantom classes, whose declarations are unknown.
const (
	// Unknown may be present at run time, and is not checked.
	Unknown Origin = iota
	Missing
	// Invalid is a file that no JVM would load, or one whose supertypes form a cycle.
	Invalid
	Platform
	Input
	Library
)

// DefinitionStatus records whether the JVM defines a class from an input's class file.
type DefinitionStatus uint8

// The definition statuses.
const (
	// Loaded is the copy that the JVM defines.
	Loaded DefinitionStatus = iota
	// NotSelected is for another release of a multi-release jar, or is superseded by an entry with the same
	// path.
	NotSelected
	// Shadowed comes after another copy on the class path.
	Shadowed
	// ShadowedByPlatform has a name or package that belongs to the platform.
	ShadowedByPlatform
	// NameMismatch is stored in a jar under a path that differs from its name.
	NameMismatch
)

func newPhantomClass(name string, origin Origin, b *Batch) *Class {
	c := &Class{Name: name, Origin: origin, Batch: b, state: linked}
	c.UnresolvedType = c
	c.InvolvesLibrary = b != nil && b.Origin == Library
	return c
}

func newPlatformClass(p *platform.Class, loader *Loader) *Class {
	c := &Class{Name: p.Name, Loader: loader, Flags: p.Flags, Origin: Platform, Platform: p}
	members := make([]summary.Member, len(p.Members))
	isHandle := p.Name == "java/lang/invoke/MethodHandle" || p.Name == "java/lang/invoke/VarHandle"
	for i, m := range p.Members {
		key := summary.SigOf(m.Name, m.Descriptor)
		// JVMS 2.9.3. If the source records no flags, the only non-native method is recognised by name.
		isPolymorphic := isHandle && strings.HasPrefix(m.Descriptor, "([Ljava/lang/Object;)") &&
			(m.Flags.HasAny(classfile.Native) || m.Name != "invokeWithArguments")
		if isPolymorphic || m.Descriptor == "" {
			key = key.StripDescriptor()
			c.hasUntypedMembers = true
		}
		members[i] = summary.Member{Key: key, Flags: m.Flags, Index: summary.MemberIndex(i + 1)}
	}
	c.Members = summary.NewMembers(members)
	return c
}

// Exists reports whether the class's declaration is known.
func (c *Class) Exists() bool { return c.Origin >= Platform }

// HasClassFile reports whether the class comes from an input or a library.
func (c *Class) HasClassFile() bool { return c.Origin >= Input }

// HasLoadError reports whether loading the class is known to fail because it or a supertype is
// missing or incompatible. That error is reported once, at its cause.
func (c *Class) HasLoadError() bool {
	return c.UnresolvedType != nil && c.UnresolvedType.Origin != Unknown
}

// HasAnyKnownFlag reports whether the class is known to have one of the flags.
func (c *Class) HasAnyKnownFlag(flags classfile.Flags) bool {
	return c.Flags.HasAny(flags) && !c.Flags.HasAny(classfile.FlagsUnknown)
}

// HasNoKnownFlags reports whether the class is known to have none of the flags.
func (c *Class) HasNoKnownFlags(flags classfile.Flags) bool {
	return c.Exists() && !c.Flags.HasAny(flags|classfile.FlagsUnknown)
}

// IsInterface reports whether the class is known to be an interface.
func (c *Class) IsInterface() bool { return c.HasAnyKnownFlag(classfile.Interface) }

// GetPackage returns the class's package, in internal form.
func (c *Class) GetPackage() string { return classfile.GetPackage(c.Name) }

// String returns the binary name: java.util.Map$Entry.
func (c *Class) String() string { return classfile.ToBinaryName(c.Name) }

// GetVersion returns the version of the class's file, if it has one.
func (c *Class) GetVersion() classfile.Version {
	if !c.HasClassFile() {
		return classfile.Version{}
	}
	return c.getSummary().Version
}

// GetArchiveEntry returns the archive entry of the class. It requires HasClassFile.
func (c *Class) GetArchiveEntry() classpath.ArchiveEntry {
	return classpath.ArchiveEntry{Archive: c.Batch.Archive, Index: int(c.getSummary().Entry)}
}

// IsAnonymous reports whether the class has the name that compilers give an anonymous class.
func (c *Class) IsAnonymous() bool {
	return strings.HasSuffix(strings.TrimRight(c.Name, "0123456789"), "$") && !strings.HasSuffix(c.Name, "$")
}
