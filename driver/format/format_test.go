package format

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/devtools/testenv"
)

func createUserLocation(class string, line int) finding.Location {
	return finding.Location{
		Class: "demo." + class, Member: "run()", Archive: "app.jar", File: "src/demo/" + class + ".java",
		InRepository: true, Line: line,
	}
}

func createLibraryLocation(class string, line int) finding.Location {
	return finding.Location{
		Class: "lib." + class, Member: "<init>(int[])", Archive: "lib/lib 1.0.jar", File: "lib/" + class + ".java",
		Line: line,
	}
}

var (
	notInTarget = finding.NewKind("not-in-target", func(memberKind string, c finding.Context) string {
		return memberKind + " " + c.Symbol + " is not in " + c.Target
	})
	missingClass = finding.NewKind("absent-class", func(_ struct{}, c finding.Context) string {
		return "class " + c.Symbol + " is missing"
	})
)

// createSampleReport returns a report with a finding of each shape.
func createSampleReport() *finding.Report {
	java8, both := []string{"Java 8"}, []string{"Java 8", "Java 11"}
	r := &finding.Report{
		Summary: finding.Summary{
			Targets: both, Classes: 1200, LibraryClasses: 7, Suppressed: 2, Baselined: 3, UnknownClassCount: 4,
		},
		Rules: []finding.Rule{{
			Name: "missingmethod", Doc: "report missing methods\n\nThe JVM throws\nNoSuchMethodError.\n\nMore.",
		}},
	}
	addFinding := func(f finding.Finding) { r.Findings = append(r.Findings, f) }
	addFinding(finding.Finding{
		Analyzer: "reflection", Severity: config.Warning, Message: "100% of a lookup cannot be checked", Targets: java8,
		Location: finding.Location{Class: "demo.Bare", Member: "run()", Archive: "app.jar", Entry: "demo/Bare.class"},
	})
	for line := range 2 {
		addFinding(finding.Finding{
			Analyzer: "missingmethod", Severity: config.Error, Symbol: "java.lang.String.isBlank()",
			Location: createUserLocation("Main", 10+line),
			Detail:   notInTarget.With("method"), Advice: "use trim().isEmpty()", Targets: java8,
		})
	}
	for i, class := range "AAAABC" {
		addFinding(finding.Finding{
			Analyzer: "missingclass", Severity: config.Error, Symbol: "gone." + string(class),
			Location: createUserLocation("User", 20+i),
			Detail:   missingClass.With(struct{}{}), CauseDetail: finding.Text.With("package gone is missing"),
			Targets: both,
		})
	}
	addFinding(finding.Finding{
		Analyzer: "missingfield", Severity: config.Note, Symbol: "a.B.C", Detail: notInTarget.With("field"),
		GuardDetail: finding.Text.With("the method catches LinkageError"), Location: createUserLocation("Safe", 5),
		Targets: both,
	})
	addFinding(finding.Finding{
		Analyzer: "access", Severity: config.Error, Symbol: "base.Base.x", Message: "field base.Base.x is private",
		Targets:  both,
		Location: createLibraryLocation("Last", 9), Provider: "lib/base-2.jar",
		Chain: []finding.Location{
			createUserLocation("Main", 30), createLibraryLocation("A", 1), createLibraryLocation("B", 2),
			createLibraryLocation("C", 3), createLibraryLocation("D", 4), createLibraryLocation("E", 5),
		},
	})
	finding.Finalize(r.Findings)
	r.CountSeverities()
	return r
}

