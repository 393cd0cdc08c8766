package driver

import (
	"tass/classfile/archive"
	"tass/classfile/summary"
	"tass/driver/finding"
)

// classCounter computes the counts of the summary. A class that is checked on several targets counts once.
type classCounter struct {
	isChecked                map[*archive.Archive][]bool // by entry index
	inputCount, libraryCount int
	unknownClasses           map[string]bool
	// onDemand holds the archives whose classes are checked only if they are reached, and inFull the names of
	// those that some program checks completely.
	onDemand      map[*archive.Archive]bool
	inFull        map[string]bool
	hasValidClass bool
	newestRelease int
}

func newClassCounter() *classCounter {
	return &classCounter{
		isChecked: map[*archive.Archive][]bool{}, unknownClasses: map[string]bool{},
		onDemand: map[*archive.Archive]bool{}, inFull: map[string]bool{},
	}
}

func (n *classCounter) addProgram(p *programRun) {
	for _, u := range p.units {
		if u.Archive == nil {
			continue
		}
		if n.isChecked[u.Archive] == nil {
			n.isChecked[u.Archive] = make([]bool, len(u.Archive.Entries))
		}
		isChecked, count := n.isChecked[u.Archive], &n.libraryCount
		if u.IsInput() {
			count = &n.inputCount
		}
		addEntry := func(index int) {
			if !isChecked[index] {
				isChecked[index] = true
				*count++
			}
		}
		for c := range u.ListClasses() {
			if p.target.includesClass(c) {
				addEntry(c.GetArchiveEntry().Index)
				n.hasValidClass = true
			}
		}
		for _, classError := range u.ListInvalidEntries() {
			addEntry(int(classError.Entry))
		}
	}
	path := p.scope.Graph.ClassPath
	for i, a := range path.ListArchives() {
		if i < len(path.Inputs) && len(p.config.Entry) == 0 {
			n.inFull[a.Name] = true
		} else if !a.IsGenerated {
			n.onDemand[a] = true
		}
	}
	if p.target.isListed() {
		n.newestRelease = max(n.newestRelease, p.target.GetInfo().Release)
		for _, name := range p.scope.Graph.ListUnknownClasses() {
			n.unknownClasses[name] = true
		}
	}
}

func (n *classCounter) fillSummary(s *finding.Summary, inputs []*summary.Archive) {
	s.Classes, s.LibraryClasses, s.UnknownClassCount = n.inputCount, n.libraryCount, len(n.unknownClasses)
	s.UnreachedClassCount = n.countUnreached()
	if n.newestRelease == 0 {
		return
	}
	for _, a := range inputs {
		isChecked := n.isChecked[a.Archive]
		for i := range a.Entries {
			if int(a.Entries[i].Release) > n.newestRelease && (isChecked == nil || !isChecked[i]) {
				s.NewerReleaseClassCount++
			}
		}
	}
}

// countUnreached counts each class of an archive once, whatever versions of it a multi-release jar has.
func (n *classCounter) countUnreached() (count int) {
	for a := range n.onDemand {
		if n.inFull[a.Name] {
			continue
		}
		isChecked := n.isChecked[a]
		checkedVersions := map[string]bool{}
		for i := range isChecked {
			if isChecked[i] && a.Entries[i].Release != 0 {
				checkedVersions[a.Entries[i].GetClassName()] = true
			}
		}
		for i := range a.Entries {
			entry := &a.Entries[i]
			isReached := isChecked != nil && isChecked[i] ||
				len(checkedVersions) > 0 && checkedVersions[entry.GetClassName()]
			if entry.Release == 0 && !isReached {
				count++
			}
		}
	}
	return count
}
