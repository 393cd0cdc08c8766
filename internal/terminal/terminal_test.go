package terminal

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestEscape(t *testing.T) {
	for text, expected := range map[string]string{
		`C:\src\Größe.java: "a"#b`: `C:\src\Größe.java: "a"#b`,
		"a\x1b[2Jb\r\nc":           `a\x1b[2Jb\r\nc`,
		"\u009b\u202e\u2028\xff":   `\u009b\u202e\u2028\xff`,
		"  ::error::x":             `  \x3a:error::x`,
		"x ###vso[task]":           `x #\x23\x23vso[task]`,
	} {
		if actual := Escape(text); actual != expected {
			t.Errorf("Escape(%q) = %s", text, actual)
		}
	}
	if actual := EscapeLines("a\n\t::b\n"); actual != "a\n\t\\x3a:b" {
		t.Errorf("EscapeLines returns %q", actual)
	}
}

func FuzzEscape(f *testing.F) {
	f.Add(" ::a##[b\x1b\xff")
	f.Fuzz(func(t *testing.T, text string) {
		actual := Escape(text)
		hasUnprintable := strings.ContainsFunc(actual, func(c rune) bool { return !strconv.IsPrint(c) })
		if !utf8.ValidString(actual) || hasUnprintable || strings.Contains(actual, "##") ||
			strings.HasPrefix(strings.TrimSpace(actual), ":") || Escape(actual) != actual {
			t.Errorf("got %q", actual)
		}
	})
}

func TestProgress(t *testing.T) {
	var screen strings.Builder
	p := &Progress{label: "checking", out: &screen, nextDraw: time.Now().Add(time.Hour)}
	p.Update(1, 4) // too soon to show
	p.nextDraw = time.Time{}
	p.Update(2, 4)
	p.Clear()
	p.nextDraw = time.Time{}
	p.Update(3, 4)
	expected := clearLineSequence + "checking [===============               ] 50%" + clearLineSequence
	if screen.String() != expected {
		t.Errorf("got %q", &screen)
	}
}

func TestClosedPipe(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	r.Close()
	if n, err := IgnoreClosedPipe(w).Write([]byte("abc")); n != 3 || err != nil {
		t.Errorf("got %d, %v", n, err)
	}
	w.Close()
	if _, err := IgnoreClosedPipe(w).Write([]byte("abc")); err == nil {
		t.Error("another error was ignored too")
	}
}
