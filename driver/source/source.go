// Package source finds the source file that a class was compiled from.
//
// It tests candidate paths on demand. Only for a Kotlin file outside its
// package's directory does it list the source directories, once.
package source

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tass/config"
)

// Finder maps classes to source files. It is not safe for concurrent use.
type Finder struct {
	getRepository func() Repository
	// listConfigured returns the directories of cfg.Sources. It is nil if there are none.
	listConfigured func() []string
	roots          map[string][]root // by archive
	results        map[query]string
	kotlin         kotlinIndex
}

type query struct{ archive, file string }

// root is a directory that contains packages.
type root struct {
	dir string
	// isSourceOnly is true if dir has no build output, so that it is cheap to list.
	isSourceOnly bool
}

// NewFinder returns a Finder that looks in cfg.Sources or, if there are none,
// in the conventional source directories.
func NewFinder(cfg *config.Config) *Finder {
	f := &Finder{
		getRepository: sync.OnceValue(func() Repository { return FindRepository(cfg) }),
		roots:         map[string][]root{},
		results:       map[query]string{},
		kotlin:        kotlinIndex{},
	}
	if len(cfg.Sources) > 0 {
		f.listConfigured = sync.OnceValue(func() []string {
			dirs, _ := cfg.ExpandSources() // a finding without its source is still reported
			return dirs
		})
	}
	return f
}

// Find returns the repository path of a source file of a class in archive.
// file is the package's directory joined with the name that the class records.
func (f *Finder) Find(archive, file string) (string, bool) {
	q := query{archive, file}
	found, isCached := f.results[q]
	if !isCached {
		found = f.FindOnDisk(archive, file)
		if found != "" {
			found, _ = f.getRepository().ToRepositoryPath(found)
		}
		f.results[q] = found
	}
	return found, found != ""
}

// FindOnDisk is Find for the absolute path, or "". It is not memoized.
func (f *Finder) FindOnDisk(archive, file string) string {
	if !filepath.IsLocal(file) { // a class file can record any name
		return ""
	}
	archive, _, _ = strings.Cut(archive, "!/") // a nested archive is built with the outer one
	roots := f.getRoots(archive)
	for _, root := range roots {
		found := filepath.Join(root.dir, file)
		if info, err := os.Stat(found); err == nil && !info.IsDir() {
			return found
		}
	}
	for _, root := range roots {
		if root.isSourceOnly && path.Ext(file) == ".kt" {
			if found := f.kotlin.findFile(root.dir, file); found != "" {
				return found
			}
		}
	}
	return ""
}

func (f *Finder) getRoots(archive string) []root {
	roots, isCached := f.roots[archive]
	if !isCached {
		if repository := f.getRepository(); f.listConfigured == nil {
			roots = listDefaultRoots(repository.toAbsolutePath(archive), repository.WorkDir)
		} else {
			roots = sortRootsByProximity(f.listConfigured(), archive, repository)
		}
		f.roots[archive] = roots
	}
	return roots
}

// sortRootsByProximity puts the archive's own module and source set first, since several
// may contain a file of the same name.
func sortRootsByProximity(dirs []string, archive string, repository Repository) []root {
	var roots []root
	for _, dir := range dirs {
		roots = append(roots, root{repository.toAbsolutePath(dir), true})
	}
	archive = repository.toAbsolutePath(archive)
	countCommonPrefix := func(r root) (n int) {
		for n < min(len(r.dir), len(archive)) && r.dir[n] == archive[n] {
			n++
		}
		return n
	}
	defaults := listDefaultRoots(archive, repository.WorkDir)
	getRank := func(r root) uint { return uint(slices.Index(defaults, r)) } // last if absent
	slices.SortStableFunc(roots, func(a, b root) int {
		return cmp.Or(countCommonPrefix(b)-countCommonPrefix(a), cmp.Compare(getRank(a), getRank(b)))
	})
	return roots
}
