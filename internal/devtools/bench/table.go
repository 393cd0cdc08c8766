package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// table is the result of a scenario.
type table struct {
	header     []string
	rows       [][]string
	thresholds []threshold
	// chart is the README's SVG chart, if this scenario draws it.
	chart []byte
}

// threshold is a bound on a measurement, and whether the measurement meets it.
type threshold struct {
	description, measured string
	isMet                 bool
}

// measurementColumns are the headers of the three cells of a [measurement].
var measurementColumns = []string{"Wall", "CPU", "Peak memory"}

// newTable returns a table with the given columns and then [measurementColumns].
func newTable(columns ...string) *table {
	return &table{header: append(columns, measurementColumns...)}
}

// addRow appends a row. Durations, sizes, ratios and counts are rounded for reading.
func (t *table) addRow(cells ...any) {
	var row []string
	for _, cell := range cells {
		if u, ok := cell.(measurement); ok {
			row = append(row, formatCell(u.wall)+formatSpread(u), formatCell(u.cpu), formatCell(u.peak))
		} else {
			row = append(row, formatCell(cell))
		}
	}
	t.rows = append(t.rows, row)
}

// formatSpread returns half the range of the runs, relative to their median.
func formatSpread(u measurement) string {
	return fmt.Sprintf(" ±%.0f%%", 50*computeRatio(u.spread, u.wall))
}

type quantity interface {
	time.Duration | nanoseconds | byteSize | ratio
}

// requireAtLeast records the threshold actual >= expected.
func requireAtLeast[Q quantity](t *table, name string, actual, expected Q) {
	description := name + ": at least " + formatCell(expected)
	t.thresholds = append(t.thresholds, threshold{description, formatCell(actual), actual >= expected})
}

// requireAtMost records the threshold actual <= expected.
func requireAtMost[Q quantity](t *table, name string, actual, expected Q) {
	description := name + ": at most " + formatCell(expected)
	t.thresholds = append(t.thresholds, threshold{description, formatCell(actual), actual <= expected})
}

func (t *table) checkThresholds() (err error) {
	for _, f := range t.thresholds {
		if !f.isMet {
			err = errors.Join(err, fmt.Errorf("%s, but measured %s", f.description, f.measured))
		}
	}
	return err
}

func (t *table) formatMarkdown() string {
	text := "| " + strings.Join(t.header, " | ") + " |\n" + strings.Repeat("|---", len(t.header)) + "|\n"
	lines := []string{text}
	for _, row := range t.rows {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |\n")
	}
	if len(t.thresholds) > 0 {
		thresholds := table{header: []string{"Threshold", "Measured", "Result"}}
		for _, f := range t.thresholds {
			thresholds.addRow(f.description, f.measured, map[bool]string{true: "met", false: "**not met**"}[f.isMet])
		}
		lines = append(lines, "\n", thresholds.formatMarkdown())
	}
	return strings.Join(lines, "")
}

// nanoseconds is a time too short for a [time.Duration].
type nanoseconds float64

func (n nanoseconds) String() string { return formatRounded(float64(n)) + " ns" }

// byteSize is a number of bytes.
type byteSize int64

const megabyte byteSize = 1e6

// ratio is the quotient of two measurements.
type ratio float64

func computeRatio[Q time.Duration | byteSize](x, y Q) ratio { return ratio(x) / ratio(y) }

func formatCell(cell any) string {
	switch v := cell.(type) {
	case time.Duration:
		return formatDuration(v)
	case byteSize:
		if v < megabyte {
			return formatRounded(float64(v)/1e3) + " kB"
		}
		return formatRounded(float64(v)/1e6) + " MB"
	case ratio:
		return formatRounded(float64(v)) + "×"
	case int:
		return formatThousands(v)
	}
	return fmt.Sprint(cell)
}

func formatDuration(d time.Duration) string {
	if d.Abs() < time.Second {
		return formatRounded(d.Seconds()*1e3) + " ms"
	}
	return formatRounded(d.Seconds()) + " s"
}

// formatRounded keeps three significant digits, or all those before the point.
func formatRounded(x float64) string {
	if math.Abs(x) >= 100 {
		return formatThousands(int(math.Round(x)))
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

func formatThousands(n int) string {
	if -1000 < n && n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", formatThousands(n/1000), max(n, -n)%1000)
}
