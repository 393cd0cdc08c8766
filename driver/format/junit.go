package format

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/terminal"
)

type (
	junitReport struct {
		XMLName  xml.Name   `xml:"testsuites"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Suite    junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name     string      `xml:"name,attr"`
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Errors   int         `xml:"errors,attr"`
		Skipped  int         `xml:"skipped,attr"`
		Time     int         `xml:"time,attr"` // always zero, for reproducible output
		Cases    []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Class   string       `xml:"classname,attr"`
		Name    string       `xml:"name,attr"`
		File    string       `xml:"file,attr,omitempty"`
		Line    int          `xml:"line,attr,omitempty"`
		Failure *junitResult `xml:"failure"`
		Skipped *junitResult `xml:"skipped"`
	}
	junitResult struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr,omitempty"`
		Text    string `xml:",chardata"`
	}
)

// writeJUnit writes a test case for each finding: failed if it is an error or fails
// the run, and else skipped. A clean run has one test that passes, since CI
// servers treat an empty report as an error.
func writeJUnit(w io.Writer, r *finding.Report, o Options) error {
	suite := junitSuite{Name: "tass"}
	anchors := newAnchorFinder(o)
	records := listRecords(r)
	for i := range records {
		f := &records[i]
		position := anchors.findAnchor(f.FindUserFrame())
		test := junitCase{
			Class: terminal.Escape(cmp.Or(f.Class, position.path)),
			// Servers identify a test by its name, so it must be unique and stable.
			Name: terminal.Escape(fmt.Sprintf("%s: %s (%s)", f.Analyzer, f.GetV1Identity().Subject, f.Fingerprint)),
			File: terminal.Escape(position.path),
			Line: position.line,
		}
		if f.Analyzer != skippedCheckName && f.Severity >= min(cmp.Or(o.FailOn, config.Error), config.Error) {
			text := fmt.Sprintf("%s:%d: %s", test.File, position.line, formatFullMessage(r, f))
			test.Failure = &junitResult{terminal.Escape(f.Message), f.Severity.String(), text}
			suite.Failures++
		} else {
			test.Skipped = &junitResult{Message: f.Severity.String() + ": " + formatFullMessage(r, f)}
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, test)
	}
	if len(suite.Cases) == 0 {
		suite.Cases = []junitCase{{Class: "tass", Name: "no findings"}}
	}
	suite.Tests = len(suite.Cases)
	return writeXML(w, junitReport{Tests: suite.Tests, Failures: suite.Failures, Suite: suite})
}
