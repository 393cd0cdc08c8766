package marker

import (
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"
)

// source holds a file's raw content, and its text after the translation of Unicode escapes (JLS 3.3), which can start
// or end a comment.
type source struct {
	content, text string
	// escapes holds the end offset of each escape in content and in text.
	escapes []struct{ content, text int }
}

func newSource(content string) *source {
	s := &source{content: content, text: content}
	if !strings.Contains(content, `\u`) {
		return s
	}
	var text strings.Builder
	text.Grow(len(content))
	for rest := content; ; {
		before, after, found := strings.Cut(rest, `\`)
		text.WriteString(before)
		if !found {
			s.text = text.String()
			return s
		}
		digits := strings.TrimLeft(after, "u")
		if len(digits) < len(after) && len(digits) >= 4 {
			if char, err := strconv.ParseUint(digits[:4], 16, 16); err == nil {
				text.WriteRune(rune(char))
				rest = digits[4:]
				s.escapes = append(s.escapes, struct{ content, text int }{len(content) - len(rest), text.Len()})
				continue
			}
		}
		text.WriteByte('\\')
		// The second of two backslashes starts no escape.
		if rest, found = strings.CutPrefix(after, `\`); found {
			text.WriteByte('\\')
		}
	}
}

// toContentOffset converts an offset in text to an offset in content.
func (s *source) toContentOffset(offset int) int {
	n := sort.Search(len(s.escapes), func(i int) bool { return s.escapes[i].text > offset })
	if n == 0 {
		return offset
	}
	return s.escapes[n-1].content + offset - s.escapes[n-1].text
}

// sliceContent returns the raw content that corresponds to text[start:end].
func (s *source) sliceContent(start, end int) string {
	return s.content[s.toContentOffset(start):s.toContentOffset(end)]
}

// cursor tracks the 1-based line and column of an increasing offset.
type cursor struct {
	content              string
	offset, line, column int
}

func newCursor(content string) cursor { return cursor{content, 0, 1, 1} }

func (c *cursor) advance(to int) {
	skipped := c.content[c.offset:to]
	if last := strings.LastIndexAny(skipped, "\r\n"); last >= 0 {
		c.line += strings.Count(skipped, "\n") + strings.Count(skipped, "\r") - strings.Count(skipped, "\r\n")
		c.column = 1
		skipped = skipped[last+1:]
	}
	c.offset = to
	c.column += utf8.RuneCountInString(skipped)
}
