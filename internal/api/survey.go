package api

import (
	"slices"

	"tass/classfile/graph"
	"tass/driver/finding"
	"tass/internal/usage"
)

// attributeSurvey adds the applications of survey to the changes. A survey records which symbols an
// application refers to, but not how, so the users of most other changes are only possible ones.
func attributeSurvey(w *walker, survey *usage.Survey) (skipped []finding.Skipped) {
	for _, c := range w.changes {
		if c.breaks == nil {
			continue
		}
		reported := c.findOrigin()
		names := &reported.possibleUsers
		if c.breaksEveryUse {
			names = &reported.users
		}
		symbol := usage.NewSymbol(c.pair.old.Name, "", "")
		if c.member.Exists() && !c.isImplementersOnly {
			name, descriptor := c.member.GetNames()
			symbol = usage.NewSymbol(c.pair.old.Name, name, descriptor)
		}
		legacySymbol := usage.Symbol{Class: symbol.Class, Member: symbol.Member}
		for _, set := range []usage.Set{survey.Users[symbol], survey.Users[legacySymbol]} {
			for index := range set.All() {
				*names = append(*names, survey.Applications[index].Label)
			}
		}
	}
	// The empty prefix denotes the platform of the survey, which need not be this library.
	isLibraryMentioned := mentionsLibrary(survey, w.old)
	for _, app := range survey.Applications {
		prefixes := slices.DeleteFunc(slices.Clone(app.Prefixes), func(prefix string) bool {
			return prefix == "" && !isLibraryMentioned
		})
		for _, c := range w.changes {
			if c.breaks != nil && !usage.HasAnyPrefix(prefixes, c.pair.old.String()) {
				skipped = append(
					skipped,
					finding.Skipped{Path: app.Label, Reason: "not surveyed for " + c.pair.old.String()},
				)
				break
			}
		}
	}
	return skipped
}

func mentionsLibrary(survey *usage.Survey, library *release) bool {
	return slices.ContainsFunc(library.classes, func(c *graph.Class) bool {
		return survey.Users[usage.NewSymbol(c.Name, "", "")] != nil
	})
}
