package forbidden

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/program"
	"tass/classfile/graph"
	"tass/config"
)

// validationStatus is the result of validating a rule on one class path. Over all class paths of a
// run, the greatest status applies.
type validationStatus uint8

const (
	// missingClass means that the class does not exist.
	missingClass validationStatus = iota
	// inconclusive means that a library that is not on the class path may have the class or member.
	inconclusive
	// likelyConstant means that the compiler probably inlines the field.
	likelyConstant
	// missingMember means that the class exists, but no reference to the member can.
	missingMember
	// wrongSymbolKind means that the signature has the syntax of one kind of symbol but names
	// another, such as a package.
	wrongSymbolKind
	resolved
)

type validationResult struct {
	status validationStatus
	// createError is nil unless the status is an error. It is lazy, since suggestions are expensive.
	createError func() error
}

func newFailure(s validationStatus, format string, args ...any) validationResult {
	return validationResult{s, func() error { return fmt.Errorf(format, args...) }}
}

// maxRuleErrors limits the errors of one run.
const maxRuleErrors = 20

// reportInvalidRules returns an error for the rules that can match on no class path and target
// of the run. It reports a warning for each inconclusive rule and each empty signature file.
func reportInvalidRules(pass *analysis.Pass, rules *ruleSet) error {
	for _, path := range rules.emptyFiles {
		classes.Report(pass, classes.Problem{
			File: classes.File{Archive: path}, Severity: config.Warning, Detail: emptySignatureFile.With(struct{}{}),
			Advice: "add its signatures, or remove it from the configuration",
		})
	}
	warnings, err := validateRules(rules.rules, classes.Of(pass).Program)
	for _, warning := range warnings {
		classes.Report(pass, warning)
	}
	return err
}

func validateRules(rules []*rule, p *program.Program) (warnings []classes.Problem, _ error) {
	pending := slices.DeleteFunc(slices.Clone(rules), func(r *rule) bool { return r.ignoreMode == ignoreUnresolvable })
	results := map[*rule]validationResult{}
	validatePending := func(g *graph.Graph) (hasPending bool) {
		v := newValidator(g, g.ClassPath.Complete && !p.Config.Partial)
		pending = slices.DeleteFunc(pending, func(r *rule) bool {
			result := v.validateRule(resolveRule(r, v.nameResolver))
			if best, ok := results[r]; !ok || result.status > best.status {
				results[r] = result
			}
			return result.status == resolved
		})
		return len(pending) > 0
	}
	if len(pending) > 0 && validatePending(p.Graph) {
		p.OtherGraphs(validatePending)
	}

	var errs []error
	isReported := map[[2]string]bool{}
	for _, r := range pending {
		result := results[r]
		fileAndClass := [2]string{r.file, r.class}
		switch {
		case r.ignoreMode == ignoreMissingClasses && result.status <= inconclusive:
		case result.createError != nil && len(errs) == maxRuleErrors:
			return nil, errors.Join(append(errs, errors.New("further invalid rules are not listed"))...)
		case result.createError != nil:
			errs = append(errs, r.addLocation(result.createError()))
		case result.status == likelyConstant || !isReported[fileAndClass]:
			isReported[fileAndClass] = true
			warnings = append(warnings, createRuleWarning(r, result.status))
		}
	}
	return warnings, errors.Join(errs...)
}

func createRuleWarning(r *rule, s validationStatus) classes.Problem {
	p := classes.Problem{File: classes.File{Archive: r.file}, Severity: config.Warning}
	reference := ruleReference{Line: r.line, Signature: r.String()}
	switch {
	case s == likelyConstant:
		p.Detail = constantRule.With(reference)
		p.Advice = "the compiler inlines constants, so no class file references one; remove the rule"
	case r.kind == globKind:
		p.Detail = unmatchedGlobRule.With(reference)
		p.Advice = "check its spelling; " + ignoreMissingAdvice
	default:
		p.Detail = unresolvedRule.With(reference)
		p.Advice = "check its spelling, or pass a --classpath that has it; " + ignoreMissingAdvice
	}
	return p
}
