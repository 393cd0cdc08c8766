package classfile

import (
	"cmp"
	"fmt"
)

// Magic is the first four bytes of a class file.
const Magic = 0xCAFEBABE

// Tag is the kind of a constant-pool entry (JVMS 4.4).
type Tag uint8

// The kinds of constant.
const (
	TagUTF8            Tag = 1
	TagInteger         Tag = 3
	TagFloat           Tag = 4
	TagLong            Tag = 5
	TagDouble          Tag = 6
	TagClass           Tag = 7
	TagString          Tag = 8
	TagField           Tag = 9
	TagMethod          Tag = 10
	TagInterfaceMethod Tag = 11
	TagNameAndType     Tag = 12
	TagMethodHandle    Tag = 15
	TagMethodType      Tag = 16
	TagDynamic         Tag = 17
	TagInvokeDynamic   Tag = 18
	TagModule          Tag = 19
	TagPackage         Tag = 20
)

// GetName returns the name of the tag in the JVMS, without the CONSTANT_ prefix.
func (t Tag) GetName() string { return cmp.Or(tagNames[t], "none") }

var tagNames = [256]string{
	TagUTF8: "Utf8", TagInteger: "Integer", TagFloat: "Float", TagLong: "Long", TagDouble: "Double",
	TagClass: "Class", TagString: "String", TagField: "Fieldref", TagMethod: "Methodref",
	TagInterfaceMethod: "InterfaceMethodref", TagNameAndType: "NameAndType", TagMethodHandle: "MethodHandle",
	TagMethodType: "MethodType", TagDynamic: "Dynamic", TagInvokeDynamic: "InvokeDynamic",
	TagModule: "Module", TagPackage: "Package",
}

// Flags are the access flags of a class or member (JVMS 4.1, 4.5, 4.6). The
// bits above the sixteenth represent attributes.
type Flags uint32

// The flags.
const (
	Public       Flags = 0x0001
	Private      Flags = 0x0002
	Protected    Flags = 0x0004
	Static       Flags = 0x0008
	Final        Flags = 0x0010
	Synchronized Flags = 0x0020
	Bridge       Flags = 0x0040
	Varargs      Flags = 0x0080
	Native       Flags = 0x0100
	Interface    Flags = 0x0200
	Abstract     Flags = 0x0400
	Synthetic    Flags = 0x1000
	Enum         Flags = 0x4000

	Deprecated Flags = 0x1_0000
	ForRemoval Flags = 0x2_0000
	// FlagsUnknown marks a declaration from a source that records no flags. Its
	// other flags are the most permissive guess, and prove nothing.
	FlagsUnknown Flags = 0x4_0000
)

// HasAny reports whether any of the given flags is set.
func (f Flags) HasAny(mask Flags) bool { return f&mask != 0 }

// Version is a class-file version.
type Version struct{ Major, Minor uint16 }

const (
	oldestMajor  = 45
	previewMinor = 0xFFFF
)

// GetVersion returns the newest class version that a Java release reads.
func GetVersion(release int) Version { return Version{Major: uint16(release + oldestMajor - 1)} }

// GetRelease returns the first Java release that reads the version; 1.4 is 4.
func (v Version) GetRelease() int { return int(v.Major) - oldestMajor + 1 }

// IsPreview reports whether the class needs --enable-preview.
func (v Version) IsPreview() bool { return v.GetRelease() >= 12 && v.Minor == previewMinor }

// IsNewerThan reports whether v is newer than w.
func (v Version) IsNewerThan(w Version) bool {
	return v.Major > w.Major || v.Major == w.Major && v.Minor > w.Minor
}

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// Names that the JVM treats specially.
const (
	Object           = "java/lang/Object"
	Constructor      = "<init>"
	ClassInitializer = "<clinit>"
)
