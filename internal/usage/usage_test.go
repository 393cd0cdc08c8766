package usage

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func newSet(numbers []int) (s Set) {
	for _, n := range slices.Sorted(slices.Values(numbers)) {
		s = s.With(n)
	}
	return s
}

func TestSetOperationsMatchSlices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	generateNumbers := func() (numbers []int) {
		for range random.IntN(20) {
			numbers = append(numbers, random.IntN(400))
		}
		return numbers
	}
	for range 500 {
		a, b, to := generateNumbers(), generateNumbers(), random.Perm(400)
		expected := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
		union := newSet(a).Union(newSet(b))
		if actual := slices.Collect(union.All()); !slices.Equal(actual, expected) || union.Len() != len(expected) {
			t.Fatalf("union of %v and %v is %v, of length %d", a, b, actual, union.Len())
		}
		for i, n := range expected {
			expected[i] = to[n]
		}
		if actual := RenumberSets(map[Symbol]Set{{}: union}, to)[Symbol{}]; !slices.Equal(actual, newSet(expected)) {
			t.Fatalf("renumbered to %v, expected %v", slices.Collect(actual.All()), expected)
		}
	}
}

func TestLabelsAreUnique(t *testing.T) {
	s := NewSurvey()
	for _, app := range []Application{
		{Name: "a", Digest: "0123456789abcdef"}, {Name: "a", Digest: "fedcba9876543210"},
		{Name: "b", Digest: "1"}, {Name: "run"}, {Name: "run"}, {Name: "run@1"},
	} {
		s.Add(app, nil)
	}
	s.Sort()
	var actual []string
	for _, app := range s.Applications {
		actual = append(actual, app.Label)
	}
	expected := []string{"a@0123456789ab", "a@fedcba987654", "b", "run@2", "run@3", "run@1"}
	if !slices.Equal(actual, expected) {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}
