package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"tass/classfile/archive"
	"tass/classfile/classpath"
	"tass/classfile/summary"
	"tass/classfile/symbol"
	"tass/config"
	"tass/driver/filter"
	"tass/driver/finding"
)

// session is a job whose archives are open.
type session struct {
	Job
	code    *classpath.InputSet
	modules []*module
	// analyzers are those that are enabled for any class.
	analyzers  []*analysis.Analyzer
	categories map[*analysis.Analyzer]Category
	filters    *filter.Pipeline
	overrides  *symbol.Index
	// firstErrorOnly limits each unit to one error for each cause, and to no other finding.
	firstErrorOnly bool

	// digest identifies the code and the configuration, if isCacheable.
	digestOnce  sync.Once
	digest      archive.Digest
	isCacheable bool
}

// openSession opens the inputs of job, for its analyzers in the given categories.
func openSession(ctx context.Context, job Job, categories ...Category) (*session, error) {
	if len(job.Config.ListInputs()) == 0 {
		return nil, errors.New(
			"no input to check; name a jar or a class directory, or set inputs in " + config.FileName,
		)
	}
	s := &session{Job: job, categories: map[*analysis.Analyzer]Category{}, overrides: job.Config.IndexOverrides()}
	if err := s.selectAnalyzers(categories); err != nil {
		return nil, err
	}
	var err error
	configs := job.Config.ResolveModules()
	if s.code, err = openRelatedInputSet(ctx, cmp.Or(job.related, new(classpath.InputSet)), configs); err != nil {
		return nil, err
	}
	s.code.LibraryCache.Cache = job.Cache
	s.modules = groupByModule(s.code, configs)
	if err := s.requireClasses(); err != nil {
		s.code.Close()
		return nil, err
	}
	if empty := s.listEmptyInputs(); len(empty) > 0 && job.OnEmptyInputs != nil {
		job.OnEmptyInputs(empty)
	}
	return s, nil
}

func (s *session) selectAnalyzers(categories []Category) error {
	descriptors := slices.Clone(s.Registry)
	for _, a := range s.Analyzers {
		descriptors = append(descriptors, Descriptor{Analyzer: a})
	}
	var optionalNames []string
	for _, d := range descriptors {
		if d.Analyzer == nil {
			return errors.New("the job has a nil analyzer")
		}
		if d.IsOptional {
			optionalNames = append(optionalNames, d.Name)
		}
		if slices.Contains(categories, d.Category) && s.Config.IsEnabledAnywhere(d.Name, !d.IsOptional) {
			s.analyzers = append(s.analyzers, d.Analyzer)
			s.categories[d.Analyzer] = d.Category
		}
	}
	if len(s.analyzers) == 0 {
		return errors.New("every analyzer is disabled, so there is nothing to check")
	}
	s.filters = filter.New(s.Config, optionalNames)
	return analysis.Validate(s.analyzers)
}

// requireClasses fails if a module has no class file, unless allow-unbuilt is
// set and another module has one.
func (s *session) requireClasses() error {
	if s.Config.AllowUnbuilt && slices.ContainsFunc(s.modules, (*module).hasClasses) {
		s.modules = slices.DeleteFunc(s.modules, func(m *module) bool { return !m.hasClasses() })
	}
	for _, m := range s.modules {
		if !m.hasClasses() {
			hint := "has the code been compiled?"
			if i := slices.IndexFunc(m.inputs, func(a *summary.Archive) bool { return len(a.Skipped) > 0 }); i >= 0 {
				hint = finding.Skipped(m.inputs[i].Skipped[0]).String()
			}
			return fmt.Errorf("no class files in %s; %s", strings.Join(m.config.Inputs, ", "), hint)
		}
	}
	return nil
}

func (s *session) close() {
	s.code.LibraryCache.Save()
	s.code.Close()
}

// loadModules summarises the inputs, and returns the modules to check.
func (s *session) loadModules(ctx context.Context) ([]*module, error) {
	loader := summary.Loader{Cache: s.Cache, Shared: s.sharedBatches, Progress: s.Progress}
	if err := loader.LoadBatches(ctx, s.code.Inputs); err != nil {
		return nil, err
	}
	return assignEntries(s.modules)
}
