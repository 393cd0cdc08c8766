package driver

import (
	"cmp"
	"errors"
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/artifacts"
	"tass/analyzers/facts/enclosing"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

// candidate is a finding with the problem that it was created from.
type candidate struct {
	finding.Finding
	problem *classes.Problem
}

// findingBuilder completes the problems of one unit with the facts about their program.
type findingBuilder struct {
	unit       *classes.Unit
	categories map[*analysis.Analyzer]Category
	run        *programRun
	scope      *reachability.Scope
	guards     *guard.Finder
	enclosing  *enclosing.Finder
	artifacts  *artifacts.Index
}

// createFindings turns the problems of unit into findings.
func (s *session) createFindings(run *programRun, unit *classes.Unit) ([]finding.Finding, error) {
	problems := unit.TakeProblems()
	if len(problems) == 0 {
		return nil, nil
	}
	guards, guardErr := getFact[*guard.Finder](run.facts, guard.Analyzer)
	declarations, enclosingErr := getFact[*enclosing.Finder](run.facts, enclosing.Analyzer)
	archives, artifactsErr := getFact[*artifacts.Index](run.facts, artifacts.Analyzer)
	if err := errors.Join(guardErr, enclosingErr, artifactsErr); err != nil {
		return nil, err
	}
	builder := findingBuilder{unit, s.categories, run, run.scope, guards, declarations, archives}

	candidates := make([]candidate, 0, len(problems))
	hasError := map[causeKey]bool{}
	for i := 0; i < len(problems) && !unit.IsCancelled(); i++ {
		p := &problems[i]
		if !run.target.includesClass(p.Place.Class) ||
			s.firstErrorOnly && (cmp.Or(p.Severity, config.Error) != config.Error || hasError[getCauseKey(p)]) {
			continue
		}
		f, err := builder.createFinding(p)
		if err != nil {
			return nil, err
		}
		if !run.isOnTarget(f.FindUserFrame()) {
			continue
		}
		run.dependencies.Attribute(&f, p.Provider)
		candidates = append(candidates, candidate{f, p})
		if s.firstErrorOnly {
			hasError[getCauseKey(p)] = f.Severity == config.Error && !f.SuppressedByAnnotation
		}
	}
	candidates = deduplicateCandidates(candidates)
	if s.FindCallers {
		if err := builder.addCallers(run, candidates); err != nil {
			return nil, err
		}
	}
	findings := make([]finding.Finding, len(candidates))
	for i := range candidates {
		findings[i] = candidates[i].Finding
	}
	return findings, nil
}

type causeKey struct {
	detail finding.Detail
	symbol string
}

func getCauseKey(p *classes.Problem) causeKey {
	if !p.Cause.IsZero() {
		return causeKey{detail: p.Cause}
	}
	return causeKey{p.Detail, p.Symbol}
}

func (b findingBuilder) createFinding(p *classes.Problem) (finding.Finding, error) {
	g := b.unit.Graph
	f := finding.Finding{
		Analyzer: p.Analyzer.Name, Severity: cmp.Or(p.Severity, config.Error), Module: b.unit.Config.ModuleName,
		Detail: p.Detail, CauseDetail: p.Cause, Advice: p.Advice, Symbol: p.Symbol, Descriptor: p.Descriptor,
		Location: getLocation(p.Place), Targets: []string{g.Target.Name}, DuplicateArchive: p.DuplicateArchive,
	}
	if p.File.Archive != "" {
		f.Archive, f.Entry = p.File.Archive, p.File.Entry
	}
	if p.Use != summary.RefDeclaration {
		f.Throws = classfile.ToBinaryName(p.Failure.Throws)
	}
	if p.Provider != nil && p.Provider.HasClassFile() && p.Provider.Batch.Archive.Name != f.Archive {
		f.Provider = p.Provider.Batch.Archive.Name
		if g.IsAssumedDependency(p.Provider) {
			f.Severity = min(f.Severity, config.Warning)
			f.Advice = "rebuild both modules, or set this module's classpath if it does not depend on the other"
		}
	}
	f.IsInLibrary = b.artifacts.IsLibrary(f.Archive)
	result := b.assignSeverity(&f, p)
	if p.Place.Class == nil {
		b.setReach(&f, nil)
		return f, nil
	}

	f.SupertypeArchives = listSupertypeArchives(f.Archive, p.Provider, p.Place.Class)
	b.completeAdvice(&f, p)
	chain, isSuppressed, err := b.findUnsuppressedChain(p, b.findCallChain(p, result), result.Level)
	for _, position := range chain {
		f.Chain = append(f.Chain, *b.run.getFrame(position))
	}
	f.SuppressedByAnnotation = isSuppressed
	b.setReach(&f, slices.Concat(chain, result.Path, []graph.Position{p.Place}))
	return f, err
}

// guardSeverities has the highest severity of a failure at each level of protection.
var guardSeverities = [...]config.Severity{
	guard.Unguarded: config.Error, guard.MaybeGuarded: config.Warning, guard.Guarded: config.Note,
}

// assignSeverity lowers the severity of f for a guard, which it returns, a library or an optional dependency.
func (b findingBuilder) assignSeverity(f *finding.Finding, p *classes.Problem) (result guard.Result) {
	if p.Place.Class != nil && p.Failure.Throws != "" {
		result = b.guards.FindGuard(cmp.Or(p.Trigger, p.Place), p.Failure)
		f.Severity = min(f.Severity, guardSeverities[result.Level])
	}
	if p.IsForAuthor && f.IsInLibrary {
		f.LowerSeverity(config.Note)
		f.KeepsSeverity = !b.unit.IsInput() && p.Place.Class != nil
	} else if isMissingClass(p) {
		result = b.guards.ApplyOptionalDependency(result, p.Place, p.Failure, p.Provider)
		f.LowerSeverity(guardSeverities[result.Level])
	}
	f.GuardDetail = result.Reason
	return result
}

func isMissingClass(p *classes.Problem) bool {
	return p.Failure.Throws == graph.NoClassDefFoundError && p.Place.Class != nil &&
		p.Provider != nil && p.Provider.Origin == graph.Missing
}

// setReach sets the strongest evidence that f runs. path has the known positions that lead to it, and its own.
func (b findingBuilder) setReach(f *finding.Finding, path []graph.Position) {
	userPath := slices.DeleteFunc(path, func(position graph.Position) bool {
		return b.artifacts.IsLibrary(position.Class.Batch.Archive.Name)
	})
	isEntryPoint := func(position graph.Position) bool {
		return position.Member != 0 && b.scope.IsEntryPoint(position.Class.GetMember(position.Member))
	}
	switch {
	case len(b.unit.Config.Entry) > 0 || slices.ContainsFunc(userPath, isEntryPoint):
		f.Reach = finding.FromEntryPoint
	case !f.IsInLibrary:
		f.Reach = finding.InUserCode
	case len(userPath) > 0 || len(f.Chain) > 0:
		f.Reach = finding.FromUserCode
	}
	if f.IsInLibrary && len(f.Chain) == 0 && len(userPath) > 0 {
		f.ReachedFrom = new(getLocation(userPath[len(userPath)-1]))
	}
}

// findCallChain returns the shortest call chain from the user's code to p or,
// if that one is guarded, the unguarded chain that the guard search found.
func (b findingBuilder) findCallChain(p *classes.Problem, result guard.Result) []graph.Position {
	member := p.Place.Member
	if p.Failure.Phase == guard.Loading {
		member = 0
	}
	chain := b.scope.GetCallChain(p.Place.Class, member, p.Use)
	if len(chain) == 0 || p.Trigger.Class != nil || len(result.Path) == 0 || !b.guards.HasLocalGuard(chain, p.Failure) {
		return chain
	}
	for i, position := range slices.Backward(result.Path) {
		if b.scope.IsRoot(position.Class) {
			return slices.Clone(result.Path[i:])
		}
	}
	return chain
}
