package forbidden

import (
	"fmt"

	"tass/analyzers/classes"
	"tass/driver/finding"
)

// violation holds the arguments of a forbidden-api finding.
type violation struct {
	// SymbolKind is "class", "annotation", "field", "method" or "constructor".
	SymbolKind string
	// Subtype is the class through which the symbol is referenced, and Supertype
	// the class that the rule matches. Each is empty if it is the symbol's class.
	Subtype, Supertype string
	// IsUnproven is set if it is unknown whether Subtype is a subtype of Supertype.
	IsUnproven bool
	// Glob and Message are those of the rule, if it has them.
	Glob, Message string
}

var forbiddenAPI = finding.NewKind("forbidden-api", func(v violation, c finding.Context) string {
	text := v.SymbolKind + " " + c.Symbol + " is forbidden"
	switch {
	case v.IsUnproven:
		text += " if " + v.Subtype + " is a subtype of " + v.Supertype
	case v.Supertype != "":
		text += " (as a subtype of " + v.Supertype + ")"
	case v.Subtype != "":
		text += " (used through " + v.Subtype + ")"
	}
	if v.Glob != "" {
		text += " by " + v.Glob
	}
	if v.Message != "" {
		text += ": " + v.Message
	}
	return text
})

// describeViolation returns p with the detail v and with the severity and message of r.
func (r *resolvedRule) describeViolation(p classes.Problem, v violation) classes.Problem {
	v.Message = r.message
	if r.kind == globKind {
		v.Glob = r.class
	}
	p.Detail = forbiddenAPI.With(v)
	if r.message == "" {
		p.Advice = "use another API, or annotate this use with @SuppressForbidden"
	}
	p.Severity = r.severity
	p.Independent = true
	return p
}

// ruleReference holds the arguments of a finding about a rule.
type ruleReference struct {
	Line      int `identity:"-"`
	Signature string
}

var (
	unresolvedRule    = newRuleKind("unresolved-rule", "tass could not find")
	unmatchedGlobRule = newRuleKind("unmatched-glob-rule", "matches no known class")
	constantRule      = newRuleKind("constant-field-rule", "is probably a compile-time constant")

	emptySignatureFile = finding.NewKind("empty-signature-file", func(struct{}, finding.Context) string {
		return "the signature file has no rules"
	})
)

func newRuleKind(name, predicate string) finding.Kind[ruleReference] {
	return finding.NewKind(name, func(r ruleReference, _ finding.Context) string {
		return fmt.Sprintf("the rule on line %d names %s, which %s", r.Line, r.Signature, predicate)
	})
}
