package gradle

import (
	"fmt"
	"testing"
)

const sample = `a { b 1, // c
  2; d("}\"", "${e("{")}") { f = '''
}''' } } /* { */ g
`

func TestParseScript(t *testing.T) {
	expected := `[a a.b 1,    2 a.d("}\"", "${e("{")}") a.d("}\"", "${e("{")}").f = '''` + "\n}''' g]"
	var lines []string
	for _, s := range parseScript(sample) {
		lines = append(lines, s.qualifiedText)
	}
	if actual := fmt.Sprint(lines); actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}

func FuzzScript(f *testing.F) {
	f.Add(sample + "def x = [y: z]\nz = JavaVersion.VERSION_1_8\nminSdk y\n" +
		"animalsniffer.ignore \"$x${y}\"\nconfigure(subprojects - project(':a')) { b }")
	f.Fuzz(func(t *testing.T, script string) {
		p := &project{variables: variables{}}
		p.statements = p.selectStatements(parseScript(script), true)
		p.addAssignments(p.statements)
		p.listAssignedValues("minSdk")
		for _, s := range p.statements {
			p.evaluateStrings(s.text)
			if s.text == "" || p.evaluateAPILevel(s.text) < 0 {
				t.Errorf("the statement %q is empty or has a negative number", s.qualifiedText)
			}
		}
	})
}
