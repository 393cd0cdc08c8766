package api

import (
	"cmp"
	"context"
	"iter"
	"path/filepath"
	"slices"

	"tass/classfile/classpath"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/driver/finding"
	"tass/internal/usage"
	"tass/internal/usage/store"
)

// userSet holds the clients of --users.
type userSet struct {
	// paths is parallel to the modules of code.
	paths   []string
	code    *classpath.InputSet
	surveys []*usage.Survey
}

func openUsers(ctx context.Context, paths []string, cache summary.Cache) (_ *userSet, err error) {
	users := new(userSet)
	var modules []classpath.Module
	for _, path := range paths {
		if !store.IsDatabase(path) {
			users.paths = append(users.paths, path)
			modules = append(modules, classpath.Module{Inputs: []string{path}, Flatten: true})
			continue
		}
		survey, err := store.Read(ctx, path)
		if err != nil {
			return nil, err
		}
		users.surveys = append(users.surveys, survey)
	}
	if users.code, err = classpath.Open(ctx, modules...); err != nil {
		return nil, err
	}
	if err := (summary.Loader{Cache: cache}).LoadBatches(ctx, users.code.Inputs); err != nil {
		users.close()
		return nil, err
	}
	return users, nil
}

func (s *userSet) close() { s.code.Close() }

// attribute adds the clients to the changes that break them, and returns those that it cannot evaluate.
func (s *userSet) attribute(w *walker) (skipped []finding.Skipped) {
	index := changeIndex{}
	for _, c := range w.changes {
		if c.breaks != nil {
			index[c.pair.old.Name] = append(index[c.pair.old.Name], c)
		}
	}
	for _, client := range s.code.ClassPaths {
		path := s.paths[client.ModuleIndex]
		if !slices.ContainsFunc(client.Inputs, func(a *summary.Archive) bool { return len(a.Entries) > 0 }) {
			skipped = append(skipped, finding.Skipped{Path: path, Reason: "no class files"})
		}
		for c := range index.findBreakingChanges(w.old, client) {
			c.users = append(c.users, s.getClientName(path))
		}
	}
	for _, survey := range s.surveys {
		skipped = append(skipped, attributeSurvey(w, survey)...)
	}
	return skipped
}

// getClientName returns the file name of path, unless that is ambiguous.
func (s *userSet) getClientName(path string) string {
	name := filepath.Base(path)
	hasSameName := func(other string) bool { return other != path && filepath.Base(other) == name }
	if filepath.Ext(name) == "" || slices.ContainsFunc(s.paths, hasSameName) {
		return path
	}
	return name
}

// changeIndex has the changes of each class.
type changeIndex map[string][]*change

// findBreakingChanges links client with the library, which takes precedence over a copy that client bundles.
func (index changeIndex) findBreakingChanges(library *release, client *classpath.ClassPath) map[*change]bool {
	g := graph.New(&classpath.ClassPath{
		Inputs: slices.Concat(library.ClassPath.Inputs, client.Inputs), Libraries: library.ClassPath.Libraries,
		LibraryCache: library.ClassPath.LibraryCache,
	}, library.Platform)
	found := map[*change]bool{}
	for _, b := range g.Batches[len(library.Batches):] {
		for id, ref := range b.ListRefs() {
			if ref.Kind == summary.RefClassNameString || ref.Kind == summary.RefDeclaration {
				continue
			}
			link := b.ResolveLink(id)
			for c := range index.listCandidates(&link) {
				for _, from := range b.ListReferrers(id) {
					if reported := c.findOrigin(); !found[reported] && from.Status == graph.Loaded &&
						c.breaks(use{from, &link}) {
						found[reported] = true
					}
				}
			}
		}
	}
	return found
}

// listCandidates yields the changes of the classes that l involves.
func (index changeIndex) listCandidates(l *graph.Link) iter.Seq[*change] {
	return func(yield func(*change) bool) {
		for _, class := range [...]*graph.Class{l.Owner, l.OperandType} {
			if class == nil {
				continue
			}
			for super := range class.ListSupertypes {
				for _, c := range index[super.Name] {
					if !yield(c) {
						return
					}
				}
			}
		}
	}
}

// RankByUsers sorts the findings by the number of clients that they break, in descending order.
func RankByUsers(r *finding.Report) {
	slices.SortStableFunc(r.Findings, func(a, b finding.Finding) int {
		return cmp.Or(len(b.Users)-len(a.Users), len(b.PossibleUsers)-len(a.PossibleUsers))
	})
}

func sortNames(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
