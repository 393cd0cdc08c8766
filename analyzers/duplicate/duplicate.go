// Package duplicate defines the analyzer of classes that have several definitions.
package duplicate

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/artifacts"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/internal/message"
	"tass/classfile/archive"
	"tass/classfile/classpath"
	"tass/classfile/graph"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report classes that the class path has twice, in copies that differ

The JVM loads the first copy, and tass checks against that one. The order of a
class path often changes between the build and production, and then so does the
code that runs. Identical copies are not reported, nor are the classes of
libraries that the inputs do not reach.

It also reports input classes that are never loaded because the platform has a
class of that name or owns its package.`

// Analyzer reports duplicate classes.
var Analyzer = &analysis.Analyzer{
	Name:     "duplicate",
	Doc:      doc,
	Requires: []*analysis.Analyzer{classes.Analyzer, reachability.Analyzer, artifacts.Analyzer},
	Run:      run,
}

type copies struct{ Loaded, Shadowed string }

type platformConflict struct {
	Origin message.Origin
	// IsPackageConflict is set if the platform owns the package, but has no such class.
	IsPackageConflict bool
}

var (
	duplicateClass = finding.NewKind("duplicate-class", func(a copies, c finding.Context) string {
		return fmt.Sprintf("class %s differs in %s and %s; the copy in %[2]s is loaded", c.Symbol, a.Loaded, a.Shadowed)
	})
	duplicateClasses = finding.NewKind("duplicate-classes", func(a copies, _ finding.Context) string {
		return fmt.Sprintf(
			"%s and %s have different copies of the same classes; %[1]s comes first",
			a.Loaded,
			a.Shadowed,
		)
	})
	shadowedClass = finding.NewKind("shadowed-by-platform", func(a platformConflict, c finding.Context) string {
		return fmt.Sprintf("class %s in %s is never loaded: %s", c.Symbol, a.Origin, a.formatReason(c))
	})
	shadowedClasses = finding.NewKind(
		"classes-shadowed-by-platform",
		func(a platformConflict, c finding.Context) string {
			return fmt.Sprintf("%s has classes that are never loaded: %s", a.Origin, a.formatReason(c))
		},
	)
)

func (a platformConflict) formatReason(c finding.Context) string {
	if a.IsPackageConflict {
		return "the package belongs to " + c.Target
	}
	return c.Target + " has its own"
}

func run(pass *analysis.Pass) (any, error) {
	unit, scope, index := classes.Of(pass), reachability.Of(pass), artifacts.Of(pass)
	g := unit.Graph
	var readers [2]archive.Reader
	compareCopies := func(c *graph.Class, loaded, shadowed classpath.ArchiveEntry) {
		if loaded != shadowed && !strings.HasSuffix(c.Name, "package-info") &&
			!hasSameContent(&readers, loaded, shadowed) {
			names := formatLocations(c, loaded, shadowed)
			p := newProblem(c, duplicateClass.With(names), duplicateClasses.With(names), "keep only one copy")
			if first, second := index.FormatName(loaded.Archive), index.FormatName(shadowed.Archive); first != second {
				p.Advice += ", from " + first + " or " + second
			}
			for _, entry := range [...]classpath.ArchiveEntry{loaded, shadowed} {
				if entry.Archive != c.GetArchiveEntry().Archive {
					p.DuplicateArchive = entry.Archive.Name
				}
			}
			classes.Report(pass, p)
		}
	}
	for c := range unit.ListAllClasses() {
		switch {
		case c.Status == graph.ShadowedByPlatform:
			conflict := platformConflict{message.GetOrigin(c), g.LoadClass(c.Name).Origin != graph.Platform}
			classes.Report(pass, newProblem(c, shadowedClass.With(conflict), shadowedClasses.With(conflict),
				"exclude "+index.FormatName(c.Batch.Archive)+" or these classes, unless another target needs them"))
		case c.Status == graph.Shadowed:
			if loaded := c.Loader.LoadClass(c.Name); loaded.HasClassFile() && scope.IsClassReachable(loaded) {
				compareCopies(c, loaded.GetArchiveEntry(), c.GetArchiveEntry())
			}
		case c.Status == graph.Loaded && len(g.ClassPath.Libraries) > 0 && scope.IsClassReachable(c):
			for other := range c.Loader.ListLibraryCopies(c.Name) {
				compareCopies(c, c.GetArchiveEntry(), other)
			}
		}
	}
	return nil, nil
}

func newProblem(c *graph.Class, detail, cause finding.Detail, advice string) classes.Problem {
	return classes.Problem{
		Place: c.GetPosition(), Severity: config.Warning, Symbol: c.String(),
		Detail: detail, Cause: cause, Advice: advice,
	}
}

func hasSameContent(readers *[2]archive.Reader, a, b classpath.ArchiveEntry) bool {
	if !a.Archive.IsDirectory() && !b.Archive.IsDirectory() {
		return a.GetEntry().HasSameContent(b.GetEntry())
	}
	first, firstErr := readers[0].Read(a.Archive, a.GetEntry())
	second, secondErr := readers[1].Read(b.Archive, b.GetEntry())
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

// formatLocations returns the shortest names that distinguish two copies of c.
func formatLocations(c *graph.Class, loaded, shadowed classpath.ArchiveEntry) copies {
	names := copies{message.FormatArchive(loaded.Archive), message.FormatArchive(shadowed.Archive)}
	switch {
	case loaded.Archive == shadowed.Archive:
		getClassRoot := func(l classpath.ArchiveEntry) string {
			return filepath.Join(l.Archive.Name, strings.TrimSuffix(l.GetEntry().Path, c.Name+".class"))
		}
		return copies{getClassRoot(loaded), getClassRoot(shadowed)}
	case names.Loaded == names.Shadowed:
		return copies{loaded.Archive.Name, shadowed.Archive.Name}
	}
	return names
}
