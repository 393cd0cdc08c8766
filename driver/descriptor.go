package driver

import "golang.org/x/tools/go/analysis"

// Descriptor is the registry entry of a reporting analyzer.
type Descriptor struct {
	*analysis.Analyzer
	Category Category
	// IsOptional makes the analyzer run only if the configuration enables it.
	IsOptional bool
}

// Category classifies what an analyzer reports.
type Category uint8

// The categories.
const (
	// Linkage is a failure that the JVM throws on the target.
	Linkage Category = iota
	// ClassVersion is a failure that rules out a release by itself, so tass range checks it first.
	ClassVersion
	// Behavior is an exception that code which links throws on the target. It affects tass range, but is not
	// suppressed by @IgnoreJRERequirement, which states only that the code copes with an absent API.
	Behavior
	// Risk is code that links, but should be reviewed. It does not affect tass range.
	Risk
	// Policy is a violation of the project's own rules. It affects neither tass
	// range nor is suppressed by @IgnoreJRERequirement, which is about the target.
	Policy
)
