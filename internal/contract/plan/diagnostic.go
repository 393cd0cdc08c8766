package plan

import (
	"fmt"
	"slices"

	"tass/config"
)

// Diagnostic is an error or a warning at a line of the contract file. A warning
// is for a clause that is checked in fewer cases than it appears to be.
type Diagnostic struct {
	Severity config.Severity
	Line     int
	Message  string
}

// maxErrorsPerLine bounds the output for a wildcard that matches many methods.
const maxErrorsPerLine = 3

// ListErrors returns the diagnostics that prevent weaving.
func (p *Plan) ListErrors() []Diagnostic {
	return slices.DeleteFunc(slices.Clone(p.Diagnostics), func(d Diagnostic) bool { return d.Severity != config.Error })
}

func (p *Plan) reportError(line int, format string, args ...any) {
	count := 0
	for _, d := range p.Diagnostics {
		if d.Line == line && d.Severity == config.Error {
			count++
		}
	}
	if count < maxErrorsPerLine {
		p.addDiagnostic(Diagnostic{config.Error, line, fmt.Sprintf(format, args...)})
	}
}

func (p *Plan) addDiagnostic(diagnostic Diagnostic) {
	if !slices.Contains(p.Diagnostics, diagnostic) {
		p.Diagnostics = append(p.Diagnostics, diagnostic)
	}
}
