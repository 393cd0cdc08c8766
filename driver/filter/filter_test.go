package filter

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tass/config"
	"tass/driver/finding"
)

var targets = []string{"Java 8", "Java 11", "Java 17", "Java 21"}

// template replaces @ in its argument with the target.
var template = finding.NewKind("template", func(text string, c finding.Context) string {
	return strings.ReplaceAll(text, "@", c.Target)
})

func createFinding(analyzer, class string, line int, message string, targets ...string) finding.Finding {
	return finding.Finding{
		Analyzer: analyzer, Severity: config.Error, Detail: template.With(message),
		Symbol: "java.lang.String.isBlank()", Targets: targets,
		Location: finding.Location{
			Class: class, Member: "run()", Archive: "app-1.0.jar", File: "demo/Main.java", Line: line,
		},
	}
}

func applyPipeline(t *testing.T, configText string, findings ...finding.Finding) *finding.Report {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(config.FileName, []byte(configText), 0o666); err != nil {
		t.Fatal(err)
	}
	cfg, err := config.Load(config.FileName, []string{"missingmethod", "reflection", "deprecated"})
	if err != nil {
		t.Fatal(err)
	}
	r := &finding.Report{Findings: slices.Clone(findings), Summary: finding.Summary{Targets: targets}}
	New(cfg, []string{"deprecated"}).Apply(r)
	return r
}

func expectFindings(t *testing.T, r *finding.Report, expected ...string) {
	t.Helper()
	var actual []string
	for _, f := range r.Findings {
		actual = append(actual, fmt.Sprint(f.Line, " ", f.Severity, " ", f.Message, " ", f.Targets))
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("actual\n%s\nwant\n%s", strings.Join(actual, "\n"), strings.Join(expected, "\n"))
	}
}

func TestConfiguredAnalyzersAndSeverities(t *testing.T) {
	guarded := createFinding("missingmethod", "a.Main", 6, "guarded")
	guarded.Severity = config.Note
	guarded.GuardDetail = finding.Text.With("caught")
	r := applyPipeline(t, `
		analyzers.missingmethod.severity = "warning"
		[[override]]
		in = "b.*"
		enable = "deprecated"
		disable = "reflection"
		severity.missingmethod = "note"`,
		createFinding("missingmethod", "a.Main", 1, "lowered"),
		createFinding("missingmethod", "b.Main", 2, "overridden"),
		createFinding("deprecated", "a.Main", 3, "off"), createFinding("deprecated", "b.Main", 4, "on"),
		createFinding("reflection", "b.Main", 5, "off"), guarded)
	expectFindings(t, r, "1 warning lowered []", "2 note overridden []", "4 error on []", "6 note guarded []")
	if s := r.Summary; s.Errors != 1 || s.Warnings != 1 || s.Notes != 2 {
		t.Errorf("summary: %+v", s)
	}
}

func TestSuppressions(t *testing.T) {
	annotated := createFinding("missingmethod", "c.Main", 3, "annotated")
	annotated.SuppressedByAnnotation = true
	r := applyPipeline(t, `[[suppress]]
		in = "a.**"
		symbol = "java.lang.String.is*"
		[[suppress]]
		in = "b.**"
		analyzer = "reflection"
		[[suppress]]
		analyzer = "deprecated" # is disabled, so this is not unused`,
		createFinding("missingmethod", "a.Main", 1, "not in @", "Java 8"),
		createFinding("missingmethod", "a.Main", 1, "not in @", "Java 11"),
		createFinding("missingmethod", "b.Main", 2, "stays"), annotated)
	expectFindings(t, r, "2 error stays []",
		`4 warning suppression matches no finding: analyzer = "reflection", in = "b.**" []`)
	if r.Summary.Suppressed != 2 || r.Findings[1].File != config.FileName {
		t.Errorf("actual %+v", r)
	}
}

