package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"tass/classfile"
	"tass/classfile/symbol"
)

// Pattern selects methods, as in "push(int x)", "read(..)" or "public get*()".
type Pattern struct {
	Text string
	// RequiredFlags and ExcludedFlags are the modifiers that a method must and must not have.
	RequiredFlags, ExcludedFlags classfile.Flags
	// Result is a type, or empty for any. Class is empty for the contract's own.
	Result, Class, Name string
	Parameters          []Parameter
}

// Parameter is a type, "*" for any type or ".." for any number of parameters, with an optional name.
type Parameter struct{ Type, Name string }

const anyParameters = ".."

// ParsePattern parses a method pattern. It also accepts a Java method declaration.
func ParsePattern(text string) (Pattern, error) {
	p := Pattern{Text: strings.TrimSpace(text), Parameters: []Parameter{{Type: anyParameters}}}
	syntaxError := fmt.Errorf(
		`%q is not a method pattern, such as "push(int x)", "read(..)", "get*()" or "new(String name)"`, text)
	parsed, err := symbol.Parse(eraseTypeArguments(strings.ReplaceAll(p.Text, classfile.Constructor, "new")))
	words := strings.Fields(parsed.Name)
	if err != nil || len(words) == 0 || parsed.Suffix != "" && !strings.HasPrefix(parsed.Suffix, "throws ") {
		return p, syntaxError
	}
	for _, word := range words[:len(words)-1] {
		if !p.addModifier(word) {
			if p.Result != "" || word[0] == '!' {
				return p, syntaxError
			}
			p.Result = word
		}
	}
	p.Class, p.Name = symbol.SplitName(words[len(words)-1])
	if p.Name == "" {
		return p, syntaxError
	}
	if !p.HasWildcard() { // the JDK's API does not record this one
		p.RequiredFlags &^= classfile.Synchronized
	}
	if parsed.HasParameterList() && !p.parseParameters(parsed.Parameters) {
		return p, syntaxError
	}
	return p, nil
}

// eraseTypeArguments removes the type arguments from text.
func eraseTypeArguments(text string) string {
	for arguments := regexp.MustCompile(`<[^<>]*>`); arguments.MatchString(text); {
		text = arguments.ReplaceAllString(text, " ")
	}
	return text
}

func (p *Pattern) addModifier(word string) bool {
	word, negated := strings.CutPrefix(word, "!")
	flag, known := map[string]classfile.Flags{
		"public": classfile.Public, "protected": classfile.Protected, "private": classfile.Private,
		"static": classfile.Static, "final": classfile.Final, "abstract": classfile.Abstract,
		"synchronized": classfile.Synchronized, "native": classfile.Native,
	}[word]
	switch {
	case word == "default" && !negated:
		p.RequiredFlags |= classfile.Public
		p.ExcludedFlags |= classfile.Abstract | classfile.Static
		known = true
	case negated:
		p.ExcludedFlags |= flag
	default:
		p.RequiredFlags |= flag
	}
	return known
}

func (p *Pattern) parseParameters(parameters []string) bool {
	p.Parameters = nil
	for _, parameter := range parameters {
		words := strings.Fields(parameter)
		words = slices.DeleteFunc(words, func(word string) bool { return word == "final" })
		if len(words) == 0 || len(words) > 2 ||
			words[0] == anyParameters && (len(words) > 1 || p.findAnyParameters() >= 0) {
			return false
		}
		p.Parameters = append(p.Parameters, Parameter{words[0], strings.Join(words[1:], "")})
	}
	return true
}

func (p *Pattern) findAnyParameters() int {
	return slices.Index(p.Parameters, Parameter{Type: anyParameters})
}

// HasWildcard reports whether the method name contains a wildcard.
func (p *Pattern) HasWildcard() bool { return symbol.HasWildcard(p.Name) }

// MatchName reports whether p matches the method name of class. A constructor matches "new" or its class's
// name, and never a wildcard.
func (p *Pattern) MatchName(class, name string) bool {
	if strings.HasPrefix(name, "<") {
		return name == classfile.Constructor &&
			(p.Name == "new" || !p.HasWildcard() && matchType(p.Name, classfile.ToDescriptor(class)))
	}
	return symbol.CompileGlob(p.Name).Match(classfile.DecodeModifiedUTF8(name))
}

// MatchSignature reports whether p matches flags and descriptor, and returns each parameter's name, or "".
func (p *Pattern) MatchSignature(flags classfile.Flags, descriptor string) (names []string, ok bool) {
	types := slices.Collect(classfile.ListParameterTypes(descriptor))
	parameters := p.Parameters
	if index := p.findAnyParameters(); index >= 0 && len(types) >= len(parameters)-1 {
		parameters = slices.Replace(slices.Clone(parameters), index, index+1,
			slices.Repeat([]Parameter{{Type: "*"}}, len(types)-len(parameters)+1)...)
	}
	for _, parameter := range parameters {
		names = append(names, parameter.Name)
	}
	return names, flags&p.RequiredFlags == p.RequiredFlags && !flags.HasAny(p.ExcludedFlags) &&
		(p.Result == "" || matchType(p.Result, classfile.ParseReturnType(descriptor))) &&
		slices.EqualFunc(parameters, types, func(p Parameter, t string) bool { return matchType(p.Type, t) })
}

// matchType accepts a pattern that omits the package and the enclosing classes.
func matchType(pattern, descriptor string) bool {
	if unicode.IsUpper(rune(pattern[0])) && classfile.FormatType(descriptor) == "java.lang.Object"+pattern[1:] {
		return true // a type variable, such as T
	}
	return pattern == "*" || symbol.HasNameSuffix(classfile.FormatType(descriptor), pattern)
}
