package diff

import (
	"bytes"
	"iter"
	"path/filepath"
	"slices"

	"tass/classfile/archive"
	"tass/classfile/classpath"
	"tass/driver/finding"
)

// archivePair is the two versions of one archive. An added or removed archive has only one.
type archivePair struct {
	before, after *archive.Archive
	isIdentical   bool
}

// listArchives returns the inputs, libraries and modules of code, each name once.
func listArchives(code *classpath.InputSet) (archives []*archive.Archive) {
	isListed := map[string]bool{}
	for _, path := range code.ClassPaths {
		all := path.ListArchives()
		if path.ModuleOptions != nil {
			all = append(all, slices.Concat(path.ModuleOptions.Path...)...)
		}
		for _, a := range all {
			if !isListed[a.Name] {
				isListed[a.Name] = true
				archives = append(archives, a)
			}
		}
	}
	return archives
}

// pairArchives pairs archives by their content, then by the names of their classes, and last by their own names.
func pairArchives(before, after []*archive.Archive) (pairs []archivePair) {
	isPaired := map[*archive.Archive]bool{}
	addPairs := func(isIdentical bool, findBefore func(*archive.Archive) *archive.Archive) {
		for _, a := range after {
			if b := findBefore(a); b != nil {
				isPaired[a], isPaired[b] = true, true
				pairs = append(pairs, archivePair{b, a, isIdentical})
			}
		}
		before = slices.DeleteFunc(before, func(a *archive.Archive) bool { return isPaired[a] })
		after = slices.DeleteFunc(after, func(a *archive.Archive) bool { return isPaired[a] })
	}
	addPairsIf := func(isIdentical bool, isMatch func(b, a *archive.Archive) bool) {
		addPairs(isIdentical, func(a *archive.Archive) *archive.Archive {
			for _, b := range before {
				if !isPaired[b] && isMatch(b, a) {
					return b
				}
			}
			return nil
		})
	}
	hasSameBaseName := func(b, a *archive.Archive) bool { return filepath.Base(b.Name) == filepath.Base(a.Name) }
	addPairsIf(true, func(b, a *archive.Archive) bool { return b == a })
	addPairsIf(true, func(b, a *archive.Archive) bool { return hasSameBaseName(b, a) && hasSameContent(b, a) })
	addPairsIf(true, func(b, a *archive.Archive) bool { return len(a.Entries) > 0 && hasSameContent(b, a) })
	owners := indexClasses(before)
	addPairs(false, func(a *archive.Archive) *archive.Archive { return findPredecessor(a, owners, isPaired) })
	addPairsIf(false, func(b, a *archive.Archive) bool {
		return finding.StripVersion(b.Name) == finding.StripVersion(a.Name)
	})
	for _, b := range before {
		pairs = append(pairs, archivePair{before: b})
	}
	for _, a := range after {
		pairs = append(pairs, archivePair{after: a})
	}
	return pairs
}

// hasSameContent compares the classes and services of two archives.
func hasSameContent(a, b *archive.Archive) bool {
	if len(a.Entries) != len(b.Entries) {
		return false
	}
	var readerA, readerB archive.Reader
	for i := range a.Entries {
		entryA, entryB := &a.Entries[i], &b.Entries[i]
		if entryA.Path != entryB.Path {
			return false
		}
		if !a.IsDirectory() && !b.IsDirectory() && entryA.HasSameContent(entryB) {
			continue
		}
		dataA, errA := readerA.Read(a, entryA)
		dataB, errB := readerB.Read(b, entryB)
		if errA != nil || errB != nil || !bytes.Equal(dataA, dataB) {
			return false
		}
	}
	return slices.EqualFunc(a.ReadServices(), b.ReadServices(), func(x, y archive.Service) bool {
		return x.Path == y.Path && slices.Equal(x.Providers, y.Providers)
	})
}

func listClassNames(a *archive.Archive) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range a.Entries {
			if name := a.Entries[i].GetClassName(); name != "module-info" && !yield(name) {
				return
			}
		}
	}
}

// indexClasses maps each class name to the archives that have it.
func indexClasses(archives []*archive.Archive) map[string][]*archive.Archive {
	owners := map[string][]*archive.Archive{}
	for _, a := range archives {
		for name := range listClassNames(a) {
			owners[name] = append(owners[name], a)
		}
	}
	return owners
}

// findPredecessor returns the unpaired archive among owners that shares the most classes with a,
// if those are most classes of the smaller of the two.
func findPredecessor(
	a *archive.Archive, owners map[string][]*archive.Archive, isPaired map[*archive.Archive]bool,
) (best *archive.Archive) {
	sharedCounts := map[*archive.Archive]int{}
	for name := range listClassNames(a) {
		for _, owner := range owners[name] {
			sharedCounts[owner]++
			isMajority := 2*sharedCounts[owner] > min(len(a.Entries), len(owner.Entries))
			if !isPaired[owner] && isMajority && sharedCounts[owner] > sharedCounts[best] {
				best = owner
			}
		}
	}
	return best
}

// AreVersions reports whether the inputs at two paths are versions of the same
// code: most classes of the smaller one are in the other too.
func AreVersions(pathA, pathB string) bool {
	namesA, namesB := readClassNames(pathA), readClassNames(pathB)
	sharedCount := 0
	for name := range namesA {
		if namesB[name] != nil {
			sharedCount++
		}
	}
	return 2*sharedCount > min(len(namesA), len(namesB))
}

// readClassNames indexes an input with its nested inputs. The check reports an input that cannot be opened.
func readClassNames(path string) map[string][]*archive.Archive {
	root, err := archive.Open(path)
	if err != nil {
		return nil
	}
	defer root.Close()
	archives := []*archive.Archive{root}
	for i := 0; i < len(archives); i++ {
		archives = append(archives, archives[i].NestedInputs...)
	}
	return indexClasses(archives)
}
