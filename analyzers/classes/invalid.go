package classes

import (
	"iter"

	"tass/analyzers/facts/guard"
	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// ListInvalidEntries yields the entries that the target could load but that are not valid class files.
func (u *Unit) ListInvalidEntries() iter.Seq2[*archive.Entry, summary.ClassError] {
	return func(yield func(*archive.Entry, summary.ClassError) bool) {
		for _, b := range u.Batches {
			for _, classError := range b.Invalid {
				entry := &u.Archive.Entries[classError.Entry]
				if int(entry.Release) <= u.Graph.Target.Release && !yield(entry, classError) {
					return
				}
			}
		}
	}
}

// NewEntryProblem returns a problem about an invalid entry, whose loading fails with throws.
func (u *Unit) NewEntryProblem(entry *archive.Entry, throws string) Problem {
	p := Problem{
		File:    File{u.Archive.Name, entry.Path},
		Symbol:  classfile.ToBinaryName(entry.GetClassName()),
		Failure: guard.Failure{Throws: throws, Phase: guard.Loading},
	}
	loader := u.Batches[0].Loader
	if c := loader.LoadClass(entry.GetClassName()); c.Origin == graph.Invalid && c.Batch.Archive == u.Archive {
		p.Place = c.GetPosition()
	}
	return p
}
