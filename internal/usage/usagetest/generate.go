package usagetest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"tass/internal/usage"
)

// GenerateSurvey deterministically generates a survey of realistic applications. Each bundles one to eight of jars,
// omits a
// random tenth of their symbols, and also uses twenty symbols of rare.
func GenerateSurvey(jars *usage.Survey, rare []usage.Symbol, applications int) *usage.Survey {
	symbols := slices.SortedFunc(maps.Keys(jars.Users), usage.Symbol.Compare)
	uses := make([][]int, len(jars.Applications))
	for i, symbol := range symbols {
		for jar := range jars.Users[symbol].All() {
			uses[jar] = append(uses[jar], i)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	survey, sets := usage.NewSurvey(), make([]usage.Set, len(symbols))
	for app := range applications {
		var rareUses []usage.Symbol
		for range 20 {
			rareUses = append(rareUses, rare[random.IntN(len(rare))])
		}
		name := fmt.Sprintf("app-%x.war", random.Uint32())
		survey.Add(usage.Application{Name: name, Digest: fmt.Sprintf("%064x", app), Prefixes: []string{""}}, rareUses)
		for range 1 + random.IntN(8) {
			for _, i := range uses[random.IntN(len(uses))] {
				if random.IntN(10) > 0 {
					sets[i] = sets[i].With(app)
				}
			}
		}
	}
	for i, symbol := range symbols {
		if len(sets[i]) > 0 {
			survey.Users[symbol] = survey.Users[symbol].Union(sets[i])
		}
	}
	return survey
}
