// Package services defines the analyzer of the provider lists in META-INF/services.
package services

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/facts/refindex"
	"tass/analyzers/internal/message"
	"tass/analyzers/internal/operations"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report provider lists in META-INF/services that ServiceLoader rejects

A list fails if a line is not a class name, or if a provider is missing, is not a
subtype of the service, is abstract, or lacks a public constructor without
parameters. That is an error where a method passes the service's class literal
to ServiceLoader.load and iterates as far as that provider. It is a warning if
tass cannot see the iteration.

A list that still has the name of a service before its relocation is a warning.`

// Analyzer reports invalid provider lists.
var Analyzer = &analysis.Analyzer{
	Name: "services",
	Doc:  doc,
	Requires: []*analysis.Analyzer{
		classes.Analyzer, resolve.Analyzer, reachability.Analyzer, constprop.Analyzer, refindex.Analyzer,
		message.PackagesAnalyzer,
	},
	Run: run,
}

const serviceLoader = "java/util/ServiceLoader"

var loadMethods = operations.NewMethods([]string{serviceLoader}, "load")

var unrelocatedList = finding.NewKind("unrelocated-service-file", func(file string, c finding.Context) string {
	return fmt.Sprintf("service %s has no providers, because its list is named %s", c.Symbol, file)
})

func run(pass *analysis.Pass) (any, error) {
	scope := reachability.Of(pass)
	if len(scope.Services) == 0 {
		return nil, nil
	}
	if classes.Of(pass).Archive == nil {
		for _, file := range scope.RequestedServices {
			checkIndirectlyLoadedList(pass, file)
		}
		return nil, nil
	}
	for load := range operations.FindCalls(pass, loadMethods) {
		if service, isConstant := load.GetOperand(0).GetClassName(); isConstant && load.Class.Status == graph.Loaded {
			checkLoad(pass, load, service)
		}
	}
	return nil, nil
}

func checkLoad(pass *analysis.Pass, load *constprop.Operation, service string) {
	hasList, providerCount := false, 0
	for _, file := range reachability.Of(pass).Services {
		if file.Interface != service {
			continue
		}
		hasList = true
		for _, d := range findDefects(pass, file) {
			// The platform's own providers precede those of the class path.
			isFirst := providerCount+d.index == 0 && classes.Of(pass).Graph.LoadClass(service).HasClassFile()
			p := d.problem
			p.Place = load.Position
			p.Failure = guard.Failure{Throws: "java/util/ServiceConfigurationError"}
			trigger, readsAll := findIteration(pass, load, d.failsInHasNext)
			if trigger != nil {
				p.Trigger = trigger.Position
			}
			if trigger == nil || !readsAll && !isFirst {
				p.Severity = config.Warning
			}
			classes.Report(pass, p)
		}
		providerCount += len(file.Providers)
	}
	if !hasList {
		checkRelocation(pass, load, service)
	}
}

// checkRelocation reports a list that has the simple name of service, and a provider that implements it.
func checkRelocation(pass *analysis.Pass, load *constprop.Operation, service string) {
	g := classes.Of(pass).Graph
	for _, file := range reachability.Of(pass).Services {
		if path.Base(file.Interface) != path.Base(service) {
			continue
		}
		implementsService := func(provider string) bool {
			c := g.LoadClass(provider)
			if !c.Exists() {
				c = g.LoadClass(relocateName(provider, file.Interface, service))
			}
			return c.IsSubtypeOf(g.LoadClass(service))
		}
		if slices.ContainsFunc(file.Providers, implementsService) {
			classes.Report(pass, classes.Problem{
				Place: load.Position, Severity: config.Warning, Symbol: classfile.ToBinaryName(service),
				Detail: unrelocatedList.With(file.Path),
				Advice: "make the shading tool relocate and merge the files in META-INF/services",
			})
		}
	}
}

// relocateName applies to name the change of prefix that turns original into relocated.
func relocateName(name, original, relocated string) string {
	for original != "" && path.Base(original) == path.Base(relocated) {
		original, relocated = classfile.GetPackage(original), classfile.GetPackage(relocated)
	}
	return path.Join(relocated, strings.TrimPrefix(name, original))
}
