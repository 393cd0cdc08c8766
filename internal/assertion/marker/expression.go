package marker

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// expression is the body of a marker. javac checks its semantics; this package checks only that it cannot change how
// the surrounding code is parsed.
type expression struct {
	tokens []token
	// decorationOffsets holds the offsets of the asterisks that prefix the lines of a block comment.
	decorationOffsets []int
}

const (
	proseAdvice     = "write a boolean expression or, for an ordinary comment, put a space before VERIFY"
	multilineAdvice = "for a multi-line expression, write /*VERIFY ... */"
)

func readExpression(text string, c comment) (e expression, _ *Diagnostic) {
	stream := tokenize(text, c.bodyStart, c.bodyEnd)
	for i, t := range stream.tokens[:len(stream.tokens)-1] {
		previous := token{Start: c.bodyStart}
		if i > 0 {
			previous = stream.tokens[i-1]
		}
		startsLine := strings.ContainsAny(text[previous.GetEnd():t.Start], "\r\n")
		isInfix := endsOperand(previous) && startsOperand(stream.tokens[i+1])
		if t.Text == "*" && startsLine && !isInfix {
			e.decorationOffsets = append(e.decorationOffsets, t.Start)
		} else {
			e.tokens = append(e.tokens, t)
		}
	}
	if n := len(e.tokens); n > 0 && e.tokens[n-1].Text == ";" {
		e.tokens = e.tokens[:n-1]
	}
	switch {
	case stream.lexicalError != nil:
		return e, newError("VERIFY has an unterminated literal or comment", proseAdvice)
	case slices.ContainsFunc(stream.comments, func(c comment) bool { return c.isMarker }):
		return e, newError("VERIFY has another marker inside it, which would check nothing", "put each on its own line")
	}
	diagnostic := e.validate()
	if diagnostic == nil && continuationPattern().MatchString(text[c.end:]) {
		diagnostic = &Diagnostic{
			Message: "VERIFY ends with its line, so the comment below it checks nothing",
			Advice:  multilineAdvice, IsWarning: true,
		}
	}
	return e, diagnostic
}

// continuationPattern matches a comment on the next line that starts with an operator or a method call.
var continuationPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\r\n?|\n)[ \t]*//[ \t]*(?:&&|\|\||[=!]= |\.\w+\()`)
})

func endsOperand(t token) bool { return t.IsWord() || t.IsQuoted() || t.Text == ")" || t.Text == "]" }

func startsOperand(t token) bool {
	return t.IsWord() && t.Text != "instanceof" || t.IsQuoted() ||
		slices.Contains([]string{"(", "-", "+", "~", "++", "--"}, t.Text)
}

func (e expression) validate() *Diagnostic {
	if len(e.tokens) == 0 {
		return newError("VERIFY has no expression", proseAdvice)
	}
	if first := e.tokens[0]; !startsOperand(first) && first.Text != "!" || e.isProse() {
		return newError("VERIFY is not followed by a Java expression", proseAdvice)
	}
	last := e.tokens[len(e.tokens)-1]
	if !endsOperand(last) && !slices.Contains([]string{"}", ">", ">>", ">>>", "++", "--"}, last.Text) {
		return newError("VERIFY's expression is incomplete", "complete the expression; "+multilineAdvice)
	}
	return e.validateOperators()
}

// isProse reports whether e starts with two words that are never adjacent in a Java expression.
func (e expression) isProse() bool {
	t := e.tokens
	return len(t) > 1 && t[0].IsWord() && t[1].IsWord() && t[0].Text != "new" && t[1].Text != "instanceof"
}

func (e expression) validateOperators() (warning *Diagnostic) {
	unbalanced := newError("VERIFY's brackets do not match", "balance the brackets; "+multilineAdvice)
	var closingBrackets []byte
	blockDepth := 0 // a block may contain statements
	hasConditional := false
	for i, t := range e.tokens {
		switch t.Text {
		case "?":
			hasConditional = true
		case ":", ",": // a comma is never the last token, and may separate type arguments
			startsMessage := t.Text == ":" && !hasConditional || t.Text == "," && e.tokens[i+1].IsQuoted()
			if len(closingBrackets) == 0 && startsMessage {
				return newError("VERIFY takes no message, unlike assert", "put it in a comment after the expression")
			}
		case "(", "[", "{":
			closingBrackets = append(closingBrackets, ")]}"[strings.Index("([{", t.Text)])
			blockDepth += strings.Count(t.Text, "{")
		case ")", "]", "}":
			if len(closingBrackets) == 0 || closingBrackets[len(closingBrackets)-1] != t.Text[0] {
				return unbalanced
			}
			closingBrackets = closingBrackets[:len(closingBrackets)-1]
			blockDepth -= strings.Count(t.Text, "}")
		case ";":
			if blockDepth == 0 {
				return newError("VERIFY has more than one expression", "join them with &&, or give each its own marker")
			}
		case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=", "++", "--":
			if t.Text == "=" && len(closingBrackets) == 0 {
				return newError("VERIFY has an assignment, which would change the program", "compare with ==")
			}
			if blockDepth == 0 {
				warning = &Diagnostic{
					Message: "VERIFY changes a variable with " + t.Text +
						", so the program differs with and without its checks",
					Advice: "keep side effects out of the expression", IsWarning: true,
				}
			}
		}
	}
	if len(closingBrackets) > 0 {
		return unbalanced
	}
	return warning
}

// looksLikeCode distinguishes an expression such as "x > 0" from a one-word comment.
func (e expression) looksLikeCode() bool {
	operators := []string{"==", "!=", "<", ">", "<=", ">=", "<<", ">>", ">>>", "&&", "||", "!", "instanceof", "("}
	return slices.ContainsFunc(e.tokens, func(t token) bool {
		return slices.Contains(operators, t.Text)
	})
}

func (e expression) buildMarker(src *source, c comment) Marker {
	var code strings.Builder
	end := c.bodyStart
	if len(e.tokens) > 0 {
		end = e.tokens[len(e.tokens)-1].GetEnd()
	}
	from := c.bodyStart
	for _, offset := range e.decorationOffsets {
		if offset < end {
			code.WriteString(
				src.sliceContent(from, offset) + strings.Repeat(" ", len(src.sliceContent(offset, offset+1))),
			)
			from = offset + 1
		}
	}
	code.WriteString(src.sliceContent(from, end))
	return Marker{
		Start: src.toContentOffset(c.start), End: src.toContentOffset(c.end),
		Code: code.String(), Rest: src.sliceContent(end, c.end), Text: formatTokens(src, e.tokens),
	}
}

// formatTokens returns tokens on one line, without comments.
func formatTokens(src *source, tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Start > tokens[i-1].GetEnd() {
			text.WriteByte(' ')
		}
		text.WriteString(src.sliceContent(t.Start, t.GetEnd()))
	}
	return text.String()
}
