package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tass/internal/javasyntax"
)

// Assignment gives a parameter or a monitor variable the value of an expression.
type Assignment struct{ Name, Expression string }

// parseEvent parses PHASE PATTERN [bind ASSIGNMENTS] [set ASSIGNMENTS] [if CONDITION].
func parseEvent(text string) (e Event, err error) {
	parts := regexp.MustCompile(`(?s)^(\w+)[\s\pZ]+(.*?)(?:[\s\pZ]+if\b\s*(.+))?$`).FindStringSubmatch(text)
	if parts == nil || !slices.Contains(phaseNames[:], strings.ToLower(parts[1])) {
		return e, fmt.Errorf(`%q is not an event; an event starts with call, return or throw, as in "return open(..)"`,
			text)
	}
	e.Phase = Phase(slices.Index(phaseNames[:], strings.ToLower(parts[1])))
	e.Condition = parts[3]
	pattern, lists := splitAssignments(parts[2])
	e.Bindings, e.Assignments = lists["bind"], lists["set"]
	e.Pattern, err = ParsePattern(pattern)
	return e, err
}

// parseBindings parses the value of a method's key bind.
func parseBindings(text string) ([]Assignment, error) {
	prefix, lists := splitAssignments("bind " + text)
	if prefix != "" || len(lists) != 1 {
		return nil, fmt.Errorf(`%q is not a list of bindings, such as "c = this, i = result"`, text)
	}
	return lists["bind"], nil
}

// splitAssignments returns the text before the first "bind NAME =" or "set NAME =", and the assignments after each of
// those keywords. An expression has no = of its own, so each one starts an assignment.
func splitAssignments(text string) (prefix string, lists map[string][]Assignment) {
	var tokens []javasyntax.Token
	for lexer := (javasyntax.Lexer{Source: text}); ; {
		token, _ := lexer.ReadToken() // an unterminated literal is an error of its expression
		if token.Text == "" {
			break
		}
		tokens = append(tokens, token)
	}
	lists = map[string][]Assignment{}
	var pending []Assignment // those after a comma, which precede their keyword in this backward scan
	end := len(text)
	for i := len(tokens) - 1; i >= 2; i-- {
		introducer := tokens[i-2].Text
		if tokens[i].Text != "=" || !slices.Contains([]string{"bind", "set", ","}, introducer) {
			continue
		}
		pending = slices.Insert(
			pending,
			0,
			Assignment{tokens[i-1].Text, strings.TrimSpace(text[tokens[i].GetEnd():end])},
		)
		end = tokens[i-2].Start
		if introducer != "," {
			lists[introducer] = append(pending, lists[introducer]...)
			pending = nil
		}
	}
	if pending != nil {
		return text, nil
	}
	return text[:end], lists
}

// parseDeclaration parses a parameter or monitor variable, such as "int count". The default type is Object.
func parseDeclaration(text string) (Parameter, error) {
	words := strings.Fields(eraseTypeArguments(text))
	if len(words) == 0 || len(words) > 2 || !regexp.MustCompile(`^[\pL_][\pL\d_]*$`).MatchString(words[len(words)-1]) {
		return Parameter{}, fmt.Errorf(`%q is not a declaration, such as "Thread owner" or "c"`, text)
	} else if len(words) == 1 {
		return Parameter{"Object", words[0]}, nil
	}
	return Parameter{words[0], words[1]}, nil
}
