package driver

import (
	"cmp"
	"fmt"
	"strings"

	"tass/analyzers/classes"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/driver/finding"
)

// completeAdvice gives f the default advice if it has none, and names the artifacts to replace.
func (b findingBuilder) completeAdvice(f *finding.Finding, p *classes.Problem) {
	category := b.categories[p.Analyzer]
	if category == Linkage && p.Provider != nil && p.Failure.Throws != "" {
		f.Advice = cmp.Or(f.Advice, getDefaultAdvice(f, p.Provider))
	}
	switch {
	case f.Provider != "" && f.Throws != "":
		b.adviseOnVersion(f, p)
	case category != Policy && f.IsInLibrary && isPlatformClass(p.Provider) && f.GetJVMOption() == "":
		name := b.artifacts.FormatName(p.Place.Class.Batch.Archive)
		f.AppendAdvice("or replace " + name + " with a release that supports the target")
		f.Advice = strings.TrimPrefix(f.Advice, "or ")
	}
}

// getDefaultAdvice returns the usual remedy for a reference to provider that fails to link.
func getDefaultAdvice(f *finding.Finding, provider *graph.Class) string {
	switch {
	case f.Provider != "":
		return "the code was compiled against another version of " + finding.ShortenArchive(f.Provider) +
			"; align the two"
	case provider.HasClassFile():
		return "rebuild " + finding.ShortenArchive(f.Archive) + " from scratch, since its classes do not match"
	}
	return "use an API that the target has, or test the platform first"
}

// isPlatformClass reports whether c, which may be nil, is in some version of the platform and in no library.
func isPlatformClass(c *graph.Class) bool {
	return c != nil && (c.Origin == graph.Platform || c.Origin == graph.Missing && c.Provider == platform.PlatformOnly)
}

// adviseOnVersion gives the coordinates of two archives that do not link, and the version that would.
func (b findingBuilder) adviseOnVersion(f *finding.Finding, p *classes.Problem) {
	userArchive := p.Place.Class.Batch.Archive
	user, provider := b.artifacts.GetCoordinates(userArchive), b.artifacts.GetCoordinates(p.Provider.Batch.Archive)
	if user.Artifact == "" || provider.Artifact == "" {
		return
	}
	expected := provider
	expected.Version = b.artifacts.GetDeclarations(userArchive).FindVersion(provider)
	if expected.Version != "" && expected != provider {
		f.AppendAdvice(fmt.Sprintf("%s depends on %s, but the class path has %s", user, expected, provider.Version))
	} else {
		f.AppendAdvice(fmt.Sprintf("the artifacts are %s and %s", user, provider))
	}
}
