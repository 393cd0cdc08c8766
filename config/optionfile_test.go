package config

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestParseOptions(t *testing.T) {
	for text, expected := range map[string]string{
		"-Xmx1g --add-opens a/b=ALL-UNNAMED":          "1 -Xmx1g= 0-0; 1 --add-opens=a/b=ALL-UNNAMED 0-0",
		"# comment\r\n--add-opens\r\na/b=c # why\r\n": "2 --add-opens=a/b=c 0-0",
		"8:-Xa\n9-:-Xb\n8-13:-Xc":                     "1 -Xa= 8-8; 2 -Xb= 9-0; 3 -Xc= 8-13",
		"9-:--add-opens\n9-:a/b=c":                    "1 --add-opens=a/b=c 9-0",
		`-Da="b #c\\d" '-De=f'`:                       `1 -Da=b #c\d 0-0; 1 -De=f 0-0`,
		"\"-Da=b\\\n    c\"\n-Xd":                     "2 -Da=bc 0-0; 3 -Xd= 0-0",
		"-Da=\"unterminated\n-Db=\"\\":                "1 -Da=unterminated 0-0; 2 -Db= 0-0",
		"-cp -odd.jar -jar app.jar --add-opens=a/b=c": "1 -cp=-odd.jar 0-0",
		"-Xa\n--add-opens":                            "f:2: --add-opens has no value",
		"@other":                                      `f:1: "@other": the JVM does not expand`,
	} {
		options, err := parseOptions("f", text)
		var actual []string
		for _, o := range options {
			actual = append(actual, fmt.Sprintf("%d %s=%s %d-%d", o.Line, o.Name, o.Value, o.MinRelease, o.MaxRelease))
		}
		if err != nil && !strings.HasPrefix(err.Error(), expected) ||
			err == nil && strings.Join(actual, "; ") != expected {
			t.Errorf("parseOptions(%q) = %q, %v; expected %q", text, actual, err, expected)
		}
	}
}

func TestJVMOptionsOfModules(t *testing.T) {
	enterTempDir(t,
		FileName, "jvm-options = 'a'\n[[module]]\ninputs = 'x'\n[[module]]\ninputs = 'y'\njvm-options = 'b'",
		"a", "\ufeff--add-opens=m/a=other,ALL-UNNAMED --add-opens=m/named=other 17-:--add-opens=m/late=ALL-UNNAMED",
		"b", "--add-opens m/b=ALL-UNNAMED")
	c, err := (&Flags{JVM: JVM{AddOpens: []string{"m/flag=ALL-UNNAMED"}}}).Load(testAnalyzers)
	if err != nil {
		t.Fatal(err)
	}
	for i, expected := range [][]string{{"m/flag", "m/a"}, {"m/flag", "m/b"}} {
		if actual := c.ResolveModules()[i].JVM.ListOpens(11); !slices.Equal(actual, expected) {
			t.Errorf("module %d: ListOpens(11) = %q, expected %q", i, actual, expected)
		}
	}
}

func FuzzParseOptions(f *testing.F) {
	f.Add("8-:--add-opens \"a\\\n b\" # c")
	f.Fuzz(func(t *testing.T, text string) {
		options, _ := parseOptions("f", text)
		for _, o := range options {
			if !strings.HasPrefix(o.Name, "-") || o.Line < 1 {
				t.Errorf("parseOptions(%q) returned the invalid option %+v", text, o)
			}
		}
	})
}
