package driver

import (
	"tass/analyzers/classes"
	"tass/analyzers/facts/callers"
	"tass/analyzers/facts/guard"
	"tass/classfile/graph"
	"tass/config"
	"tass/driver/finding"
)

// addCallers sets Callers in the candidates that are unguarded findings in a library.
func (b findingBuilder) addCallers(run *programRun, candidates []candidate) error {
	type query struct {
		member graph.Position
		callers.Criterion
	}
	results := map[query][]finding.Caller{} // the findings in one method mostly share theirs
	for i := range candidates {
		c := &candidates[i]
		if len(c.Chain) == 0 || c.problem.Place.Class.Origin == graph.Input || c.Severity == config.Note ||
			c.SuppressedByAnnotation {
			continue
		}
		finder, err := getFact[*callers.Finder](run.facts, callers.Analyzer)
		if err != nil {
			return err
		}
		level := guard.Unguarded
		if !c.GuardDetail.IsZero() {
			level = guard.MaybeGuarded
		}
		q := query{getMemberPosition(c.problem.Place), b.createCriterion(c.problem, level)}
		if _, isCached := results[q]; !isCached {
			results[q] = run.convertChains(finder.FindChains(q.member, q.Criterion))
		}
		c.Callers = results[q]
	}
	return nil
}

func getMemberPosition(position graph.Position) graph.Position {
	return graph.Position{Class: position.Class, Member: position.Member}
}

// convertChains returns the first chain of each member that is checked against the target.
func (p *programRun) convertChains(chains []callers.Chain) (result []finding.Caller) {
	isListed := map[graph.Position]bool{}
	for _, chain := range chains {
		member := getMemberPosition(chain[0])
		if isListed[member] || !p.isOnTarget(p.getFrame(chain[0])) {
			continue
		}
		isListed[member] = true
		caller := make(finding.Caller, len(chain))
		for i, position := range chain {
			caller[i] = p.getFrame(position)
		}
		result = append(result, caller)
	}
	return result
}

// getFrame returns the location of position, which all callers share.
func (p *programRun) getFrame(position graph.Position) *finding.Location {
	return p.frames.Get(position, func() *finding.Location { return new(getLocation(position)) })
}

// createCriterion admits the chains to p that have no suppressing annotation and no guard above level.
func (b findingBuilder) createCriterion(p *classes.Problem, level guard.Level) callers.Criterion {
	failure := p.Failure
	if p.Trigger.Class != nil {
		failure.Throws = "" // it is thrown elsewhere, so no handler on the chain applies
	}
	if p.Use.IsVerification() {
		failure.Phase = guard.Linking
	}
	return callers.Criterion{Failure: failure, Level: level, Filter: b.getAnnotationFilter(p)}
}
