package finding

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tass/config"
)

// Identity is the part of a finding that is stable while the surrounding code
// is edited, recompiled or checked against another target.
type Identity struct {
	// Location is the class, member or file that contains the finding. Subject is the symbol,
	// or else the kind with its arguments. A * replaces each compiler-generated number.
	Location, Analyzer, Subject string
	// Severity is the analyzer's default, so a finding is new if its code loses a
	// guard, or starts to use a class that it only declared.
	Severity config.Severity
}

// GetIdentity returns the identity of f in baselines of version 2.
func (f *Finding) GetIdentity() Identity {
	location := f.GetStableName()
	if location == "" && f.Archive != "" {
		location = StripVersion(f.Archive)
	}
	return f.createIdentity(location, nil)
}

// GetV1Identity returns the identity of f in fingerprints and in baselines of version 1.
func (f *Finding) GetV1Identity() Identity {
	id := f.createIdentity(f.GetStableName(), v1Subjects)
	id.Severity = cmp.Or(f.V1Severity, id.Severity)
	return id
}

// v1Subjects has, by kind, the message that identified a finding without a symbol
// in version 1. The operands are the kind's arguments. Users have stored these
// strings and their hashes, so the table is frozen: it does not follow the wording.
var v1Subjects = map[string]string{
	"non-constant-reflection": "reflection with %[1]s cannot be checked, because what it looks for is not a constant",
	"unreadable-library":      "the class path has an entry that cannot be read: %[1]s: %[3]s",
	"unreadable-service-file": "%[2]s in %[1]s cannot be read, so its providers are not checked: %[3]s",
	"rejected-jar":            "Java %[2]s and later load no class from %[1]s: %[3]s",
	"unresolved-rule":         "the rule on line %[1]s names %[2]s, which tass could not find",
	"unmatched-glob-rule":     "the rule on line %[1]s names %[2]s, which matches no known class",
	"constant-field-rule":     "the rule on line %[1]s names %[2]s, which is probably a compile-time constant",
	"unused-suppression":      "suppression matches no finding: %[1]s",
	"unused-override":         "override matches no class: in = %[1]s",
	"fixed-baseline-entry":    "fixed: %[1]s no longer reports %[2]s in %[3]s",
}

func (f *Finding) createIdentity(location string, templates map[string]string) Identity {
	subject := f.Symbol
	if subject == "" {
		subject = formatSubject(f.Detail, templates[f.Detail.GetKind()])
		if len(f.Targets) > 0 { // the argument of a text kind may name the target
			subject = strings.ReplaceAll(subject, JoinTargets(f.Targets, "or"), "the target")
		}
		if len(filepath.Ext(f.Archive)) > 1 { // the name of a directory may be any word
			subject = strings.ReplaceAll(subject, f.Archive, "the archive")
		}
	}
	if !f.Detail.IsZero() && f.Detail.definition.isChange {
		values := slices.DeleteFunc(f.Detail.listArguments(true), func(value string) bool { return value == "" })
		subject = strings.Join(slices.Concat([]string{f.Detail.GetKind(), f.Symbol}, values), " ")
	}
	return Identity{location, f.Analyzer, maskSerialNumbers(subject), cmp.Or(f.DefaultSeverity, f.Severity)}
}

// formatSubject applies template to the arguments of d. Without a template, it returns "kind(arguments)".
func formatSubject(d Detail, template string) string {
	switch {
	case !d.IsZero() && d.definition.isText:
		return d.arguments.(string)
	case template == "":
		return d.GetKind() + "(" + strings.Join(d.listArguments(true), ", ") + ")"
	}
	var operands []any
	for _, argument := range d.listArguments(false) {
		operands = append(operands, argument)
	}
	return fmt.Sprintf(template, operands...)
}

// GetStableName returns the name of the member, class or file, without the parts that recompilation changes.
func (l *Location) GetStableName() string {
	member := Location{Class: l.Class, Member: stripLambdaParameters(l.Member)}
	return maskSerialNumbers(cmp.Or(member.FormatName(), l.Entry, l.File))
}

// stripLambdaParameters removes the parameters of a lambda, which depend on the variables that it captures.
func stripLambdaParameters(member string) string {
	name, _, _ := strings.Cut(member, "(")
	if strings.Contains(name, "lambda$") || strings.Contains(name, "$lambda") || strings.Contains(name, "$anonfun$") {
		return name
	}
	return member
}

// maskSerialNumbers replaces the numbers that compilers generate, as in Main$1,
// lambda$run$0 and run$lambda-2.
func maskSerialNumbers(name string) string {
	var text strings.Builder
	copied := 0
	for i := 1; i < len(name); i++ {
		if isDigit(name[i]) && (name[i-1] == '$' || strings.HasSuffix(name[:i], "$lambda-")) {
			text.WriteString(name[copied:i] + "*")
			copied = len(name) - len(strings.TrimLeft(name[i:], "0123456789"))
		}
	}
	if copied == 0 {
		return name
	}
	return text.String() + name[copied:]
}
