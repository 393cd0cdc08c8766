// Package javasyntax splits Java source text into tokens (JLS 3.5).
//
// The lexer makes one pass and takes the longest match; each token consumes at least one byte. It finds token
// boundaries only: it does not validate literals, and expects that Unicode escapes (JLS 3.3) are already translated.
package javasyntax

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lexer reads the tokens of Source from Offset on. With no option set, it accepts any encoding that extends ASCII,
// because it treats every non-ASCII byte as part of an identifier.
type Lexer struct {
	Source string
	Offset int

	// UTF8 decodes non-ASCII characters and classifies each as white space, part of an identifier, or a symbol.
	UTF8 bool
	// MultilineLiterals allows line breaks in string and character literals, and disables text blocks.
	MultilineLiterals bool
	// ExtraOperators are matched in order, before Java's tokens.
	ExtraOperators []string
}

// ReadToken returns the next token or comment, or an empty token at the end of Source.
// terminated is false for a literal or comment that lacks its closing delimiter.
func (l *Lexer) ReadToken() (token Token, terminated bool) {
	l.skipWhitespace()
	start := l.Offset
	length, terminated := l.measureToken(l.Source[start:])
	l.Offset += length
	return Token{l.Source[start:l.Offset], start}, terminated
}

func (l *Lexer) skipWhitespace() {
	for l.Offset < len(l.Source) && l.Source[l.Offset] <= ' ' {
		l.Offset++
	}
	if l.UTF8 {
		l.Offset = len(l.Source) - len(strings.TrimLeftFunc(l.Source[l.Offset:], unicode.IsSpace))
	}
}

func (l *Lexer) measureToken(text string) (length int, terminated bool) {
	if text == "" {
		return 0, true
	}
	for _, operator := range l.ExtraOperators {
		if strings.HasPrefix(text, operator) {
			return len(operator), true
		}
	}
	switch first := text[0]; {
	case IsNumber(text):
		return measureNumber(text), true
	case IsIdentifierByte(first):
		return l.measureIdentifier(text), true
	case first == '"' || first == '\'':
		return l.measureQuotedLiteral(text)
	case startsComment(text):
		return measureComment(text)
	}
	return measureOperator(text), true
}

// measureIdentifier also measures a non-ASCII symbol, which is a token of one character.
func (l *Lexer) measureIdentifier(text string) (length int) {
	for length < len(text) && IsIdentifierByte(text[length]) {
		size := 1
		if l.UTF8 && text[length] >= utf8.RuneSelf {
			var char rune
			char, size = utf8.DecodeRuneInString(text[length:])
			if !unicode.IsLetter(char) && !unicode.IsNumber(char) {
				return cmp.Or(length, size)
			}
		}
		length += size
	}
	return length
}

// measureNumber includes trailing letters, so that a malformed literal is one token. It stops before "..".
func measureNumber(text string) (length int) {
	exponentLetter, hasPoint := byte('e'), false
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X") {
		exponentLetter = 'p'
	}
	for ; length < len(text); length++ {
		switch char := text[length]; {
		case char < utf8.RuneSelf && IsIdentifierByte(char):
		case char == '.' && !hasPoint && !strings.HasPrefix(text[length:], ".."):
			hasPoint = true
		case (char == '+' || char == '-') && toLower(text[length-1]) == exponentLetter:
		default:
			return length
		}
	}
	return length
}

func (l *Lexer) measureQuotedLiteral(text string) (length int, terminated bool) {
	delimiter, isMultiline := text[:1], l.MultilineLiterals
	if !isMultiline && strings.HasPrefix(text, `"""`) {
		delimiter, isMultiline = `"""`, true
	}
	for length = len(delimiter); length < len(text); length++ {
		switch char := text[length]; {
		case char == '\\':
			length++
		case char == delimiter[0] && strings.HasPrefix(text[length:], delimiter):
			return length + len(delimiter), true
		case !isMultiline && (char == '\n' || char == '\r'):
			return length, false
		}
	}
	return len(text), false
}

func measureComment(text string) (length int, terminated bool) {
	if text[1] == '*' {
		if bodyLength := strings.Index(text[2:], "*/"); bodyLength >= 0 {
			return bodyLength + len("/**/"), true
		}
		return len(text), false
	}
	if lineEnd := strings.IndexAny(text, "\r\n"); lineEnd >= 0 {
		return lineEnd, true
	}
	return len(text), true
}

// measureOperator relies on every prefix of an operator being an operator. The exception, "...", is three tokens.
func measureOperator(text string) int {
	length := 1
	for length < len(text) && isMultiCharOperator(text[:length+1]) {
		length++
	}
	return length
}

func isMultiCharOperator(text string) bool {
	switch text {
	case "->", "::", "++", "--", "&&", "||", "==", "!=", "<=", ">=", "<<", ">>", ">>>":
		return true
	}
	return IsAssignmentOperator(text)
}
