package driver

import (
	"slices"

	"tass/analyzers/classes"
	"tass/analyzers/facts/callers"
	"tass/analyzers/facts/enclosing"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/classfile/graph"
)

// annotationFilter is the callers.Filter of the annotations that suppress a finding.
type annotationFilter struct {
	enclosing *enclosing.Finder
	run       *programRun
	// mayBeAbsentAPI is true if @IgnoreJRERequirement applies, which states that the code copes with one.
	mayBeAbsentAPI bool
}

func (b findingBuilder) getAnnotationFilter(p *classes.Problem) annotationFilter {
	category := b.categories[p.Analyzer]
	isInvalidClass := p.Failure.Throws == graph.VerifyError || p.Failure.Throws == graph.ClassFormatError
	return annotationFilter{b.enclosing, b.run, category != Policy && category != Behavior && !isInvalidClass}
}

// suppressesProblem is isAnnotated for the position of p. The verifier fails a whole class,
// so for its failures @IgnoreJRERequirement counts only around the class.
func (f annotationFilter) suppressesProblem(p *classes.Problem) bool {
	if p.Failure.Phase == guard.Linking {
		if f.isAnnotated(p.Place.Class.GetPosition()) {
			return true
		}
		f.mayBeAbsentAPI = false
	}
	return f.isAnnotated(p.Place)
}

// IsExcluded reports whether the user has suppressed the finding at a position of its call chain. The annotations
// of a library state nothing about the code that it calls.
func (f annotationFilter) IsExcluded(position graph.Position) bool {
	return position.Class.Origin == graph.Input && f.isAnnotated(position)
}

// isAnnotated reports whether an annotation around position suppresses the finding.
func (f annotationFilter) isAnnotated(position graph.Position) bool {
	scope := f.run.suppressionScopes.Get(position, func() suppressionScope { return f.findScope(position) })
	return scope == allFindings || scope == absentAPIs && f.mayBeAbsentAPI
}

// suppressionScope is the set of findings that the annotations around a position suppress.
type suppressionScope uint8

const (
	noFindings suppressionScope = iota
	absentAPIs
	allFindings
)

func (f annotationFilter) findScope(position graph.Position) suppressionScope {
	scope := noFindings
	for annotation := range f.enclosing.ListAnnotations(position) {
		switch name := annotation.GetSimpleName(); {
		case name == "SuppressForbidden" || slices.Contains(f.run.config.SuppressAnnotations, name):
			return allFindings
		case name == "IgnoreJRERequirement":
			scope = absentAPIs
		}
	}
	return scope
}

// findUnsuppressedChain returns chain or, if an annotation on it suppresses p, another chain
// without one and with no guard above level. If there is none, it returns chain and true.
func (b findingBuilder) findUnsuppressedChain(
	p *classes.Problem, chain []graph.Position, level guard.Level,
) (_ []graph.Position, isSuppressed bool, _ error) {
	filter := b.getAnnotationFilter(p)
	if filter.suppressesProblem(p) {
		return chain, true, nil
	}
	if !slices.ContainsFunc(chain, filter.IsExcluded) {
		return chain, false, nil
	}
	finder, err := getFact[*callers.Finder](b.run.facts, callers.Analyzer)
	if err != nil {
		return nil, false, err
	}
	criterion := b.createCriterion(p, level)
	criterion.Filter = entryChainFilter{filter, b.scope}
	other, found := finder.FindShortestChain(p.Place, criterion)
	switch {
	case !found:
		return chain, true, nil
	case len(other) == 0 || other[0].Class.Origin != graph.Input:
		return other, false, nil
	}
	return append(b.scope.GetCallChain(other[0].Class, other[0].Member, 0), other...), false, nil
}

// entryChainFilter also excludes a site in the inputs whose own chain, from an entry point, is suppressed.
type entryChainFilter struct {
	annotations annotationFilter
	scope       *reachability.Scope
}

func (f entryChainFilter) IsExcluded(position graph.Position) bool {
	return f.annotations.IsExcluded(position) || position.Class.Origin == graph.Input &&
		slices.ContainsFunc(f.scope.GetCallChain(position.Class, position.Member, 0), f.annotations.IsExcluded)
}
