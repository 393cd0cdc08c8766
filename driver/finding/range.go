package finding

import (
	"slices"
)

// Range lists the Java releases on which the inputs link.
type Range struct {
	// Module is the name of the [[module]], if the range is that of one.
	Module            string
	Classes           int
	UnknownClassCount int
	// Releases holds every release in the built-in index, oldest first.
	Releases []Release
	// Modules holds the ranges that this one combines, if the run has [[module]] tables.
	Modules []*Range
	Skipped []Skipped
	// Archives describes the archives and providers of the errors of all modules.
	Archives Archives
}

// CombineRanges returns the range on which all modules link.
func CombineRanges(modules []*Range) *Range {
	if len(modules) == 1 && modules[0].Module == "" {
		return modules[0]
	}
	combined := &Range{Modules: modules}
	for i, first := range modules[0].Releases {
		var errors []Finding
		for _, m := range modules {
			errors = append(errors, m.Releases[i].Errors...)
		}
		combined.Releases = append(combined.Releases, NewRelease(first.Release, errors))
	}
	for _, m := range modules {
		combined.Classes += m.Classes
		combined.UnknownClassCount += m.UnknownClassCount
	}
	return combined
}

// NewRelease keeps the first of the errors for each analyzer and symbol.
func NewRelease(release int, errors []Finding) Release {
	seen := map[[2]string]bool{}
	return Release{release, slices.DeleteFunc(errors, func(f Finding) bool {
		key := [2]string{f.Analyzer, f.Symbol}
		isDuplicate := seen[key]
		seen[key] = true
		return isDuplicate
	})}
}

// Release is the result for one Java release.
type Release struct {
	Release int
	// Errors are the error findings there, one for each distinct symbol.
	// The inputs link if there is none.
	Errors []Finding
}

// IsLinkable reports whether the inputs link on the release.
func (r Release) IsLinkable() bool { return len(r.Errors) == 0 }

// HasLinkableRelease reports whether each module links on some release.
func (r *Range) HasLinkableRelease() bool {
	if len(r.Modules) > 0 {
		return !slices.ContainsFunc(r.Modules, func(m *Range) bool { return !m.HasLinkableRelease() })
	}
	return slices.ContainsFunc(r.Releases, Release.IsLinkable)
}
