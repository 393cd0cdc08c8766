package usage

import (
	"iter"
	"math/bits"
	"slices"
)

// BlockSize is the number of bits in a Block.
const BlockSize = 64

// Block contains the element Index*BlockSize+i if bit i of Bits is set.
type Block struct {
	Index int
	Bits  uint64
}

// Set is a sparse bit set of application indexes: its non-empty blocks, in ascending order. The database stores the
// same blocks, one per row.
type Set []Block

// With adds n, which must not be less than any element of s. Like append, it may modify s.
func (s Set) With(n int) Set {
	if len(s) == 0 || s[len(s)-1].Index != n/BlockSize {
		s = append(s, Block{Index: n / BlockSize})
	}
	s[len(s)-1].Bits |= 1 << (n % BlockSize)
	return s
}

// Len returns the number of elements.
func (s Set) Len() (n int) {
	for _, block := range s {
		n += bits.OnesCount64(block.Bits)
	}
	return n
}

// All yields the elements in ascending order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, block := range s {
			for rest := block.Bits; rest != 0; rest &= rest - 1 {
				if !yield(block.Index*BlockSize + bits.TrailingZeros64(rest)) {
					return
				}
			}
		}
	}
}

// Union returns the union of s and t. The result may alias either.
func (s Set) Union(t Set) Set {
	if len(s) < len(t) {
		s, t = t, s
	}
	if len(t) == 0 {
		return s
	}
	union := make(Set, 0, len(s))
	for len(s) > 0 && len(t) > 0 {
		switch a, b := s[0], t[0]; {
		case a.Index < b.Index:
			union = append(union, a)
			s = s[1:]
		case a.Index > b.Index:
			union = append(union, b)
			t = t[1:]
		default:
			union = append(union, Block{a.Index, a.Bits | b.Bits})
			s, t = s[1:], t[1:]
		}
	}
	return append(append(union, s...), t...)
}

// RenumberSets returns the sets with each n replaced by to[n].
func RenumberSets(sets map[Symbol]Set, newIndexes []int) map[Symbol]Set {
	renumbered := make(map[Symbol]Set, len(sets))
	if len(newIndexes) == 0 {
		return renumbered
	}
	dense := make([]uint64, slices.Max(newIndexes)/BlockSize+1)
	var touched []int
	for symbol, set := range sets {
		touched = touched[:0]
		for n := range set.All() {
			blockIndex := newIndexes[n] / BlockSize
			if dense[blockIndex] == 0 {
				touched = append(touched, blockIndex)
			}
			dense[blockIndex] |= 1 << (uint(newIndexes[n]) % BlockSize)
		}
		slices.Sort(touched)
		set = make(Set, len(touched))
		for i, blockIndex := range touched {
			set[i] = Block{blockIndex, dense[blockIndex]}
			dense[blockIndex] = 0
		}
		renumbered[symbol] = set
	}
	return renumbered
}
