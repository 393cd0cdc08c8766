package symbol

import (
	"flag"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestPatternMatch(t *testing.T) {
	for _, test := range []struct {
		pattern, name string
		expected      bool
	}{
		{"com.acme.**", "com.acme.deep.Main.run(int)", true},
		{"com.acme.*", "com.acme.Main$Inner.run(int)", true},
		{"com.acme.*", "com.acme.deep.Main", false},
		{"com/acme/Main", "com.acme.Main.FIELD", true},
		{"com.acme.Main", "com.acme.MainMenu", false},
		{"com.acme.Main.Inner", "com.acme.Main$Inner", true},
		{"com.acme.Main#run", "com.acme.Main.run(int, long)", true},
		{"com.acme.Main#run", "com.acme.Main.runAll()", false},
		{"com.acme.Main.run", "com.acme.Main.lambda$run$0(int)", true},
		{"com.acme.Main.run", "com.acme.Main.run$lambda$0()", true},
		{"com.acme.Main.<init>", "com.acme.Main.lambda$new$1()", true},
		{"com.acme.Main#run(int,*)", "com.acme.Main.run(int, java.lang.String)", true},
		{"com.acme.Main#run(int)", "com.acme.Main.run(long)", false},
		{"com.acme.Main#run(java.lang.String...)", "com.acme.Main.run(java.lang.String[])", true},
		{"java.lang.Thread.onSpinWait*", "java.lang.Thread.onSpinWait()", true},
		{"java.lang.Thread.onSpinWait()", "java.lang.Thread.onSpinWait()", true},
		{"**.Test?", "a.b.Test1", true},
	} {
		pattern, err := ParsePattern(test.pattern)
		if actual := pattern.Match(test.name); err != nil || actual != test.expected {
			t.Errorf("pattern %s: Match(%s) = %t, %v; expected %t", test.pattern, test.name, actual, err, test.expected)
		}
	}
}

func TestGlobIsEquivalentToRegexp(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[ab.*?]{0,8}`).Draw(t, "glob")
		name := rapid.StringMatching(`[ab.$]{0,8}`).Draw(t, "name")
		for dot, glob := range map[string]Glob{"[.]": CompileGlob(text), "[.$]": compileNestingAwareGlob(text)} {
			expression := strings.NewReplacer("**", ".*", "*", "[^.]*", "?", "[^.]", ".", dot).Replace(text)
			expected := regexp.MustCompile("^" + expression + "$").MatchString(name)
			if actual := glob.Match(name); actual != expected {
				t.Errorf("Match = %t, expected %t as for regexp %s", actual, expected, expression)
			}
		}
	})
}

func FuzzPattern(f *testing.F) {
	f.Add("com.**.M?in#run(int, *)", "com.acme.Main.run(int, long)")
	f.Fuzz(func(t *testing.T, text, name string) {
		p, err := ParsePattern(text)
		if p.Match(name) && err != nil {
			t.Errorf("invalid pattern %q matches %q", text, name)
		}
	})
}
