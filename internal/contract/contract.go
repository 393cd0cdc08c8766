// Package contract enforces contracts on compiled JVM code.
//
// Package spec parses a contract file, plan binds it to the program's classes using predicate and ltl, and
// weave inserts the checks into each class file, where they call the Java code of package jvmruntime. This
// package runs those steps on a whole program: ahead of time, or at class loading for an agent.
package contract

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/pool"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/classpath"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver"
	"tass/driver/finding"
	"tass/internal/contract/plan"
	"tass/internal/contract/spec"
	"tass/internal/contract/weave"
)

// Program is some inputs with contracts woven into them, in memory.
type Program struct {
	// Report has the diagnostics for the contracts.
	Report *finding.Report
	// ClassCount, MethodCount and CallSiteCount count what was woven.
	ClassCount, MethodCount, CallSiteCount int
	// RuntimeModulePath is the jar that Write has added for the module path, or "".
	RuntimeModulePath string

	file *spec.File
	// archivePaths lists the inputs and libraries that were opened.
	archivePaths []string
	// tarPaths lists the inputs that can be checked, but not rewritten.
	tarPaths []string
	// changes holds the woven classes, by archive name.
	changes        map[string]*archiveChanges
	checkedLines   map[int]bool // by line of the contract file
	isReported     map[plan.Diagnostic]bool
	uncheckedCalls []weave.UncheckedCall
}

// Weave validates the contracts against the inputs, and weaves them if they have no errors.
func Weave(ctx context.Context, file *spec.File, cfg *config.Config) (*Program, error) {
	configs := cfg.ResolveModules()
	code, err := driver.OpenInputSet(ctx, configs)
	if err != nil {
		return nil, err
	}
	defer code.Close()
	if err := (summary.Loader{}).LoadBatches(ctx, code.Inputs); err != nil {
		return nil, err
	}
	if len(classpath.ListClassReleases(code.Inputs)) == 0 {
		return nil, errNoClasses
	} else if len(code.Unreadable) > 0 {
		return nil, code.Unreadable[0]
	}
	p := &Program{
		file: file, Report: newReport(code, cfg),
		changes: map[string]*archiveChanges{}, checkedLines: map[int]bool{}, isReported: map[plan.Diagnostic]bool{},
	}
	for _, a := range code.Inputs {
		p.archivePaths = append(p.archivePaths, a.Name)
		if a.IsTar() {
			p.tarPaths = append(p.tarPaths, a.Name)
		}
	}
	for _, path := range code.ClassPaths {
		for _, a := range path.Libraries {
			p.archivePaths = append(p.archivePaths, a.Name)
		}
	}
	if err := p.weaveModules(ctx, code, configs); err != nil {
		return nil, err
	}
	p.reportUncheckedCalls()
	p.reportUnchecked()
	if first := code.Inputs[0]; p.ClassCount == 0 { // the copy is identified as woven by the runtime
		p.changes[first.Name] = &archiveChanges{roots: []string{first.GetClassRoot()}}
	}
	errorsFirst := func(a, b finding.Finding) int { return cmp.Compare(b.Severity, a.Severity) }
	slices.SortStableFunc(p.Report.Findings, errorsFirst)
	finding.Finalize(p.Report.Findings)
	p.Report.CountSeverities()
	return p, code.CheckUnmodified()
}

// weaveInputs returns the lines of the contract file that it wove into inputs.
func (p *Program) weaveInputs(
	ctx context.Context, boundPlan *plan.Plan, inputs []*summary.Archive,
) (map[int]bool, error) {
	wovenLines, firstFinding := map[int]bool{}, len(p.Report.Findings)
	weaver := &weave.Weaver{Plan: boundPlan}
	var mu sync.Mutex
	tasks := pool.New().WithMaxGoroutines(runtime.GOMAXPROCS(0)).WithContext(ctx)
	for _, a := range inputs {
		for _, batch := range a.Batches {
			tasks.Go(func(ctx context.Context) error {
				var reader archive.Reader
				var f classfile.File
				for _, class := range batch.Classes {
					entry := &a.Entries[class.Entry]
					data, err := reader.Read(a.Archive, entry)
					if err = cmp.Or(err, ctx.Err(), f.Parse(data)); err != nil {
						return fmt.Errorf("%s: cannot read %s again: %w", a.Name, entry.Path, err)
					}
					woven, err := weaver.InstrumentClass(&f)
					mu.Lock()
					p.uncheckedCalls = append(p.uncheckedCalls, woven.UncheckedCalls...)
					if err != nil {
						className := classfile.ToBinaryName(f.GetName())
						message := fmt.Sprintf("cannot weave %s in %s: %v", className, a.Name, err)
						p.addFinding(config.Error, woven.LastLine, message)
					} else if woven.Data != nil {
						p.recordClass(a.Name, entry.Path, f.GetName(), woven)
						maps.Copy(wovenLines, woven.Lines)
					}
					mu.Unlock()
				}
				return nil
			})
		}
	}
	err := tasks.Wait()
	for _, a := range inputs {
		if c := p.changes[a.Name]; c != nil {
			c.findModuleRoots(slices.Concat(a.Entries, a.Resources))
		}
	}
	failures := p.Report.Findings[firstFinding:]
	slices.SortFunc(failures, func(a, b finding.Finding) int { return strings.Compare(a.Message, b.Message) })
	maps.Copy(p.checkedLines, wovenLines)
	return wovenLines, err
}

func (p *Program) recordClass(archive, path, class string, woven weave.Result) {
	if p.changes[archive] == nil {
		p.changes[archive] = &archiveChanges{files: map[string][]byte{}, checkClasses: map[string][]byte{}}
	}
	p.changes[archive].addClass(path, class, woven.Data)
	maps.Copy(p.changes[archive].checkClasses, woven.CheckClasses)
	p.ClassCount++
	p.MethodCount += woven.MethodCount
	p.CallSiteCount += woven.CallSiteCount
}
