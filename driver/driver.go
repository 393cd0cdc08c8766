// Package driver runs analyzers over compiled JVM code.
//
// A run has four steps:
//
//  1. Every class of the inputs is read once, in parallel, into summaries.
//  2. For each class path and target, a graph links those summaries with the
//     platform and the libraries, and the reachable code is partitioned into units.
//  3. Each unit gets one pass of each analyzer, with units in parallel. Each
//     reported problem gets its guard, call chain and source location.
//  4. The filters apply the configuration and sort the findings.
//
// Another program can run its own analyzers: see the example.
package driver

import (
	"context"
	"errors"

	"golang.org/x/tools/go/analysis"

	"tass/classfile/classpath"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

// Job specifies the code to check and the analyzers to run.
type Job struct {
	Config *config.Config
	// Registry lists analyzers with their descriptors.
	Registry []Descriptor
	// Analyzers are added to Registry, in the category Linkage and enabled by default.
	Analyzers []*analysis.Analyzer
	// Cache, if set, stores summaries and findings between runs. The analyzers
	// must then depend only on the code and the configuration.
	Cache summary.Cache
	// FindCallers requests Finding.Callers, which a baseline needs.
	FindCallers bool
	// Progress, if set, is called with the number of classes read so far.
	Progress func(done, total int)
	// OnEmptyInputs, if set, is called with the named inputs that have no class.
	OnEmptyInputs func(inputs []string)

	// related and sharedBatches have what the job shares with the other job of CheckPair.
	related       *classpath.InputSet
	sharedBatches *summary.SharedBatches
}

var errNothingChecked = errors.New("no class of the inputs would be loaded on the target, so there is nothing to check")

// Check runs job. An error means that the check could not be done, never that it has findings.
func Check(ctx context.Context, job Job) (*finding.Report, error) {
	platforms := platformCache{}
	s, err := openCheckSession(ctx, job, platforms)
	if err != nil {
		return nil, err
	}
	defer s.close()
	reports, err := createReports(ctx, platforms, s)
	if err != nil {
		return nil, err
	}
	return reports[0], nil
}

func openCheckSession(ctx context.Context, job Job, platforms platformCache) (*session, error) {
	// An invalid target fails before the inputs are read.
	if err := platforms.openConfigured(job.Config); err != nil {
		return nil, err
	}
	return openSession(ctx, job, Linkage, ClassVersion, Behavior, Risk, Policy)
}

// createReports checks the modules of each session on their configured targets, and returns the filtered reports.
func createReports(ctx context.Context, platforms platformCache, sessions ...*session) ([]*finding.Report, error) {
	const query = "check"
	reports := make([]*finding.Report, len(sessions))
	var checks []*check
	for i, s := range sessions {
		if reports[i] = s.loadReport(ctx, query); reports[i] != nil {
			continue
		}
		c, err := s.planConfiguredCheck(ctx, platforms)
		if err != nil {
			return nil, s.wrapError(err)
		}
		checks, reports[i] = append(checks, c), c.report
	}
	if err := runChecks(ctx, checks...); err != nil {
		return nil, err
	}
	for _, c := range checks {
		c.storeReport(query, c.report)
	}
	for i, s := range sessions {
		if err := s.code.CheckUnmodified(); err != nil {
			return nil, err
		}
		if reports[i].Summary.Classes == 0 {
			return nil, s.wrapError(errNothingChecked)
		}
		s.describeCoverage(reports[i])
		s.filters.Apply(reports[i])
	}
	return reports, nil
}

// planConfiguredCheck loads the modules, and plans their check on the configured targets.
func (s *session) planConfiguredCheck(ctx context.Context, platforms platformCache) (*check, error) {
	modules, err := s.loadModules(ctx)
	if err != nil {
		return nil, err
	}
	for _, m := range modules {
		if m.targets, err = platforms.listTargets(m); err != nil {
			return nil, err
		}
	}
	return s.planCheck(modules, s.analyzers), nil
}
