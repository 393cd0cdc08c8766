// Package classversion defines the analyzer of class files that are too new.
package classversion

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/guard"
	"tass/analyzers/internal/message"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/driver/finding"
)

const doc = `report classes whose class-file version the target does not load

That includes classes that use preview features, which load only on their own
release and with --enable-preview, and versions newer than any that tass knows.
The versioned classes of a multi-release jar count only where they are used.`

// Analyzer reports class versions that are too new.
var Analyzer = &analysis.Analyzer{
	Name:     "classversion",
	Doc:      doc,
	Requires: []*analysis.Analyzer{classes.Analyzer},
	Run:      run,
}

type arguments struct {
	Version classfile.Version
	// MaxVersion is zero if the target's name implies it.
	MaxVersion classfile.Version
	// Archive is set only in a cause.
	Archive string
}

var (
	unsupportedVersion = finding.NewKind("unsupported-class-version", func(a arguments, c finding.Context) string {
		return "class " + c.Symbol + " has " + a.format(c)
	})
	unsupportedVersions = finding.NewKind("unsupported-class-versions", func(a arguments, c finding.Context) string {
		return a.Archive + " has classes with " + a.format(c)
	})
)

func run(pass *analysis.Pass) (any, error) {
	unit := classes.Of(pass)
	for c := range unit.ListClasses() {
		if unit.Graph.IsTooNew(c) {
			failure := guard.Failure{Throws: graph.UnsupportedClassVersionError, Phase: guard.Loading}
			p := classes.Problem{Place: c.GetPosition(), Symbol: c.String(), Failure: failure}
			reportVersion(pass, p, c.GetVersion())
		}
	}
	// A class file of a future version may not parse.
	for entry, classError := range unit.ListInvalidEntries() {
		if unit.Graph.IsUnsupportedVersion(classError.Version) {
			reportVersion(pass, unit.NewEntryProblem(entry, graph.UnsupportedClassVersionError), classError.Version)
		}
	}
	return nil, nil
}

func reportVersion(pass *analysis.Pass, p classes.Problem, version classfile.Version) {
	unit := classes.Of(pass)
	a := arguments{Version: version}
	if target := unit.Graph.Target; target.Release == 0 || target.MaxVersion != classfile.GetVersion(target.Release) {
		a.MaxVersion = target.MaxVersion
	}
	p.Detail = unsupportedVersion.With(a)
	a.Archive = message.FormatArchive(unit.Archive)
	p.Cause = unsupportedVersions.With(a)
	switch {
	case version.IsPreview():
		p.Advice = "compile it without --enable-preview"
	case unit.IsInput():
		p.Advice = "compile it for an older release, with javac --release"
	default:
		p.Advice = "use an older version of " + a.Archive
	}
	classes.Report(pass, p)
}

func (a arguments) format(c finding.Context) string {
	release := fmt.Sprint("Java ", a.Version.GetRelease())
	if a.Version.GetRelease() < 5 {
		release = fmt.Sprint("Java 1.", a.Version.GetRelease())
	}
	if a.Version.IsPreview() {
		return fmt.Sprintf("preview features of %s (version %s), which %s does not load by default",
			release, a.Version, c.Target)
	}
	text := fmt.Sprintf("version %s (%s), too new for %s", a.Version, release, c.Target)
	if a.MaxVersion.Major != 0 {
		text += fmt.Sprint(", which loads up to ", a.MaxVersion)
	}
	return text
}
