package driver

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/classfile/classpath"
	"tass/classfile/platform"
	"tass/config"
	"tass/driver/finding"
)

// ComputeRange checks each module on every Java release in the built-in index,
// whatever targets the configuration and its overrides name.
func ComputeRange(ctx context.Context, job Job) (*finding.Range, error) {
	s, err := openSession(ctx, job, Linkage, ClassVersion, Behavior)
	if err != nil {
		return nil, err
	}
	defer s.close()
	modules, err := s.loadModules(ctx)
	if err != nil {
		return nil, err
	}
	// One error for each cause suffices, unless the configuration could remove that one.
	cfg := job.Config
	s.firstErrorOnly = len(cfg.Suppressions)+len(cfg.Overrides)+len(cfg.Analyzers.Severity) == 0

	var ranges []*finding.Range
	for _, m := range modules {
		moduleRange, err := s.computeRange(ctx, m)
		if err != nil {
			return nil, err
		}
		if moduleRange.Classes > 0 {
			ranges = append(ranges, moduleRange)
		}
	}
	if len(ranges) == 0 {
		return nil, errNothingChecked
	}
	result := finding.CombineRanges(ranges)
	result.Skipped = s.listSkipped()
	result.Archives = finding.Archives{}
	for _, release := range result.Releases {
		s.describeArchives(result.Archives, release.Errors)
	}
	return result, nil
}

func (s *session) computeRange(ctx context.Context, m *module) (*finding.Range, error) {
	result := &finding.Range{Module: m.config.ModuleName}
	classRelease := slices.Max(append(classpath.ListClassReleases(m.inputs), 0))
	for release := platform.Oldest; release <= platform.Newest; release++ {
		r, err := s.checkRelease(ctx, *m, release, release < classRelease)
		if err != nil {
			return nil, err
		}
		errs := slices.DeleteFunc(r.Findings, func(f finding.Finding) bool { return f.Severity != config.Error })
		result.Releases = append(result.Releases, finding.NewRelease(release, errs))
		result.Classes = max(result.Classes, r.Summary.Classes)
		result.UnknownClassCount = max(result.UnknownClassCount, r.Summary.UnknownClassCount)
	}
	return result, nil
}

// checkRelease skips the other analyzers if the class version rules the release out.
func (s *session) checkRelease(
	ctx context.Context, m module, release int, hasNewerClasses bool,
) (*finding.Report, error) {
	p, err := platform.OpenJava(release)
	if err != nil {
		return nil, err
	}
	m.targets = []target{{Platform: p, ignoresOverrides: true}}
	check := func(analyzers []*analysis.Analyzer) (*finding.Report, error) {
		question := fmt.Sprintf("range %q %d %v", m.config.ModuleName, release, analyzers)
		r, err := s.loadOrComputeReport(ctx, question, func() (*finding.Report, error) {
			return s.checkModules(ctx, []*module{&m}, analyzers)
		})
		if err == nil {
			s.filters.Apply(r)
		}
		return r, err
	}
	versionAnalyzers := slices.DeleteFunc(slices.Clone(s.analyzers), func(a *analysis.Analyzer) bool {
		return s.categories[a] != ClassVersion
	})
	if hasNewerClasses && len(versionAnalyzers) > 0 {
		if r, err := check(versionAnalyzers); err != nil || r.Summary.Errors > 0 {
			return r, err
		}
	}
	return check(s.analyzers)
}
