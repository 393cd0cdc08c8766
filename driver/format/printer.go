package format

import (
	"io"
	"strings"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/terminal"
)

const indent = "    "

// style is an ANSI graphic rendition.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "1;36"
)

var severityStyles = [...]style{config.Note: cyan, config.Warning: yellow, config.Error: red}

// printer writes the text and Markdown formats. It records the first write error.
type printer struct {
	Options
	report     *finding.Report
	w          io.Writer
	err        error
	isMarkdown bool
	// isSampled is true if the findings are not all the sites of their causes.
	isSampled bool
	// fieldDepth is the additional nesting of field lines.
	fieldDepth int
	// siteLimit, if set, replaces maxSites.
	siteLimit int
	// measure, if set, returns the size of some output. printIfFits subtracts that from capacity.
	measure  func(output string) int
	capacity int
}

func (p *printer) write(output string) {
	if p.err == nil {
		_, p.err = io.WriteString(p.w, output)
	}
}

func (p *printer) printLine(text string) { p.write(text + "\n") }

// printIfFits discards the output of printBlock if it exceeds the capacity, and that of all later calls.
func (p *printer) printIfFits(printBlock func()) (isPrinted bool) {
	switch {
	case p.measure == nil:
		printBlock()
		return true
	case p.capacity < 0:
		return false
	}
	var buffer strings.Builder
	w := p.w
	p.w = &buffer
	printBlock()
	p.w = w
	p.capacity -= p.measure(buffer.String())
	if p.capacity >= 0 {
		p.write(buffer.String())
	}
	return p.capacity >= 0
}

// printItem prints an escaped line of a nested list.
func (p *printer) printItem(depth int, text string) {
	if p.isMarkdown {
		p.printLine(strings.Repeat("  ", depth) + "- " + text)
	} else {
		p.printLine(strings.Repeat(indent, depth) + text)
	}
}

// printField prints an indented line, unless text is empty.
func (p *printer) printField(label, text string) {
	if text != "" {
		p.printItem(1+p.fieldDepth, p.applyStyle(faint, label)+" "+p.escape(text))
	}
}

func (p *printer) escape(text string) string {
	if p.isMarkdown {
		return escapeMarkdown(text)
	}
	return terminal.Escape(text)
}

// applyStyle escapes text, and styles it in Markdown or if color is enabled.
func (p *printer) applyStyle(s style, text string) string {
	switch text = p.escape(text); {
	case p.isMarkdown && s != faint && text != "":
		return "**" + text + "**"
	case p.Color:
		return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
	}
	return text
}
