package gradle

import (
	"slices"
	"strings"
)

// statement is a line of a Groovy or Kotlin script, without its comments.
type statement struct {
	// blocks holds the header of each enclosing block.
	blocks []string
	text   string
	// qualifiedText is text prefixed with blocks, so that a { b = 1 } becomes a.b = 1.
	qualifiedText string
}

func newStatement(blocks []string, text string) statement {
	parts := append(slices.Clone(blocks[:min(len(blocks), maxBlocks)]), text)
	return statement{parts[:len(parts)-1], text, strings.Join(parts, ".")}
}

// maxBlocks limits the nesting depth that a statement records, and maxHeaderLength the length of
// each block header.
const (
	maxBlocks       = 16
	maxHeaderLength = 256
)

// parseScript splits script into statements; a block header is a statement too. It recognizes only
// strings, comments and brackets, which Groovy and Kotlin share.
func parseScript(script string) (statements []statement) {
	var (
		text   strings.Builder
		blocks []string
		open   = []int{0} // the number of open parentheses and brackets per block
	)
	finish := func() string {
		finished := strings.TrimSpace(text.String())
		text.Reset()
		if finished != "" {
			statements = append(statements, newStatement(blocks, finished))
		}
		return finished
	}
	for script != "" {
		token := peekToken(script)
		script = script[len(token):]
		switch brackets := &open[len(open)-1]; {
		case strings.HasPrefix(token, "//"), strings.HasPrefix(token, "/*"):
		case token == "{":
			head := finish()
			blocks = append(blocks, head[:min(len(head), maxHeaderLength)])
			open = append(open, 0)
		case token == "}":
			finish()
			if len(blocks) > 0 {
				if open[len(open)-2] > 0 { // as in configure(subprojects.findAll { ... }) { ... }
					text.WriteString(blocks[len(blocks)-1])
				}
				blocks = blocks[:len(blocks)-1]
				open = open[:len(open)-1]
			}
		case token == ";", token == "\n" && *brackets <= 0 && !isIncomplete(text.String()):
			finish()
		case token == "\n", token == "\r":
			text.WriteByte(' ')
		case token == "(", token == "[":
			*brackets++
			text.WriteString(token)
		case token == ")", token == "]":
			*brackets--
			text.WriteString(token)
		default:
			text.WriteString(token)
		}
	}
	finish()
	return statements
}

// isIncomplete reports whether a statement continues on the next line.
func isIncomplete(text string) bool {
	text = strings.TrimRight(text[max(0, len(text)-maxHeaderLength):], " \t")
	return strings.HasSuffix(text, ",") || strings.HasSuffix(text, "=") || isBareCondition(strings.TrimSpace(text))
}

// isBareCondition reports whether text is an if or else whose body is on the next line.
func isBareCondition(text string) bool {
	if text == "else" {
		return true
	}
	text = strings.TrimSpace(strings.TrimPrefix(text, "else"))
	condition, isIf := strings.CutPrefix(text, "if")
	condition = strings.TrimSpace(condition)
	if !isIf || !strings.HasPrefix(condition, "(") {
		return false
	}
	depth := 0
	for condition != "" {
		token := peekToken(condition)
		condition = condition[len(token):]
		switch token {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return condition == ""
}

// peekToken returns the comment, string literal or byte at the start of script.
func peekToken(script string) string {
	switch {
	case strings.HasPrefix(script, "//"):
		line, _, _ := strings.Cut(script, "\n")
		return line
	case strings.HasPrefix(script, "/*"):
		return sliceThrough(script, 2, "*/")
	case strings.HasPrefix(script, `"""`), strings.HasPrefix(script, "'''"):
		return sliceThrough(script, 3, script[:3])
	case script[0] == '"', script[0] == '\'':
		return script[:measureString(script)]
	}
	return script[:1]
}

// sliceThrough returns script up to and including the first end at or after index start.
func sliceThrough(script string, start int, end string) string {
	if i := strings.Index(script[start:], end); i >= 0 {
		return script[:start+i+len(end)]
	}
	return script
}

// measureString returns the length of the string literal at the start of script. It stops at the
// end of the line, since a quote may also occur in a Groovy /regex/.
func measureString(script string) int {
	templates := 0
	for i := 1; i < len(script); i++ {
		switch c := script[i]; {
		case c == '\n':
			return i
		case c == '\\':
			i++
		case c == script[0] && templates == 0:
			return i + 1
		case c == '{' && script[i-1] == '$' && script[0] == '"':
			templates++
		case c == '}' && templates > 0:
			templates--
		}
	}
	return len(script)
}

// listStrings returns the content of each string literal in text.
func listStrings(text string) (found []string) {
	for text != "" {
		token := peekToken(text)
		text = text[len(token):]
		if token[0] == '"' || token[0] == '\'' {
			found = append(found, strings.Trim(token, token[:1]))
		}
	}
	return found
}

// cutAfterWord returns the text after the first occurrence of word outside string literals.
func cutAfterWord(text, word string) (rest string, found bool) {
	if !strings.Contains(text, word) {
		return "", false
	}
	for i := 0; i < len(text); i += len(peekToken(text[i:])) {
		rest, found = strings.CutPrefix(text[i:], word)
		if found && (i == 0 || !isWordByte(text[i-1])) && (rest == "" || !isWordByte(rest[0])) {
			return rest, true
		}
	}
	return "", false
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// splitWords returns the qualified identifiers and the numbers in text.
func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool {
		return c > 0x7F || c != '.' && c != '-' && !isWordByte(byte(c))
	})
}
