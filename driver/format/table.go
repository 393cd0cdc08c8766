package format

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"tass/config"
	"tass/driver/cause"
	"tass/driver/finding"
	"tass/internal/textutil"
)

const (
	// maxUnrankedArchives is the number of archives with findings up to which a report is in the order of the code.
	maxUnrankedArchives = 5
	// maxTableRows limits the table in a report of limited size.
	maxTableRows = 15
	// maxCellWidth limits the sentence in a row.
	maxCellWidth = 70
)

// rankManyArchives sorts causes by rank and returns their archives, unless those are few.
func rankManyArchives(causes []*cause.Cause) []*cause.ArchiveRow {
	if len(cause.TabulateArchives(causes)) <= maxUnrankedArchives {
		return nil
	}
	cause.SortByRank(causes)
	return cause.TabulateArchives(causes)
}

// printArchiveTable prints the number of causes in each archive, and the first of them.
func (p *printer) printArchiveTable(rows []*cause.ArchiveRow) {
	shown := rows
	if p.measure != nil {
		shown = rows[:min(len(rows), maxTableRows)]
	}
	severities := []config.Severity{config.Error, config.Warning}
	cells := [][]string{{"Archive", "Errors", "Warnings"}}
	if p.getMinLogSeverity() == config.Note {
		severities = append(severities, config.Note)
		cells[0] = append(cells[0], "Notes")
	}
	cells[0] = append(cells[0], "Sites", "First cause")
	for _, row := range shown {
		line := []string{p.escape(p.formatArchive(row.Archive))}
		siteCount := 0
		for _, severity := range severities {
			line = append(line, textutil.FormatNumber(row.Counts[severity].Causes))
			siteCount += row.Counts[severity].Sites
		}
		sentence := p.escape(truncateText(row.TopCause.Sentence, maxCellWidth))
		cells = append(cells, append(line, textutil.FormatNumber(siteCount), sentence))
	}
	p.printTable(cells)
	if omittedCount := len(rows) - len(shown); omittedCount > 0 {
		p.printLine("and " + textutil.Pluralize(omittedCount, "more archive"))
	}
	p.printLine("\n" + p.applyStyle(bold, "The causes most likely to fail come first.") + "\n")
}

// formatArchive returns the name of the file or, where a table has room for them, its coordinates.
func (p *printer) formatArchive(archive string) string {
	if p.isMarkdown {
		return cmp.Or(p.report.Archives[archive].Coordinates, finding.ShortenArchive(archive))
	}
	return finding.ShortenArchive(archive)
}

// printTable prints escaped cells, whose first row is the header. The inner columns are numeric.
func (p *printer) printTable(cells [][]string) {
	last := len(cells[0]) - 1
	if p.isMarkdown {
		for i, row := range cells {
			p.printLine("| " + strings.Join(row, " | ") + " |")
			if i == 0 {
				p.printLine("|---|" + strings.Repeat("--:|", last-1) + "---|")
			}
		}
		p.printLine("")
		return
	}
	widths := make([]int, last)
	for _, row := range cells {
		for i := range widths {
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	for _, row := range cells {
		row[0] = fmt.Sprintf("%-*s", widths[0], row[0])
		for i := 1; i < last; i++ {
			row[i] = fmt.Sprintf("%*s", widths[i], row[i])
		}
		p.printLine(strings.Join(row, "  "))
	}
}

// truncateText shortens text to maxLength characters, including an ellipsis.
func truncateText(text string, maxLength int) string {
	const ellipsis = "..."
	if utf8.RuneCountInString(text) <= maxLength {
		return text
	}
	return fmt.Sprintf("%.*s", maxLength-len(ellipsis), text) + ellipsis
}
