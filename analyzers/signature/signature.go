// Package signature defines the analyzer of signed jars.
package signature

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/internal/message"
	"tass/analyzers/internal/splitpackage"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report stale jar signatures, and packages with mixed signers

The JVM throws a SecurityException for a jar whose signature file does not match
its manifest, as when a fat jar keeps the files of a signed dependency; for a
class that was modified after signing; and for a package whose classes do not all
have the same signers.

Each is an error. It is a warning for a package in two inputs that no class uses
together, and if the signature uses SHA-1, since the JVM may then treat the jar as
unsigned. Java 8, 11, and 17 and later do so unless it has a timestamp.

tass compares digests and signers. It does not verify the cryptographic signature
or the certificates, and it ignores a signature block that is not in DER encoding.`

// Analyzer reports invalid signatures.
var Analyzer = &analysis.Analyzer{Name: "signature", Doc: doc, Requires: splitpackage.Requires, Run: run}

type staleFile struct {
	Archive message.Origin
	Path    string
}

type signerConflict struct {
	Signed, Other message.Origin
	IsOtherSigned bool
}

var (
	staleSignature = finding.NewKind("stale-signature", func(a staleFile, _ finding.Context) string {
		return fmt.Sprintf("signature file %s does not match the manifest of %s", a.Path, a.Archive)
	})
	modifiedClass = message.NewDeclarationKind("modified-signed-class",
		"class %[2]s was modified after %[3]s was signed")
	modifiedClasses = finding.NewKind("modified-signed-classes", func(a message.Origin, _ finding.Context) string {
		return fmt.Sprintf("%s has classes that were modified after it was signed", a)
	})
	mixedSigners = finding.NewKind("mixed-signers", func(a signerConflict, c finding.Context) string {
		other := "unsigned classes"
		if a.IsOtherSigned {
			other = "classes with other signers"
		}
		return fmt.Sprintf("package %s has signed classes in %s, and %s in %s", c.Symbol, a.Signed, other, a.Other)
	})
)

func run(pass *analysis.Pass) (any, error) {
	unit := classes.Of(pass)
	if unit.Archive != nil || unit.Graph.Target.APILevel > 0 {
		return nil, nil
	}
	jars := map[*archive.Archive]*signedJar{}
	for _, a := range unit.Graph.ClassPath.ListArchives() {
		if hasSignatureFile(a) {
			jars[a] = nil
		}
	}
	if len(jars) == 0 {
		return nil, nil
	}
	var reader archive.Reader
	for c := range reachability.Of(pass).ListLoadedClasses {
		jar, isSigned := jars[c.Batch.Archive]
		if !isSigned || unit.IsCancelled() {
			continue
		}
		if jar == nil { // only a jar that supplies a class is read
			jar = readSignedJar(c.Batch.Archive, unit.Graph.Target.Release)
			jars[c.Batch.Archive] = jar
			reportStaleFiles(pass, jar, c)
		}
		if jar.isModified(&reader, c.GetArchiveEntry().GetEntry()) {
			p := newProblem(jar, c)
			p.Symbol = c.String()
			p.Detail = modifiedClass.With(message.Declaration{Origin: message.GetOrigin(c)})
			p.Cause = modifiedClasses.With(message.GetOrigin(c))
			classes.Report(pass, p)
		}
	}
	reportMixedSigners(pass, jars)
	return nil, nil
}

// newProblem returns a problem for which loading c from jar fails.
func newProblem(jar *signedJar, c *graph.Class) classes.Problem {
	p := classes.Problem{
		Place:   c.GetPosition(),
		Failure: guard.Failure{Throws: splitpackage.SecurityException, Phase: guard.Loading},
		Advice:  "exclude META-INF/*.SF, *.RSA, *.DSA and *.EC from the jar, or sign it again",
	}
	if jar.mayBeIgnored {
		p.Severity = config.Warning
	}
	return p
}

// reportStaleFiles reports each stale file once. first is the first class that is loaded from jar.
func reportStaleFiles(pass *analysis.Pass, jar *signedJar, first *graph.Class) {
	for _, file := range jar.staleFiles {
		p := newProblem(jar, first)
		p.Detail = staleSignature.With(staleFile{message.GetOrigin(first), file})
		if first.Origin == graph.Input { // every class of it is checked, so none has a call chain
			p.Place = graph.Position{}
			p.File = classes.File{Archive: jar.archive.Name, Entry: file}
		}
		classes.Report(pass, p)
	}
}

func reportMixedSigners(pass *analysis.Pass, jars map[*archive.Archive]*signedJar) {
	getSigners := func(c *graph.Class) string {
		if jar := jars[c.Batch.Archive]; jar != nil {
			return jar.signers[c.GetArchiveEntry().GetEntry().Path]
		}
		return ""
	}
	mayBeIgnored := func(c *graph.Class) bool { return getSigners(c) != "" && jars[c.Batch.Archive].mayBeIgnored }
	isSigned := func(c *graph.Class) bool { return getSigners(c) != "" }
	for _, conflict := range splitpackage.FindConflicts(pass, isSigned, getSigners) {
		signed, other := conflict.Restricted[0], conflict.Other[0]
		p := conflict.NewProblem(pass)
		p.Detail = mixedSigners.With(
			signerConflict{message.GetOrigin(signed), message.GetOrigin(other), isSigned(other)},
		)
		p.Advice = "move the classes to another package, or give all of them the same signers"
		if mayBeIgnored(signed) || mayBeIgnored(other) {
			p.Severity = config.Warning
		}
		classes.Report(pass, p)
	}
}
