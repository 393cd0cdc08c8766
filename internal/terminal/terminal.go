// Package terminal provides colour detection, a progress bar, and the escaping of control sequences.
package terminal

import (
	"os"

	"golang.org/x/term"
)

// SupportsColor reports whether output to file should be in colour.
func SupportsColor(file *os.File) bool { return os.Getenv("NO_COLOR") == "" && isTerminal(file) }

// isTerminal reports whether file is a terminal that interprets escape sequences.
func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}
