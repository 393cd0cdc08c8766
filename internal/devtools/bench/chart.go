package main

import (
	"bytes"
	"fmt"
	"html"
	"time"
)

// barGroup is the bars of one corpus. Each group has a scale of its own.
type barGroup struct {
	title, subtitle string
	bars            []bar
}

type bar struct {
	label, color string
	wall         time.Duration
	// speedup is relative to the faster of Animal Sniffer and jdeps, and zero for those two.
	speedup ratio
}

// The colour of the page is unknown, so the background
// is transparent and these mid tones have enough contrast on both white and black.
const (
	textColor      = "#767e88"
	referenceColor = "#8c959f"
	tassColor      = "#2f7de1"
	cachedColor    = "#22934a"
)

func drawChart(groups []barGroup) []byte {
	const (
		width     = 760
		top       = 34
		labelEnd  = 290
		barStart  = 300
		longest   = 390
		rowHeight = 20
		gap       = 16
	)
	var body bytes.Buffer
	text := func(x, y int, attributes, s string) {
		fmt.Fprintf(&body, "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", x, y+13, attributes, html.EscapeString(s))
	}
	const title = "Wall time to check every class. Shorter is better; each application has its own scale."
	text(0, 0, `font-size="14"`, title)
	y := top
	for _, g := range groups {
		text(0, y, `font-size="15" font-weight="bold"`, g.title)
		text(0, y+rowHeight, `font-size="12"`, g.subtitle)
		var slowest time.Duration
		for _, b := range g.bars {
			slowest = max(slowest, b.wall)
		}
		for _, b := range g.bars {
			length := max(1, int(longest*computeRatio(b.wall, slowest)))
			figure := formatDuration(b.wall)
			style := `font-weight="normal"`
			if b.speedup > 0 {
				figure += ", " + formatCell(b.speedup) + " as fast"
				style = `font-weight="bold" fill="` + b.color + `"`
			}
			text(labelEnd, y, style+` text-anchor="end"`, b.label)
			fmt.Fprintf(&body, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" rx=\"2\" fill=\"%s\"/>\n",
				barStart, y+2, length, b.color)
			text(barStart+length+6, y, style, figure)
			y += rowHeight
		}
		y += gap
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" `+
		`viewBox="0 0 %[1]d %[2]d" role="img" font-family="system-ui, sans-serif" font-size="13" fill="%s">
<title>%s</title>
%s</svg>
`, width, y-gap, textColor, title, &body)
}
