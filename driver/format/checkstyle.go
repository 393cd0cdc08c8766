package format

import (
	"encoding/xml"
	"io"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/terminal"
)

var checkstyleSeverities = [...]string{config.Note: "info", config.Warning: "warning", config.Error: "error"}

type (
	checkstyleReport struct {
		XMLName xml.Name         `xml:"checkstyle"`
		Version string           `xml:"version,attr"`
		Files   []checkstyleFile `xml:"file"`
	}
	checkstyleFile struct {
		Name   string            `xml:"name,attr"`
		Errors []checkstyleError `xml:"error"`
	}
	checkstyleError struct {
		Line     int    `xml:"line,attr"`
		Column   int    `xml:"column,attr,omitempty"`
		Severity string `xml:"severity,attr"`
		Message  string `xml:"message,attr"`
		Source   string `xml:"source,attr"`
	}
)

func writeCheckstyle(w io.Writer, r *finding.Report, o Options) error {
	document := checkstyleReport{Version: "8.0"} // the Checkstyle version that defines this schema
	anchors := newAnchorFinder(o)
	fileIndexes := map[string]int{}
	records := listRecords(r)
	for i := range records {
		f := &records[i]
		position := anchors.findAnchor(f.FindUserFrame())
		if _, seen := fileIndexes[position.path]; !seen {
			fileIndexes[position.path] = len(document.Files)
			document.Files = append(document.Files, checkstyleFile{Name: terminal.Escape(position.path)})
		}
		file := &document.Files[fileIndexes[position.path]]
		file.Errors = append(file.Errors, checkstyleError{
			position.line, position.column, checkstyleSeverities[f.Severity], formatFullMessage(r, f),
			"tass." + f.Analyzer,
		})
	}
	return writeXML(w, document)
}

func writeXML(w io.Writer, document any) error {
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}
