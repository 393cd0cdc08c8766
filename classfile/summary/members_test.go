package summary

import (
	"slices"
	"testing"

	"tass/classfile"
)

func TestSearchReturnsLowerBound(t *testing.T) {
	var members []Member
	for n := range 40 {
		for key := range MemberKey(2*n + 2) {
			actual, found := NewMembers(members).search(key)
			expected := min(int(key)/2, n)
			if actual != expected || found != (key%2 == 1 && expected < n) {
				t.Fatalf("%d among %d members: actual %d, expected %d", key, n, actual, expected)
			}
		}
		members = append(members, Member{Key: MemberKey(2*n + 1)})
	}
}

func TestPackingPreservesFlagsAndMaxIndex(t *testing.T) {
	list := []Member{
		{1, 0xFFFF | classfile.Deprecated | classfile.ForRemoval | classfile.FlagsUnknown, 1},
		{2, 0, 2 * 0xFFFF},
		{^MemberKey(0), classfile.Public, 3},
	}
	for i, expected := range list {
		if actual := NewMembers(list).getMember(i); actual != expected {
			t.Errorf("actual %v, expected %v", actual, expected)
		}
	}
}

func TestListByNameYieldsOnlyOverloads(t *testing.T) {
	const name = MemberKey(5 << 32)
	expected := []Member{{Key: name}, {Key: name + 1}, {Key: name + descriptorMask}}
	members := NewMembers(append([]Member{{Key: name - 1}, {Key: name + descriptorMask + 1}}, expected...))
	if actual := slices.Collect(members.ListByName(name + 7)); !slices.Equal(actual, expected) {
		t.Errorf("actual %v, expected %v", actual, expected)
	}
	if actual := members.CountByName(name); actual != len(expected) {
		t.Errorf("actual count %d, expected %d", actual, len(expected))
	}
}