func renderReport(t testing.TB, name string, r *finding.Report, o Options) string {
	t.Helper()
	var text strings.Builder
	format, err := Find(name)
	if err == nil {
		err = format.Write(&text, r, o)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// expectGolden compares with a file in testdata, which UPDATE=1 rewrites.
func expectGolden(t *testing.T, name, actual string) {
	t.Helper()
	path := filepath.Join("testdata", name+".golden")
	if os.Getenv("UPDATE") != "" {
		_ = os.WriteFile(path, []byte(actual), 0o666)
	}
	expected, err := os.ReadFile(path)
	if err != nil || strings.ReplaceAll(actual, `\`, "/") != strings.ReplaceAll(string(expected), `\`, "/") {
		t.Errorf("%s differs (%v); actual:\n%s", path, err, actual)
	}
}

func TestFormats(t *testing.T) {
	for _, format := range All {
		if format.Name != "html" { // see TestHTMLInChromium
			expectGolden(t, format.Name, renderReport(t, format.Name, createSampleReport(), Options{Version: "1.0"}))
		}
	}
	expectGolden(t, "text-all", renderReport(t, "text", createSampleReport(), Options{AllSites: true, Notes: true}))
	text := renderReport(t, "text", createSampleReport(), Options{Color: true})
	if !strings.Contains(text, ": \x1b[1;31merror\x1b[0m: ") {
		t.Errorf("no color in %q", text)
	}
}

func TestMismatchedJarsAreGroupedAsOneCause(t *testing.T) {
	r := &finding.Report{}
	for i := range 8 {
		r.Findings = append(r.Findings, finding.Finding{
			Analyzer: []string{"missingmethod", "access"}[i%2], Severity: config.Error,
			Message: fmt.Sprint("problem ", i),
			Throws:  "java.lang.LinkageError", Location: createLibraryLocation("A", i), Provider: "base.jar",
		})
	}
	finding.Finalize(r.Findings)
	text := renderReport(t, "text", r, Options{})
	if !strings.HasPrefix(text, "error: lib 1.0.jar does not link with base.jar") ||
		!strings.Contains(text, "at 8 sites [missingmethod, access]") {
		t.Errorf("text output:\n%s", text)
	}
	for i := range r.Findings {
		r.Findings[i].InRepository = true
	}
	if text := renderReport(t, "text", r, Options{}); strings.Count(text, "error: problem") != 8 {
		t.Errorf("findings in the repository are printed as\n%s", text)
	}
}

func TestEmptyReport(t *testing.T) {
	for name, expected := range map[string]string{
		"text": "no errors in 1 class", "json": `{"findings": [],`, "sarif": `"results": []`,
		"gitlab": "[]\n", "junit": `tests="1" failures="0"`,
	} {
		actual := renderReport(t, name, &finding.Report{Summary: finding.Summary{Classes: 1}}, Options{})
		if !strings.Contains(actual, expected) {
			t.Errorf("%s: actual %s", name, actual)
		}
	}
}

// createReportWithText returns a report with text in every field that an input controls.
func createReportWithText(text string) *finding.Report {
	location := finding.Location{Class: text, Member: text, Archive: text, Entry: text, File: text, Line: 1}
	f := finding.Finding{
		Analyzer: "access", Severity: config.Error, Message: text, Advice: text, Symbol: text,
		GuardDetail: finding.Text.With(text), CauseDetail: finding.Text.With(text),
		Provider: text, Location: location, Chain: []finding.Location{location}, Targets: []string{text},
	}
	inSource, withoutSource := f, f
	inSource.InRepository = true
	inSource.Chain = nil
	inSource.Message = "other"
	withoutSource.File = ""
	withoutSource.CauseDetail = finding.Text.With("other")
	findings := []finding.Finding{f, inSource, withoutSource}
	finding.Finalize(findings)
	return &finding.Report{Findings: findings, Summary: finding.Summary{Targets: []string{text, "b"}}}
}

func FuzzNamesAreEscaped(f *testing.F) {
	for _, text := range []string{
		"a\n::error::b\r", "::stop-commands::x", ":", "#", " ##vso[task.complete]", "\x1b[2J\u009b\u202e\x00\xff",
		`]]>"<&`, "a:b,c%0A",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range All {
			actual := renderReport(t, format.Name, createReportWithText(text), Options{})
			commands := 0
			for line := range strings.SplitSeq(actual, "\n") {
				isUnprintable := func(c rune) bool { return !strconv.IsPrint(c) }
				if strings.Contains(line, "##") || strings.ContainsFunc(line, isUnprintable) {
					t.Errorf("%s: line %q", format.Name, line)
				}
				if strings.HasPrefix(strings.TrimSpace(line), "::") {
					commands++
				}
			}
			expected := map[string]int{"github": 3}[format.Name]
			if commands != expected || !format.ForLog && !isWellFormed(actual) {
				t.Errorf("%s: %d commands in\n%s", format.Name, commands, actual)
			}
		}
		var decoded finding.Report
		err := json.Unmarshal([]byte(renderReport(t, "json", createReportWithText(text), Options{})), &decoded)
		if err != nil || decoded.Findings[0].Symbol != string([]rune(text)) {
			t.Errorf("JSON decodes as %+v, %v", decoded, err)
		}
	})
}

func isWellFormed(document string) bool {
	if strings.HasPrefix(document, "<!doctype html>") {
		return strings.Count(document, "</script>") == 2 // the data and the program
	}
	if strings.HasPrefix(document, markdownMarker) {
		return strings.Count(document, "`")%2 == 0
	}
	if document[0] == '<' {
		return xml.Unmarshal([]byte(document), new(struct{})) == nil
	}
	return json.Valid([]byte(document))
}

func TestSARIFMatchesSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema := compiler.MustCompile(testenv.RequireSharedFile(t, "samples/sarif-schema-2.1.0.json"))
	for _, r := range []*finding.Report{createSampleReport(), {}, createReportWithText("a:b c\\d%#?[é]")} {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(renderReport(t, "sarif", r, Options{})))
		if err := errors.Join(err, schema.Validate(document)); err != nil {
			t.Error(err)
		}
	}
}

