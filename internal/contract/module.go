package contract

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tass/classfile/classpath"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
)

var errNoClasses = errors.New(
	"the inputs contain no classes; name the jars or class directories that the contracts are for")

// module is one [[module]], or the top-level inputs.
type module struct {
	// inputs excludes those of an earlier module.
	inputs []*summary.Archive
	// bindErrors are the contracts' errors on the module's target and class path.
	bindErrors []plan.Diagnostic
}

// weaveModules binds the contracts once for each module, so that its checks link on its own target. An error
// in only some modules, such as an API that is too new for them, is reported only if its contract applies to
// their classes.
func (p *Program) weaveModules(ctx context.Context, code *classpath.InputSet, configs []*config.Config) error {
	var validPlan *plan.Plan
	var invalid []module
	isAssigned := map[*summary.Archive]bool{}
	for _, path := range code.ClassPaths {
		cfg := configs[path.ModuleIndex]
		g, err := newGraph(code, path, cfg.Target)
		if err != nil {
			return err
		}
		p.addTarget(cfg, g.Target.Name)
		boundPlan := plan.New(p.file, g)
		for _, diagnostic := range boundPlan.Diagnostics {
			if diagnostic.Severity != config.Error {
				p.addDiagnostics(diagnostic)
			}
		}
		m := module{bindErrors: boundPlan.ListErrors()}
		for _, a := range path.Inputs {
			if !isAssigned[a] {
				isAssigned[a] = true
				m.inputs = append(m.inputs, a)
			}
		}
		if len(m.bindErrors) > 0 {
			invalid = append(invalid, m)
			continue
		}
		validPlan = boundPlan
		if _, err := p.weaveInputs(ctx, boundPlan, m.inputs); err != nil {
			return err
		}
	}
	for _, m := range invalid {
		if validPlan != nil {
			wovenLines, err := p.weaveInputs(ctx, validPlan, m.inputs)
			if err != nil {
				return err
			}
			isIrrelevant := func(d plan.Diagnostic) bool { return !wovenLines[p.findContractLine(d.Line)] }
			m.bindErrors = slices.DeleteFunc(m.bindErrors, isIrrelevant)
		}
		p.addDiagnostics(m.bindErrors...)
	}
	return nil
}

// findContractLine returns the first line of the contract that contains line.
func (p *Program) findContractLine(line int) (start int) {
	for _, c := range p.file.Contracts {
		if c.Builtin == "" && c.Line <= line {
			start = c.Line
		}
	}
	return start
}

func (p *Program) addTarget(cfg *config.Config, target string) {
	s := &p.Report.Summary
	if !slices.Contains(s.Targets, target) {
		s.Targets = append(s.Targets, target)
		slices.SortStableFunc(s.Targets, finding.CompareTargets)
	}
	if cfg.ModuleName != "" {
		entry := finding.Module{Name: cfg.ModuleName, Targets: []string{target}, Inferred: !cfg.Target.HasPlatform()}
		s.Modules = append(s.Modules, entry)
	}
}

// newGraph returns a module's view of the program. The other modules follow its
// own classes as inputs, not as libraries, since they are woven too.
func newGraph(code *classpath.InputSet, own *classpath.ClassPath, target config.Target) (*graph.Graph, error) {
	path := &classpath.ClassPath{
		Inputs: slices.Clone(own.Inputs), Libraries: slices.Clone(own.Libraries),
		Complete: own.Complete, AddExports: own.AddExports, LibraryCache: own.LibraryCache,
	}
	for _, other := range code.ClassPaths {
		if other != own && other.ModuleIndex == own.ModuleIndex {
			return nil, errors.New("the inputs are several applications; pass one at a time")
		}
		path.Inputs = append(path.Inputs, other.Inputs...)
		path.Libraries = append(path.Libraries, other.Libraries...)
	}
	path.Inputs = removeDuplicates(path.Inputs)
	path.Libraries = removeDuplicates(path.Libraries)
	if !target.HasPlatform() {
		release := slices.Max(append(classpath.ListClassReleases(own.Inputs), platform.Oldest, 8))
		target.Releases = []int{min(release, platform.Newest)}
	}
	platforms, err := platform.Open(target)
	if err != nil {
		return nil, err
	}
	g := graph.New(path, platforms[0])
	for _, name := range abi.MarkerClasses {
		if marker := g.LoadClass(name); marker.Origin == graph.Input {
			return nil, fmt.Errorf("%s is woven already; use the original, so that nothing is checked twice",
				marker.GetArchiveEntry().Archive.Name)
		}
	}
	return g, nil
}

func removeDuplicates[T comparable](items []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		isDuplicate := seen[item]
		seen[item] = true
		return isDuplicate
	})
}
