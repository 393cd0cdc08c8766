package baseline

import (
	"cmp"
	"fmt"
	"slices"

	"tass/config"
	"tass/driver/finding"
	"tass/driver/source"
)

// FixedEntry describes the findings about the baseline itself.
var FixedEntry = finding.Rule{
	Name: config.FixedEntry,
	Doc: `report baseline entries that match no finding

The finding has been fixed, and its entry would hide the next one at that location.
tass check --prune-baseline removes such entries.`,
}

type fixedArguments struct{ Analyzer, Subject, Location string }

var (
	fixedFinding = finding.NewKind("fixed-baseline-entry", func(a fixedArguments, _ finding.Context) string {
		return fmt.Sprintf("fixed: %s no longer reports %s in %s", a.Analyzer, a.Subject, a.Location)
	})
	fixedCaller = finding.NewKind("fixed-baseline-caller", func(caller string, _ finding.Context) string {
		return "fixed: " + caller + " no longer reaches a finding that the baseline accepts for it"
	})
)

// reportFixed adds a finding to r for each fixed entry.
func (b *Baseline) reportFixed(r *finding.Report, m *matching, repository source.Repository) {
	fixed := slices.Concat(m.fixed, m.fixedCallers)
	if len(fixed) == 0 || !b.config.IsEnabled(config.FixedEntry, true) {
		return
	}
	r.Summary.Fixed = len(fixed)
	r.Rules = append(r.Rules, FixedEntry)
	path, _ := repository.ToRepositoryPath(b.config.Baseline)
	for _, e := range fixed {
		detail := fixedFinding.With(fixedArguments{e.analyzer, e.subject, e.location})
		if e.analyzer == callerColumn {
			detail = fixedCaller.With(e.location)
		}
		r.Findings = append(r.Findings, finding.Finding{
			Analyzer:    config.FixedEntry,
			Severity:    cmp.Or(b.config.Analyzers.Severity[config.FixedEntry], config.Note),
			Detail:      detail,
			CauseDetail: finding.Text.With("the baseline accepts findings that are fixed"),
			Advice:      "run tass check --prune-baseline",
			Location:    finding.Location{File: path, InRepository: true, Line: e.line},
		})
	}
	finding.Finalize(r.Findings[len(r.Findings)-len(fixed):])
}
