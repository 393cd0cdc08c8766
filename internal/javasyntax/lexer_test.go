package javasyntax

import (
	"strings"
	"testing"
)

func TestReadToken(t *testing.T) {
	rangeOperators := []string{"..<", ".."}
	for _, test := range []struct {
		lexer    Lexer
		expected string // tokens separated by ¦, with ? after an unterminated one
	}{
		{Lexer{Source: "a>>>=b>>c-->d::e"}, "a¦>>>=¦b¦>>¦c¦--¦>¦d¦::¦e"},
		{Lexer{Source: "1.5e-3f-.5+0xE-0x1.8p+1-1_0L"}, "1.5e-3f¦-¦.5¦+¦0xE¦-¦0x1.8p+1¦-¦1_0L"},
		{Lexer{Source: "a/*/ */b// c\r\nd/* e"}, "a¦/*/ */¦b¦// c¦d¦/* e?"},
		{Lexer{Source: `"\"//"'\''`}, `"\"//"¦'\''`},
		{Lexer{Source: "\"\"\"\n\"a\"\n\"\"\";"}, "\"\"\"\n\"a\"\n\"\"\"¦;"},
		{Lexer{Source: "\"a\nb"}, `"a?¦b`},
		{Lexer{Source: "\"a\nb\"", MultilineLiterals: true}, "\"a\nb\""},
		{Lexer{Source: "caf\xe9 a≤b"}, "caf\xe9¦a≤b"},
		{Lexer{Source: "café≤1≤b\u00a0c", UTF8: true}, "café¦≤¦1¦≤¦b¦c"},
		{Lexer{Source: "0..5 1L..<n", ExtraOperators: rangeOperators}, "0¦..¦5¦1L¦..<¦n"},
	} {
		var texts []string
		for {
			token, terminated := test.lexer.ReadToken()
			if token.Text == "" {
				break
			}
			text := test.lexer.Source[token.Start:token.GetEnd()]
			if !terminated {
				text += "?"
			}
			texts = append(texts, text)
		}
		if actual := strings.Join(texts, "¦"); actual != test.expected {
			t.Errorf("%q: actual %q, expected %q", test.lexer.Source, actual, test.expected)
		}
	}
}
