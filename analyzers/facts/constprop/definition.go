package constprop

import "slices"

// definitionSets represents the joins of the reaching definitions that an operationRecorder keeps in value.number.
// The number of the set at index i is firstSetNumber + i.
type definitionSets struct{ sets [][]int }

const (
	firstSetNumber = 1 << 20 // above every pc
	// maxDefinitions limits the size of a set, and so the height of the lattice.
	maxDefinitions = 4
)

func hasDefinition(v value) bool { return v.kind == unknown || v.kind == object }

func (d *definitionSets) listDefinitions(number int) []int {
	if number >= firstSetNumber {
		return d.sets[number-firstSetNumber]
	}
	return []int{number}
}

// joinDefinitions returns the number of the join of a and b, which null does not affect, or zero if it is unknown.
func (d *definitionSets) joinDefinitions(a, b value) int {
	switch {
	case a.kind == null && hasDefinition(b):
		return b.number
	case hasDefinition(a) && (b.kind == null || hasDefinition(b) && a.number == b.number):
		return a.number
	case !hasDefinition(a) || !hasDefinition(b) || a.number == 0 || b.number == 0:
		return 0
	}
	first := d.listDefinitions(a.number)
	union := appendDistinct(slices.Clip(first), d.listDefinitions(b.number)...)
	switch {
	case len(union) == len(first):
		return a.number
	case len(union) > maxDefinitions:
		return 0
	}
	d.sets = append(d.sets, union)
	return firstSetNumber + len(d.sets) - 1
}

func appendDistinct[T comparable](list []T, elements ...T) []T {
	for _, element := range elements {
		if !slices.Contains(list, element) {
			list = append(list, element)
		}
	}
	return list
}
