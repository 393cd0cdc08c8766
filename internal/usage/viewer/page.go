// Package viewer shows a report in a browser.
//
// The viewer is one HTML file that holds all the data, so the page that is
// served is the page that is exported, and searching it makes no request.
package viewer

import (
	"embed"
	"encoding/json"

	"tass/internal/usage/report"
	"tass/internal/webpage"
)

//go:embed web
var web embed.FS

// RenderPage returns the viewer for a report. title names the survey.
func RenderPage(title string, r *report.Report) ([]byte, error) {
	survey, sets := encodeReport(title, r)
	text, err := json.Marshal(survey)
	if err != nil {
		return nil, err
	}
	data := map[string][]byte{"survey": text, "sets": sets}
	return webpage.Page{Generator: "tass db", Files: web, Data: data}.Render(), nil
}
