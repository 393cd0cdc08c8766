package summary

import (
	"iter"
	"slices"
	"sort"
)

// The iterators are small enough to be inlined, so a loop over one costs the same as a loop over its table.

// RefID identifies a reference within a batch. The IDs are dense: 0 <= id < CountRefs().
type RefID uint32

// CountRefs returns the number of distinct references.
func (b *Batch) CountRefs() int { return len(b.refs) }

// GetRef returns a reference, which the caller must not modify.
func (b *Batch) GetRef(id RefID) *Ref { return &b.refs[id] }

// ListRefs yields the distinct references, ordered by Owner. A batch without sites omits
// the references of a class to its own members that cannot fail.
func (b *Batch) ListRefs() iter.Seq2[RefID, *Ref] { return b.listRefRange(0, uint32(len(b.refs))) }

// ListRefsTo yields the references whose Owner is owner.
func (b *Batch) ListRefsTo(owner ClassNameIndex) iter.Seq2[RefID, *Ref] {
	return b.listRefRange(b.classNames[owner].firstRef, b.classNames[int(owner)+1].firstRef)
}

func (b *Batch) listRefRange(start, end uint32) iter.Seq2[RefID, *Ref] {
	return func(yield func(RefID, *Ref) bool) {
		for id := start; id < end; id++ {
			if !yield(RefID(id), &b.refs[id]) {
				return
			}
		}
	}
}

// ListReferrerIndexes yields, in ascending order, the index in Classes of each class that has a reference.
func (b *Batch) ListReferrerIndexes(id RefID) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, index := range b.getReferrers(id) {
			if !yield(int(index)) {
				return
			}
		}
	}
}

func (b *Batch) getReferrers(id RefID) []uint16 {
	group := b.referrers[b.referrerGroupStarts[id/refGroupSize]:][:b.refs[id].referrersEnd]
	if id%refGroupSize == 0 {
		return group
	}
	return group[b.refs[id-1].referrersEnd:]
}

// ListSites yields every occurrence of a reference, in class file order. Only
// a batch from ScanClassSites, ScanMemberSites or a LibraryCache has sites.
func (b *Batch) ListSites() iter.Seq[Site] { return slices.Values(b.sites) }

// ListMemberSites yields the sites in one member.
func (b *Batch) ListMemberSites(member MemberIndex) iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for _, site := range b.getMemberSites(member) {
			if !yield(site) {
				return
			}
		}
	}
}

// CopyMemberSites returns the sites that ListMemberSites yields.
func (b *Batch) CopyMemberSites(member MemberIndex) []Site {
	return slices.Clone(b.getMemberSites(member))
}

func (b *Batch) getMemberSites(member MemberIndex) []Site {
	start := sort.Search(len(b.sites), func(i int) bool { return b.sites[i].Member >= member })
	end := start
	for end < len(b.sites) && b.sites[end].Member == member {
		end++
	}
	return b.sites[start:end]
}

// CountClassNames returns the number of distinct class names, which is also the highest ClassNameIndex.
func (b *Batch) CountClassNames() int { return len(b.classNames) - 2 }

// ListClassNames yields the index of each class name that the batch declares or references.
func (b *Batch) ListClassNames() iter.Seq[ClassNameIndex] {
	return func(yield func(ClassNameIndex) bool) {
		for i := range b.CountClassNames() {
			if !yield(ClassNameIndex(i + 1)) {
				return
			}
		}
	}
}
