package classpath

import (
	"iter"
	"slices"

	"tass/classfile/archive"
	"tass/classfile/summary"
)

// ArchiveEntry identifies a class file.
type ArchiveEntry struct {
	Archive *archive.Archive
	Index   int // in Archive.Entries
}

// GetEntry returns the archive's record of the class file.
func (e ArchiveEntry) GetEntry() *archive.Entry { return &e.Archive.Entries[e.Index] }

// TakesPrecedenceOver reports whether the JVM selects e instead of an earlier
// entry for the same class. Within a jar it selects the highest release, and the
// last of the entries with one path.
func (e ArchiveEntry) TakesPrecedenceOver(earlier ArchiveEntry) bool {
	return e.Archive == earlier.Archive && e.GetEntry().Release >= earlier.GetEntry().Release
}

// libraryIndex maps the hash of a class name to a linked list of library
// entries, in class-path order. Its links are 1-based indexes into nodes.
type libraryIndex struct {
	heads map[uint64]int32
	nodes []indexNode
}

type indexNode struct{ libraryIndex, entryIndex, next int32 }

func (p *ClassPath) buildIndex() {
	entryCount := 0
	for _, a := range p.Libraries {
		entryCount += len(a.Entries)
	}
	index := libraryIndex{make(map[uint64]int32, entryCount), make([]indexNode, 0, entryCount)}
	for library, a := range slices.Backward(p.Libraries) {
		for i := range slices.Backward(a.Entries) {
			nameHash := summary.HashName(a.Entries[i].GetClassName())
			index.nodes = append(index.nodes, indexNode{int32(library), int32(i), index.heads[nameHash]})
			index.heads[nameHash] = int32(len(index.nodes))
		}
	}
	p.index = index
}

// ListLibraryEntries yields the entry that each library has for a class on a Java release.
func (p *ClassPath) ListLibraryEntries(nameHash uint64, release int) iter.Seq[ArchiveEntry] {
	p.indexOnce.Do(p.buildIndex)
	return func(yield func(ArchiveEntry) bool) {
		var selected ArchiveEntry
		for link := p.index.heads[nameHash]; link > 0; link = p.index.nodes[link-1].next {
			node := p.index.nodes[link-1]
			entry := ArchiveEntry{p.Libraries[node.libraryIndex], int(node.entryIndex)}
			switch {
			case int(entry.GetEntry().Release) > release, entry.Archive.IsRejectedOn(release):
			case selected.Archive == nil || entry.TakesPrecedenceOver(selected):
				selected = entry
			case entry.Archive != selected.Archive:
				if !yield(selected) {
					return
				}
				selected = entry
			}
		}
		if selected.Archive != nil {
			yield(selected)
		}
	}
}

// FindLibraryEntry returns the entry that the JVM selects for a class on a Java
// release, from the libraries or else from the other modules.
func (p *ClassPath) FindLibraryEntry(nameHash uint64, release int) (_ ArchiveEntry, found bool) {
	for path := p; path != nil; path = path.siblings {
		for entry := range path.ListLibraryEntries(nameHash, release) {
			return entry, true
		}
	}
	return ArchiveEntry{}, false
}

// FindSiblingEntry is FindLibraryEntry for only the other modules.
func (p *ClassPath) FindSiblingEntry(nameHash uint64, release int) (_ ArchiveEntry, found bool) {
	return p.siblings.FindLibraryEntry(nameHash, release)
}
