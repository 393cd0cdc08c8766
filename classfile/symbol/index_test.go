package symbol_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tass/classfile/symbol"
)

func generateText(random *rand.Rand, parts ...string) string {
	var text strings.Builder
	for range 1 + random.IntN(5) {
		text.WriteString(parts[random.IntN(len(parts))])
	}
	return text.String()
}

func TestIndexFindsEveryMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var patterns []symbol.Pattern
	var index symbol.Index
	for len(patterns) < 500 {
		if p, err := symbol.ParsePattern(
			generateText(random, "a", "b", "a.", ".", "$", "#", "*", "**", "?"),
		); err == nil {
			index.Add(p, len(patterns))
			patterns = append(patterns, p)
		}
	}
	matchCount := 0
	for range 500 {
		class := generateText(random, "a", "b", "a.b", "b.a", "$")
		candidates := index.FindCandidates(class)
		for _, member := range []string{"", "a", "b()", "a$b()", "lambda$a$0()"} {
			for id, p := range patterns {
				if p.MatchMember(class, member) {
					matchCount++
					if !slices.Contains(candidates, id) {
						t.Fatalf("%q matches %q of %q, but is no candidate", p, member, class)
					}
				}
			}
		}
	}
	if matchCount == 0 {
		t.Error("no pattern matches")
	}
}

func TestIndexOmitsOtherPackages(t *testing.T) {
	var index symbol.Index
	for id, text := range []string{"a.b.*", "a.c.*", "a.b.C#run", "a.b.D", "**.Test"} {
		p, err := symbol.ParsePattern(text)
		if err != nil {
			t.Fatal(err)
		}
		index.Add(p, id)
	}
	index.Add(symbol.Pattern{}, 5)
	if actual, expected := index.FindCandidates("a.b.C"), []int{0, 2, 4, 5}; !slices.Equal(actual, expected) {
		t.Errorf("actual %v, expected %v", actual, expected)
	}
}
