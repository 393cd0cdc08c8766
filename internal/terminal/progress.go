package terminal

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
)

const (
	initialDelay      = 400 * time.Millisecond // a short run shows no bar
	redrawInterval    = 80 * time.Millisecond
	barWidth          = 30
	clearLineSequence = "\r\x1b[K"
)

// Progress is a progress bar. It is safe for concurrent use.
type Progress struct {
	label string

	mu       sync.Mutex
	out      io.Writer // nil if the bar must not show
	nextDraw time.Time
	isDrawn  bool
}

// NewProgress returns a bar that is drawn on standard error, if that is a terminal, after initialDelay.
func NewProgress(label string) *Progress {
	p := &Progress{label: label, nextDraw: time.Now().Add(initialDelay)}
	if isTerminal(os.Stderr) {
		p.out = os.Stderr
	}
	return p
}

// Update redraws the bar at the fraction done/total.
func (p *Progress) Update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.out == nil || total <= 0 || time.Now().Before(p.nextDraw) {
		return
	}
	p.nextDraw = time.Now().Add(redrawInterval)
	p.isDrawn = true
	done = min(done, total)
	filled := barWidth * done / total
	_, _ = fmt.Fprintf(p.out, "%s%s [%s%s] %d%%", clearLineSequence, p.label,
		strings.Repeat("=", filled), strings.Repeat(" ", barWidth-filled), 100*done/total)
}

// Clear removes the bar permanently. Call it before printing anything.
func (p *Progress) Clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isDrawn {
		_, _ = io.WriteString(p.out, clearLineSequence)
	}
	p.out = nil
	p.isDrawn = false
}
