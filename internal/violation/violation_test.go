package violation

import (
	"os"
	"strings"
	"testing"

	"tass/config"
)

const precondition = `{"version":1,"kind":"requires","file":"contracts.toml","line":7,"clause":"size > 0",` +
	`"message":"precondition size > 0 failed","blame":"caller",` +
	`"values":[{"name":"size","value":"0"}],"events":["a","b"],` +
	`"place":{"class":"demo.Main$1","method":"run","file":"Main.java","line":12},"later":true}`

func TestReport(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.MkdirAll("src/main/java/demo/", 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("src/main/java/demo/Main.java", nil, 0o666); err != nil {
		t.Fatal(err)
	}
	atShutdown := `{"version":1,"kind":"ensures-future","file":"contracts.toml","line":9,` +
		`"clause":"F a","message":"never a"}`
	log := "\uFEFF" + precondition + "\r\n\r\n" + strings.Replace(precondition, `"0"`, `"-1"`, 1) + "\n" + atShutdown
	r, err := Report(t.Context(), []string{"-"}, strings.NewReader(log), &config.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Findings) != 2 || r.Summary.Errors != 2 || r.Summary.Scope != "1 log with 3 violations" {
		t.Fatalf("actual %+v", r)
	}
	if f := r.Findings[0]; f.File != "contracts.toml" || f.Line != 9 || f.Message != "never a" {
		t.Errorf("a violation without a frame gave %+v", f)
	}
	const expected = "precondition size > 0 failed (contracts.toml:7); size = 0; " +
		"last events: a, b; blame: the caller; 2 times"
	if f := r.Findings[1]; f.File != "src/main/java/demo/Main.java" || !f.InRepository || f.Line != 12 ||
		f.Analyzer != "contract" || f.Message != expected {
		t.Errorf("actual %+v", f)
	}
}

func TestInvalidLogs(t *testing.T) {
	for log, expected := range map[string]string{
		"Sort.java:3: VERIFY false: x":        "-:1: this is not a record",
		"{}":                                  "-:1: this is not a record",
		`{"version":2,"line":"new"}`:          "-:1: this record has version 2",
		strings.Repeat(" ", maxRecordBytes+1): "-:1: the line is longer",
	} {
		_, err := Report(t.Context(), []string{"-"}, strings.NewReader(log), &config.Config{})
		if err == nil || !strings.HasPrefix(err.Error(), expected) {
			t.Errorf("%.40q: actual %v, expected %s", log, err, expected)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(precondition + "\n" + precondition)
	f.Fuzz(func(t *testing.T, log string) {
		recordCount := 0
		for r, err := range Read("log", strings.NewReader(log)) {
			recordCount++
			if err == nil && (&violationGroup{r, 1}).formatMessage() == "" {
				t.Errorf("%+v has an empty message", r)
			}
		}
		if recordCount > len(log) {
			t.Errorf("%d records", recordCount)
		}
	})
}

func TestTruncationAtEveryOffsetKeepsCompleteRecords(t *testing.T) {
	const complete = precondition + "\n"
	for length := 1; length < len(precondition); length++ {
		truncated := precondition[:length]
		for _, log := range []string{
			complete + complete + truncated,
			complete + truncated + complete,
			truncated + "\n" + complete + complete,
			complete + precondition + truncated,
			truncated + truncated + precondition + complete,
			complete + truncated + "\x00\x00" + complete,
		} {
			r, err := Report(t.Context(), []string{"-"}, strings.NewReader(log), &config.Config{})
			if err != nil || r.Summary.Scope != "1 log with 2 violations" || len(r.Summary.Skipped) == 0 {
				t.Fatalf("%q: actual %+v, %v", log, r, err)
			}
		}
	}
}
