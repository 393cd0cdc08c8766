// Package api finds the binary-incompatible changes (JLS 13) between two releases of a library.
//
// The walker pairs each class and member that a client can reach in the old release with what the
// same symbolic reference resolves to in the new one. Each rule tests a pair for one kind of change,
// mostly by asking graph.CheckLink about a hypothetical client. The same walk from the new release
// to the old one finds the additions.
//
// Unsound heuristics: a client is compiled from source against the old release, has no class in a
// package of the library, and has at most one direct supertype from it.
package api

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/config"
	"tass/driver"
	"tass/driver/finding"
)

const doc = `report binary-incompatible changes between two releases of a library

A client that was compiled against the old release fails with the new one.
Restore the declaration, or increment the major version.`

// Compare reports the changes from the inputs of oldConfig to those of job. userPaths are the
// archives of clients, and usage databases.
func Compare(
	ctx context.Context,
	job driver.Job,
	oldConfig *config.Config,
	userPaths []string,
) (*finding.Report, error) {
	users, err := openUsers(ctx, userPaths, job.Cache)
	if err != nil {
		return nil, err
	}
	defer users.close()
	r, err := driver.CompareReleases(ctx, job, driver.Comparison{
		OldConfig: oldConfig, Rule: finding.Rule{Name: config.APIAnalyzer, Doc: doc}, IsCacheable: len(userPaths) == 0,
		Compare: func(oldGraph, newGraph *graph.Graph, r *finding.Report) error {
			return compareGraphs(job.Config, oldGraph, newGraph, users, r)
		},
	})
	if err == nil && r.Summary.Classes == 0 && len(r.Summary.Skipped) > 0 {
		return nil, fmt.Errorf("no class can be compared: %s", r.Summary.Skipped[0])
	}
	return r, err
}

// compareGraphs adds the result on one target to r.
func compareGraphs(cfg *config.Config, oldGraph, newGraph *graph.Graph, users *userSet, r *finding.Report) error {
	oldRelease, err := newRelease(cfg, oldGraph)
	if err != nil {
		return err
	}
	newRelease, err := newRelease(cfg, newGraph)
	if err != nil {
		return err
	}
	w := walkPairs(oldRelease, newRelease)
	skipped := slices.Concat(oldRelease.listSkipped(), newRelease.listSkipped(), users.attribute(w))
	for _, c := range w.changes {
		if c.inheritedFrom == nil {
			r.Findings = append(r.Findings, w.createFinding(c))
		}
	}
	s := &r.Summary
	for _, item := range skipped {
		if !slices.Contains(s.Skipped, item) {
			s.Skipped = append(s.Skipped, item)
			r.Unreadable = append(r.Unreadable, item.Path)
		}
	}
	s.Classes = max(s.Classes, w.classCount)
	s.UnknownClassCount = max(s.UnknownClassCount, len(w.unknownSupertypes))
	if increment := w.computeIncrement(); slices.Index(increments, increment) > slices.Index(increments, s.Increment) {
		s.Increment = increment
	}
	return nil
}

// The version increments of semantic versioning. undetermined means that a dependency is needed to decide.
const (
	patch        = "patch"
	minor        = "minor"
	undetermined = "undetermined"
	major        = "major"
)

var increments = []string{patch, minor, undetermined, major}

// computeIncrement ignores suppressions and baselines, since an accepted change still breaks clients.
func (w *walker) computeIncrement() string {
	switch {
	case slices.ContainsFunc(w.changes, func(c *change) bool { return !c.isWarning }):
		return major
	case slices.ContainsFunc(w.changes, func(c *change) bool { return c.isUncertain }):
		return undetermined
	case len(w.changes) > 0 || len(walkPairs(w.new, w.old).changes) > 0:
		return minor
	}
	return patch
}

func (w *walker) createFinding(c *change) finding.Finding {
	f := finding.Finding{
		Analyzer: config.APIAnalyzer, Severity: config.Error, Detail: c.detail, CauseDetail: c.cause,
		Symbol: c.symbol, Throws: classfile.ToBinaryName(c.throws), Targets: []string{w.new.Target.Name},
		IsImplementersOnly: c.isImplementersOnly,
		Users:              sortNames(c.users), PossibleUsers: sortNames(c.possibleUsers),
	}
	if c.isWarning {
		f.Severity = config.Warning
	}
	if c.isUncertain {
		f.Advice = "an unknown supertype may supply it; pass the library's dependencies with --classpath"
	}
	if c.pair == nil {
		f.Archive = w.new.ClassPath.Inputs[0].Name
		return f
	}
	position := c.findPosition()
	f.Location = driver.GetDeclarationLocation(position)
	f.SuppressedByAnnotation = hasEnclosingAnnotation(position, w.new.config.SuppressAnnotations)
	if f.Symbol == "" {
		f.Symbol = f.Class
	}
	if c.member.Exists() {
		name, descriptor := c.member.GetNames()
		f.Member = strings.Clone(classfile.FormatMember(name, descriptor))
		f.Symbol, f.Descriptor = f.FormatName(), strings.Clone(classfile.DecodeModifiedUTF8(descriptor))
	}
	return f
}
