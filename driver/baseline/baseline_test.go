package baseline

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"tass/config"
	"tass/driver/finding"
)

const path = "tass.baseline"

// prologue is what a run without inputs or a target writes before the entries.
const prologue = header + scopePrefix + "release inferred\n"

func writeFile(t testing.TB, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func readBaseline() string {
	data, _ := os.ReadFile(path)
	return string(data)
}

// compileSource writes Main.java, and returns a finding for each line that calls bad().
func compileSource(t *testing.T, lines ...string) (findings []finding.Finding) {
	t.Helper()
	writeFile(t, "Main.java", strings.Join(lines, "\n"))
	for i, line := range lines {
		if strings.Contains(line, "bad()") {
			findings = append(findings, createFinding("Main", i+1))
		}
	}
	return findings
}

func createFinding(class string, line int) finding.Finding {
	return finding.Finding{
		Analyzer: "missingmethod", Severity: config.Error, Symbol: "Lib.bad()",
		Location: finding.Location{
			Class: class, Member: "run()", File: class + ".java", InRepository: true, Line: line,
		},
	}
}

func applyBaseline(t testing.TB, request Request, findings ...finding.Finding) *finding.Report {
	t.Helper()
	b, err := Open(&config.Config{Baseline: path}, request)
	if err != nil {
		t.Fatal(err)
	}
	r := &finding.Report{Findings: slices.Clone(findings), Rules: []finding.Rule{{Name: "missingmethod"}}}
	if _, err := b.Apply(r); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEqualCallsInOneMethod(t *testing.T) {
	const ambiguity = "accepts 2 of 3 such findings here, and the new one may be any of them (lines 1, 2, 3)"
	t.Chdir(t.TempDir())
	applyBaseline(t, Request{Write: path}, compileSource(t, "a.bad()", "\tx  = b.bad()")...)
	expected := prologue + "Main.run() | missingmethod | Lib.bad() | a.bad()\n" +
		"Main.run() | missingmethod | Lib.bad() | x = b.bad()\n"
	if readBaseline() != expected {
		t.Fatalf("wrote\n%s", readBaseline())
	}
	for code, expected := range map[string]string{
		"; ; a.bad(); x = b.bad()":      "",
		"renamed.bad(); y = b.bad()":    "",
		"c.bad(); a.bad(); x = b.bad()": "Main.java:1",
		"a.bad(); c.bad(); x = b.bad()": "Main.java:2",
		"a.bad(); a.bad(); x = b.bad()": "Main.java:2 ambiguous",
		"c.bad(); d.bad(); x = b.bad()": "Main.java:2 ambiguous",
		"x = b.bad()":                   path + ":7",
		"a.bad()":                       path + ":8",
	} {
		var positions []string
		for _, f := range applyBaseline(t, Request{}, compileSource(t, strings.Split(code, ";")...)...).Findings {
			positions = append(positions, fmt.Sprint(f.File, ":", f.Line))
			if strings.Contains(f.Advice, ambiguity) {
				positions = append(positions, "ambiguous")
			}
		}
		if actual := strings.Join(positions, " "); actual != expected {
			t.Errorf("%s: actual %q, expected %q", code, actual, expected)
		}
	}
}

func TestEntryMatchesOnAnyTarget(t *testing.T) {
	t.Chdir(t.TempDir())
	createForTarget := func(target, reason string) finding.Finding {
		f := createFinding("Main", 1)
		f.Symbol = ""
		f.Detail = finding.Text.With("invalid on " + target)
		f.Targets = []string{target}
		f.Advice = reason
		return f
	}
	applyBaseline(t, Request{Write: path}, createForTarget("Java 8", ""))
	r := applyBaseline(t, Request{}, createForTarget("Java 11", "one"), createForTarget("Java 17", "another"))
	if len(r.Findings) != 0 || r.Summary.Baselined != 2 {
		t.Errorf("actual %+v", r)
	}
}

func TestFindingThatLosesItsGuardIsNew(t *testing.T) {
	t.Chdir(t.TempDir())
	guarded := createFinding("Main", 1)
	guarded.Severity = config.Note
	applyBaseline(t, Request{Write: path}, guarded)
	if readBaseline() != prologue {
		t.Errorf("a note was accepted:\n%s", readBaseline())
	}
	applyBaseline(t, Request{Write: path, Notes: true}, guarded)
	if s := applyBaseline(t, Request{}, createFinding("Main", 1)).Summary; s.Errors != 1 || s.Fixed != 1 {
		t.Errorf("actual %+v", s)
	}
}

func TestSeverityIsPartOfIdentity(t *testing.T) {
	t.Chdir(t.TempDir())
	note, warning := createFinding("Main", 1), createFinding("Main", 2)
	note.Severity = config.Note
	warning.Severity = config.Warning
	applyBaseline(t, Request{Write: path}, note, warning)
	if s := applyBaseline(t, Request{}, note, warning).Summary; s.Warnings != 0 || s.Notes != 1 || s.Fixed != 0 {
		t.Errorf("the same findings again give %+v", s)
	}
	if s := applyBaseline(t, Request{}, createFinding("Main", 2)).Summary; s.Errors != 1 {
		t.Errorf("a warning that became an error gives %+v", s)
	}
}

func TestPruneOnlyRemoves(t *testing.T) {
	t.Chdir(t.TempDir())
	const kept = "tass baseline 1\r\n# ours\r\n" +
		"  B.run()|MissingMethod|Lib.bad()\r\nC.run() | deprecated | Lib.bad()\r\n"
	writeFile(t, path, "\ufeff"+kept+"A.run() | missingmethod | Lib.bad()")
	s := applyBaseline(t, Request{Prune: true}, createFinding("B", 1), createFinding("New", 1)).Summary
	if readBaseline() != kept || s.Errors != 1 || s.Baselined != 1 {
		t.Errorf("actual %+v and %q", s, readBaseline())
	}
}

func TestOpenRejectsInvalidRequests(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, test := range []struct {
		text     string
		partial  bool
		request  Request
		expected string
	}{
		{text: "tass baseline 3\n", expected: `:1: unsupported baseline version "3", expected 1 or 2`},
		{text: "tass baseline 3\n", request: Request{Write: path}, expected: "will not overwrite"},
		{text: header + "<<<<<<< HEAD\n", expected: ":6: a merge conflict"},
		{text: header + "A.run() | missingmethod\n", expected: ":6: invalid entry"},
		{text: "a | b | c\n", expected: "not a baseline"},
		{text: "PK\x03\x04", request: Request{Write: path}, expected: "will not overwrite " + path},
		{text: "# only a comment", request: Request{Write: path}, expected: "will not overwrite " + path},
		{text: header, partial: true, request: Request{Write: path}, expected: "cannot prune or rewrite"},
		{text: header, partial: true, request: Request{Prune: true}, expected: "cannot prune"},
	} {
		writeFile(t, path, test.text)
		_, err := Open(&config.Config{Baseline: path, Partial: test.partial}, test.request)
		if err == nil || !strings.Contains(err.Error(), test.expected) {
			t.Errorf("%+v: actual %v", test, err)
		}
	}
	writeFile(t, path, header+"<<<<<<< HEAD\n")
	applyBaseline(t, Request{Write: path})
	if readBaseline() != prologue {
		t.Errorf("a conflict is not overwritten")
	}
}

func TestGitMergesBranches(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	t.Chdir(t.TempDir())
	for name, classes := range map[string]string{"base": "ACEG", "ours": "ABCEG", "theirs": "ACE", path: "ABCE"} {
		var findings []finding.Finding
		for _, class := range classes {
			findings = append(findings, createFinding(string(class), len(name)))
		}
		applyBaseline(t, Request{Write: name}, findings...)
	}
	merged, err := exec.Command("git", "merge-file", "-p", "ours", "base", "theirs").Output()
	if err != nil || string(merged) != readBaseline() {
		t.Errorf("actual %v:\n%s", err, merged)
	}
}

func FuzzNamesRoundTrip(f *testing.F) {
	f.Add("# a | b\n", " tass baseline 3")
	f.Add("<<<<<<< ", "")
	f.Add("v1: a", "b")
	f.Fuzz(func(t *testing.T, class, symbol string) {
		found := finding.Finding{
			Analyzer: "access", Severity: config.Note, Symbol: symbol, Location: finding.Location{Class: class},
		}
		var text strings.Builder
		_ = writeEntries(&text, nil, []entry{{key: createKey(&found)}})
		file, err := parseFile(path, text.String())
		if err != nil || len(file.entries) != 1 || file.entries[0].key != createKey(&found) {
			t.Errorf("%s reads as %+v, %v", &text, file, err)
		}
		_, _ = parseFile(path, class) // must not panic
	})
}

func BenchmarkApply(b *testing.B) {
	b.Chdir(b.TempDir())
	findings := make([]finding.Finding, 50_000)
	for i := range findings {
		findings[i] = createFinding(fmt.Sprint("org.example.project.module.SomeClass", i), i)
		findings[i].Member = "process(java.lang.String, java.util.List)"
		findings[i].Symbol = "org.example.library.Helper.call(java.lang.Object)"
	}
	applyBaseline(b, Request{Write: path}, findings...)
	for b.Loop() {
		applyBaseline(b, Request{}, findings...)
	}
}
