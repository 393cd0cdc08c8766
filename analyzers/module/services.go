package module

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/guard"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/jpms"
	"tass/classfile/summary"
	"tass/driver/finding"
)

const serviceConfigurationError = "java/util/ServiceConfigurationError"

type providerDefect struct{ Module, Defect string }

var (
	undeclaredService = finding.NewKind("undeclared-service", func(module string, c finding.Context) string {
		return fmt.Sprintf("module %s loads service %s, but does not declare that it uses it", module, c.Symbol)
	})
	invalidProvider = finding.NewKind("invalid-module-provider", func(a providerDefect, c finding.Context) string {
		return fmt.Sprintf("service provider %s of module %s %s", c.Symbol, a.Module, a.Defect)
	})
)

// checkServiceLoads reports the calls of ServiceLoader with a constant service that lacks a uses directive.
func checkServiceLoads(pass *analysis.Pass) {
	links := resolve.Of(pass)
	m := links.Graph.ClassPath.Layer.FindModule(links.Archive)
	if !m.IsExplicit() {
		return
	}
	isLoad := func(l *graph.Link) bool {
		return l.Use == summary.InvokeStatic && l.Owner.Name == "java/util/ServiceLoader"
	}
	for site := range links.Sites(isLoad) {
		call := constprop.Of(pass).FindOperation(site.Place)
		for slot := 0; call != nil && slot < len(call.Operands); slot++ {
			if service, isClass := call.Operands[slot].GetClassName(); isClass && !slices.Contains(m.Uses, service) {
				name := classfile.ToBinaryName(service)
				classes.Report(pass, classes.Problem{
					Place: site.Place, Symbol: name, Detail: undeclaredService.With(m.Name),
					Failure: guard.Failure{Throws: serviceConfigurationError},
					Advice:  fmt.Sprintf(`add "uses %s;" to %s`, name, m),
				})
			}
		}
	}
}

// checkProviders reports the providers of an explicit module that exist, and that ServiceLoader rejects.
func checkProviders(pass *analysis.Pass, m *jpms.Module) {
	g := classes.Of(pass).Graph
	for i := 0; m.IsExplicit() && i < len(m.Provides); i++ {
		service := g.LoadClass(m.Provides[i].Service)
		for _, name := range m.Provides[i].Providers {
			provider := g.LoadClass(name)
			if defect := findProviderDefect(g, provider, service); defect != "" {
				classes.Report(pass, classes.Problem{
					File: getFile(m), Symbol: provider.String(),
					Detail:  invalidProvider.With(providerDefect{m.Name, defect}),
					Failure: guard.Failure{Throws: serviceConfigurationError},
					Advice:  "compile the module again, together with its module-info.java",
				})
			}
		}
	}
}

// findProviderDefect returns the predicate of a sentence about provider, or "" if it has no known defect.
func findProviderDefect(g *graph.Graph, provider, service *graph.Class) string {
	switch {
	case !provider.HasClassFile() || provider.HasLoadError():
		return ""
	case !provider.IsPublic():
		return "is not public"
	}
	for _, factory := range provider.FindMembersByName(summary.SigOf("provider", "()V")) {
		_, descriptor := factory.GetNames()
		if !strings.HasPrefix(descriptor, "()") || !factory.Flags.HasAny(classfile.Public) ||
			!factory.Flags.HasAny(classfile.Static) {
			continue
		}
		result, dimensions := classfile.ParseElementType(classfile.ParseReturnType(descriptor))
		if result == "" || dimensions > 0 || g.LoadClass(result).IsProvablyNotSubtypeOf(service) {
			return "has a provider() method that does not return a " + service.String()
		}
		return ""
	}
	switch constructor := provider.FindDeclared(summary.SigOf(classfile.Constructor, "()V")); {
	case provider.IsProvablyNotSubtypeOf(service):
		return "is not a subtype of " + service.String()
	case !constructor.HasAnyKnownFlag(classfile.Public):
		return "has neither a public constructor without parameters nor a provider() method"
	case provider.HasAnyKnownFlag(classfile.Abstract):
		return "is abstract"
	}
	return ""
}
