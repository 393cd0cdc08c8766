package marker

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// In a fixture, "// want" precedes the diagnostic that is expected on that line.
func TestFixtures(t *testing.T) {
	for name, content := range readFixtures(t) {
		actual := map[int]LocatedDiagnostic{}
		for _, p := range Scan(content).Diagnostics {
			actual[p.Line] = p
		}
		for i, line := range strings.Split(content, "\n") {
			_, expected, isExpected := strings.Cut(strings.TrimSpace(line), "// want ")
			p, found := actual[i+1]
			if isExpected != found || !strings.Contains(p.Message, expected) {
				t.Errorf("%s:%d: actual %q, expected %q", name, i+1, p.Message, expected)
			}
			if found && (p.Advice == "" || !strings.Contains(line[p.Column-1:][:10], "VERIFY")) {
				t.Errorf("%s:%d: wrong column or no advice: %+v", name, i+1, p)
			}
		}
	}
}

func TestDiagnostics(t *testing.T) {
	const syntaxError = " cannot parse this file to locate its VERIFY statements: "
	for _, c := range []struct{ source, expected string }{
		{"class A {\r\n\r\té; //VERIFY x\n}", "3:5 VERIFY is not allowed outside"},
		{"class A { \\u0020 //VERIFY x\n}", "1:18 VERIFY is not allowed outside"},
		{"module m { //VERIFY x\n requires a; }", "1:12 VERIFY is not allowed outside"},
		{"class A { void f() { //VERIFY x\n }", "2:3" + syntaxError + `unexpected end of file, expected "}"`},
		{"class A { void f() { //VERIFY x\n g()); } }", "2:5" + syntaxError + `unexpected token ")"`},
		{"class A { { s = \"a;\n //VERIFY x\n } }", "1:17" + syntaxError + "unterminated literal"},
		{"class A { { /*VERIFY x } }", "1:13 "},
		{"class A { { //VERIFY x\n" + strings.Repeat("(", 3*maxNestingDepth), "2:9999" + syntaxError + "nesting depth"},
		{"class A { { //VERIFY x, \"why\"\n } }", "1:13 VERIFY takes no message"},
		{"class A { { //VERIFY x instanceof Map<?, ?>\n // ==== next\n } }", ""},
		{"class A { { //VERIFY x\r\n //   && y\r\n } }", "1:13 VERIFY ends with its line"},
		// Names that later became keywords.
		{"class A { { Enumeration enum = e(); assert(enum); //VERIFY enum != null\n yield(); //VERIFY x\n } }", ""},
		{"class A { { record module; //VERIFY x\n } }", ""},
		// A file without markers is not validated.
		{"class A { // VERIFY that\n", ""},
	} {
		actual := ""
		if diagnostics := Scan(c.source).Diagnostics; len(diagnostics) > 0 {
			actual = fmt.Sprintf("%d:%d %s", diagnostics[0].Line, diagnostics[0].Column, diagnostics[0].Message)
		}
		if !strings.HasPrefix(actual, c.expected) || c.expected == "" && actual != "" {
			t.Errorf("%.80q:\nactual   %s\nexpected %s", c.source, actual, c.expected)
		}
	}
}

func TestReadPackageAndModule(t *testing.T) {
	const source = "/* package no; */ @A package a . caf\\u00e9 /**/ .b; class C {{/*VERIFY x*/}}"
	if name, written := ReadPackage(source), Scan(source).Package; name != "a.café.b" || written != `a.caf\u00e9.b` {
		t.Errorf("got package %s, written %s", name, written)
	}
	actual, _ := ReadModule("import a.module.B; @B open module x.y {" +
		"requires static transitive java.desktop; requires transitive; exports p; }")
	if expected := (Module{"x.y", []string{"java.desktop", "transitive"}}); !reflect.DeepEqual(actual, expected) {
		t.Errorf("actual %v, expected %v", actual, expected)
	}
}

func FuzzScan(f *testing.F) {
	for _, content := range readFixtures(f) {
		f.Add(content)
	}
	f.Add("module a.b { requires static c; } //VERIFY x")
	f.Add("{switch(a){case 1->{/*VERIFY a\n * b*/yield 1;}}}")
	f.Fuzz(func(t *testing.T, content string) {
		ReadPackage(content)
		ReadModule(content)
		end := 0
		for _, m := range Scan(content).Markers {
			if m.Start < end || m.End > len(content) {
				t.Fatalf("%+v is out of order", m)
			}
			end = m.End
			actual, expected := strings.Count(m.Code+m.Rest, "\n"), strings.Count(content[m.Start:m.End], "\n")
			if actual != expected {
				t.Fatalf("%+v has %d line breaks of %d", m, actual, expected)
			}
		}
	})
}
