package summary

// hashInterner assigns consecutive numbers from zero to hashes. It uses open addressing with linear
// probing, and unlike a Go map does not hash its keys again.
type hashInterner struct {
	// buckets holds a key's number plus one, or zero if empty.
	buckets []uint32
	keys    []uint64
}

// intern returns the number of key, and whether key is new.
func (t *hashInterner) intern(key uint64) (n uint32, isNew bool) {
	if bucketsPerKey*len(t.keys) >= len(t.buckets) {
		t.grow()
	}
	mask := uint64(len(t.buckets) - 1)
	for i := key & mask; ; i = (i + 1) & mask {
		switch n := t.buckets[i]; {
		case n == 0:
			t.keys = append(t.keys, key)
			t.buckets[i] = uint32(len(t.keys))
			return uint32(len(t.keys) - 1), true
		case t.keys[n-1] == key:
			return n - 1, false
		}
	}
}

// bucketsPerKey is high enough for most lookups to need one probe.
const bucketsPerKey = 2

func (t *hashInterner) grow() {
	size := max(256, 4*len(t.buckets))
	t.buckets = resizeSlice(t.buckets, size)
	clear(t.buckets)
	mask := uint64(size - 1)
	for n, key := range t.keys {
		i := key & mask
		for t.buckets[i] != 0 {
			i = (i + 1) & mask
		}
		t.buckets[i] = uint32(n + 1)
	}
}

// reset empties and shrinks the table, so that it stays in the CPU cache.
func (t *hashInterner) reset() {
	t.buckets = t.buckets[:0]
	t.keys = t.keys[:0]
}
