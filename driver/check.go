package driver

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/classfile/graph"
	"tass/driver/finding"
)

// check is the analysis of some modules of a session on their targets.
type check struct {
	*session
	enabledAnalyzers []*analysis.Analyzer
	// pendingRuns have not started yet.
	pendingRuns []*programRun
	counter     *classCounter
	findings    [][]finding.Finding
	// report is unfiltered, and complete once runChecks has returned.
	report *finding.Report
}

func (s *session) planCheck(modules []*module, analyzers []*analysis.Analyzer) *check {
	c := &check{
		session: s, enabledAnalyzers: analyzers, pendingRuns: createProgramRuns(modules), counter: newClassCounter(),
		report: &finding.Report{MatchedOverrides: make([]bool, len(s.Config.Overrides))},
	}
	for _, p := range c.pendingRuns {
		p.check = c
	}
	for _, a := range analyzers {
		c.report.Rules = append(c.report.Rules, finding.Rule{Name: a.Name, Doc: a.Doc})
	}
	for _, m := range modules {
		m.addToSummary(&c.report.Summary)
	}
	return c
}

// checkModules returns the unfiltered report on modules and their targets.
func (s *session) checkModules(
	ctx context.Context, modules []*module, analyzers []*analysis.Analyzer,
) (*finding.Report, error) {
	c := s.planCheck(modules, analyzers)
	return c.report, runChecks(ctx, c)
}

// maxConcurrentPrograms bounds the number of graphs in memory.
const maxConcurrentPrograms = 3

// runChecks completes the reports of checks. It runs their programs together, as it
// does those of several targets, since the checks have most class files in common.
func runChecks(ctx context.Context, checks ...*check) error {
	for runs := takeRuns(checks); len(runs) > 0; runs = takeRuns(checks) {
		if err := runPrograms(ctx, runs); err != nil {
			return err
		}
		for _, p := range runs {
			if err := p.target.Err(); err != nil {
				return err
			}
			p.check.addResults(p)
			*p = programRun{} // releases the graph
		}
	}
	for _, c := range checks {
		r := c.report
		r.Findings, c.findings = slices.Concat(c.findings...), nil
		if c.counter.hasValidClass || len(r.Findings) > 0 { // an invalid class counts as checked only if it is reported
			c.counter.fillSummary(&r.Summary, c.code.Inputs)
		}
		if err := cmp.Or(ctx.Err(), c.code.CheckUnmodified()); err != nil {
			return err
		}
	}
	return nil
}

// takeRuns removes the next runs from each of checks.
func takeRuns(checks []*check) (runs []*programRun) {
	for _, c := range checks {
		count := min(len(c.pendingRuns), max(1, maxConcurrentPrograms/len(checks)))
		runs = append(runs, c.pendingRuns[:count]...)
		c.pendingRuns = c.pendingRuns[count:]
	}
	if len(checks) > 1 {
		classFiles := graph.NewSharedClassFileCache()
		for _, p := range runs {
			p.classFiles = classFiles
		}
	}
	return runs
}

func (c *check) addResults(p *programRun) {
	r := c.report
	c.counter.addProgram(p)
	p.markMatchedOverrides(r.MatchedOverrides)
	c.findings = append(c.findings, p.findingsByUnit...)
	r.Unreadable = append(r.Unreadable, p.listMalformedClasses()...)
}
