package summary

import (
	"context"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"tass/classfile/archive"
)

// Cache stores data under the digest of its inputs.
type Cache interface {
	// Get returns the data that this build of the program stored under key, aligned to 8 bytes, or nil.
	Get(key archive.Digest) []byte
	// Put stores the concatenation of blocks, and ignores errors.
	Put(key archive.Digest, blocks ...[]byte)
}

// ComputeDigest hashes the names and contents of all classes in archives, and the properties that determine
// whether a JVM loads them. ok is false for a directory of classes, where hashing costs as much as
// scanning.
func ComputeDigest(ctx context.Context, archives []*Archive) (_ archive.Digest, ok bool) {
	if slices.ContainsFunc(archives, func(a *Archive) bool { return a.IsDirectory() && len(a.Entries) > 0 }) {
		return archive.Digest{}, false
	}
	forEachChunk(ctx, archives, func(w *worker, a *archive.Archive, c *chunk) { w.computeChunkDigest(a, c) })
	h := xxh3.New128()
	for _, a := range archives {
		fmt.Fprintln(h, len(a.chunks), a.Rejection, a.IsFileTree())
		for _, c := range a.chunks {
			if c.digest == (archive.Digest{}) {
				return archive.Digest{}, false
			}
			_, _ = h.Write(c.digest[:])
		}
	}
	return h.Sum128().Bytes(), true
}

// computeChunkDigest sets c.digest and reports whether c can be cached. The digest includes c.start, since
// a batch stores entry indexes.
func (w *worker) computeChunkDigest(a *archive.Archive, c *chunk) bool {
	if c.digest != (archive.Digest{}) || a.IsDirectory() {
		return !a.IsDirectory()
	}
	content, err := w.reader.ComputeDigest(a, a.Entries[c.start:c.end])
	if err != nil {
		return false
	}
	c.digest = xxh3.Hash128Seed(content[:], uint64(c.start)).Bytes()
	return true
}

// loadOrScanChunk does not cache a chunk with an invalid entry, which may be a transient I/O error. Valid
// entries matched the checksums in the digest when they were read.
func (l Loader) loadOrScanChunk(w *worker, a *archive.Archive, c *chunk) []*Batch {
	if l.Cache == nil || l.Visit != nil || !w.computeChunkDigest(a, c) {
		return l.scanEntries(w, a, c.start, c.end)
	}
	if batches := decodeBatches(l.Cache.Get(c.digest), a.Entries); batches != nil {
		return batches
	}
	batches := l.scanEntries(w, a, c.start, c.end)
	if !slices.ContainsFunc(batches, func(b *Batch) bool { return len(b.Invalid) > 0 }) {
		l.Cache.Put(c.digest, listEncodedBlocks(batches)...)
	}
	return batches
}
