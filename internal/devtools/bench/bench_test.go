package main

import (
	"encoding/xml"
	"errors"
	"strings"
	"testing"
	"time"
)

func TestTableFormatsMeasurementsAndThresholds(t *testing.T) {
	tab := newTable("Corpus", "Classes")
	tab.addRow(
		"Spark",
		165050,
		measurement{
			wall:   4321 * time.Microsecond,
			spread: time.Millisecond,
			cpu:    12340 * time.Millisecond,
			peak:   2900 * megabyte,
		},
	)
	requireAtLeast(tab, "Speedup", ratio(3.99), 4)
	requireAtMost(tab, "Peak", 300*megabyte, 300*megabyte)
	const expected = `| Corpus | Classes | Wall | CPU | Peak memory |
|---|---|---|---|---|
| Spark | 165,050 | 4.32 ms ±12% | 12.3 s | 2,900 MB |

| Threshold | Measured | Result |
|---|---|---|
| Speedup: at least 4× | 3.99× | **not met** |
| Peak: at most 300 MB | 300 MB | met |
`
	if actual := tab.formatMarkdown(); actual != expected {
		t.Errorf("got:\n%s\nexpected:\n%s", actual, expected)
	}
	if err := tab.checkThresholds(); err == nil || strings.Contains(err.Error(), "Peak") {
		t.Errorf("got %v, expected an error about the speedup alone", err)
	}
}

func TestReplaceSectionPreservesSurroundingText(t *testing.T) {
	s := scenario{name: "scale", title: "Scale"}
	page := replaceSection("# Benchmark\n", s, "old\n") + "Prose.\n"
	const expected = "# Benchmark\n\n## Scale\n\n<!-- begin scale -->\nnew\n<!-- end scale -->\nProse.\n"
	if actual := replaceSection(page, s, "new\n"); actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestFailedScenarioReturnsError(t *testing.T) {
	broken := errors.New("broken")
	s := scenario{run: func(*bench) *table { return must(newTable(), broken) }}
	if err := new(bench).runScenario(s, false); !errors.Is(err, broken) {
		t.Errorf("got %v, expected %v", err, broken)
	}
}

func TestChartScalesBarsToTheSlowest(t *testing.T) {
	var svg struct {
		Rects []struct {
			Width int `xml:"width,attr"`
		} `xml:"rect"`
	}
	chart := drawChart([]barGroup{{title: "a < b", bars: []bar{{wall: time.Second}, {wall: 10 * time.Second}}}})
	if err := xml.Unmarshal(chart, &svg); err != nil {
		t.Fatal(err)
	}
	if len(svg.Rects) != 2 || svg.Rects[0].Width*10 != svg.Rects[1].Width {
		t.Errorf("got bars %v, expected the second ten times the first", svg.Rects)
	}
}
