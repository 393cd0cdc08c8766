package format

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"tass/driver/finding"
	"tass/internal/atomicfile"
)

// Destination is a format and its output file. An empty Path means standard output.
type Destination struct {
	Format Format
	Path   string
}

// ParseDestinations reads the values of --format, each NAME or NAME:FILE, and
// of --output, which is the file of a format that names none.
func ParseDestinations(formats []string, output string) ([]Destination, error) {
	if len(formats) == 0 {
		formats = []string{inferFormatName(output)}
	}
	var all []Destination
	withoutPathCount := 0
	for _, text := range formats {
		name, path := text, ""
		if i := strings.IndexAny(text, ":="); i >= 0 {
			name, path = text[:i], text[i+1:]
		}
		format, err := Find(name)
		if err != nil {
			return nil, fmt.Errorf("--format: %w", err)
		}
		if path == "" {
			path = output
			withoutPathCount++
		}
		if path == "-" {
			path = ""
		}
		d := Destination{format, path}
		if i := slices.IndexFunc(all, d.conflictsWith); i >= 0 {
			return nil, fmt.Errorf("formats %s and %s have the same destination; "+
				"give each its own file, as in --format %[2]s:FILE", all[i].Format.Name, format.Name)
		}
		all = append(all, d)
	}
	if output != "" && withoutPathCount == 0 {
		return nil, fmt.Errorf("--output %s is unused, since every --format names its own file", output)
	}
	return all, nil
}

// inferFormatName returns the format that the extension of path implies.
func inferFormatName(path string) string {
	switch name := strings.ToLower(path); {
	case strings.HasSuffix(name, ".sarif"), strings.HasSuffix(name, ".sarif.json"):
		return "sarif"
	case strings.HasSuffix(name, ".json"):
		return "json"
	case strings.HasSuffix(name, ".md"):
		return "markdown"
	case strings.HasSuffix(name, ".html"), strings.HasSuffix(name, ".htm"):
		return "html"
	}
	return "text"
}

func (d Destination) conflictsWith(other Destination) bool {
	shareable := d.Path == "" && d.Format.ForLog && other.Format.ForLog
	return filepath.Clean(d.Path) == filepath.Clean(other.Path) && !shareable
}

// ShowsSummary reports whether d prints the summary to standard output.
func (d Destination) ShowsSummary() bool { return d.Path == "" && d.Format.Name == "text" }

// Write writes the report to the destination.
func (d Destination) Write(stdout io.Writer, r *finding.Report, o Options) error {
	o.Color = o.Color && d.Path == ""
	return atomicfile.WriteFileOrStream(stdout, d.Path, func(w io.Writer) error { return d.Format.Write(w, r, o) })
}
