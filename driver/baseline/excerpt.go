package baseline

import (
	"fmt"
	"strings"

	"tass/driver/source"
	"tass/internal/terminal"
	"tass/internal/textfile"
)

const maxExcerptLength = 100

// excerptReader reads lines of source, each file once.
type excerptReader struct {
	repository source.Repository
	files      map[string][]string
}

// readExcerpt returns the source line of s with normalized whitespace, or "".
func (r *excerptReader) readExcerpt(s site) string {
	location := s[0].Location
	if !location.InRepository || location.Line < 1 {
		return ""
	}
	lines, isCached := r.files[location.File]
	if !isCached {
		text, _ := textfile.Read(r.repository.ToLocalPath(location.File)) // the excerpt is optional
		lines = strings.Split(text, "\n")
		r.files[location.File] = lines
	}
	if location.Line > len(lines) {
		return ""
	}
	line := strings.Join(strings.Fields(lines[location.Line-1]), " ")
	return terminal.Escape(strings.TrimSpace(fmt.Sprintf("%.*s", maxExcerptLength, line)))
}
