// Package baseline lets a project accept its existing findings, so that only new
// ones fail.
//
// The file has one line for each site, and one for each member of the user's code
// that reaches a finding in a library. The lines are sorted and contain no line
// number, count or target, so unrelated edits do not change them, and Git merges
// the changes of two branches line by line.
package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"tass/config"
	"tass/driver/finding"
	"tass/driver/source"
	"tass/internal/atomicfile"
	"tass/internal/textutil"
)

// Request specifies what a run does besides applying the configured baseline.
type Request struct {
	// Write is the path to which the run's findings are written.
	Write string
	// Notes accepts notes too, for a run with --fail-on note.
	Notes bool
	// Prune removes the fixed entries.
	Prune bool
}

// Baseline is a validated request with its file.
type Baseline struct {
	request Request
	config  *config.Config
	// path is the file to apply or to write, or empty if there is none.
	path string
	file *file
}

// Open reads the baseline of cfg, if any, and validates request, so that an
// error is reported before the run.
func Open(cfg *config.Config, request Request) (*Baseline, error) {
	b := &Baseline{request: request, config: cfg, path: cmp.Or(request.Write, cfg.Baseline)}
	switch {
	case cfg.Partial && (request.Prune || request.Write != "" && isSameFile(request.Write, cfg.Baseline)):
		return nil, fmt.Errorf("cannot prune or rewrite the baseline, since this run omits part of what %s checks",
			cmp.Or(cfg.Path, "a run without --entry"))
	case request.Prune && b.path == "":
		return nil, errors.New("there is no baseline to prune; name it with --baseline")
	case b.path == "":
		return b, nil
	}
	var err error
	b.file, err = readFile(b.path)
	switch isAbsent := errors.Is(err, fs.ErrNotExist); {
	case request.Write == "" && isAbsent:
		return nil, fmt.Errorf("%s: no such baseline; create it with --write-baseline %[1]s", b.path)
	case request.Write == "":
		return b, err
	case isAbsent:
		b.file = new(file)
	case err != nil && !errors.Is(err, errConflict):
		// A user who assumes that --write-baseline has no value passes a jar here.
		return nil, fmt.Errorf("--write-baseline will not overwrite %w", err)
	}
	return b, nil
}

// isSameFile compares the paths if a file does not exist yet.
func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// NeedsCallers reports whether Apply needs Finding.Callers.
func (b *Baseline) NeedsCallers() bool {
	isV2 := func(e entry) bool { return !e.isV1 }
	return b.file != nil && (b.request.Write != "" || slices.ContainsFunc(b.file.entries, isV2))
}

// Apply removes the accepted findings from a filtered report. If the request
// writes or prunes the file, it returns a message that describes the change.
func (b *Baseline) Apply(r *finding.Report) (message string, err error) {
	if b.file == nil {
		return "", nil
	}
	defer r.CountSeverities()
	excerpts := &excerptReader{source.FindRepository(b.config), map[string][]string{}}
	evaluation := b.createEvaluation(r)
	m := matchFindings(b.file, r.Findings, evaluation, excerpts)
	if b.request.Write != "" {
		return b.acceptFindings(r, m, evaluation, excerpts)
	}
	var remaining []finding.Finding
	for i := range r.Findings {
		if f := &r.Findings[i]; m.status[f] == notAccepted {
			remaining = append(remaining, *f)
		} else {
			r.Summary.Baselined++
			remaining = append(remaining, reportNewCallers(f, m.newCallers[f])...)
		}
	}
	r.Findings = remaining
	if !b.request.Prune {
		b.reportFixed(r, m, excerpts.repository)
		return "", nil
	}
	if len(m.fixed)+len(m.staleCalls) > 0 {
		err = atomicfile.Write(b.path, func(w io.Writer) error { return b.file.writePruned(w, m.fixed, m.staleCalls) })
	}
	removed := textutil.Pluralize(len(m.fixed)+len(m.fixedCallers), "fixed entry")
	return fmt.Sprintf("removed %s from %s%s", removed, b.path, m.formatKept()), err
}

// acceptFindings writes the run's findings, and the entries that it could not evaluate.
func (b *Baseline) acceptFindings(
	r *finding.Report, m *matching, e evaluation, excerpts *excerptReader,
) (message string, err error) {
	isAccepted := func(f *finding.Finding) bool {
		return f.Severity > config.Note || b.request.Notes || m.status[f] != notAccepted
	}
	var entries []entry
	calls := maps.Clone(m.unevaluatedCalls)
	written := map[*finding.Finding]bool{}
	for k, sites := range groupSites(r.Findings, isAccepted, createKey) {
		for _, s := range sites {
			for _, f := range s {
				written[f] = true
			}
			if m.status[s[0]] == acceptedByV1 && len(s[0].Chain) > 0 && e.incompleteReason != "" {
				// The code that this run omits may have other callers.
				m.unevaluated = append(m.unevaluated, entry{key: createV1Key(s[0])})
				m.reason = e.incompleteReason
				continue
			}
			excerpt := excerpts.readExcerpt(s)
			for _, f := range s {
				for c := range listCalls(f) {
					calls[c] = true
					excerpt = cmp.Or(excerpt, c.id)
				}
			}
			entries = append(entries, entry{key: k, excerpt: excerpt})
		}
	}
	entries = slices.Concat(entries, m.unevaluated, calls.toEntries())
	scope, _ := describeScope(b.config, b.path)
	if len(m.unevaluated)+len(m.unevaluatedCalls) > 0 {
		// The kept entries belong to the old scope, which stays unknown if it was.
		scope = slices.Concat(scope, b.file.scope)
		if len(b.file.scope) == 0 {
			scope = nil
		}
	}
	r.Summary.Baselined = r.RetainFindings(func(f *finding.Finding) bool { return !written[f] })
	err = atomicfile.Write(b.path, func(w io.Writer) error { return writeEntries(w, scope, entries) })
	return fmt.Sprintf("wrote %s to %s%s", textutil.Pluralize(len(entries), "entry"), b.path, m.formatKept()), err
}

func (m *matching) formatKept() string {
	count := len(m.unevaluated) + len(m.unevaluatedCalls.toEntries())
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("; kept %s that could not be evaluated: %s", textutil.Pluralize(count, "entry"), m.reason)
}
