package format

import (
	"fmt"
	"io"
	"strings"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/terminal"
)

var githubCommands = [...]string{config.Note: "notice", config.Warning: "warning", config.Error: "error"}

// writeGitHub writes the workflow commands that create annotations.
func writeGitHub(w io.Writer, r *finding.Report, o Options) error {
	// terminal.Escape has already escaped line terminators.
	propertyEscaper := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	anchors := newAnchorFinder(o)
	records := listRecords(r)
	for i := range records {
		f := &records[i]
		if f.Severity < o.getMinLogSeverity() {
			continue
		}
		position := anchors.findAnchor(f.FindUserFrame())
		lineAndColumn := fmt.Sprint("line=", position.line)
		if position.column > 0 {
			lineAndColumn += fmt.Sprint(",col=", position.column)
		}
		_, err := fmt.Fprintf(w, "::%s file=%s,%s,title=tass %s::%s\n", githubCommands[f.Severity],
			propertyEscaper.Replace(terminal.Escape(position.path)), lineAndColumn, f.Analyzer,
			strings.ReplaceAll(formatFullMessage(r, f), "%", "%25"))
		if err != nil {
			return err
		}
	}
	return nil
}
