// Package classfile reads JVM class files (JVMS chapter 4).
//
// A File is a table of offsets over the class's bytes. Parsing copies nothing,
// and attributes and code are decoded only on request. Names are in the JVM's
// internal form (java/util/Map$Entry, in modified UTF-8) until ToBinaryName,
// FormatType or FormatMember converts them.
package classfile

import (
	"fmt"
	"iter"
	"slices"
)

// File is a parsed class file.
type File struct {
	Data        []byte
	Version     Version
	Pool        Pool
	Flags       Flags
	This, Super Index
	Interfaces  Indexes
	Fields      []Member
	Methods     []Member
	Attributes  Attributes
	// IsRepaired means that the file had a wrong attribute_length for EnclosingMethod, which Java 8 ignores.
	// Data is then a corrected copy.
	IsRepaired bool
}

// Member is a field or method.
type Member struct {
	Flags            Flags
	Name, Descriptor Index
	Attributes       Attributes
	// Start and End delimit the member in the file's bytes.
	Start, End int
}

// FormatError reports a malformed class file.
type FormatError struct {
	Offset int
	Reason string
}

func (e *FormatError) Error() string { return fmt.Sprintf("%s (at offset %d)", e.Reason, e.Offset) }

func newFormatError(offset int, format string, args ...any) error {
	return &FormatError{offset, fmt.Sprintf(format, args...)}
}

func newTruncationError(data []byte) error {
	return newFormatError(len(data), "truncated class file: unexpected end of data")
}

// Parse reads a class file. The result refers to data.
func Parse(data []byte) (*File, error) {
	f := new(File)
	return f, f.Parse(data)
}

// Parse reads a class file into f, reusing its tables. Version is set as soon
// as it is known, so that a caller can distinguish an unsupported version from a malformed file.
func (f *File) Parse(data []byte) error { return f.parse(data, false) }

func (f *File) parse(data []byte, isRepaired bool) error {
	c := Cursor{Data: data}
	f.IsRepaired = isRepaired
	f.Data = data
	f.Version = Version{}
	if magic := c.ReadU4(); magic != Magic {
		return newFormatError(0, "invalid magic number 0x%08X, expected 0xCAFEBABE", magic)
	}
	f.Version = Version{Minor: c.ReadU2(), Major: c.ReadU2()}
	if err := f.Pool.parse(&c); err != nil {
		return err
	}
	header := c.Offset
	f.Flags = Flags(c.ReadU2())
	f.This = c.ReadIndex()
	f.Super = c.ReadIndex()
	f.Interfaces = c.ReadIndexes()
	f.Fields = parseMembers(&c, f.Fields[:0])
	f.Methods = parseMembers(&c, f.Methods[:0])
	attributesStart := c
	f.Attributes = c.ReadAttributes()
	if (c.Failed || c.Offset < len(data)) && !isRepaired && f.Version.GetRelease() >= 5 {
		if repaired := f.repairEnclosingMethod(attributesStart); repaired != nil {
			return f.parse(repaired, true)
		}
	}
	switch {
	case c.Failed:
		return newTruncationError(data)
	case c.Offset < len(data):
		return newFormatError(c.Offset, "%d trailing bytes after the end of the class", len(data)-c.Offset)
	case f.Version.Major < oldestMajor:
		return newFormatError(6, "invalid class version %s: expected major_version %d or higher", f.Version,
			oldestMajor)
	case f.GetName() == "":
		return newFormatError(header+2, "this_class=#%d is not a Class entry with a non-empty name", f.This)
	}
	return nil
}

func parseMembers(c *Cursor, members []Member) []Member {
	const minMemberSize = 8 // in bytes; limits the allocation for a corrupt count
	n := int(c.ReadU2())
	members = slices.Grow(members, min(n, len(c.Data)/minMemberSize))
	for ; n > 0 && !c.Failed; n-- {
		m := Member{Start: c.Offset}
		m.Flags = Flags(c.ReadU2())
		m.Name = c.ReadIndex()
		m.Descriptor = c.ReadIndex()
		m.Attributes = c.ReadAttributes()
		m.End = c.Offset
		members = append(members, m)
	}
	return members
}

// GetName returns the class's internal name.
func (f *File) GetName() string { return f.Pool.ReadClassName(f.This) }

// ListMembers yields the fields and then the methods.
func (f *File) ListMembers() iter.Seq[*Member] {
	return func(yield func(*Member) bool) {
		for _, list := range [...][]Member{f.Fields, f.Methods} {
			for i := range list {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}

// GetOffset returns the offset of part, which must be a subslice of f.Data.
func (f *File) GetOffset(part []byte) int { return cap(f.Data) - cap(part) }
