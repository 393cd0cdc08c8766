package format

import (
	"io"
	"regexp"
	"strings"

	"tass/driver/cause"
	"tass/driver/finding"
	"tass/internal/terminal"
	"tass/internal/textutil"
)

// markdownMarker starts the Markdown format. It is not rendered, and lets a script find its earlier comment.
const markdownMarker = "<!-- tass report -->"

const (
	// maxMarkdownBytes limits the blocks that may be omitted. It leaves room for the others
	// within the 65,536 characters of a comment on GitHub.
	maxMarkdownBytes = 56_000
	// maxMarkdownTextLength limits one name or sentence.
	maxMarkdownTextLength = 2000
)

func newMarkdownPrinter(w io.Writer, r *finding.Report, o Options) *printer {
	o.Color, o.AllSites, o.AllCauses = false, false, false
	p := &printer{Options: o, report: r, w: w, isMarkdown: true, capacity: maxMarkdownBytes}
	p.measure = func(output string) int { return len(output) }
	p.printLine(markdownMarker)
	return p
}

// writeMarkdown writes the text format as nested lists, with the summary first.
func writeMarkdown(w io.Writer, r *finding.Report, o Options) error {
	p := newMarkdownPrinter(w, r, o)
	causes, counts := p.selectCauses()
	p.printLine("tass: " + p.formatSummary(counts) + "\n")
	p.printMarkdownSkipped(r.Summary.Skipped)
	if rows := rankManyArchives(causes); rows != nil {
		p.siteLimit = maxOverviewSites
		p.printIfFits(func() { p.printArchiveTable(rows) })
	}
	omittedCount := p.printChanges("New with ", causes)
	if o.Fixed {
		omittedCount += p.printChanges("Fixed by ", cause.Group(r.FixedFindings, o.getMinLogSeverity()))
	}
	if omittedCount > 0 {
		p.printLine("This report is truncated; " + p.formatOmission(textutil.Pluralize(omittedCount, "more cause")))
	}
	return p.err
}

func writeRangeMarkdown(r *finding.Range, w io.Writer, o Options) error {
	p := newMarkdownPrinter(w, &finding.Report{}, o)
	p.isSampled = true
	p.printLine("tass: " + p.formatCombinedSummary(r) + "\n")
	p.printMarkdownSkipped(r.Skipped)
	p.printModuleRanges(r)
	if p.capacity < 0 {
		p.printLine("\nThis report is truncated; " + p.formatOmission("the rest"))
	}
	return p.err
}

func (p *printer) printMarkdownSkipped(skipped []finding.Skipped) {
	if len(skipped) > 0 {
		p.printIfFits(func() {
			p.printSkipped(skipped)
			p.printLine("")
		})
	}
}

// proseWord matches a word in which GitHub finds no markup, link, mention, reference or emoji.
var proseWord = regexp.MustCompile(`^\(?([A-Za-z]+(['-][A-Za-z]+)*|[0-9][0-9,]*)?\)?[,.:;]?$`)

// escapeMarkdown puts each run of other words in a code span, the only context in which GitHub interprets nothing.
func escapeMarkdown(text string) string {
	words := strings.Split(truncateText(terminal.Escape(text), maxMarkdownTextLength), " ")
	var output []string
	for i := 0; i < len(words); i++ {
		word := words[i]
		if proseWord.MatchString(word) {
			output = append(output, word)
			continue
		}
		// A parameter list is one name.
		for strings.Count(word[1:], "(") > strings.Count(word, ")") && i+1 < len(words) {
			i++
			word += " " + words[i]
		}
		output = append(output, formatName(word))
	}
	return strings.Join(output, " ")
}

// formatName returns word as a code span, apart from the punctuation of the sentence around it.
func formatName(word string) string {
	name := strings.TrimPrefix(word, "(")
	prefix := word[:len(word)-len(name)]
	end := len(strings.TrimRight(name, ",:;"))
	if strings.HasSuffix(name[:end], ")") && strings.Count(name, ")") > strings.Count(name, "(") {
		end--
	}
	if end == 0 {
		return formatCodeSpan(word)
	}
	return prefix + formatCodeSpan(name[:end]) + name[end:]
}

// codeSpanEscaper escapes the characters that would end a code span or a table cell.
var codeSpanEscaper = strings.NewReplacer("`", `\x60`, "|", `\x7c`)

func formatCodeSpan(text string) string {
	return "`" + codeSpanEscaper.Replace(terminal.Escape(text)) + "`"
}
