package format

import (
	"io"

	"tass/config"
	"tass/driver/finding"
)

var gitlabSeverities = [...]string{config.Note: "info", config.Warning: "minor", config.Error: "critical"}

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// writeGitLab writes a Code Quality report.
func writeGitLab(w io.Writer, r *finding.Report, o Options) error {
	anchors := newAnchorFinder(o)
	j := newJSONWriter(w)
	records := listRecords(r)
	j.writeArray(len(records), func(i int) any {
		f := &records[i]
		issue := gitlabIssue{
			Description: formatFullMessage(r, f),
			CheckName:   f.Analyzer,
			Fingerprint: f.Fingerprint,
			Severity:    gitlabSeverities[f.Severity],
		}
		position := anchors.findAnchor(f.FindUserFrame())
		issue.Location.Path = position.path
		issue.Location.Lines.Begin = position.line
		return &issue
	})
	j.writeRaw("\n")
	return j.err
}
