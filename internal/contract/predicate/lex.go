package predicate

import (
	"unicode"
	"unicode/utf8"

	"tass/internal/javasyntax"
)

const maxTokens = 1000

// extraOperators are implication, its common misspelling, and the two range operators.
var extraOperators = []string{"==>", "=>", "..<", ".."}

// tokenize returns the tokens of a predicate without its comments, followed by an empty token.
func tokenize(text string) (tokens []javasyntax.Token) {
	// A TOML string turns \n into a line break before the lexer sees it, hence MultilineLiterals.
	lexer := javasyntax.Lexer{Source: text, UTF8: true, MultilineLiterals: true, ExtraOperators: extraOperators}
	for {
		token, terminated := lexer.ReadToken()
		switch {
		case token.Text == "":
			return append(tokens, token)
		case token.IsComment() && terminated:
			continue
		case token.IsComment():
			failf("a /* comment is not closed")
		case len(tokens) == maxTokens:
			failf("the predicate has more than %d symbols; split it into several", maxTokens)
		case !terminated:
			token.Text = token.Text[:1] // the parser reports a lone quote as an unterminated literal
		}
		tokens = append(tokens, token)
	}
}

// IsName reports whether word starts with a character that can start a Java identifier.
func IsName(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLetter(first) || first == '_' || first == '$'
}
