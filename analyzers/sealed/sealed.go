// Package sealed defines the analyzer of sealed packages.
package sealed

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/internal/message"
	"tass/analyzers/internal/splitpackage"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/driver/finding"
)

const doc = `report sealed packages that have classes in another archive

If a jar's manifest seals a package, the JVM throws a SecurityException once it
has loaded one class of the package from that jar and one from elsewhere. That is
an error, or a warning if both are inputs and no class uses them together.`

// Analyzer reports sealing violations.
var Analyzer = &analysis.Analyzer{Name: "sealed", Doc: doc, Requires: splitpackage.Requires, Run: run}

type arguments struct{ Sealing, Other message.Origin }

var sealingViolation = finding.NewKind("sealing-violation", func(a arguments, c finding.Context) string {
	return fmt.Sprintf("package %s is sealed in %s, but also has classes in %s", c.Symbol, a.Sealing, a.Other)
})

// seals maps the name of a manifest section, or "" for the main one, to its Sealed attribute.
type seals map[string]bool

func readSeals(a *archive.Archive) seals {
	text := a.GetManifestText()
	if a.IsFileTree() || !bytes.Contains(bytes.ToLower(text), []byte("sealed: true")) {
		return nil
	}
	s := seals{}
	for section := range archive.ParseSections(text) {
		if value := section.GetAttribute("Sealed"); value != "" {
			s[section.GetAttribute("Name")] = strings.EqualFold(value, "true")
		}
	}
	return s
}

func (s seals) isSealed(packageName string) bool {
	if isSealed, hasSection := s[packageName+"/"]; hasSection {
		return isSealed
	}
	return s[""] && packageName != ""
}

func run(pass *analysis.Pass) (any, error) {
	unit := classes.Of(pass)
	if unit.Archive != nil || unit.Graph.Target.APILevel > 0 {
		return nil, nil
	}
	sealsByArchive := map[*archive.Archive]seals{}
	for _, a := range unit.Graph.ClassPath.ListArchives() {
		if s := readSeals(a); s != nil {
			sealsByArchive[a] = s
		}
	}
	if len(sealsByArchive) == 0 {
		return nil, nil
	}
	isSealed := func(c *graph.Class) bool {
		s := sealsByArchive[c.Batch.Archive]
		return s != nil && s.isSealed(c.GetPackage())
	}
	getArchive := func(c *graph.Class) *archive.Archive { return c.Batch.Archive }
	for _, conflict := range splitpackage.FindConflicts(pass, isSealed, getArchive) {
		p := conflict.NewProblem(pass)
		a := arguments{message.GetOrigin(conflict.Restricted[0]), message.GetOrigin(conflict.Other[0])}
		p.Detail = sealingViolation.With(a)
		p.Advice = "move the classes to another package, or keep only one of the archives"
		classes.Report(pass, p)
	}
	return nil, nil
}
