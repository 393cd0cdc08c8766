package summary

import (
	"sort"
	"sync"

	"github.com/zeebo/xxh3"

	"tass/classfile/archive"
	"tass/internal/memo"
)

// LibraryCache summarizes library classes on demand, each at most once. Its zero value is ready to use, and
// it is safe for concurrent use.
type LibraryCache struct {
	// Cache, if set, supplies the summaries from earlier runs. Save adds to it.
	Cache Cache
	// SharesCopies makes copies of an archive share their summaries, at the cost of hashing them.
	SharesCopies bool

	libraries       memo.Map[*archive.Archive, *cachedLibrary]
	entriesByDigest memo.Map[archive.Digest, []cacheEntry]
}

type cachedLibrary struct {
	*Archive
	chunkCaches []chunkCache // parallel to chunks
}

type chunkCache struct {
	loadOnce sync.Once
	entries  []cacheEntry
	// key is zero if the chunk cannot be cached. storedCount is the number of entries loaded from Cache.
	key         archive.Digest
	storedCount int
}

type cacheEntry struct {
	scanOnce sync.Once
	batch    *Batch
}

// GetClass returns a batch, with sites, of the one class in an entry.
func (s *LibraryCache) GetClass(a *archive.Archive, entry int) *Batch {
	library := s.libraries.Get(a, func() *cachedLibrary {
		planned := PlanChunks([]*archive.Archive{a})[0]
		return &cachedLibrary{planned, make([]chunkCache, len(planned.chunks))}
	})
	n := sort.Search(len(library.chunks), func(i int) bool { return library.chunks[i].end > entry })
	cache, c := &library.chunkCaches[n], &library.chunks[n]
	cache.loadOnce.Do(func() { s.loadChunkCache(cache, a, c) })
	class := &cache.entries[entry-c.start]
	class.scanOnce.Do(func() {
		if class.batch == nil {
			class.batch = buildBatchWithSites(func(w *worker) { w.scanEntry(a, entry) })
		}
	})
	return class.batch
}

func (s *LibraryCache) loadChunkCache(cache *chunkCache, a *archive.Archive, c *chunk) {
	cache.entries = make([]cacheEntry, c.end-c.start)
	w := workerPool.Get().(*worker)
	defer workerPool.Put(w)
	if (s.Cache != nil || s.SharesCopies) && w.computeChunkDigest(a, c) {
		cache.entries = s.entriesByDigest.Get(c.digest, func() []cacheEntry {
			s.readStoredEntries(cache, c)
			return cache.entries
		})
	}
}

func (s *LibraryCache) readStoredEntries(cache *chunkCache, c *chunk) {
	if s.Cache == nil {
		return
	}
	cache.key = xxh3.Hash128(append(c.digest[:], "with sites"...)).Bytes()
	for _, b := range decodeBatches(s.Cache.Get(cache.key), nil) {
		cache.entries[int(b.Classes[0].Entry)-c.start].batch = b
		cache.storedCount++
	}
}

// Save stores the valid summaries in s.Cache. It must not run concurrently with GetClass.
func (s *LibraryCache) Save() {
	for _, library := range s.libraries.Values() {
		for i := range library.chunkCaches {
			cache := &library.chunkCaches[i]
			var validBatches []*Batch
			for j := range cache.entries {
				if b := cache.entries[j].batch; b != nil && len(b.Invalid) == 0 {
					validBatches = append(validBatches, b)
				}
			}
			if cache.key != (archive.Digest{}) && len(validBatches) > cache.storedCount {
				s.Cache.Put(cache.key, listEncodedBlocks(validBatches)...)
			}
		}
	}
}
