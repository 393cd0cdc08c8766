// Package finding holds the result of a run: findings, their kinds and their identity.
package finding

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"tass/config"
)

// Report is the result of a check.
type Report struct {
	Findings []Finding `json:"findings"`
	Summary  Summary   `json:"summary"`
	// Archives describes the archives and providers of the findings.
	Archives Archives `json:"archives,omitempty"`
	// FixedFindings are those of only the old state of tass diff.
	FixedFindings []Finding `json:"-"`
	// Rules describes the analyzers that ran.
	Rules []Rule `json:"-"`
	// MatchedOverrides records for each override whether a checked class may match it.
	MatchedOverrides []bool `json:"-"`
	// Unreadable names the classes, libraries and empty inputs whose findings are unknown.
	Unreadable []string `json:"-"`
	// InputClasses yields the binary name of each class file of the inputs.
	InputClasses iter.Seq[string] `json:"-"`
}

// Finding is one problem at one location.
type Finding struct {
	Analyzer string          `json:"analyzer"`
	Severity config.Severity `json:"severity"`
	// Kind, Message, Cause and Guard are output only: Finalize renders them last.
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Detail, CauseDetail and GuardDetail are the data from which Message, Cause and Guard are rendered.
	Detail, CauseDetail, GuardDetail Detail `json:"-"`
	// Advice describes how to fix the finding. It never names a target.
	Advice string `json:"advice,omitempty"`
	// Guard describes the handler or platform test that prevents, or may prevent, the failure.
	Guard string `json:"guard,omitempty"`
	// Cause is a sentence shared by findings that have different messages but
	// one remedy, such as the classes of one missing library.
	Cause string `json:"cause,omitempty"`
	// Symbol is the class or member that the finding is about.
	Symbol string `json:"symbol"`
	// Descriptor is the JVM descriptor of Symbol, if that is a member.
	Descriptor string `json:"descriptor,omitempty"`
	// Throws is the binary name of what the JVM throws, if it does.
	Throws string `json:"throws,omitempty"`
	Location
	// Module is the name of the [[module]] whose check produced the finding.
	Module string `json:"module,omitempty"`
	// Provider is the archive that contains Symbol, if that is not Archive.
	Provider string `json:"provider,omitempty"`
	// Dependencies has the components of a build model that the finding involves, with the one at fault first.
	Dependencies []Dependency `json:"dependencies,omitempty"`
	// DuplicateArchive is another archive that has a different copy of Class.
	DuplicateArchive string `json:"-"`
	// SupertypeArchives has the other archives with a supertype of the class of Symbol or of the finding.
	SupertypeArchives []string `json:"-"`
	// Change is the label of the difference to which tass diff attributes the finding.
	Change string `json:"change,omitempty"`
	// Chain leads from the user's code to a finding in a library. Each frame
	// uses the next; the location of the finding is not repeated.
	Chain []Location `json:"chain,omitempty"`
	// IsInLibrary is true if Archive is on the class path, or is an input that other inputs depend on.
	IsInLibrary bool `json:"library,omitempty"`
	// ReachedFrom is a site in the user's code that reaches a finding in a library among the inputs, which has no
	// Chain.
	ReachedFrom *Location `json:"reachedFrom,omitempty"`
	// Reach ranks the finding among those of its severity.
	Reach Reach `json:"-"`
	// Callers has a chain from each member of the user's code that reaches a finding
	// in a library without a guard. It is computed only for baselines and tass diff.
	Callers []Caller `json:"-"`
	// IsNewCaller is true if the baseline or the old state has the finding, but not the caller that starts Chain.
	IsNewCaller bool `json:"newCaller,omitempty"`
	// IsImplementersOnly marks an API change that breaks only clients that extend or implement the class.
	IsImplementersOnly bool `json:"implementersOnly,omitempty"`
	// Users names the clients that an API change breaks, and PossibleUsers those that it may break.
	Users         []string `json:"users,omitempty"`
	PossibleUsers []string `json:"possibleUsers,omitempty"`
	// Targets names the platforms on which the finding applies.
	Targets     []string `json:"targets,omitempty"`
	Fingerprint string   `json:"fingerprint"`
	// DefaultSeverity is the analyzer's own severity, if the configuration replaced it.
	DefaultSeverity config.Severity `json:"-"`
	// V1Severity, if set, replaces the default severity in the identity of version 1. It is the severity
	// that the finding would have if its archive were not a library and declared nothing optional.
	V1Severity config.Severity `json:"-"`
	// KeepsSeverity exempts the finding from configured severities.
	KeepsSeverity bool `json:"-"`
	// SuppressedByAnnotation marks a finding under a suppressing annotation.
	SuppressedByAnnotation bool `json:"-"`
}

// LowerSeverity limits the severity of f, and keeps its identity of version 1.
func (f *Finding) LowerSeverity(limit config.Severity) {
	if f.Severity > limit {
		f.V1Severity = cmp.Or(f.V1Severity, f.Severity)
		f.Severity = limit
	}
}

// AppendAdvice adds a clause to the advice.
func (f *Finding) AppendAdvice(advice string) {
	f.Advice = strings.TrimPrefix(f.Advice+"; "+advice, "; ")
}

