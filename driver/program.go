package driver

import (
	"context"
	"iter"
	"path/filepath"
	"slices"

	"tass/analyzers/classes"
	"tass/analyzers/facts/program"
	"tass/analyzers/facts/reachability"
	"tass/classfile/archive"
	"tass/classfile/classpath"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/symbol"
	"tass/config"
	"tass/driver/dependency"
	"tass/driver/finding"
	"tass/internal/memo"
)

// programRun is the analysis of one class path on one target.
type programRun struct {
	check  *check
	config *config.Config
	path   *classpath.ClassPath
	target target
	// classFiles is shared by the targets of one class path, and checkedInputs by all programs.
	classFiles    *graph.ClassFileCache
	checkedInputs map[inputOnTarget]bool
	otherGraphs   iter.Seq[*graph.Graph]

	facts          *factStore
	scope          *reachability.Scope
	units          []*classes.Unit
	findingsByUnit [][]finding.Finding
	// Call chains have most of their positions in common, and these need their class files.
	frames            *memo.Map[graph.Position, *finding.Location]
	suppressionScopes *memo.Map[graph.Position, suppressionScope]
	dependencies      *dependency.Attributor
}

type inputOnTarget struct {
	archive  *archive.Archive
	platform platform.Platform
}

// createProgramRuns returns a run for each class path and target, with those of one class path adjacent.
func createProgramRuns(modules []*module) (runs []*programRun) {
	checkedInputs := map[inputOnTarget]bool{}
	for _, m := range modules {
		for _, path := range m.classPaths {
			classFiles := new(graph.ClassFileCache)
			if len(m.targets) > 1 {
				classFiles = graph.NewSharedClassFileCache()
			}
			for _, t := range m.targets {
				runs = append(runs, &programRun{
					config: m.config, path: t.restrictClassPath(path), target: t,
					classFiles: classFiles, checkedInputs: checkedInputs,
				})
				for _, a := range path.Inputs {
					key := inputOnTarget{a.Archive, t.Platform}
					checkedInputs[key] = checkedInputs[key] || t.includesAll() && len(m.config.Entry) == 0
				}
			}
		}
	}
	assignOtherGraphs(runs)
	return runs
}

// assignOtherGraphs sets otherGraphs in the first run that reports problems outside classes.
func assignOtherGraphs(runs []*programRun) {
	first := slices.IndexFunc(
		runs,
		func(p *programRun) bool { return p.target.includesAll() && p.target.override == nil },
	)
	var others []programRun // copies, since each run is cleared when it is done
	for i, p := range runs {
		if i != first && p.target.includesAll() {
			others = append(others, *p)
		}
	}
	runs[max(first, 0)].otherGraphs = func(yield func(*graph.Graph) bool) {
		for _, p := range others {
			if !yield(graph.New(p.path, p.target.Platform)) {
				return
			}
		}
	}
}

// runPrograms processes the units of several programs in lockstep, so that a
// class file which one of them rereads is still cached for the others.
func runPrograms(ctx context.Context, runs []*programRun) error {
	err := runInParallel(ctx, len(runs), func(i int) error {
		return runs[i].check.wrapError(runs[i].createUnits(ctx, runs[i].check.code.Unreadable))
	})
	if err != nil {
		return err
	}
	for _, p := range runs {
		p.dependencies = dependency.NewAttributor(p.config, p.facts.program.Graph)
		defer p.dependencies.Close()
	}
	groups := alignUnits(runs)
	return runInParallel(ctx, len(groups), func(i int) (err error) {
		for _, task := range groups[i] {
			p, unit := task.run, task.run.units[task.unitIndex]
			if err = runUnitPasses(p.facts, unit, p.check.enabledAnalyzers); err != nil {
				return err
			}
			if p.findingsByUnit[task.unitIndex], err = p.check.createFindings(p, unit); err != nil {
				return err
			}
		}
		return ctx.Err()
	})
}

type unitTask struct {
	run       *programRun
	unitIndex int
}

// alignUnits groups the units of runs that have the same ordinal in archives of the same base name.
func alignUnits(runs []*programRun) (groups [][]unitTask) {
	groupIndexes := map[string][]int{}
	for _, p := range runs {
		unitCounts := map[string]int{}
		for i, u := range p.units {
			name := ""
			if u.Archive != nil {
				name = filepath.Base(u.Archive.Name)
			}
			if unitCounts[name] == len(groupIndexes[name]) {
				groupIndexes[name] = append(groupIndexes[name], len(groups))
				groups = append(groups, nil)
			}
			index := groupIndexes[name][unitCounts[name]]
			groups[index] = append(groups[index], unitTask{p, i})
			unitCounts[name]++
		}
	}
	return groups
}

func (p *programRun) createUnits(ctx context.Context, unreadable []archive.ReadError) (err error) {
	g := graph.New(p.path, p.target.Platform)
	g.ClassFiles = p.classFiles
	p.frames = new(memo.Map[graph.Position, *finding.Location])
	p.suppressionScopes = new(memo.Map[graph.Position, suppressionScope])
	p.facts = &factStore{program: &program.Program{
		Context: ctx, Config: p.config, Graph: g, Unreadable: unreadable, OtherGraphs: p.otherGraphs,
	}}
	if p.scope, err = getFact[*reachability.Scope](p.facts, reachability.Analyzer); err != nil {
		return err
	}
	p.units = slices.DeleteFunc(classes.CreateUnits(p.facts.program, p.scope), p.shouldSkipUnit)
	p.findingsByUnit = make([][]finding.Finding, len(p.units))
	return nil
}

// shouldSkipUnit is true for a unit that the target does not include, and for a
// library that another class path checks in full, as its input, on the same platform.
func (p *programRun) shouldSkipUnit(u *classes.Unit) bool {
	if !p.target.includesAll() {
		return !slices.ContainsFunc(slices.Collect(u.ListClasses()), p.target.includesClass)
	}
	return !u.IsInput() && p.checkedInputs[inputOnTarget{u.Archive, p.target.Platform}]
}

// markMatchedOverrides sets the element of isMatched for each override that may match a checked class.
func (p *programRun) markMatchedOverrides(isMatched []bool) {
	if !slices.Contains(isMatched, false) {
		return
	}
	for _, u := range p.units {
		for c := range u.ListClasses() {
			name := c.String()
			mayMatch := func(in symbol.Pattern) bool { return in.MayMatchIn(name) }
			for _, i := range p.check.overrides.FindCandidates(name) {
				isMatched[i] = isMatched[i] || slices.ContainsFunc(p.config.Overrides[i].In, mayMatch)
			}
		}
	}
}