// createLargeReport returns count-1 warnings and one error, each with a chain of frameCount frames.
func createLargeReport(count, frameCount int) *finding.Report {
	r := &finding.Report{Findings: make([]finding.Finding, count)}
	createName := func(i int) string { return "SomeClass" + strconv.FormatUint(uint64(i%20_011)*0x9e3779b1, 36) }
	for i := range r.Findings {
		symbol := "org.example.absent." + createName(i%5000)
		f := finding.Finding{
			Analyzer: "missingclass", Severity: config.Warning, Symbol: symbol,
			Message: "class " + symbol + " is missing", Location: createLibraryLocation(createName(i), i),
		}
		for step := range frameCount {
			f.Chain = append(f.Chain, createLibraryLocation(createName(i*31+step*997), step))
		}
		r.Findings[i] = f
	}
	r.Findings[count-1].Severity = config.Error
	finding.Finalize(r.Findings)
	return r
}

func TestSARIFRespectsGitHubLimits(t *testing.T) {
	r := createLargeReport(sarifMaxResults+1, sarifMaxSteps+2)
	warned := false
	r.Rules = []finding.Rule{{Name: "missingclass", Doc: "short\n\n" + strings.Repeat("é", 2000)}}
	text := renderReport(t, "sarif", r, Options{Warn: func(string) { warned = true }})
	resultCount := strings.Count(text, `{"ruleId"`)
	if resultCount != sarifMaxResults || !warned || !strings.Contains(text, `"level":"error"`) {
		t.Errorf("%d results; warned: %t", resultCount, warned)
	}
	if !strings.Contains(text, `"fullDescription":{"text":"`+strings.Repeat("é", sarifMaxDescription)+`"`) {
		t.Error("the description is not truncated")
	}
	var compressed bytes.Buffer
	compressor := gzip.NewWriter(&compressed)
	_, err := io.WriteString(compressor, text)
	if err := errors.Join(err, compressor.Close()); err != nil || compressed.Len() > 10e6 {
		t.Errorf("%d bytes gzipped, %v", compressed.Len(), err)
	}
}

func TestParseDestinations(t *testing.T) {
	for _, test := range [][3]string{
		{"", "", "text>"},
		{"", "out.SARIF", "sarif>out.SARIF"},
		{"JSON", "out.txt", "json>out.txt"},
		{`text github sarif:C:\out junit=j.xml`, "", `text> github> sarif>C:\out junit>j.xml`},
		{"text:- sarif", "s", "text> sarif>s"},
		{"text sarif", "s", "formats text and sarif have the same destination"},
		{"text json", "", "formats text and json have"},
		{"json:a sarif:./a", "", "formats json and sarif have"},
		{"json:a", "b", "--output b is unused"},
		{"sariff", "", `--format: unknown format "sariff"; did you mean "sarif"?`},
	} {
		destinations, err := ParseDestinations(strings.Fields(test[0]), test[1])
		var actual []string
		for _, d := range destinations {
			actual = append(actual, d.Format.Name+">"+d.Path)
		}
		if strings.Join(actual, " ") != test[2] && !strings.HasPrefix(fmt.Sprint(err), test[2]) {
			t.Errorf("%q: actual %q, %v", test, actual, err)
		}
	}
}

func TestRange(t *testing.T) {
	findings := createSampleReport().Findings
	tooNew := []finding.Finding{{
		Analyzer: "classversion", Severity: config.Error, Message: "too new",
		Throws: "java.lang.UnsupportedClassVersionError",
	}}
	finding.Finalize(tooNew)
	r := &finding.Range{Classes: 3, UnknownClassCount: 1, Releases: []finding.Release{{Release: 7, Errors: tooNew}}}
	for i, errors := range [][]finding.Finding{findings[2:4], findings[2:3], findings[2:3], nil, nil, findings[10:]} {
		r.Releases = append(r.Releases, finding.Release{Release: 8 + i, Errors: errors})
	}
	var text strings.Builder
	err := errors.Join(writeRangeText(r, &text, Options{}), writeRangeJSON(r, &text, Options{}))
	r.Releases = r.Releases[:4]
	if err := errors.Join(err, writeRangeText(r, &text, Options{})); err != nil || r.HasLinkableRelease() {
		t.Fatal(err)
	}
	expectGolden(t, "range", text.String())
}

func BenchmarkFormats(b *testing.B) {
	r := createLargeReport(100_000, 0)
	for _, format := range All {
		b.Run(format.Name, func(b *testing.B) {
			for b.Loop() {
				_ = format.Write(io.Discard, r, Options{AllSites: true})
			}
		})
	}
}
