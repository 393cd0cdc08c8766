// Package diff compares the checks of two states of a project.
//
// It pairs the archives of the states, matches the findings by identity, and
// attributes each unmatched finding to the change of an archive or of the target.
package diff

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"tass/classfile/archive"
	"tass/config"
	"tass/driver"
	"tass/driver/finding"
)

// Compare returns a report of the findings that pair.New has and pair.Old does not, with the
// converse in its FixedFindings. An old finding in a library is new if it has a new caller.
func Compare(pair *driver.Pair) (*finding.Report, error) {
	skipped, err := listSkipped(pair)
	if err != nil {
		return nil, err
	}
	changes := findChanges(pair)
	oldSide, newSide := newStateIndex(pair.Old.Report, changes), newStateIndex(pair.New.Report, changes)
	r := *pair.New.Report
	r.Findings, r.FixedFindings = nil, nil
	r.Archives = maps.Clone(pair.Old.Report.Archives)
	maps.Copy(r.Archives, pair.New.Report.Archives)
	comparison := finding.Comparison{OldTargets: pair.Old.Report.Summary.Targets, Changes: changes.listLabels()}
	names := callerNames{}
	for _, m := range newSide.matchFindings(oldSide, getRank) {
		if f, isNew := m.toNewFinding(names); isNew {
			f.Change = changes.attributeFinding(&f)
			r.Findings = append(r.Findings, f)
		} else if f.Severity > config.Note {
			comparison.UnchangedCount++
		}
	}
	for _, m := range oldSide.matchFindings(newSide, getRankOfFailure) {
		if f := *m.Finding; !m.isMatched && f.Severity > config.Note {
			f.Change = changes.attributeFinding(&f)
			r.FixedFindings = append(r.FixedFindings, f)
		}
	}
	comparison.FixedCount = len(r.FixedFindings)
	r.Summary.Comparison, r.Summary.Skipped = &comparison, skipped
	r.CountSeverities()
	return &r, nil
}

// listSkipped adds the unreadable libraries of both states to the skipped inputs, since the findings
// about them cancel out. It fails for one that only the old state has, whose absent classes would
// cancel the failures of the new state.
func listSkipped(pair *driver.Pair) ([]finding.Skipped, error) {
	skipped := slices.Clip(pair.New.Report.Summary.Skipped)
	for _, oldErr := range pair.Old.Code.Unreadable {
		i := slices.IndexFunc(pair.New.Code.Unreadable, func(newErr archive.ReadError) bool {
			return filepath.Base(newErr.Archive) == filepath.Base(oldErr.Archive)
		})
		if i < 0 {
			return nil, fmt.Errorf("cannot read the class path of the old state: %w", oldErr)
		}
		newErr := pair.New.Code.Unreadable[i]
		skipped = append(skipped, finding.Skipped{Path: newErr.Archive, Reason: newErr.Cause.Error()})
	}
	slices.SortStableFunc(skipped, func(a, b finding.Skipped) int { return cmp.Compare(a.Path, b.Path) })
	return slices.Compact(skipped), nil
}
