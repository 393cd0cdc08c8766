package format

import (
	"strings"

	"tass/config"
	"tass/driver/finding"
)

// formatDependencies describes how each dependency of f entered the build, and the versions that it evicted.
func formatDependencies(f *finding.Finding) (lines []string) {
	for _, d := range f.Dependencies {
		name := d.Component
		if d.Scope != config.Runtime {
			name += " (" + string(d.Scope) + ")"
		}
		lines = append(lines, name+", through "+strings.Join(d.Path, " > "))
		for _, e := range d.Evictions {
			line := d.Component + " evicted " + e.Version + ", which came through " + strings.Join(e.Path, " > ")
			if e.File == "" {
				line += " and is not downloaded"
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func (p *printer) printDependencies(f *finding.Finding) {
	for _, line := range formatDependencies(f) {
		p.printField("dependency:", line)
	}
}
