// Package summary reduces class files to what linking depends on: the declarations and the references of
// each class.
//
// Classes are summarized in batches. A batch stores each class name and each distinct reference once, and
// members only as hashes, in pointer-free tables that are cached without conversion. The tables are visible
// only through iterators and accessors. Member names and positions require reading the class again, with
// ScanClassSites or ScanMemberSites.
package summary

import (
	"tass/classfile"
	"tass/classfile/archive"
)

// Batch is the summary of some classes of one archive.
type Batch struct {
	Classes []Class
	// Invalid lists the entries that are not valid classes.
	Invalid []ClassError

	refs       []Ref
	sites      []Site
	classNames []classNameEntry
	// The first class names are the paths of namedEntries, and the others are stored in nameBytes.
	namedEntries       []archive.Entry
	namedEntryRange    span
	nameBytes, members []byte
	classLists         []ClassNameIndex
	rejections         []rejection
	rejectionReasons   []byte
	// referrers concatenates the referring classes of all references. referrerGroupStarts has the offset of
	// each group of refGroupSize references.
	referrers           []uint16
	referrerGroupStarts []uint32
	// encoded is the memory block that all tables point into.
	encoded []byte
}

// refGroupSize is small enough for the referrer count of a group to fit in 16 bits.
const refGroupSize = 1 << 15 / maxBatchClasses

// ClassNameIndex identifies a class name within a batch. Zero means none.
type ClassNameIndex uint16

// classNameEntry has the start of a name in nameBytes and of its references in refs. Both ranges end at the
// next entry, so the table ends with a sentinel.
type classNameEntry struct {
	hash            uint64
	start, firstRef uint32
}

// span is a half-open index range in one of a batch's tables.
type span struct{ start, end uint32 }

// Class is what a class file declares.
type Class struct {
	// Entry is the class's index in its archive's entries.
	Entry                 uint32
	Flags                 classfile.Flags
	Version               classfile.Version
	Name, Super, NestHost ClassNameIndex
	Sealed                bool

	interfaces, permitted, nestMembers, members span
}

// Site is one occurrence of a reference in a class.
type Site struct {
	Ref    RefID
	Member MemberIndex
	// PC is the bytecode offset, if the reference is in code.
	PC uint16
	// Constant is the constant pool entry of the member reference or the lambda call site.
	Constant classfile.Index
}

// ClassError describes an entry that is not a valid class.
type ClassError struct {
	Entry  uint32
	Reason string
	// Version is zero if the header could not be read.
	Version classfile.Version
}

// GetName returns a class name in internal form.
func (b *Batch) GetName(name ClassNameIndex) string {
	if 0 < name && int(name) <= len(b.namedEntries) {
		return b.namedEntries[name-1].GetClassName()
	}
	return viewAsString(b.nameBytes, b.classNames[name].start, b.classNames[int(name)+1].start)
}

// GetNameHash returns the HashName of a class name.
func (b *Batch) GetNameHash(name ClassNameIndex) uint64 { return b.classNames[name].hash }

// ListInterfaces returns the direct superinterfaces of a class.
func (b *Batch) ListInterfaces(c *Class) []ClassNameIndex {
	return b.classLists[c.interfaces.start:c.interfaces.end]
}

// ListPermittedSubclasses returns the classes that may extend a sealed class.
func (b *Batch) ListPermittedSubclasses(c *Class) []ClassNameIndex {
	return b.classLists[c.permitted.start:c.permitted.end]
}

// ListNestMembers returns the NestMembers attribute of a class.
func (b *Batch) ListNestMembers(c *Class) []ClassNameIndex {
	return b.classLists[c.nestMembers.start:c.nestMembers.end]
}

// GetMembers returns the fields and methods of a class.
func (b *Batch) GetMembers(c *Class) Members {
	return Members(viewAsString(b.members, c.members.start, c.members.end))
}
