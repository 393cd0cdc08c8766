package javasyntax

import (
	"strings"
	"unicode/utf8"
)

// Token is an identifier, keyword, literal, operator, separator or comment. Start is its byte offset.
type Token struct {
	Text  string
	Start int
}

// GetEnd returns the offset after the token's last byte.
func (t Token) GetEnd() int { return t.Start + len(t.Text) }

// IsWord reports whether t is an identifier, a keyword or a numeric literal.
func (t Token) IsWord() bool {
	return t.Text != "" && (IsIdentifierByte(t.Text[0]) || IsNumber(t.Text))
}

// IsQuoted reports whether t is a string literal, a text block or a character literal.
func (t Token) IsQuoted() bool { return t.Text != "" && (t.Text[0] == '"' || t.Text[0] == '\'') }

// IsComment reports whether t is a line comment or a block comment.
func (t Token) IsComment() bool { return startsComment(t.Text) }

// IsNumber reports whether text starts with a numeric literal.
func IsNumber(text string) bool {
	digits := strings.TrimPrefix(text, ".")
	return digits != "" && isDigit(digits[0])
}

// IsAssignmentOperator reports whether text is = or a compound assignment operator (JLS 15.26).
func IsAssignmentOperator(text string) bool {
	switch text {
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=":
		return true
	}
	return false
}

// IsIdentifierByte reports whether char can occur in an identifier, in some encoding that extends ASCII.
func IsIdentifierByte(char byte) bool {
	lower := toLower(char)
	return 'a' <= lower && lower <= 'z' || isDigit(char) || char == '_' || char == '$' || char >= utf8.RuneSelf
}

func startsComment(text string) bool {
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*")
}

func isDigit(char byte) bool { return '0' <= char && char <= '9' }

// toLower converts an ASCII letter to lower case, and no other byte to a letter.
func toLower(char byte) byte { return char | 0x20 }
