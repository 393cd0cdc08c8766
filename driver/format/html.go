package format

import (
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"tass/config"
	"tass/driver/cause"
	"tass/driver/finding"
	"tass/internal/webpage"
)

//go:embed web
var htmlFiles embed.FS

const htmlGenerator = "tass report"

// writeHTML writes a page with every finding, including the notes and the fixed findings of tass diff.
func writeHTML(w io.Writer, r *finding.Report, o Options) error {
	causes := cause.Group(r.Findings, config.Note)
	cause.SortByRank(causes)
	b := newHTMLBuilder(r, o)
	counts := cause.CountBySeverity(causes)
	b.Heading = formatCounts(r.Summary, counts)
	o.Notes, o.Fixed = true, true
	b.Remarks = "Checked" + strings.TrimPrefix(formatRemarks(r.Summary, counts, o), " in")
	b.Increment, b.Comparison = r.Summary.Increment, r.Summary.Comparison
	b.Rules = map[string]string{}
	for _, rule := range r.Rules {
		b.Rules[rule.Name], _, _ = strings.Cut(strings.TrimPrefix(rule.Doc, "report "), "\n")
	}
	for _, row := range cause.TabulateArchives(causes) {
		b.archives.intern(row.Archive) // the page lists archives in the order of their indexes
	}
	for _, c := range causes {
		var section htmlSection
		if b.Comparison != nil {
			section.Title = "New with " + c.GetChange()
		}
		b.addCause(c, section)
	}
	for _, c := range cause.Group(r.FixedFindings, config.Note) {
		b.addCause(c, htmlSection{Title: "Fixed by " + c.GetChange(), IsExcluded: true, isOutdated: true})
	}
	return b.writePage(w)
}

// htmlRange is the type that web/report.js calls ReleaseRange.
type (
	htmlRange struct {
		Title    string        `json:"title"`
		Summary  string        `json:"summary,omitempty"`
		Releases []htmlRelease `json:"releases"`
		Bounds   []string      `json:"bounds,omitempty"`
	}
	htmlRelease struct {
		Release      int    `json:"release"`
		ErrorCount   int    `json:"errorCount"`
		IsUnloadable bool   `json:"isUnloadable,omitempty"`
		Section      string `json:"section"`
	}
)

// writeRangeHTML writes a page with a section for each bound and each release, of each module.
func writeRangeHTML(r *finding.Range, w io.Writer, o Options) error {
	summary := finding.Summary{Skipped: r.Skipped, UnknownClassCount: r.UnknownClassCount}
	b := newHTMLBuilder(&finding.Report{Summary: summary, Archives: r.Archives}, o)
	var plain printer
	b.Heading, b.Remarks, _ = strings.Cut(plain.formatRangeSummary(r), "; ")
	if len(r.Modules) < 2 {
		b.Ranges = append(b.Ranges, b.addRange(r, "Releases", ""))
		return b.writePage(w)
	}
	b.Heading = fmt.Sprintf("%d modules together: %s", len(r.Modules), b.Heading)
	for _, m := range r.Modules {
		title := formatModuleTitle(m)
		encoded := b.addRange(m, title, title+": ")
		encoded.Summary = plain.formatRangeSummary(m)
		b.Ranges = append(b.Ranges, encoded)
	}
	return b.writePage(w)
}

func (b *htmlBuilder) addRange(r *finding.Range, title, sectionPrefix string) htmlRange {
	addSection := func(section htmlSection, errors []finding.Finding) string {
		section.Title = sectionPrefix + section.Title
		for _, c := range cause.Group(errors, config.Note) {
			b.addCause(c, section)
		}
		return section.Title
	}
	encoded := htmlRange{Title: title}
	for _, bound := range listBounds(r) {
		encoded.Bounds = append(encoded.Bounds, addSection(htmlSection{Title: bound.title}, bound.errors))
	}
	for _, release := range r.Releases {
		section := htmlSection{Title: fmt.Sprint("Java ", release.Release), IsExcluded: true}
		encoded.Releases = append(encoded.Releases, htmlRelease{
			Release: release.Release, ErrorCount: len(release.Errors),
			IsUnloadable: getDistance(release) == unloadable, Section: addSection(section, release.Errors),
		})
	}
	return encoded
}

func (b *htmlBuilder) writePage(w io.Writer) error {
	text, err := json.Marshal(b.buildData())
	if err != nil {
		return err
	}
	page := webpage.Page{Generator: htmlGenerator, Files: htmlFiles, Data: map[string][]byte{"report": text}}
	_, err = w.Write(page.Render())
	return err
}
