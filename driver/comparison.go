package driver

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tass/classfile/classpath"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/filter"
	"tass/driver/finding"
)

// Comparison is an analysis of two releases of one library.
type Comparison struct {
	// OldConfig differs from the job's configuration in its inputs and class path.
	OldConfig *config.Config
	Rule      finding.Rule
	// IsCacheable is true if the findings depend only on the code and the configurations.
	IsCacheable bool
	// Compare adds to r the findings on one target. It is called for each target in turn.
	Compare func(oldGraph, newGraph *graph.Graph, r *finding.Report) error
}

// CompareReleases runs comparison, with the inputs of job as the new release. The class paths of its
// graphs are incomplete, since a library may have optional dependencies.
func CompareReleases(ctx context.Context, job Job, comparison Comparison) (*finding.Report, error) {
	configs := []*config.Config{new(*comparison.OldConfig), new(*job.Config)}
	for _, cfg := range configs {
		cfg.Complete, cfg.HasModuleClasspath = false, true
	}
	code, err := OpenInputSet(ctx, configs)
	if err != nil {
		return nil, err
	}
	code.LibraryCache.Cache = job.Cache
	s := &session{Job: job, code: code, modules: groupByModule(code, configs)}
	defer s.close()
	if err := s.validateReleases(); err != nil {
		return nil, err
	}
	if !comparison.IsCacheable {
		s.digestOnce.Do(func() {}) // leaves isCacheable false
	}
	query := fmt.Sprintf("%s %q", comparison.Rule.Name, comparison.OldConfig.Inputs)
	r, err := s.loadOrComputeReport(ctx, query, func() (*finding.Report, error) {
		return s.compareOnTargets(ctx, comparison)
	})
	if err != nil {
		return nil, err
	}
	skipped := r.Summary.Skipped
	s.describeCoverage(r)
	r.Summary.Skipped = append(r.Summary.Skipped, skipped...)
	// The suppressions of tass check match nothing here, and must not be reported as unused.
	partial := *job.Config
	partial.Partial = true
	filter.New(&partial, nil).Apply(r)
	return r, nil
}

// validateReleases accepts a new jar without classes, which removes them all. A directory is not built instead.
func (s *session) validateReleases() error {
	for _, m := range s.modules {
		if len(m.classPaths) > 1 {
			return fmt.Errorf("%s contains several applications; expected one library", m.config.Inputs[0])
		}
	}
	if inputs := s.modules[1].inputs; s.modules[0].hasClasses() && len(inputs) == 1 && !inputs[0].IsFileTree() {
		return nil
	}
	return s.requireClasses()
}

func (s *session) compareOnTargets(ctx context.Context, comparison Comparison) (*finding.Report, error) {
	if err := (summary.Loader{Cache: s.Cache, Progress: s.Progress}).LoadBatches(ctx, s.code.Inputs); err != nil {
		return nil, err
	}
	platforms, err := platform.Open(s.inferComparisonTarget())
	if err != nil {
		return nil, err
	}
	r := &finding.Report{Rules: []finding.Rule{comparison.Rule}}
	for _, p := range platforms {
		r.Summary.Targets = append(r.Summary.Targets, p.GetInfo().Name)
		err := recoverPanic(func() error {
			return comparison.Compare(
				graph.New(s.modules[0].classPaths[0], p),
				graph.New(s.modules[1].classPaths[0], p),
				r,
			)
		})
		if err := cmp.Or(err, p.Err(), ctx.Err()); err != nil {
			return nil, err
		}
	}
	return r, s.code.CheckUnmodified()
}

// inferComparisonTarget returns the configured target or else the first release that loads both
// inputs, with each later one that selects other classes of a multi-release jar.
func (s *session) inferComparisonTarget() config.Target {
	t := s.Config.Target
	if t.HasPlatform() {
		return t
	}
	t.Releases = (&module{config: s.Config, inputs: s.code.Inputs}).inferReleases()
	for _, release := range classpath.ListVersionedReleases(s.code.Inputs) {
		if release > slices.Max(t.Releases) && release <= platform.Newest {
			t.Releases = append(t.Releases, release)
		}
	}
	return t
}

// GetDeclarationLocation returns the location of a class or member, for the findings of a Comparison.
func GetDeclarationLocation(position graph.Position) finding.Location { return getLocation(position) }
