package config

import (
	"fmt"
	"slices"
	"strings"
)

// normalizeName returns the form in which keys and analyzer names are compared.
func normalizeName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// NewUnknownNameError returns the error for a name that is not in valid. It suggests the closest
// valid name, or lists all if none is close.
func NewUnknownNameError(kind, name string, valid []string) error {
	if closest, ok := FindClosestName(name, valid); ok {
		return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, closest)
	}
	return fmt.Errorf("unknown %s %q; the choices are %s", kind, name, strings.Join(valid, ", "))
}

// FindClosestName returns the valid name with the least edit distance to name. ok is false if more
// than half of the characters differ.
func FindClosestName(name string, valid []string) (closest string, ok bool) {
	if len(valid) == 0 {
		return "", false
	}
	normalized := normalizeName(name)
	getDistance := func(candidate string) int { return computeEditDistance(normalized, normalizeName(candidate)) }
	closest = slices.MinFunc(valid, func(a, b string) int { return getDistance(a) - getDistance(b) })
	return closest, 2*getDistance(closest) <= max(len(normalized), len(closest))
}

// computeEditDistance returns the Levenshtein distance between a and b.
func computeEditDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
