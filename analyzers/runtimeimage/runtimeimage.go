// Package runtimeimage defines the analyzer of the JDK's providers that code looks up by name.
package runtimeimage

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/guard"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report charsets, locales, algorithms and file systems that a jlink image lacks

No class names the module of such a provider, so an image without it links and
then fails. With an image as --platform, a lookup by a constant name that throws
is an error, or a warning if a library registers a provider of that kind. Locale
data, elliptic curves for TLS and random generator algorithms are warnings.`

// Analyzer reports providers in modules that the run-time image lacks.
var Analyzer = &analysis.Analyzer{
	Name:     "runtimeimage",
	Doc:      doc,
	Requires: []*analysis.Analyzer{classes.Analyzer, resolve.Analyzer, constprop.Analyzer},
	Run:      run,
}

type arguments struct {
	Subject string
	Absence message.Absence
}

var omittedProvider = finding.NewKind("omitted-provider", func(a arguments, c finding.Context) string {
	return a.Subject + " " + a.Absence.Format(c)
})

func run(pass *analysis.Pass) (any, error) {
	g := classes.Of(pass).Graph
	if !g.Target.HasOmittedModules {
		return nil, nil
	}
	modules := g.Platform.GetModules()
	for lookup := range ListLookups(pass, modules) {
		if lookup.Subject == "" || !modules.IsOmitted(lookup.Module) {
			continue
		}
		explanation := message.ExplainOmittedModule(lookup.Module)
		p := classes.Problem{
			Place: lookup.Position, Failure: guard.Failure{Throws: lookup.Throws},
			Detail: omittedProvider.With(arguments{lookup.Subject, explanation.Absence}),
		}
		explanation.ApplyTo(&p)
		if lookup.Throws == "" || hasLibraryProvider(g, lookup.Service) {
			p.Severity = config.Warning
		}
		classes.Report(pass, p)
	}
	return nil, nil
}

func hasLibraryProvider(g *graph.Graph, service string) bool {
	return slices.ContainsFunc(g.ClassPath.ListArchives(), func(a *archive.Archive) bool {
		return slices.ContainsFunc(g.ClassPath.Layer.ReadServices(a), func(s archive.Service) bool {
			return s.Interface == service
		})
	})
}
