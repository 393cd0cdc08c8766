package baseline

import (
	"errors"
	"fmt"
	"strings"

	"github.com/zeebo/xxh3"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/terminal"
)

const separator = " | "

// key is an identity with the escapes of the file. Keys are only compared, so they are never unescaped.
type key struct {
	location, analyzer, subject string
	// isV1 marks an identity of version 1, which accepts every caller.
	isV1 bool
}

func createKey(f *finding.Finding) key { return escapeIdentity(f.GetIdentity()) }

func escapeIdentity(id finding.Identity) key {
	if id.Severity != config.Error {
		id.Analyzer += " (" + id.Severity.String() + ")"
	}
	return key{location: escapeName(id.Location), analyzer: id.Analyzer, subject: escapeName(id.Subject)}
}

// escapeName keeps a name from being parsed as a separator, a comment, v1Prefix or a conflict marker.
func escapeName(name string) string {
	name = strings.ReplaceAll(terminal.Escape(strings.TrimSpace(name)), "|", `\x7c`)
	if name == "" || name[0] == '#' || strings.HasPrefix(name, v1Prefix) || isConflictMarker(name) {
		return "-" + name
	}
	return name
}

// computeID returns the 40-bit hash by which caller entries refer to k.
func (k key) computeID() string {
	return fmt.Sprintf("%010x", xxh3.HashString(k.location+separator+k.analyzer+separator+k.subject)>>24)
}

// entry is one line of the file. It accepts the findings of one key at one
// site, or it is a caller entry.
type entry struct {
	key
	// excerpt is the line of source, if there was one.
	excerpt string
	// line is the entry's line number in the file, from 1.
	line int
}

func (e entry) String() string {
	text := e.location + separator + e.analyzer + separator + e.subject
	if e.isV1 {
		text = v1Prefix + " " + text
	}
	if e.excerpt != "" {
		text += separator + e.excerpt
	}
	return text
}

func parseEntry(line string) (e entry, err error) {
	line, e.isV1 = strings.CutPrefix(line, v1Prefix)
	for _, field := range [...]*string{&e.location, &e.analyzer, &e.subject} {
		*field, line, _ = strings.Cut(line, "|")
		*field = strings.TrimSpace(*field)
		if *field == "" {
			return e, errors.New(`invalid entry: expected "location | analyzer | symbol"`)
		}
	}
	e.analyzer = strings.ToLower(e.analyzer)
	e.excerpt = strings.TrimSpace(line)
	return e, nil
}
