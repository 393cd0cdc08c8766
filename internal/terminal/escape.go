package terminal

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Escape returns text as one line that no terminal or CI server interprets as a command. It escapes
// non-printable characters and the prefixes of CI commands: a leading colon, and "##" anywhere.
func Escape(text string) string {
	var escaped strings.Builder
	copied := 0
	start := len(text) - len(strings.TrimLeft(text, " "))
	for i, size := 0, 0; i < len(text); i += size {
		var c rune
		c, size = utf8.DecodeRuneInString(text[i:])
		var escapeSequence string
		switch {
		case c == ':' && i == start:
			escapeSequence = `\x3a`
		case c == '#' && i > 0 && text[i-1] == '#':
			escapeSequence = `\x23`
		case ' ' <= c && c <= '~', strconv.IsPrint(c) && size > 1:
			continue
		default:
			escapeSequence = strings.Trim(strconv.Quote(text[i:i+size]), `"`)
		}
		escaped.WriteString(text[copied:i] + escapeSequence)
		copied = i + size
	}
	return escaped.String() + text[copied:]
}

// EscapeLines applies Escape to each line of text, and preserves leading tabs.
func EscapeLines(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range lines {
		rest := strings.TrimLeft(line, "\t")
		lines[i] = line[:len(line)-len(rest)] + Escape(rest)
	}
	return strings.Join(lines, "\n")
}