// GetConflictingArchive returns the other archive that has a copy of the class or with which it fails to link, or "".
func (f *Finding) GetConflictingArchive() string {
	if f.Throws != "" {
		return f.Provider
	}
	return f.DuplicateArchive
}

// ListUserFrames yields the frames of the chain, followed by the location of the
// finding, as long as they are in the archive of the first frame.
func (f *Finding) ListUserFrames(yield func(*Location) bool) {
	for i := range f.Chain {
		if f.Chain[i].Archive != f.Chain[0].Archive || !yield(&f.Chain[i]) {
			return
		}
	}
	if len(f.Chain) == 0 || f.Archive == f.Chain[0].Archive {
		yield(&f.Location)
	}
}

// FindUserFrame returns the last of ListUserFrames.
func (f *Finding) FindUserFrame() (last *Location) {
	for frame := range f.ListUserFrames {
		last = frame
	}
	return last
}

// Location is a position in compiled code. Any part may be unknown.
type Location struct {
	// Class is a binary name, such as demo.Outer$Inner.
	Class string `json:"class"`
	// Member is a field's name, or a method as in main(java.lang.String[]).
	Member string `json:"member"`
	// Archive is the jar or directory, and Entry the file within it.
	Archive string `json:"archive"`
	Entry   string `json:"entry,omitempty"`
	// File is the source file: its path in the repository if InRepository,
	// or else the package's directory joined with the name in the class file.
	File         string `json:"file"`
	InRepository bool   `json:"-"`
	Line         int    `json:"line"`
	// Column is only known for a finding in source code.
	Column int `json:"column,omitempty"`
}

// FormatName returns the qualified name of the class or member, as in demo.Main.run(int).
func (l *Location) FormatName() string {
	if l.Member == "" {
		return l.Class
	}
	return l.Class + "." + l.Member
}

// Summary counts what a run checked and found.
type Summary struct {
	// Scope describes what was checked, as in "3 files", if that was not classes.
	Scope string `json:"scope,omitempty"`
	// Targets names the platforms checked against, such as "Java 17".
	Targets []string `json:"targets"`
	// Inferred is true if no target was given, so it was inferred from the class version.
	Inferred bool `json:"inferred,omitempty"`
	// Classes counts the input classes checked, and LibraryClasses the
	// class-path classes that they reach.
	Classes        int `json:"classes"`
	LibraryClasses int `json:"libraryClasses"`
	Errors         int `json:"errors"`
	Warnings       int `json:"warnings"`
	Notes          int `json:"notes"`
	Suppressed     int `json:"suppressed"`
	// Baselined counts the findings that the baseline accepts, and Fixed its
	// entries that match none.
	Baselined int `json:"baselined"`
	Fixed     int `json:"fixed"`
	// UnreachedClassCount counts the classes that are checked only if they are reached, and were not: those
	// of the class path and, with entry points, of the inputs.
	UnreachedClassCount int `json:"unreached,omitempty"`
	// BundleCount counts the inputs that are OSGi bundles, whose wiring is not modelled.
	BundleCount int `json:"osgiBundles,omitempty"`
	// UnknownClassCount counts the classes that the inputs refer to and that belong
	// to neither the inputs nor the platform. It is zero with --complete.
	UnknownClassCount int `json:"unjudged"`
	// NewerReleaseClassCount counts the classes of multi-release inputs that no target loads,
	// since they are for a later release.
	NewerReleaseClassCount int `json:"later,omitempty"`
	// Increment is the version increment that the changes to an API require, such as "major".
	Increment string `json:"increment,omitempty"`
	// Modules lists the [[module]] tables that were checked.
	Modules []Module `json:"modules,omitempty"`
	// Skipped lists the inputs and nested archives that were not checked.
	Skipped []Skipped `json:"skipped,omitempty"`
	// Comparison is set by tass diff, whose other counts are those of the new state and its new findings.
	Comparison *Comparison `json:"diff,omitempty"`
}

// Module gives the targets of a [[module]], as Summary does for the run.
type Module struct {
	Name     string   `json:"name"`
	Targets  []string `json:"targets"`
	Inferred bool     `json:"inferred,omitempty"`
}

// Rule describes an analyzer.
type Rule struct {
	Name string
	// Doc is a one-line summary, a blank line, and the explanation.
	Doc string
}

// CountSeverities updates the summary's count of each severity.
func (r *Report) CountSeverities() {
	var counts [config.Error + 1]int
	for i := range r.Findings {
		counts[r.Findings[i].Severity]++
	}
	r.Summary.Errors = counts[config.Error]
	r.Summary.Warnings = counts[config.Warning]
	r.Summary.Notes = counts[config.Note]
}

// RetainFindings removes the findings for which keep, which may modify them,
// returns false. It returns the number removed.
func (r *Report) RetainFindings(keep func(*Finding) bool) (removedCount int) {
	kept := r.Findings[:0]
	for i := range r.Findings {
		if keep(&r.Findings[i]) {
			kept = append(kept, r.Findings[i])
		}
	}
	removedCount = len(r.Findings) - len(kept)
	r.Findings = kept
	return removedCount
}

// HasFindingAtLeast reports whether some finding is at least as severe as threshold.
func (r *Report) HasFindingAtLeast(threshold config.Severity) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity >= threshold })
}
