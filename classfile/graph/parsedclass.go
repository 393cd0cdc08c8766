package graph

import (
	"errors"
	"sync"
	"sync/atomic"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/summary"
	"tass/internal/memo"
)

// parsedClass is the target-independent part of a Body.
type parsedClass struct {
	file             *classfile.File
	getClassSummary  func() *summary.Batch
	getBootstraps    func() []classfile.Bootstrap
	memberSummaries  memo.Map[summary.MemberIndex, *summary.Batch]
	partialScanCount atomic.Int32
}

// maxPartialScans is the number of queries about one class that are answered individually. Later ones use
// one full scan, which avoids time quadratic in the class size.
const maxPartialScans = 16

// ClassFileCache holds the recently parsed class files. Its zero value is empty.
type ClassFileCache struct {
	parsedClasses generationalCache[*summary.Class, *parsedClass] // copies of an archive may share their summaries
}

// NewSharedClassFileCache returns a larger cache, for graphs that are checked concurrently.
func NewSharedClassFileCache() *ClassFileCache {
	cache := new(ClassFileCache)
	cache.parsedClasses.extraBytes = 4 * generationBytes
	return cache
}

func (c *Class) parseClassFile() *parsedClass {
	entry := c.GetArchiveEntry()
	file, err := summary.ReadClassFile(entry.Archive, entry.Index)
	if archive.IsResourceFailure(err) {
		panic(archive.ReadError{Archive: entry.Archive.Name, Cause: err})
	}
	parsed := &parsedClass{
		file:            file,
		getClassSummary: sync.OnceValue(func() *summary.Batch { return summary.ScanClassSites(entry.Index, file) }),
		getBootstraps:   sync.OnceValue(func() []classfile.Bootstrap { return file.AppendBootstraps(nil) }),
	}
	// Only a directory needs the comparison: a zip entry has a checksum.
	if err != nil || file.GetName() != c.Name ||
		entry.Archive.IsDirectory() && !c.matchesSummary(parsed.getClassSummary()) {
		cause := errors.New(entry.GetEntry().Path + " changed while it was read")
		panic(archive.ReadError{Archive: entry.Archive.Name, Cause: cause})
	}
	return parsed
}

func (c *Class) matchesSummary(b *summary.Batch) bool {
	return len(b.Classes) == 1 && b.GetMembers(&b.Classes[0]) == c.Members
}

// scanMember returns the summary of one member, or nil after maxPartialScans members.
func (parsed *parsedClass) scanMember(member summary.MemberIndex) *summary.Batch {
	return parsed.memberSummaries.Get(member, func() *summary.Batch {
		if parsed.partialScanCount.Add(1) > maxPartialScans {
			return nil
		}
		return summary.ScanMemberSites(parsed.file, member)
	})
}

func (parsed *parsedClass) getSize() int { return len(parsed.file.Data) }
