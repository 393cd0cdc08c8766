// Package format writes reports and release ranges in each output format.
package format

import (
	"io"
	"strings"

	"tass/config"
	"tass/driver/finding"
	"tass/driver/source"
)

// Format is an output format of a report.
type Format struct {
	Name, Doc string
	// ForLog is true if the output is lines in a log and not a document, so it
	// can share standard output.
	ForLog bool
	Write  func(io.Writer, *finding.Report, Options) error
}

// Options are what the formats need besides the report.
type Options struct {
	// Color, AllSites and AllCauses apply to the text format.
	Color, AllSites, AllCauses bool
	// FullCommand is the command line that shows what a report of limited size omits.
	FullCommand string
	// Notes shows notes in logs. Documents always have them.
	Notes bool
	// Fixed lists the fixed findings of tass diff, in the formats text, markdown and json.
	Fixed bool
	// FailOn is the lowest severity that fails the run.
	FailOn config.Severity
	// Warn, if set, receives a warning if a format omits findings.
	Warn func(string)
	// Repository resolves the report's paths.
	Repository source.Repository
	// Version is that of tass.
	Version string
	// Title names the run in the html format, as in "check app.jar".
	Title string
}

func (o Options) getMinLogSeverity() config.Severity {
	if o.Notes || o.FailOn == config.Note {
		return config.Note
	}
	return config.Warning
}

func (o Options) warn(message string) {
	if o.Warn != nil {
		o.Warn(message)
	}
}

// All lists the formats, the default first.
var All = []Format{
	{"text", "human-readable, grouped by cause", true, writeText},
	{"markdown", "for a pull-request comment or a job summary", false, writeMarkdown},
	{"html", "one self-contained page, for a browser", false, writeHTML},
	{"json", "every finding in full, for scripts", false, writeJSON},
	{"sarif", "SARIF 2.1.0, for GitHub code scanning and editors", false, writeSARIF},
	{"github", "annotations in GitHub Actions", true, writeGitHub},
	{"gitlab", "GitLab Code Quality", false, writeGitLab},
	{"checkstyle", "Checkstyle XML", false, writeCheckstyle},
	{"junit", "JUnit XML", false, writeJUnit},
}

// Find returns the format with the given name.
func Find(name string) (Format, error) {
	var names []string
	for _, format := range All {
		if strings.EqualFold(format.Name, strings.TrimSpace(name)) {
			return format, nil
		}
		names = append(names, format.Name)
	}
	return Format{}, config.NewUnknownNameError("format", name, names)
}
