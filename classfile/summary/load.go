package summary

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/pool"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/internal/memo"
)

// Archive is an archive with the summary of all its classes.
type Archive struct {
	*archive.Archive
	// Batches is empty until a Loader has filled it.
	Batches []*Batch

	chunks []chunk
}

// chunk is a range of entries that one worker scans. Archives are split because one jar can hold most of
// the classes.
type chunk struct {
	start, end int
	// digest is zero until it is computed, and for a chunk that cannot be cached.
	digest  archive.Digest
	batches []*Batch
}

// PlanChunks splits the entries of archives into chunks for a Loader, without I/O. It ignores nested
// archives.
func PlanChunks(archives []*archive.Archive) (planned []*Archive) {
	for _, a := range archives {
		p := &Archive{Archive: a}
		n := len(a.Entries)
		// Chunks have equal sizes, and a small jar still has two, for parallelism.
		count := max(min(2, (n+15)/16), (n+maxBatchClasses-1)/maxBatchClasses)
		for i := range count {
			p.chunks = append(p.chunks, chunk{start: i * n / count, end: (i + 1) * n / count})
		}
		planned = append(planned, p)
	}
	return planned
}

// Loader summarizes archives in parallel. Its zero value is ready to use.
type Loader struct {
	// Cache, if set, supplies the summaries from earlier runs.
	Cache Cache
	// Shared, if set, holds the batches of each distinct chunk, so that copies of an archive are scanned once.
	Shared *SharedBatches
	// Progress, if set, receives the number of completed classes.
	Progress func(done, total int)
	// Visit, if set, is called concurrently for each class that parses, and must not retain f. It disables
	// Cache.
	Visit func(a *archive.Archive, entry int, f *classfile.File)
}

// SharedBatches maps the digest of a chunk to its batches. Its zero value is ready to use.
type SharedBatches = memo.Map[archive.Digest, []*Batch]

// worker holds the buffers that are reused between classes.
type worker struct {
	scanner
	reader     archive.Reader
	parsedFile classfile.File
}

var workerPool = sync.Pool{New: func() any { return new(worker) }}

// Load calls PlanChunks and Fill.
func (l Loader) Load(ctx context.Context, archives []*archive.Archive) ([]*Archive, error) {
	planned := PlanChunks(archives)
	return planned, l.LoadBatches(ctx, planned)
}

// LoadBatches sets the Batches of the archives that have none. It fails if ctx is done, on a resource failure,
// or if a file was modified. A malformed class is listed in Batch.Invalid.
func (l Loader) LoadBatches(ctx context.Context, archives []*Archive) error {
	archives = slices.DeleteFunc(slices.Clone(archives), func(a *Archive) bool { return len(a.Batches) > 0 })
	var progressMutex sync.Mutex
	done, total := 0, 0
	for _, a := range archives {
		total += len(a.Entries)
	}
	forEachChunk(ctx, archives, func(w *worker, a *archive.Archive, c *chunk) {
		if l.Shared != nil && l.Visit == nil && w.computeChunkDigest(a, c) {
			c.batches = l.Shared.Get(c.digest, func() []*Batch { return l.loadOrScanChunk(w, a, c) })
		} else {
			c.batches = l.loadOrScanChunk(w, a, c)
		}
		if l.Progress != nil {
			progressMutex.Lock()
			defer progressMutex.Unlock()
			done += c.end - c.start
			l.Progress(done, total)
		}
	})
	for _, a := range archives {
		if err := a.GetReadError(); err != nil {
			return err
		}
		for _, c := range a.chunks {
			a.Batches = append(a.Batches, c.batches...)
		}
	}
	return ctx.Err()
}

// forEachChunk calls work in parallel, largest chunks first to balance the load.
func forEachChunk(ctx context.Context, archives []*Archive, work func(*worker, *archive.Archive, *chunk)) {
	type task struct {
		archive *archive.Archive
		*chunk
	}
	var tasks []task
	for _, a := range archives {
		for i := range a.chunks {
			tasks = append(tasks, task{a.Archive, &a.chunks[i]})
		}
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return (b.end - b.start) - (a.end - a.start) })
	goroutines := pool.New().WithMaxGoroutines(runtime.GOMAXPROCS(0))
	for _, t := range tasks {
		goroutines.Go(func() {
			if ctx.Err() == nil {
				w := workerPool.Get().(*worker)
				work(w, t.archive, t.chunk)
				workerPool.Put(w)
			}
		})
	}
	goroutines.Wait()
}

func (l Loader) scanEntries(w *worker, a *archive.Archive, start, end int) (batches []*Batch) {
	w.detailed = false
	for i := start; i < end; {
		w.begin(a.Entries, i, end)
		for ; i < end && !w.isFull(); i++ {
			if w.scanEntry(a, i) && l.Visit != nil {
				l.Visit(a, i, &w.parsedFile)
			}
		}
		batches = append(batches, w.finishBatch(a.Entries))
	}
	return batches
}

// scanEntry adds an entry to the current batch, and reports whether it parsed.
func (w *worker) scanEntry(a *archive.Archive, entry int) bool {
	w.parsedFile.Version = classfile.Version{}
	data, err := w.reader.Read(a, &a.Entries[entry])
	if err == nil {
		err = w.parsedFile.Parse(data)
	}
	if err != nil {
		w.rejectClass(entry, w.parsedFile.Version, err)
		return false
	}
	w.add(entry, &w.parsedFile)
	return true
}
