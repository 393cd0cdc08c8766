package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"tass/internal/textfile"
)

const (
	magic  = "tass baseline"
	header = magic + ` 2
# Accepted findings, which do not fail the check. Remove the fixed ones with
# tass check --prune-baseline.
# location | analyzer | symbol | source line, or the id of a finding in a library
# location | (caller) | ids of the findings that it reaches
`
)

var (
	errNotBaseline = errors.New(`not a baseline: the line "` + magic + ` 2" is missing`)
	errConflict    = errors.New("a merge conflict; keep the lines of both sides, then run tass check --prune-baseline")
)

// file is a parsed baseline.
type file struct {
	// lines keep their terminators, so that pruning changes nothing else.
	lines                  []string
	entries, callerEntries []entry
	// scope lists what the run that wrote the file checked.
	scope []string
}

func readFile(path string) (*file, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return parseFile(path, text)
}

// parseFile returns the entries of both sides of a merge conflict together with an errConflict.
func parseFile(path, text string) (*file, error) {
	f := &file{lines: slices.Collect(strings.Lines(text))}
	f.entries = make([]entry, 0, len(f.lines))
	version := "" // the highest, since a merge may leave two headers
	var conflictErr error
	for i, line := range f.lines {
		var err error
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, scopePrefix):
			f.scope = append(f.scope, line[len(scopePrefix):])
		case line == "" || line[0] == '#':
		case isConflictMarker(line):
			conflictErr = cmp.Or(conflictErr, fmt.Errorf("%s:%d: %w", path, i+1, errConflict))
		case !strings.Contains(line, "|") && strings.HasPrefix(strings.ToLower(line), magic):
			declared := strings.TrimSpace(line[len(magic):])
			if declared != "1" && declared != "2" {
				return nil, fmt.Errorf("%s:%d: unsupported baseline version %q, expected 1 or 2; "+
					"a newer tass may have written it", path, i+1, declared)
			}
			version = max(version, declared)
		default:
			err = f.addEntry(line, i+1)
		}
		if err != nil && version == "" {
			return nil, fmt.Errorf("%s: %w", path, errNotBaseline)
		} else if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
	}
	if version == "" && strings.TrimSpace(text) != "" {
		return nil, fmt.Errorf("%s: %w", path, errNotBaseline)
	}
	for i := range f.entries {
		if e := &f.entries[i]; e.isV1 || version == "1" {
			e.key = toV1Key(e.key)
		}
	}
	return f, conflictErr
}

func (f *file) addEntry(text string, line int) error {
	e, err := parseEntry(text)
	e.line = line
	if e.analyzer == callerColumn {
		f.callerEntries = append(f.callerEntries, e)
	} else {
		f.entries = append(f.entries, e)
	}
	return err
}

func isConflictMarker(line string) bool {
	return len(line) >= 7 && strings.IndexByte("<=>|", line[0]) >= 0 && strings.Count(line[:7], line[:1]) == 7
}

// writeEntries writes the header, the scope and the entries, the last two as sorted lines.
func writeEntries(w io.Writer, scope []string, entries []entry) error {
	prologue := []string{header}
	for _, line := range slices.Compact(slices.Sorted(slices.Values(scope))) {
		prologue = append(prologue, scopePrefix+line+"\n")
	}
	lines := make([]string, len(entries))
	for i, e := range entries {
		lines[i] = e.String() + "\n"
	}
	slices.Sort(lines)
	_, err := io.WriteString(w, strings.Join(append(prologue, lines...), ""))
	return err
}

// writePruned writes f without the entries in fixed and the caller ids in staleCalls.
func (f *file) writePruned(w io.Writer, fixed []entry, staleCalls callSet) error {
	lines := slices.Clone(f.lines)
	for _, e := range f.callerEntries {
		ids := strings.Fields(e.subject)
		kept := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return staleCalls[call{e.location, id}] })
		if len(kept) == 0 {
			lines[e.line-1] = ""
		} else if line := lines[e.line-1]; len(kept) < len(ids) {
			start := strings.LastIndex(line, e.subject)
			lines[e.line-1] = line[:start] + strings.Join(kept, " ") + line[start+len(e.subject):]
		}
	}
	for _, e := range fixed {
		lines[e.line-1] = ""
	}
	_, err := io.WriteString(w, strings.Join(lines, ""))
	return err
}
