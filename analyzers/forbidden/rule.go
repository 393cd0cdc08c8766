package forbidden

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tass/classfile/symbol"
	"tass/config"
)

// rule forbids the classes or members that one signature matches.
type rule struct {
	signature
	message    string
	severity   config.Severity
	file       string
	line       int
	ignoreMode ignoreMode
	// jdkOnly restricts a glob to the classes of the JDK.
	jdkOnly bool
	// maxRelease, unless zero, is the last Java release to which the rule applies.
	maxRelease int
}

// ignoreMode selects the resolution failures of a rule that are not errors.
type ignoreMode uint8

const (
	ignoreNothing ignoreMode = iota
	ignoreMissingClasses
	ignoreUnresolvable
)

func (r *rule) addLocation(err error) error { return fmt.Errorf("%s:%d: %w", r.file, r.line, err) }

// signature is a class, a class glob, a field or a method, with unresolved names.
type signature struct {
	class, member string
	kind          signatureKind
	parameters    []string
}

// signatureKind lists the member kinds from most to least specific.
type signatureKind uint8

const (
	classKind signatureKind = iota
	globKind
	fieldKind
	methodKind
	overloadsKind
)

func (s signature) isMember() bool { return s.kind >= fieldKind }
func (s signature) isMethod() bool { return s.kind >= methodKind }

func (s signature) String() string {
	switch s.kind {
	case fieldKind:
		return s.class + "#" + s.member
	case methodKind:
		return s.class + "#" + s.member + "(" + strings.Join(s.parameters, ",") + ")"
	case overloadsKind:
		return s.class + "#" + s.member + "(**)"
	}
	return s.class
}

// parseFile parses a signature file of forbidden-apis.
// include returns the rules that the argument of @includeBundled names.
func parseFile(file, text string, include func(name string) ([]*rule, error)) (rules []*rule, err error) {
	defaults := rule{file: file}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for line := range strings.SplitSeq(text, "\n") {
		defaults.line++
		line = strings.TrimSpace(line)
		includedName, isInclude := config.ParseIncludeDirective(line)
		switch {
		case line == "" || line[0] == '#':
		case isInclude:
			var included []*rule
			included, err = include(includedName)
			rules = append(rules, included...)
		case line[0] == '@':
			err = defaults.applyDirective(line)
		default:
			r := defaults
			err = r.parseLine(line)
			rules = append(rules, &r)
		}
		if err != nil {
			return nil, defaults.addLocation(err)
		}
	}
	return rules, nil
}

// applyDirective updates the defaults in r for the lines that follow a directive.
func (r *rule) applyDirective(line string) error {
	name := strings.Fields(line)[0]
	argument := strings.TrimSpace(line[len(name):])
	switch strings.ToLower(name) {
	case "@defaultmessage":
		r.message = argument
		return nil
	case "@ignoremissingclasses":
		r.ignoreMode = ignoreMissingClasses
	case "@ignoreunresolvable":
		r.ignoreMode = ignoreUnresolvable
	case "@maxrelease":
		release, err := strconv.Atoi(argument)
		if err != nil || release < 1 {
			return fmt.Errorf("%s needs a Java release such as 17, got %q", name, argument)
		}
		r.maxRelease = release
		return nil
	default:
		return config.NewUnknownNameError("directive", name, []string{
			"@defaultMessage", "@ignoreMissingClasses", "@ignoreUnresolvable", config.IncludeDirective, "@maxRelease",
		})
	}
	if argument != "" {
		return fmt.Errorf("%s takes no argument, got %.200q", name, argument)
	}
	return nil
}

// parseLine parses a signature and its optional message.
func (r *rule) parseLine(line string) (err error) {
	text, message, hasMessage := strings.Cut(line, "@")
	if hasMessage {
		r.message = strings.TrimSpace(message)
	}
	if r.signature, err = parseSignature(text); err != nil {
		return fmt.Errorf("invalid signature %.200q: %w", strings.TrimSpace(text), err)
	}
	return nil
}

func parseSignature(text string) (s signature, err error) {
	parsed, err := symbol.Parse(text)
	if err != nil {
		return s, err
	}
	class, member, hasMember := strings.Cut(parsed.Name, "#")
	s = signature{class: class, member: member}
	isGlob, isMethod := symbol.HasWildcard(class), parsed.HasParameterList()
	switch {
	case isMethod && !hasMember:
		return s, errors.New("expected # between the class and the method")
	case !isQualifiedName(strings.NewReplacer("*", "x", "?", "x").Replace(s.class)):
		return s, errors.New("expected a class, such as java.util.Date, or a glob, such as java.awt.**")
	case isGlob && hasMember:
		return s, errors.New("a class glob cannot have a member")
	case isGlob:
		s.kind = globKind
	case !hasMember:
	case !isIdentifier(s.member) && (s.member != "<init>" || !isMethod):
		return s, errors.New("a field, method(...) or <init>(...) must follow the #")
	case !isMethod:
		s.kind = fieldKind
	case parsed.Suffix != "":
		return s, errors.New("only @ and a message may follow the parameter list")
	case slices.Equal(parsed.Parameters, []string{"**"}):
		s.kind = overloadsKind
	default:
		s.kind, s.parameters = methodKind, parsed.Parameters
	}
	for _, parameter := range s.parameters {
		if element, _ := symbol.SplitArrayType(parameter); !isQualifiedName(element) {
			return s, fmt.Errorf("invalid parameter type %.200q; expected a type such as java.util.List or int[], "+
				"without a name or type arguments", parameter)
		}
	}
	return s, nil
}

func isQualifiedName(text string) bool {
	return !slices.ContainsFunc(strings.Split(text, "."), func(part string) bool { return !isIdentifier(part) })
}

// isIdentifier accepts more than Java does, since Kotlin generates names with hyphens.
func isIdentifier(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(c rune) bool {
		return !unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark, unicode.Sc) && c != '_' && c != '-'
	})
}
