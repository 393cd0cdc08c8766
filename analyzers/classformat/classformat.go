// Package classformat defines the analyzer of files that the JVM cannot load.
package classformat

import (
	"cmp"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/internal/message"
	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
)

const doc = `report malformed class files and unreadable libraries

A class file that fails the format checks or the bytecode verification of the
target's JVM is an error, in an input or where the inputs reach it in a library.
The other classes are still checked. The verifier's tests of subtype relations are
reported by assignability.

A jar among the inputs that the target's JVM rejects as a whole is an error too,
and so is an unreadable library of a war, ear or Spring Boot jar.

A class whose path in a jar does not match its name, and a class-path entry that
cannot be opened, are warnings: the JVM skips both. So is a file in
META-INF/services that is needed and cannot be read.`

// Analyzer reports malformed and unreadable files.
var Analyzer = &analysis.Analyzer{
	Name:     "classformat",
	Doc:      doc,
	Requires: []*analysis.Analyzer{classes.Analyzer, reachability.Analyzer},
	Run:      run,
}

const malformedAdvice = "rebuild the class, and check the tools that rewrite it, such as a shader or an obfuscator"

func run(pass *analysis.Pass) (any, error) {
	unit := classes.Of(pass)
	if unit.Archive == nil {
		reportUnreadableFiles(pass)
		reportRejectedJars(pass, unit.Graph)
		return nil, nil
	}
	archiveName := message.FormatArchive(unit.Archive)
	for entry, classError := range unit.ListInvalidEntries() {
		if !unit.Graph.IsUnsupportedVersion(classError.Version) {
			p := unit.NewEntryProblem(entry, graph.ClassFormatError)
			p.Detail = malformedClass.With(fileError{archiveName, entry.Path, classError.Reason, false})
			p.Advice = malformedAdvice
			classes.Report(pass, p)
		}
	}
	for c := range unit.ListClasses() {
		reportRejectedClass(pass, c, archiveName)
	}
	for c := range unit.ListAllClasses() {
		if c.Status == graph.NameMismatch {
			classes.Report(pass, classes.Problem{
				Place:    c.GetPosition(),
				Severity: config.Warning,
				Symbol:   c.String(),
				Detail:   nameMismatch.With(classfile.DecodeModifiedUTF8(c.GetArchiveEntry().GetEntry().Path)),
				Cause:    nameMismatches.With(archiveName),
			})
		}
	}
	return nil, nil
}

// reportRejectedClass reports a class whose declarations are readable, but which the target's JVM rejects.
func reportRejectedClass(pass *analysis.Pass, c *graph.Class, archiveName string) {
	unit := classes.Of(pass)
	r, isRejected := unit.Graph.FindRejection(c)
	if !isRejected || unit.Graph.IsTooNew(c) {
		return
	}
	throws := graph.VerifyError
	if r.IsFormatError {
		throws = graph.ClassFormatError
	}
	entry := c.GetArchiveEntry().GetEntry()
	p := unit.NewEntryProblem(entry, throws)
	p.Place = c.GetPosition()
	switch scope := reachability.Of(pass); {
	case r.IsAtLinking:
		if !scope.IsMemberReachable(c, summary.MemberIndex(r.Method), summary.RefAssignability) {
			return // the class is loaded, but never linked
		}
		p.Failure.Phase = guard.Linking
	case r.IsAtCallSite:
		p.Place.Member = summary.MemberIndex(len(c.ReadBody().File.Fields) + int(r.Method))
		p.Place.PC = int(r.PC)
		p.Failure = guard.Failure{Throws: graph.BootstrapMethodError}
		if !scope.IsMemberReachable(c, p.Place.Member, summary.InvokeStatic) {
			return
		}
	}
	p.Detail = malformedClass.With(fileError{archiveName, entry.Path, r.Reason, r.IsAtLinking})
	p.Advice = malformedAdvice
	classes.Report(pass, p)
}

// reportRejectedJars reports the jars that only some releases reject. The others fail to open.
func reportRejectedJars(pass *analysis.Pass, g *graph.Graph) {
	severities := map[*archive.Archive]config.Severity{}
	var archives []*archive.Archive
	for _, input := range g.ClassPath.Inputs {
		archives = append(archives, input.Archive)
		severities[input.Archive] = config.Error
		for _, bundled := range input.Libraries {
			severities[bundled] = config.Error
		}
	}
	for _, a := range append(archives, g.ClassPath.Libraries...) {
		if a.IsRejectedOn(g.Target.Release) {
			classes.Report(pass, classes.Problem{
				File:     classes.File{Archive: a.Name},
				Severity: cmp.Or(severities[a], config.Warning),
				Detail: rejectedJar.With(
					rejection{message.FormatArchive(a), a.Rejection.MinRelease, a.Rejection.Reason},
				),
			})
		}
	}
}

func reportUnreadableFiles(pass *analysis.Pass) {
	for _, readError := range classes.Of(pass).Unreadable {
		p := classes.Problem{
			File:     classes.File{Archive: readError.Archive},
			Severity: config.Warning,
			Detail:   unreadableLibrary.With(fileError{Archive: readError.Archive, Reason: readError.Cause.Error()}),
		}
		if readError.FailsDeployment {
			p.Severity = config.Error
		}
		classes.Report(pass, p)
	}
	for _, file := range reachability.Of(pass).UnreadableServices {
		classes.Report(pass, classes.Problem{
			File:     classes.File{Archive: file.Archive.Name, Entry: file.Path},
			Severity: config.Warning,
			Detail: unreadableServiceFile.With(
				fileError{message.FormatArchive(file.Archive), file.Path, file.Err.Error(), false},
			),
		})
	}
}
