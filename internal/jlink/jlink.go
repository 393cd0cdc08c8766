// Package jlink computes the modules of the JDK that a run-time image needs for an application.
package jlink

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/resolve"
	"tass/analyzers/runtimeimage"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/config"
	"tass/driver"
	"tass/driver/finding"
)

// Requirements lists module names in ascending order.
type Requirements struct {
	Required []string
	// Possible has the other modules that a lookup by a name which is not a constant may need.
	Possible []string
	// Unreadable lists the files that were not analyzed, and may need further modules.
	Unreadable []string
}

// defaultReleases applies without a target. Java 17 has providers in modules that later releases keep as empty ones.
var defaultReleases = []int{17, platform.Newest}

// ComputeRequirements analyzes every class of the inputs and of their libraries, since frameworks load
// classes that no reference reaches. Entry points restrict it to the reachable code.
func ComputeRequirements(
	ctx context.Context,
	cfg *config.Config,
	progress func(done, total int),
) (Requirements, error) {
	c := collector{isRequired: map[string]bool{"java.base": true}}
	analyzer := &analysis.Analyzer{
		Name: "jlink", Doc: "collect the required system modules", Run: c.collectModules,
		Requires: []*analysis.Analyzer{classes.Analyzer, resolve.Analyzer, reachability.Analyzer, constprop.Analyzer},
	}
	whole := *cfg
	whole.IncludesLibraries, whole.Complete = true, true
	whole.Analyzers, whole.Overrides, whole.Suppressions = config.Analyzers{}, nil, nil
	if !whole.Target.HasPlatform() {
		whole.Target.Releases = defaultReleases
	}
	report, err := driver.Check(
		ctx,
		driver.Job{Config: &whole, Analyzers: []*analysis.Analyzer{analyzer}, Progress: progress},
	)
	if err != nil {
		return Requirements{}, err
	}
	return c.createRequirements(report), nil
}

// collector accumulates the modules of all units.
type collector struct {
	mu sync.Mutex
	// isRequired is false for a module that is only possibly needed.
	isRequired map[string]bool
}

func (c *collector) addModule(name string, isRequired bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if name != "" {
		c.isRequired[name] = c.isRequired[name] || isRequired
	}
}

func (c *collector) createRequirements(report *finding.Report) Requirements {
	r := Requirements{Unreadable: slices.Compact(slices.Sorted(slices.Values(report.Unreadable)))}
	for _, name := range slices.Sorted(maps.Keys(c.isRequired)) {
		if c.isRequired[name] {
			r.Required = append(r.Required, name)
		} else {
			r.Possible = append(r.Possible, name)
		}
	}
	return r
}

func (c *collector) collectModules(pass *analysis.Pass) (any, error) {
	links := resolve.Of(pass)
	g := links.Graph
	modules := g.Platform.GetModules()
	if modules == nil {
		return nil, fmt.Errorf("%s has no modules; pass the release of the image with --release", g.Target.Name)
	}
	if links.Archive == nil {
		c.addDeclaredModules(links.Config, g, modules)
		return nil, nil
	}
	isVisited := map[*graph.Class]bool{nil: true}
	addClass := func(class *graph.Class) {
		if !isVisited[class] {
			isVisited[class] = true
			c.addModule(findSystemModule(g, modules, class), true)
		}
	}
	hasLookup := func(l *graph.Link) bool {
		addClass(l.Owner)
		addClass(l.OperandType)
		return constprop.IsLookup(l)
	}
	for class := range links.FindReferrers(hasLookup) {
		for site := range reachability.Of(pass).ListLookupSites(class) {
			for _, lookup := range constprop.Of(pass).ListLookups(class, site.Place.Member) {
				addClass(lookup.Class)
			}
		}
	}
	for lookup := range runtimeimage.ListLookups(pass, modules) {
		c.addModule(lookup.Module, lookup.Subject != "")
	}
	return nil, nil
}

// addDeclaredModules adds the system modules without which the JVM does not start.
func (c *collector) addDeclaredModules(cfg *config.Config, g *graph.Graph, modules *platform.Modules) {
	names := cfg.JVM.ListAddedModules()
	if layer := g.ClassPath.Layer; layer != nil {
		for _, m := range layer.Modules {
			for _, dependence := range m.Requires {
				if !dependence.IsStatic {
					names = append(names, dependence.Name)
				}
			}
		}
	}
	for _, name := range names {
		if _, isSystemModule := modules.Descriptors[name]; isSystemModule || modules.IsOmitted(name) {
			c.addModule(name, true)
		}
	}
}

// findSystemModule returns the module that has a class in the target's release, or "".
func findSystemModule(g *graph.Graph, modules *platform.Modules, class *graph.Class) string {
	if class.Origin == graph.Platform {
		return modules.FindOwner(class.GetPackage())
	}
	if g.Target.HasOmittedModules && class.Origin == graph.Missing {
		if history := g.Platform.GetHistory(class.Name, "", ""); history.IsModuleOmitted {
			return history.Module
		}
	}
	return ""
}
