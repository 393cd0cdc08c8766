package summary

import (
	"encoding/binary"
	"iter"
	"math/bits"

	"tass/classfile"
)

// Member is a field or method.
type Member struct {
	Key   MemberKey
	Flags classfile.Flags
	// Index is the position in the class file, counting fields and then methods from 1.
	Index MemberIndex
}

// MemberIndex identifies a member within its class. Zero means the class itself.
type MemberIndex uint32

// GetDeclaration returns the member in its class file, or nil for the class itself.
func (index MemberIndex) GetDeclaration(f *classfile.File) *classfile.Member {
	switch i := int(index) - 1; {
	case i < 0 || i >= len(f.Fields)+len(f.Methods):
		return nil
	case i < len(f.Fields):
		return &f.Fields[i]
	default:
		return &f.Methods[i-len(f.Fields)]
	}
}

// Members is the member table of one class, sorted by key, which puts methods last. It is the largest part
// of a summary and is therefore packed: first all keys, which are all that a search reads, then the flags
// and index of each member.
type Members string

const (
	keySize, infoSize = 8, 5
	flagBits          = 20
)

// NewMembers sorts list in place and packs it.
func NewMembers(list []Member) Members {
	new(memberSorter).sortByKey(list)
	return Members(appendMembers(make([]byte, 0, len(list)*(keySize+infoSize)), list))
}

func appendMembers(packed []byte, sorted []Member) []byte {
	for i := range sorted {
		packed = binary.LittleEndian.AppendUint64(packed, uint64(sorted[i].Key))
	}
	for i := range sorted {
		info := uint64(sorted[i].Flags) | uint64(sorted[i].Index)<<flagBits
		packed = binary.LittleEndian.AppendUint32(packed, uint32(info))
		packed = append(packed, byte(info>>32))
	}
	return packed
}

// addFlags sets flags on member i of a table that appendMembers has packed.
func addFlags(packed []byte, i int, flags classfile.Flags) {
	info := packed[len(packed)/(keySize+infoSize)*keySize+i*infoSize:]
	binary.LittleEndian.PutUint32(info, binary.LittleEndian.Uint32(info)|uint32(flags))
}

// Len returns the number of members.
func (table Members) Len() int { return int(uint(len(table)) / (keySize + infoSize)) }

// readWordBefore returns the eight bytes that end at an offset.
func (table Members) readWordBefore(end int) uint64 {
	return binary.LittleEndian.Uint64([]byte(table[end-8 : end]))
}

func (table Members) getKey(i int) MemberKey {
	return MemberKey(table.readWordBefore((i + 1) * keySize))
}

func (table Members) getMember(i int) Member {
	info := table.readWordBefore(table.Len()*keySize+(i+1)*infoSize) >> (64 - 8*infoSize)
	return Member{table.getKey(i), classfile.Flags(info & (1<<flagBits - 1)), MemberIndex(info >> flagBits)}
}

// search returns the index of the first member whose key is at least key, and whether the two are equal. As
// the innermost loop of resolution it is branchless, since branches on hashes are unpredictable.
func (table Members) search(key MemberKey) (first int, found bool) {
	for n := table.Len(); n > 0; n >>= 1 {
		_, isLess := bits.Sub64(uint64(table.getKey(first+n>>1)), uint64(key), 0)
		first += (n - n>>1) & -int(isLess)
	}
	return first, first < table.Len() && table.getKey(first) == key
}

// Find returns the member with the given key.
func (table Members) Find(key MemberKey) (m Member, found bool) {
	if i, found := table.search(key); found {
		return table.getMember(i), true
	}
	return Member{}, false
}

// ListAll yields the members in key order.
func (table Members) ListAll() iter.Seq[Member] { return table.listRange(0, table.Len()) }

// ListByName yields the members that have the name and the kind (field or method) of key.
func (table Members) ListByName(key MemberKey) iter.Seq[Member] {
	return func(yield func(Member) bool) { table.listRange(table.findNameRange(key))(yield) }
}

// CountByName returns the number of members that ListByName yields, in logarithmic time.
func (table Members) CountByName(key MemberKey) int {
	start, end := table.findNameRange(key)
	return end - start
}

func (table Members) findNameRange(key MemberKey) (start, end int) {
	start, _ = table.search(key.StripDescriptor())
	last := key | descriptorMask
	end, _ = table.search(last)
	for end < table.Len() && table.getKey(end) == last {
		end++
	}
	return start, end
}

func (table Members) listRange(start, end int) iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for i := start; i < end; i++ {
			if !yield(table.getMember(i)) {
				return
			}
		}
	}
}

// ListMethods yields the methods and constructors, in descending key order.
func (table Members) ListMethods() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for i := table.Len() - 1; i >= 0 && table.getKey(i).IsMethod(); i-- {
			if !yield(table.getMember(i)) {
				return
			}
		}
	}
}
