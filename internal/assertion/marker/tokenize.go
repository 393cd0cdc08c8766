package marker

import (
	"strings"
	"unicode/utf8"

	"tass/internal/javasyntax"
)

type token = javasyntax.Token

// comment is a comment whose first word is the keyword.
type comment struct {
	start, end int
	// bodyStart and bodyEnd delimit the text after the keyword.
	bodyStart, bodyEnd int
	// nextTokenIndex is the index of the token after the comment.
	nextTokenIndex int
	// isMarker is true if no white space precedes the keyword.
	isMarker bool
}

type tokenStream struct {
	tokens   []token
	comments []comment
	// lexicalError reports the first unterminated literal or comment.
	lexicalError *offsetDiagnostic
}

// tokenize returns the tokens of text[from:to], followed by an empty token.
func tokenize(text string, from, to int) *tokenStream {
	lexer := javasyntax.Lexer{Source: text[:to], Offset: from}
	stream := &tokenStream{tokens: make([]token, 0, (to-from)/12)}
	for {
		t, terminated := lexer.ReadToken()
		if t.IsComment() {
			stream.addComment(t, terminated)
			continue
		}
		if !terminated {
			stream.reportUnterminated(t.Start, "literal")
		}
		stream.tokens = append(stream.tokens, t)
		if t.Text == "" {
			return stream
		}
	}
}

func (stream *tokenStream) reportUnterminated(offset int, construct string) {
	if stream.lexicalError == nil {
		stream.lexicalError = newSyntaxError(offset, "unterminated "+construct)
	}
}

func newSyntaxError(offset int, cause string) *offsetDiagnostic {
	return &offsetDiagnostic{offset, Diagnostic{
		Message: "cannot parse this file to locate its VERIFY statements: " + cause,
		Advice:  "make the file compile with javac first",
	}}
}

// addComment records t if its first word is the keyword.
func (stream *tokenStream) addComment(t token, terminated bool) {
	body := t.Text[2:]
	if !terminated {
		stream.reportUnterminated(t.Start, "comment")
	} else if t.Text[1] == '*' {
		body = strings.TrimSuffix(body, "*/")
	}
	bodyEnd := t.Start + 2 + len(body)
	after, found := strings.CutPrefix(strings.TrimLeft(body, " \t"), keyword)
	// A non-ASCII byte here is most likely Unicode white space, which must not hide a marker.
	if found && (after == "" || !javasyntax.IsIdentifierByte(after[0]) || after[0] >= utf8.RuneSelf) {
		stream.comments = append(stream.comments, comment{
			start: t.Start, end: t.GetEnd(), bodyStart: bodyEnd - len(after), bodyEnd: bodyEnd,
			nextTokenIndex: len(stream.tokens), isMarker: strings.HasPrefix(body, keyword),
		})
	}
}
