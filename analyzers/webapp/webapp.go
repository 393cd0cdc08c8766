// Package webapp defines the analyzer of the classes that a war declares to its container.
package webapp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/entrypoints"
	"tass/analyzers/internal/message"
	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report servlets, filters, listeners and initializers that the container cannot use

A class that web.xml, a web fragment, an annotation or a ServletContainerInitializer
service list names must exist, be public and concrete, have a public constructor
without parameters, and implement the container's interface. The servlet API on
the class path determines whether that is in javax or in jakarta.

The container ignores a listener without such an interface, and an annotation or
service list of the other namespace. Those are warnings.`

// Analyzer reports unusable web components.
var Analyzer = &analysis.Analyzer{
	Name:     "webapp",
	Doc:      doc,
	Requires: []*analysis.Analyzer{classes.Analyzer, entrypoints.Analyzer, message.PackagesAnalyzer},
	Run:      run,
}

type component struct {
	Role    entrypoints.Role
	Absence message.Absence
	// Expected is the interface or namespace of the container, and Actual that of the component.
	Expected, Actual string
}

type invalidDescriptor struct{ Path, Reason string }

var (
	missingComponent = finding.NewKind("missing-web-component", func(a component, c finding.Context) string {
		return fmt.Sprintf("%s %s %s", a.Role, c.Symbol, a.Absence.Format(c))
	})
	wrongInterface = finding.NewKind("web-component-type", func(a component, c finding.Context) string {
		if a.Actual != "" {
			return fmt.Sprintf(
				"%s %s implements %s, but the container needs %s",
				a.Role,
				c.Symbol,
				a.Actual,
				a.Expected,
			)
		}
		return fmt.Sprintf("%s %s does not implement %s", a.Role, c.Symbol, a.Expected)
	})
	notInstantiable = finding.NewKind("web-component-constructor", func(a component, c finding.Context) string {
		return fmt.Sprintf("%s %s is not a public concrete class with a public constructor without parameters",
			a.Role, c.Symbol)
	})
	ignoredComponent = finding.NewKind("ignored-web-component", func(a component, c finding.Context) string {
		return fmt.Sprintf("%s %s is never registered: the container reads only the declarations of %s.servlet",
			a.Role, c.Symbol, a.Expected)
	})
	unreadableDescriptor = finding.NewKind(
		"invalid-web-descriptor",
		func(a invalidDescriptor, _ finding.Context) string {
			return fmt.Sprintf("the container cannot read %s: %s", a.Path, a.Reason)
		},
	)
)

const migrationAdvice = "use the container's servlet API in the code and its libraries, or deploy to another container"

func run(pass *analysis.Pass) (any, error) {
	unit, set := classes.Of(pass), entrypoints.Of(pass)
	if unit.Archive != nil {
		return nil, nil
	}
	for _, d := range set.InvalidDescriptors {
		classes.Report(pass, classes.Problem{
			File:   classes.File{Archive: d.Archive.Name, Entry: d.Path},
			Detail: unreadableDescriptor.With(invalidDescriptor{d.Path, d.Cause.Error()}),
		})
	}
	for _, c := range set.WebComponents {
		if p := checkComponent(unit.Graph, message.GetPackages(pass), c); !p.Detail.IsZero() {
			p.File, p.Symbol = classes.File{Archive: c.Archive.Name, Entry: c.Path}, c.Class.String()
			classes.Report(pass, p)
		}
	}
	return nil, nil
}

// checkComponent returns a problem without a Detail if c is usable, or if another analyzer reports it.
func checkComponent(g *graph.Graph, packages *message.Packages, c entrypoints.WebComponent) (p classes.Problem) {
	a := component{Role: c.Role}
	switch {
	case c.IsIgnored:
		if declaresBothNamespaces(g, c) {
			return p
		}
		a.Expected = strings.TrimSuffix(g.ContainerNamespace, "/")
		return classes.Problem{Detail: ignoredComponent.With(a), Severity: config.Warning, Advice: migrationAdvice}
	case g.IsCertainlyMissing(c.Class):
		a.Absence = message.ExplainMissingClass(packages, c.Class).Absence
		return classes.Problem{
			Detail: missingComponent.With(a),
			Advice: "add the class to the war, or correct " + c.Path,
		}
	case !c.Class.Exists() || c.Class.HasLoadError():
		return p
	case c.Class.HasClassFile() && (!c.Class.IsPublic() || c.Class.HasAnyKnownFlag(classfile.Abstract) ||
		len(c.ListConstructors()) == 0):
		return classes.Problem{Detail: notInstantiable.With(a)}
	case c.Class.UnresolvedType != nil || len(c.ListInterfaces(g.ContainerNamespace)) > 0:
		return p
	}
	a.Expected = classfile.ToBinaryName(c.Role.ListInterfaceNames(cmp.Or(g.ContainerNamespace, graph.Jakarta))[0])
	if c.Role == entrypoints.Listener {
		a.Expected += " or another listener interface"
		p.Severity = config.Warning
	}
	if actual := c.ListInterfaces(""); len(actual) > 0 {
		a.Actual, p.Advice = actual[0].String(), migrationAdvice
	}
	p.Detail = wrongInterface.With(a)
	return p
}

// declaresBothNamespaces reports whether c is an initializer whose archive also has one for the container.
func declaresBothNamespaces(g *graph.Graph, c entrypoints.WebComponent) bool {
	expected := entrypoints.Initializer.ListInterfaceNames(g.ContainerNamespace)[0]
	return c.Role == entrypoints.Initializer &&
		slices.ContainsFunc(c.Archive.ReadServices(), func(s archive.Service) bool { return s.Interface == expected })
}
