package summary

import (
	"slices"

	"tass/classfile"
	"tass/classfile/archive"
)

// ReadClassFile parses the class file in an entry. The result shares no buffer.
func ReadClassFile(a *archive.Archive, entry int) (*classfile.File, error) {
	w := workerPool.Get().(*worker)
	defer workerPool.Put(w)
	data, err := w.reader.Read(a, &a.Entries[entry])
	if err != nil {
		return nil, err
	}
	return classfile.Parse(slices.Clone(data))
}

// ScanClassSites returns a batch of one class, with sites.
func ScanClassSites(entry int, f *classfile.File) *Batch {
	return buildBatchWithSites(func(w *worker) { w.add(entry, f) })
}

// ScanMemberSites returns a batch with the sites of one member of a valid class, and no Classes.
func ScanMemberSites(f *classfile.File, index MemberIndex) *Batch {
	return buildBatchWithSites(func(w *worker) { w.addMember(f, index) })
}

func buildBatchWithSites(scan func(*worker)) *Batch {
	w := workerPool.Get().(*worker)
	defer workerPool.Put(w)
	w.detailed = true
	w.begin(nil, 0, 0)
	scan(w)
	return w.finishBatch(nil)
}
