package ltl

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isNamePart(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func tokenize(text string) (tokens []string, err error) {
	for text = strings.TrimSpace(text); text != ""; {
		token, length := scanOperator(text)
		if text[0] == '{' {
			length = measureBraced(text)
			if length == 0 {
				return nil, errUnclosedBrace
			}
			token = normalizeBraced(text[:length])
		} else if length == 0 {
			length = len(text) - len(strings.TrimLeftFunc(text, isNamePart))
			token = text[:length]
		}
		if length == 0 {
			r, _ := utf8.DecodeRuneInString(text)
			return nil, fmt.Errorf("%q is not valid in a formula; a Java predicate goes in braces, as in {size > 0}", r)
		}
		tokens = append(tokens, token)
		if len(tokens) > maxTokens {
			return nil, fmt.Errorf("the formula has more than %d tokens", maxTokens)
		}
		text = strings.TrimSpace(text[length:])
	}
	return tokens, nil
}

// scanOperator scans punctuation, and normalizes Java's spellings of the operators.
func scanOperator(text string) (token string, length int) {
	for _, s := range [...][2]string{
		{"<->", "<->"}, {"==>", "->"}, {"=>", "->"}, {"->", "->"},
		{"&&", "&"}, {"&", "&"}, {"||", "|"}, {"|", "|"}, {"!", "!"}, {"(", "("}, {")", ")"},
	} {
		if strings.HasPrefix(text, s[0]) {
			return s[1], len(s[0])
		}
	}
	return "", 0
}

var errUnclosedBrace = errors.New("unmatched {")

func normalizeBraced(text string) string { return "{" + strings.TrimSpace(text[1:len(text)-1]) + "}" }

// measureBraced returns the length of a predicate in braces, or 0 if it is unterminated.
func measureBraced(text string) int {
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && c == '}':
			return i + 1
		}
	}
	return 0
}
