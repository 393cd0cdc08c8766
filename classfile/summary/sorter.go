package summary

import (
	"cmp"
	"math/bits"
	"slices"
)

// memberSorter sorts members by key with a bucket sort on the leading bits, which are uniformly distributed,
// followed by an insertion sort.
type memberSorter struct {
	bucketStarts []uint32
	buffer       []Member
}

func (s *memberSorter) sortByKey(members []Member) {
	if len(members) > 8 {
		width := bits.Len(uint(len(members)))
		s.bucketStarts = resizeSlice(s.bucketStarts, 1<<width+1)
		s.buffer = append(s.buffer[:0], members...)
		clear(s.bucketStarts)
		for i := range members {
			s.bucketStarts[members[i].Key>>(64-width)+1]++
		}
		for i := range 1 << width {
			s.bucketStarts[i+1] += s.bucketStarts[i]
		}
		for _, m := range s.buffer {
			next := &s.bucketStarts[m.Key>>(64-width)]
			members[*next] = m
			*next++
		}
	}
	const maxShift = 32 // avoids quadratic time for many overloads of one name
	for i := 1; i < len(members); i++ {
		for j := i; j > 0 && members[j].Key < members[j-1].Key; j-- {
			members[j], members[j-1] = members[j-1], members[j]
			if i-j > maxShift {
				slices.SortFunc(members, func(a, b Member) int { return cmp.Compare(a.Key, b.Key) })
				return
			}
		}
	}
}
