// Package index stores the timeline of Java in a form that is read without deserialisation.
//
// An index is three sorted, length-prefixed tables: the packages, the classes that nearly
// every program uses, and the other classes. Only the last is compressed, so a small check
// inflates nothing and copies no name.
//
// The only index is the one built into the program, so its bytes are trusted.
package index

import (
	"iter"
	"maps"

	"tass/classfile"
	"tass/classfile/platform/internal/timeline"
)

// The releases that the index covers.
const (
	Oldest = 6
	Newest = 25
)

// Index is a timeline.Source.
type Index struct {
	// packages is a map since it is queried for every class of the inputs.
	packages     map[string]string
	common, rare table
}

// Open reads the packages, and the offsets of the classes.
func Open(data string) *Index {
	d := decoder{data}
	packages := openTable(d.readString())
	x := &Index{make(map[string]string, packages.countBlocks()), openTable(d.readString()), openTable(d.readString())}
	maps.Insert(x.packages, packages.listRecords)
	return x
}

// FindPackage returns the module and export status of a package in each release that has it.
func (x *Index) FindPackage(name string) (facts []timeline.Package) {
	for d := (decoder{x.packages[name]}); d.rest != ""; {
		facts = append(facts, timeline.Package{Versions: d.readVersions(), Module: d.readString(),
			ExportStatus: timeline.ExportStatus(d.readUvarint())})
	}
	return facts
}

// FindClass implements timeline.Source.
func (x *Index) FindClass(name string) *timeline.Class {
	if _, known := x.packages[classfile.GetPackage(name)]; !known {
		return nil
	}
	record, found := x.common.findRecord(name)
	if !found {
		record, found = x.rare.findRecord(name)
	}
	if !found {
		return nil
	}
	return decodeClass(record)
}

// ListNames implements timeline.Source.
func (x *Index) ListNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, t := range []*table{&x.common, &x.rare} {
			for name := range t.listRecords {
				if !yield(name) {
					return
				}
			}
		}
	}
}

// Err implements timeline.Source.
func (*Index) Err() error { return nil }

// Encode returns an index. common chooses the classes to leave uncompressed.
func Encode(classes timeline.Map, packages map[string][]timeline.Package,
	common func(string, *timeline.Class) bool) []byte {
	packageRecords, commonRecords, rareRecords := map[string]encoder{}, map[string]encoder{}, map[string]encoder{}
	for name, facts := range packages {
		var e encoder
		for _, p := range facts {
			e.writeUvarint(uint64(p.Versions))
			e.writeString(p.Module)
			e.writeUvarint(uint64(p.ExportStatus))
		}
		packageRecords[name] = e
	}
	for name, c := range classes {
		if common(name, c) {
			commonRecords[name] = encodeClass(c)
		} else {
			rareRecords[name] = encodeClass(c)
		}
	}
	var e encoder
	e.writeString(encodeTable(packageRecords, false))
	e.writeString(encodeTable(commonRecords, false))
	e.writeString(encodeTable(rareRecords, true))
	return e
}
