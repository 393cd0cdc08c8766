package format

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"tass/config"
	"tass/driver/finding"
)

// createDistributionReport returns an error in each of archiveCount jars. An entry point reaches only the last.
func createDistributionReport(archiveCount int, symbolPrefix string) *finding.Report {
	r := &finding.Report{Summary: finding.Summary{Classes: archiveCount}, Archives: finding.Archives{}}
	for i := range archiveCount {
		f := finding.Finding{
			Analyzer: "missingclass", Severity: config.Error, Symbol: fmt.Sprint(symbolPrefix, i),
			Detail: missingClass.With(struct{}{}), Location: createLibraryLocation("A", 1),
		}
		f.Archive = fmt.Sprintf("lib/lib%d.jar", i)
		r.Findings = append(r.Findings, f)
		r.Archives[f.Archive] = finding.Archive{Coordinates: fmt.Sprintf("demo:lib%d:1.0", i)}
		r.Summary.Skipped = append(r.Summary.Skipped, finding.Skipped{Path: f.Archive + "!/x.jar", Reason: "nested"})
	}
	r.Findings[archiveCount-1].Reach = finding.FromEntryPoint
	finding.Finalize(r.Findings)
	r.CountSeverities()
	return r
}

func TestOverview(t *testing.T) {
	r := createDistributionReport(maxUnrankedArchives+1, "gone.C")
	expectGolden(t, "text-overview", renderReport(t, "text", r, Options{}))
	expectGolden(t, "markdown-overview", renderReport(t, "markdown", r, Options{}))
}

func TestOverviewHasAtMost200Lines(t *testing.T) {
	const archiveCount = 500
	r := createDistributionReport(archiveCount, "gone.C")
	text := renderReport(t, "text", r, Options{FullCommand: "tass check --all-causes lib"})
	omittedCount := archiveCount - strings.Count(text, ": error: ")
	suffix := fmt.Sprintf("; to see %d more causes, run: tass check --all-causes lib\n", omittedCount)
	if strings.Count(text, "\n") > 200 || !strings.HasSuffix(text, suffix) {
		t.Errorf("expected at most 200 lines that end with %q, got\n%s", suffix, text)
	}
	for _, o := range []Options{{AllCauses: true}, {AllSites: true}} {
		text := renderReport(t, "text", r, o)
		if strings.Count(text, ": error: ") != archiveCount || strings.Count(text, "skipped: lib") != archiveCount {
			t.Errorf("%+v omits causes or skipped inputs", o)
		}
	}
}

// maxCommentLength is GitHub's limit.
const maxCommentLength = 65_536

func TestMarkdownFitsInComment(t *testing.T) {
	for _, symbolPrefix := range []string{"gone.C", strings.Repeat("` ", maxMarkdownTextLength)} {
		r := createDistributionReport(1000, symbolPrefix)
		r.Summary.Targets = []string{symbolPrefix}
		modules := make([]*finding.Range, 200)
		for i := range modules {
			modules[i] = &finding.Range{Module: "m", Releases: []finding.Release{{Release: 8, Errors: r.Findings[:9]}}}
		}
		var rangeText strings.Builder
		if err := writeRangeMarkdown(finding.CombineRanges(modules), &rangeText, Options{}); err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{renderReport(t, "markdown", r, Options{AllSites: true}), rangeText.String()} {
			if len(text) > maxCommentLength || !strings.Contains(text, "\nThis report is truncated; to see ") {
				t.Errorf("got %d bytes that end with %q", len(text), text[len(text)-100:])
			}
		}
	}
}

func FuzzMarkdownHasNamesOnlyInCodeSpans(f *testing.F) {
	for _, text := range []string{
		"@team #1 GH-1 :smile:", "<img src=x> &amp; [a](b) www.example.com", "`` a|b *c* _d_ ~e~ $f$ \\",
		"(a.b(c, d)), (`",
	} {
		f.Add(text)
	}
	codeSpan, markup := regexp.MustCompile("`[^`|\n]+`"), regexp.MustCompile(`[^A-Za-z0-9 (),.:;'-]|\.\w|:\w|-\d`)
	f.Fuzz(func(t *testing.T, text string) {
		escaped := escapeMarkdown(text)
		if prose := codeSpan.ReplaceAllString(
			escaped,
			" ",
		); markup.MatchString(prose) ||
			strings.Contains(escaped, "``") {
			t.Errorf("%q is escaped as %q", text, escaped)
		}
	})
}
