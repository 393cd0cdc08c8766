// Package filter turns the analyzers' raw findings into the final report, in a
// pipeline of small steps.
package filter

import (
	"slices"

	"tass/classfile/symbol"
	"tass/config"
	"tass/driver/finding"
	"tass/driver/source"
)

// Pipeline applies one configuration to reports.
type Pipeline struct {
	config    *config.Config
	optional  []string
	sources   map[string]*source.Finder // by module name
	overrides *symbol.Index
}

// New returns the pipeline for cfg. optional names the analyzers that are disabled
// by default.
func New(cfg *config.Config, optional []string) *Pipeline {
	p := &Pipeline{cfg, optional, map[string]*source.Finder{}, cfg.IndexOverrides()}
	for _, module := range cfg.ResolveModules() {
		p.sources[module.ModuleName] = source.NewFinder(module)
	}
	return p
}

// Apply filters, merges and renders the findings of r. The result does not
// depend on their initial order.
func (p *Pipeline) Apply(r *finding.Report) {
	for _, step := range []func(*finding.Report){
		p.applyConfig,
		sortFindings,
		mergeTargets,
		p.applySuppressions,
		p.reportUnusedOverrides,
		p.findSources,
	} {
		step(r)
	}
	finding.Finalize(r.Findings)
	r.CountSeverities()
}

// applyConfig removes the findings of analyzers that are disabled at their
// location, and gives the others the severity that is configured there.
func (p *Pipeline) applyConfig(r *finding.Report) {
	r.RetainFindings(p.configureFinding)
}

func (p *Pipeline) configureFinding(f *finding.Finding) (enabled bool) {
	enabled = p.config.IsEnabled(f.Analyzer, p.isEnabledByDefault(f.Analyzer))
	severity := p.config.Analyzers.Severity[f.Analyzer]
	for _, i := range p.overrides.FindCandidates(f.Class) {
		if o := &p.config.Overrides[i]; o.Match(f.Class, f.Member) {
			enabled = o.Analyzers.IsEnabled(f.Analyzer, enabled)
			if s, ok := o.Analyzers.Severity[f.Analyzer]; ok {
				severity = s
			}
		}
	}
	if severity != 0 && !isGuarded(f) && !f.KeepsSeverity {
		f.DefaultSeverity = f.Severity
		f.Severity = severity
	}
	return enabled
}

func (p *Pipeline) isEnabledByDefault(analyzer string) bool {
	return !slices.Contains(p.optional, analyzer)
}

func isGuarded(f *finding.Finding) bool { return f.Severity == config.Note && !f.GuardDetail.IsZero() }

// findSources finds the source file of each frame in the user's code.
func (p *Pipeline) findSources(r *finding.Report) {
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Chain = slices.Clone(f.Chain) // findings may share one
		for frame := range f.ListUserFrames {
			setSourceFile(frame, p.sources[f.Module])
		}
		for _, caller := range f.Callers {
			setSourceFile(caller[0], p.sources[f.Module])
		}
	}
}

func setSourceFile(frame *finding.Location, sources *source.Finder) {
	if frame.InRepository {
		return
	}
	if file, ok := sources.Find(frame.Archive, frame.File); ok {
		frame.File = file
		frame.InRepository = true
	}
}
