package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tass/config"
	"tass/internal/usage"
	"tass/internal/usage/store"
)

// Open builds the report of the database at path against target. It calls notify for each condition that would make the
// counts misleading.
func Open(ctx context.Context, path string, target config.Target, notify func(string)) (*Report, error) {
	p, err := usage.OpenPlatform(target, notify)
	if err != nil {
		return nil, err
	}
	survey, err := store.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	prefixes := listSurveyedPrefixes(survey.Applications)
	for _, prefix := range prefixes {
		index := slices.IndexFunc(survey.Applications, func(app usage.Application) bool {
			return !usage.HasAnyPrefix(app.Prefixes, prefix)
		})
		if index >= 0 {
			notify(fmt.Sprintf("the surveyed prefixes differ, so some counts may be low: %q was surveyed only for %s",
				survey.Applications[index].Label, formatPrefixes(survey.Applications[index].Prefixes)))
			break
		}
	}
	if p == nil {
		return Build(survey, nil), nil
	}
	r := Build(survey, p)
	if absent := usage.FindUnprovidedPrefixes(p, prefixes); len(absent) > 0 && target.PlatformPackages == "" {
		r.Warning = fmt.Sprintf("%s has no class that matches %s; to report on a library, pass its jar as --platform",
			r.Platform, formatPrefixes(absent))
		notify(r.Warning)
	}
	return r, p.Err()
}

// formatScope names the surveyed prefixes, or returns "" if a whole platform was surveyed.
func (r *Report) formatScope() string {
	prefixes := listSurveyedPrefixes(r.Applications)
	if len(prefixes) == 0 || prefixes[0] == "" {
		return ""
	}
	return "the survey covers only " + formatPrefixes(prefixes) + ", so it has no uses of other APIs"
}

func formatPrefixes(prefixes []string) string { return strings.Join(prefixes, "* ") + "*" }
