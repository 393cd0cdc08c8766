package summary

import (
	"math"
	"math/bits"
	"slices"

	"tass/classfile/archive"
)

// builder accumulates the tables of one batch, and is then reused for the next.
type builder struct {
	Batch
	nameNumbers, refNumbers, descriptorNumbers hashInterner
	// refUses lists the pairs of reference and referring class. lastReferrer, by reference, is one more than the
	// index of the last class listed for it.
	refUses      []refUse
	lastReferrer []uint16
	// emittedKinds, by class name, avoids repeated lookups in refNumbers.
	emittedKinds []kindSet
	unsortedRefs []Ref
	// sortedIndexes maps an index of unsortedRefs to one of refs.
	sortedIndexes []uint32
	encoder       batchEncoder
	// hasNameOverflow means that there are more class names than a ClassNameIndex can represent.
	hasNameOverflow bool
}

type refUse struct {
	ref   uint32
	class uint16
}

// kindSet is the set of reference kinds that one scanned class has emitted for a class name.
type kindSet struct {
	generation uint32
	bits       uint32 // one for each RefKind, and 16 bits higher with InBootstrap
}

// A batch is finished long before its indexes overflow, since the next class may add many names.
const (
	maxBatchClasses = 512
	maxBatchTypes   = 16384
)

func (b *builder) isFull() bool {
	return len(b.Classes) >= maxBatchClasses || len(b.classNames) >= maxBatchTypes
}

func (b *builder) reset() {
	b.Classes = b.Classes[:0]
	b.refs = b.refs[:0]
	b.sites = b.sites[:0]
	b.Invalid = nil
	b.rejections = b.rejections[:0]
	b.rejectionReasons = b.rejectionReasons[:0]
	b.classLists = b.classLists[:0]
	b.members = b.members[:0]
	b.nameBytes = b.nameBytes[:0]
	b.classNames = append(b.classNames[:0], classNameEntry{})
	b.emittedKinds = append(b.emittedKinds[:0], kindSet{})
	b.refUses = b.refUses[:0]
	b.lastReferrer = b.lastReferrer[:0]
	b.hasNameOverflow = false
	b.nameNumbers.reset()
	b.refNumbers.reset()
	b.descriptorNumbers.reset()
}

// internEntryNames numbers the class names of entries[start:end] first, so that the batch needs no copy of them.
// It stops at a duplicate name, as in a multi-release jar.
func (b *builder) internEntryNames(entries []archive.Entry, start, end int) {
	count := 0
	for start+count < end && int(b.internName(entries[start+count].GetClassName())) == count+1 {
		count++
		b.nameBytes = b.nameBytes[:0]
	}
	b.namedEntryRange = span{uint32(start), uint32(start + count)}
}

func (b *builder) internName(name string) ClassNameIndex {
	if name == "" {
		return 0
	}
	hash := HashName(name)
	number, isNew := b.nameNumbers.intern(hash)
	if number >= math.MaxUint16 {
		b.hasNameOverflow = true
		return 0
	}
	if isNew {
		b.classNames = append(b.classNames, classNameEntry{hash: hash, start: uint32(len(b.nameBytes))})
		b.emittedKinds = append(b.emittedKinds, kindSet{})
		b.nameBytes = append(b.nameBytes, name...)
	}
	return ClassNameIndex(number + 1)
}

// addRef records that the scanned class has the reference r, and returns the index of r.
func (b *builder) addRef(r Ref) uint32 {
	rest := uint64(r.Owner) | uint64(r.OperandType)<<16 | uint64(r.Kind)<<32 | uint64(r.Flags)<<40
	high, low := bits.Mul64(rest+1, 0x9E37_79B9_7F4A_7C15)
	ref, isNew := b.refNumbers.intern(uint64(r.Key) ^ bits.RotateLeft64(low, 32) ^ high)
	if isNew {
		b.refs = append(b.refs, r)
		b.lastReferrer = append(b.lastReferrer, 0)
	}
	class := uint16(len(b.Classes))
	if b.lastReferrer[ref] != class+1 {
		b.lastReferrer[ref] = class + 1
		b.refUses = append(b.refUses, refUse{ref, class})
	}
	return ref
}

// discardClassRefs removes the scanned class from the referrers of all references.
func (b *builder) discardClassRefs() {
	b.sites = b.sites[:0] // a batch with sites has only one class
	for n := len(b.refUses); n > 0 && int(b.refUses[n-1].class) == len(b.Classes); n-- {
		b.lastReferrer[b.refUses[n-1].ref] = 0
		b.refUses = b.refUses[:n-1]
	}
}

// finishBatch returns a copy of the batch in a single allocation, which has less overhead than one for each table.
func (b *builder) finishBatch(entries []archive.Entry) *Batch {
	b.classNames = append(b.classNames, classNameEntry{start: uint32(len(b.nameBytes))})
	b.sortRefs()
	b.buildReferrerLists()
	batch := decodeBatches(b.encoder.encode(&b.Batch), entries)[0]
	batch.Invalid = b.Invalid
	return batch
}

// resizeSlice returns a slice of n elements with unspecified values, reusing the memory of s.
func resizeSlice[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// sortRefs sorts refs by Owner with a counting sort, and fills sortedIndexes.
func (b *builder) sortRefs() {
	for i := range b.refs {
		b.classNames[b.refs[i].Owner].firstRef++
	}
	for t := range b.CountClassNames() + 1 {
		b.classNames[t+1].firstRef += b.classNames[t].firstRef
	}
	b.refs, b.unsortedRefs = resizeSlice(b.unsortedRefs, len(b.refs)), b.refs
	b.sortedIndexes = resizeSlice(b.sortedIndexes, len(b.refs))
	for i := range slices.Backward(b.unsortedRefs) {
		next := &b.classNames[b.unsortedRefs[i].Owner].firstRef
		*next--
		b.refs[*next] = b.unsortedRefs[i]
		b.sortedIndexes[i] = *next
	}
	for i := range b.sites {
		b.sites[i].Ref = RefID(b.sortedIndexes[b.sites[i].Ref])
	}
}

// buildReferrerLists groups refUses by reference with a counting sort. referrersEnd is first a count, then a start
// offset, and finally the end offset.
func (b *builder) buildReferrerLists() {
	for _, u := range b.refUses {
		b.refs[b.sortedIndexes[u.ref]].referrersEnd++
	}
	b.referrers = resizeSlice(b.referrers, len(b.refUses))
	b.referrerGroupStarts = b.referrerGroupStarts[:0]
	total := uint32(0)
	for group := range slices.Chunk(b.refs, refGroupSize) {
		start := uint16(0)
		for i := range group {
			group[i].referrersEnd, start = start, start+group[i].referrersEnd
		}
		b.referrerGroupStarts = append(b.referrerGroupStarts, total)
		total += uint32(start)
	}
	for _, u := range b.refUses {
		ref := b.sortedIndexes[u.ref]
		b.referrers[b.referrerGroupStarts[ref/refGroupSize]+uint32(b.refs[ref].referrersEnd)] = u.class
		b.refs[ref].referrersEnd++
	}
}
