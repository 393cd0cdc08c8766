package symbol

import (
	"iter"
	"slices"
	"strings"
)

// Index selects the patterns that may match a class or its members, so that matching many names against many
// patterns takes linear time. Its zero value is empty.
//
// A pattern starts with some segments that have no wildcard. It can match in a class only if those are the first
// segments of the class's name, or continue that name with a member or a nested class.
type Index struct {
	// byPrefix is keyed by those segments, and byOwner by each shorter prefix of them.
	byPrefix, byOwner map[string][]int
}

var separatorNormalizer = strings.NewReplacer("$", ".", "#", ".")

// Add adds p under id. The zero Pattern is a candidate for every class.
func (x *Index) Add(p Pattern, id int) {
	if x.byPrefix == nil {
		*x = Index{map[string][]int{}, map[string][]int{}}
	}
	var literal strings.Builder
	for _, token := range slices.Concat(p.name.tokens, []rune{'.'}) {
		if token < 0 {
			break
		}
		literal.WriteRune(token)
	}
	prefixes := slices.Collect(listPrefixes(separatorNormalizer.Replace(literal.String())))
	if p.IsZero() {
		prefixes = []string{""}
	}
	last := len(prefixes) - 1
	x.byPrefix[prefixes[last]] = append(x.byPrefix[prefixes[last]], id)
	for _, owner := range prefixes[:last] {
		x.byOwner[owner] = append(x.byOwner[owner], id)
	}
}

// FindCandidates returns, in ascending order, the ids of a superset of the patterns that match class or a member.
func (x *Index) FindCandidates(class string) []int {
	if x.byPrefix == nil {
		return nil
	}
	name := separatorNormalizer.Replace(class) + "."
	ids := slices.Clone(x.byOwner[name])
	for prefix := range listPrefixes(name) {
		ids = append(ids, x.byPrefix[prefix]...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// listPrefixes yields the empty string, and each prefix of name that ends with a dot.
func listPrefixes(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := 0; end <= len(name); end++ {
			if (end == 0 || name[end-1] == '.') && !yield(name[:end]) {
				return
			}
		}
	}
}
