package metadata

import (
	"fmt"
	"slices"
	"strings"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/refindex"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

var missingTypeArgument = finding.NewKind("missing-type-argument", func(owner string, c finding.Context) string {
	return fmt.Sprintf(
		"class %s, which reflection reads from the generic signature of %s, does not exist",
		c.Symbol,
		owner,
	)
})

func (k checker) checkSignature(call *constprop.Operation) {
	for _, c := range k.listReceiverClasses(call) {
		file := c.ReadBody().File
		supertypes := parseTypes(file.Pool.ReadUTF8(file.Attributes.ReadConstantIndex(&file.Pool, "Signature")))
		if len(supertypes) == 0 {
			continue
		}
		types := supertypes[:1]
		if call.Name == "getGenericInterfaces" {
			types = supertypes[1:]
		}
		for _, p := range k.findMissingTypes(call, c.String(), types) {
			k.reportRead(call, p)
		}
	}
}

// checkMemberSignature checks a read of the generic types of a member that is looked up by a constant name.
func (k checker) checkMemberSignature(call *constprop.Operation) {
	origin := constprop.Of(k.pass).FindOrigin(call.GetOperand(0))
	if origin == nil || origin.Lookup == nil || origin.Lookup.Result != constprop.Found {
		return
	}
	m := origin.Lookup.Member
	if !m.Exists() || !m.Class.HasClassFile() {
		return
	}
	file := m.Class.ReadBody().File
	signature := file.Pool.ReadUTF8(m.Index.GetDeclaration(file).Attributes.ReadConstantIndex(&file.Pool, "Signature"))
	if _, rest, isMethod := strings.Cut(signature, "("); isMethod {
		parameters, result, _ := strings.Cut(rest, ")")
		signature, _, _ = strings.Cut(result, "^")
		if call.Name == "getGenericParameterTypes" {
			signature = parameters + ";" // ends a trailing primitive type
		}
	}
	for _, p := range k.findMissingTypes(call, m.String(), parseTypes(signature)) {
		classes.Report(k.pass, p)
	}
}

// findMissingTypes returns a problem for each missing class among types, which are from the signature of owner.
func (k checker) findMissingTypes(call *constprop.Operation, owner string, types [][]string) (found []classes.Problem) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(types...)))) {
		if argument := k.loader.LoadClass(name); k.graph.IsCertainlyMissing(argument) {
			found = append(found, newProblem(call, argument.String(), typeNotPresent, missingTypeArgument.With(owner)))
		}
	}
	return found
}

// reportRead reports p, as a warning unless the receiver of call is a constant.
func (k checker) reportRead(call *constprop.Operation, p classes.Problem) {
	if k.loadConstantClass(call.GetOperand(0)) == nil {
		p.Severity = config.Warning
	}
	classes.Report(k.pass, p)
}

// listReceiverClasses returns the loadable classes that are known to be the receiver of a method of Class:
// a constant or, for this.getClass(), the checked concrete subclasses of the caller.
func (k checker) listReceiverClasses(call *constprop.Operation) []*graph.Class {
	if c := k.loadConstantClass(call.GetOperand(0)); c != nil {
		return []*graph.Class{c}
	}
	if !isCallOnThisClass(call) || call.Class.HasLoadError() {
		return nil
	}
	subclasses := []*graph.Class{call.Class}
	isSuperclass := func(kind summary.RefKind) bool { return kind == summary.RefSuperclass }
	for i := 0; i < len(subclasses); i++ {
		query := refindex.Query{Class: subclasses[i], MatchKind: isSuperclass}
		for c := range refindex.Of(k.pass).FindReferrers(query) {
			if c.Super == subclasses[i] && !c.HasLoadError() {
				subclasses = append(subclasses, c)
			}
		}
	}
	return slices.DeleteFunc(subclasses, func(c *graph.Class) bool { return c.HasAnyKnownFlag(classfile.Abstract) })
}

// parseTypes returns, for each class type in a ClassSignature or a list of types (JVMS 4.7.9.1), the classes that
// reflection loads for it. That excludes the bounds of type parameters and wildcards, which it resolves lazily.
func parseTypes(signature string) (types [][]string) {
	rest := signature
	if strings.HasPrefix(rest, "<") {
		rest = skipUntil(rest, '>')
	}
	for depth := 0; rest != ""; {
		// rest starts with a type, or with what ends a list of type arguments.
		end := strings.IndexAny(rest, "<;.")
		switch tag := rest[0]; {
		case tag == '+' || tag == '-':
			rest = skipType(rest[1:])
		case tag == '<':
			depth++
			rest = rest[1:]
		case tag == '>':
			depth--
			rest = rest[1:]
		case end < 0:
			return nil
		case tag == 'L':
			if depth == 0 {
				types = append(types, nil)
			}
			if last := len(types) - 1; last >= 0 {
				types[last] = append(types[last], rest[1:end])
			}
			rest = rest[end:]
		case tag == 'T':
			rest = rest[end:]
		case tag == '.': // the simple name of a member class
			rest = strings.TrimLeftFunc(rest, func(c rune) bool { return c != '<' && c != ';' })
		default:
			rest = rest[1:]
		}
	}
	return types
}

// skipType returns what follows the reference type at the start of text.
func skipType(text string) string {
	if element := strings.TrimLeft(text, "["); element != "" && element[0] != 'L' && element[0] != 'T' {
		return element[1:] // an array of primitives
	}
	return skipUntil(text, ';')
}

// skipUntil returns what follows the first delimiter that leaves no angle bracket open, or "".
func skipUntil(text string, delimiter byte) string {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '<':
			depth++
		case '>':
			depth--
		}
		if text[i] == delimiter && depth == 0 {
			return text[i+1:]
		}
	}
	return ""
}
