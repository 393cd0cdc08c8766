package entrypoints

import (
	"slices"
	"strings"
	"testing"

	"tass/config"
)

func TestParseProperties(t *testing.T) {
	expected := []listing{{"key", "a.A"}, {"key", "b.B"}}
	for _, text := range []string{
		"key=a.A,b.B", "\uFEFFkey : a.A , b.B,\r\n", "  key a.A,b.B\rother=c.C", "key=\\\r\n  a.A,\\\r\n\tb.\\\n B\\",
		"# key=c.C \\\n! key=d.D\nother=\\\\\nkey=a.A,b.B",
	} {
		actual, err := parseResource(config.Discovery{Key: "k*"}, []byte(text))
		if err != nil || !slices.Equal(actual, expected) {
			t.Errorf("%q: got %v, %v; expected %v", text, actual, err, expected)
		}
	}
}

func FuzzParseResource(f *testing.F) {
	f.Add([]byte("a.A # comment\nkey=\\\n b.B,c.C"))
	f.Add([]byte(`<a><b class="a.A">b.B</b></a>`))
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, rule := range []config.Discovery{{}, {Key: "*"}, {Element: "b"}, {Attribute: "class"}} {
			listings, _ := parseResource(rule, text)
			for _, l := range listings {
				if l.className == "" || l.className != strings.TrimSpace(l.className) {
					t.Errorf("%+v yields the class name %q", rule, l.className)
				}
			}
		}
	})
}
