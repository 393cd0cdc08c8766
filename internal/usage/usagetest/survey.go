// Package usagetest provides helpers for the tests and benchmarks of surveys.
package usagetest

import (
	"slices"
	"strings"

	"tass/internal/usage"
)

// ParseSurvey builds a sorted survey from one line per application: its name, which is also its digest, followed by
// references such as "java/util/Set" or "java/util/Set.size:()I".
func ParseSurvey(lines ...string) *usage.Survey {
	survey := usage.NewSurvey()
	for _, line := range lines {
		words := strings.Fields(line)
		var symbols []usage.Symbol
		for _, reference := range words[1:] {
			class, member, _ := strings.Cut(reference, ".")
			name, descriptor, _ := strings.Cut(member, ":")
			symbols = append(symbols, usage.NewSymbol(class, name, descriptor))
		}
		survey.Add(usage.Application{Name: words[0], Digest: words[0], Prefixes: []string{""}}, symbols)
	}
	survey.Sort()
	return survey
}

// ListUses returns a sorted line for each application and symbol that it refers to.
func ListUses(survey *usage.Survey) (uses []string) {
	for symbol, users := range survey.Users {
		for user := range users.All() {
			uses = append(uses, survey.Applications[user].Label+" "+symbol.String())
		}
	}
	slices.Sort(uses)
	return uses
}
