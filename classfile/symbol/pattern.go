package symbol

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"tass/classfile"
)

// Pattern selects classes and members by name. The zero value matches nothing.
//
// The name is a Glob in which "." also matches the "$" of a nested class, and "#"
// matches only between a class and its member. In the parameter list, "*"
// matches any text.
type Pattern struct {
	text string
	name Glob
	// qualifier is name without its last segment: the class, if that segment is a member.
	qualifier Glob
	// parameterList includes the parentheses. It is empty if every overload matches.
	parameterList Glob
}

// ParsePattern parses a pattern such as com.acme.** or demo.Main#run(int, *).
func ParsePattern(text string) (Pattern, error) {
	text = strings.TrimSpace(text)
	s, err := Parse(text)
	switch {
	case text == "":
		return Pattern{}, errors.New("a pattern cannot be empty")
	case err != nil:
		return Pattern{}, fmt.Errorf("invalid pattern %q: %w", text, err)
	case s.Name == "":
		return Pattern{}, fmt.Errorf("invalid pattern %q: expected a method name before the parameter list", text)
	case strings.HasSuffix(s.Name, "."):
		return Pattern{}, fmt.Errorf("pattern %q ends in a dot; use %q to match a package and its subpackages",
			text, s.Name+"**")
	case s.Suffix != "":
		return Pattern{}, fmt.Errorf("invalid pattern %q: unexpected %q after the parameter list", text, s.Suffix)
	}
	qualifier, _ := SplitName(s.Name)
	p := Pattern{text: text, name: compileNestingAwareGlob(s.Name), qualifier: compileNestingAwareGlob(qualifier)}
	if s.HasParameterList() {
		list := strings.ReplaceAll(strings.Join(s.Parameters, ", "), "*", "**")
		p.parameterList = compileNestingAwareGlob("(" + list + ")")
	}
	return p, nil
}

func (p Pattern) String() string { return p.text }

// IsZero reports whether p is the zero value.
func (p Pattern) IsZero() bool { return p.text == "" }

// HasLiteral reports whether p contains anything but wildcards and separators.
func (p Pattern) HasLiteral() bool { return strings.Trim(p.text, "*?.#/()") != "" }

// Match reports whether p matches a fully qualified class, field or method name,
// such as java.lang.Thread.sleep(long, int).
func (p Pattern) Match(name string) bool { return p.MatchMember(SplitClassAndMember(name)) }

// MatchMember reports whether p matches a member of class, or class itself if
// member is empty. A class pattern matches the members and nested classes too.
// A method pattern without parameters matches all overloads and their lambdas.
func (p Pattern) MatchMember(class, member string) bool {
	if p.IsZero() {
		return false
	}
	name, parameterList := cutParameterList(member)
	switch {
	case len(p.parameterList.tokens) > 0:
		return p.name.Match(class, "#", name) && p.parameterList.Match(parameterList)
	case member == "":
		return p.name.matchEnclosing(class)
	case p.name.matchEnclosing(class, "#", name):
		return true
	}
	enclosingMethod, isLambda := parseLambdaName(name)
	return isLambda && p.name.Match(class, "#", enclosingMethod)
}

// MayMatchIn reports whether p matches class or could match one of its members.
// It lets callers skip a class without reading its member names.
func (p Pattern) MayMatchIn(class string) bool {
	return p.MatchMember(class, "") || len(p.qualifier.tokens) > 0 && p.qualifier.matchEnclosing(class)
}

// cutParameterList splits the formatted member run(int) into run and (int).
func cutParameterList(member string) (name, parameterList string) {
	if i := strings.IndexByte(member, '('); i >= 0 {
		return member[:i], member[i:]
	}
	return member, ""
}

// SplitClassAndMember splits a formatted, fully qualified name. A field of a class
// is distinguished from a class in a package by convention: class names are capitalized.
func SplitClassAndMember(qualifiedName string) (class, member string) {
	name, parameterList := cutParameterList(qualifiedName)
	class, _ = SplitName(name)
	_, simpleName := SplitName(class)
	initial, _ := utf8.DecodeRuneInString(simpleName)
	if class == "" || parameterList == "" && !unicode.IsUpper(initial) {
		return qualifiedName, ""
	}
	return class, qualifiedName[len(class)+1:]
}

// parseLambdaName returns the method that encloses a lambda of javac or scalac.
// Kotlin's run$lambda$0 needs no parsing: it already matches as nested in run.
func parseLambdaName(method string) (enclosingMethod string, isLambda bool) {
	suffix, isLambda := strings.CutPrefix(method, "lambda$")
	if !isLambda {
		suffix, isLambda = strings.CutPrefix(method, "$anonfun$")
	}
	enclosingMethod, _, _ = strings.Cut(suffix, "$")
	switch enclosingMethod {
	case "new":
		enclosingMethod = classfile.Constructor
	case "static":
		enclosingMethod = "<clinit>"
	}
	return enclosingMethod, isLambda
}