func TestMergeTargets(t *testing.T) {
	var findings []finding.Finding
	addFindings := func(line int, message string, findingTargets ...string) {
		for _, target := range findingTargets {
			findings = append(findings, createFinding("missingmethod", "a.Main", line, message, target))
		}
	}
	addFindings(1, "not in @ (added in Java 21)", "Java 8", "Java 11", "Java 17", "Java 8")
	addFindings(2, "not in @ (removed in Java 11)", "Java 11", "Java 17", "Java 21")
	addFindings(3, "not in @", "Java 8")
	addFindings(3, "private in @", "Java 17", "Java 21")
	addFindings(4, "not on the class path", targets...)
	addFindings(5, "one thing in @", "Java 8", "Java 11")
	addFindings(5, "another in @", "Java 8", "Java 11")
	first := applyPipeline(t, "", findings...)
	expectFindings(t, first,
		"1 error not in Java 8, 11 or 17 (added in Java 21) [Java 8 Java 11 Java 17]",
		"2 error not in Java 11, 17 or 21 (removed in Java 11) [Java 11 Java 17 Java 21]",
		"3 error not in Java 8 [Java 8]",
		"3 error private in Java 17 or 21 [Java 17 Java 21]",
		"4 error not on the class path [Java 8 Java 11 Java 17 Java 21]",
		"5 error another in Java 8 or 11 [Java 8 Java 11]",
		"5 error one thing in Java 8 or 11 [Java 8 Java 11]")

	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		random.Shuffle(len(findings), reflect.Swapper(findings))
		if !reflect.DeepEqual(applyPipeline(t, "", findings...), first) {
			t.Fatal("the report depends on the order of the findings")
		}
	}
}

func TestFingerprints(t *testing.T) {
	base := createFinding("missingmethod", "a.Main$1", 10, "not in @", "Java 8")
	base.Member = "lambda$run$0(int)"
	expected := applyPipeline(t, "", base).Findings[0].Fingerprint
	for name, test := range map[string]struct {
		change   func(*finding.Finding)
		isStable bool
	}{
		"line":    {func(f *finding.Finding) { f.Line = 99 }, true},
		"version": {func(f *finding.Finding) { f.Archive = "lib/app-2.1-SNAPSHOT.jar" }, true},
		"target":  {func(f *finding.Finding) { f.Targets = []string{"Java 11"} }, true},
		"numbers": {func(f *finding.Finding) { f.Class, f.Member = "a.Main$12", "lambda$run$3(int, long)" }, true},
		"jar":     {func(f *finding.Finding) { f.Archive = "other-1.0.jar" }, false},
		"method":  {func(f *finding.Finding) { f.Member = "lambda$stop$0(int)" }, false},
		"symbol":  {func(f *finding.Finding) { f.Symbol = "java.lang.String.strip()" }, false},
		"guard":   {func(f *finding.Finding) { f.Severity = config.Note }, false},
	} {
		changed := base
		test.change(&changed)
		if actual := applyPipeline(t, "", changed).Findings[0].Fingerprint; (actual == expected) != test.isStable {
			t.Errorf("another %s: actual %s, original %s", name, actual, expected)
		}
	}
	actual := applyPipeline(t, "analyzers.missingmethod.severity = 'note'", base).Findings[0].Fingerprint
	if actual != expected {
		t.Errorf("a configured severity: actual %s, original %s", actual, expected)
	}
	second := base
	second.Line++
	both := applyPipeline(t, "", second, base).Findings
	if both[0].Fingerprint != expected || both[1].Fingerprint == expected {
		t.Errorf("two equal calls get %s and %s", both[0].Fingerprint, both[1].Fingerprint)
	}
}

func BenchmarkApply(b *testing.B) {
	findings := make([]finding.Finding, 100_000)
	for i := range findings {
		class := fmt.Sprint("org.example.deep.Class", i*7919%10_000)
		findings[i] = createFinding("missingmethod", class, i, "not in @", targets[i%2])
		findings[i].File = strings.ReplaceAll(class, ".", "/") + ".java"
	}
	for b.Loop() {
		New(&config.Config{}, nil).Apply(&finding.Report{Findings: slices.Clone(findings)})
	}
}
