package violation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tass/config"
	"tass/driver/finding"
	"tass/driver/source"
	"tass/internal/textutil"
)

const (
	verifyAnalyzer   = "verify"
	contractAnalyzer = "contract"
)

// groupKey identifies repetitions of one violation.
type groupKey struct {
	kind, file, clause, thrown string
	line                       int
	frame                      Frame
}

// violationGroup is the first violation with a groupKey, and the number of occurrences.
type violationGroup struct {
	Record
	count int
}

// Report reads logs, where "-" is stdin. It creates one finding per clause and stack frame, with the values of the
// first violation. Summary.Skipped lists the truncated records.
func Report(ctx context.Context, logs []string, stdin io.Reader, cfg *config.Config) (*finding.Report, error) {
	groups := map[groupKey]*violationGroup{}
	var truncations []finding.Skipped
	for _, name := range logs {
		truncated, err := countViolations(ctx, name, stdin, groups)
		if err != nil {
			return nil, err
		}
		truncations = append(truncations, truncated...)
	}
	r := &finding.Report{Rules: []finding.Rule{
		{Name: contractAnalyzer, Doc: "A contract was violated\n\n" +
			"At run time, a precondition, postcondition, invariant or temporal formula did not hold."},
		{Name: verifyAnalyzer, Doc: "A VERIFY statement was false\n\n" +
			"At run time, the expression of a VERIFY comment was false, or threw an exception."},
	}}
	sources := source.NewFinder(cfg.MergeModules())
	repository := source.FindRepository(cfg)
	violationCount := 0
	for _, group := range groups {
		r.Findings = append(r.Findings, finding.Finding{
			Analyzer: group.getAnalyzerName(),
			Severity: config.Error,
			Detail:   violationKind.With(group.formatMessage()),
			Symbol:   group.Clause,
			Throws:   group.Thrown,
			Location: group.getLocation(sources, repository),
		})
		violationCount += group.count
	}
	slices.SortFunc(r.Findings, func(a, b finding.Finding) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
			finding.CompareDetails(a.Detail, b.Detail), strings.Compare(a.FormatName(), b.FormatName()),
			strings.Compare(a.Symbol, b.Symbol), strings.Compare(a.Throws, b.Throws))
	})
	r.Summary.Scope = textutil.Pluralize(len(logs), "log") + " with " + textutil.Pluralize(violationCount, "violation")
	r.Summary.Skipped = truncations
	finding.Finalize(r.Findings)
	r.CountSeverities()
	return r, nil
}

// countViolations adds the records of a log to groups, and returns the truncated records.
func countViolations(
	ctx context.Context, name string, log io.Reader, groups map[groupKey]*violationGroup,
) ([]finding.Skipped, error) {
	var truncations []finding.Skipped
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, fmt.Errorf("%w; a checked program writes its log when run with -Dtass.log=FILE", err)
		}
		defer file.Close()
		log = file
	}
	for r, err := range Read(name, log) {
		if failure, _ := errors.AsType[recordError](err); errors.Is(err, errTruncated) {
			truncations = append(truncations, finding.Skipped{Path: failure.position, Reason: errTruncated.Error()})
			continue
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		key := groupKey{r.Kind, r.File, r.Clause, r.Thrown, r.Line, r.Place}
		if groups[key] == nil {
			groups[key] = &violationGroup{Record: r}
		}
		groups[key].count += max(r.Count, 1)
	}
	return truncations, nil
}

func (r *Record) getAnalyzerName() string {
	if r.Kind == verifyAnalyzer {
		return verifyAnalyzer
	}
	return contractAnalyzer
}

// isLocatedAtClause reports whether the finding is located at the clause instead of at the blamed code.
func (r *Record) isLocatedAtClause() bool { return r.Kind == verifyAnalyzer || r.Place.File == "" }

func (group *violationGroup) formatMessage() string {
	parts := []string{group.Message}
	if !group.isLocatedAtClause() {
		parts[0] += fmt.Sprintf(" (%s:%d)", group.File, group.Line)
	}
	for _, v := range group.Values {
		parts = append(parts, v.Name+" = "+v.Value)
	}
	if len(group.Events) > 0 {
		parts = append(parts, "last events: "+strings.Join(group.Events, ", "))
	}
	if group.Blame != "" {
		parts = append(parts, "blame: the "+group.Blame)
	}
	if group.count > 1 {
		parts = append(parts, textutil.Pluralize(group.count, "time"))
	}
	return strings.Join(parts, "; ")
}

func (r *Record) getLocation(sources *source.Finder, repository source.Repository) finding.Location {
	l := finding.Location{Class: r.Place.Class, Member: r.Place.Method, File: r.File, Line: r.Line}
	if r.isLocatedAtClause() {
		_, err := os.Stat(repository.ToLocalPath(l.File))
		l.InRepository = err == nil && filepath.IsLocal(l.File)
		return l
	}
	l.File, l.Line = path.Join(path.Dir(strings.ReplaceAll(l.Class, ".", "/")), r.Place.File), r.Place.Line
	if file, found := sources.Find("", l.File); found {
		l.File, l.InRepository = file, true
	}
	return l
}

var violationKind = finding.NewTextKind("violation")
