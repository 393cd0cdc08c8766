// Package cache stores data between runs, in files named by a digest.
//
// The cache never changes a result. A file name depends on the build of the
// program, and a file is used only if its checksum matches, so every I/O error
// is a cache miss. Files are replaced atomically, so runs can share the
// directory without locks.
package cache

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"tass/classfile/archive"
	"tass/internal/atomicfile"
)

// MaxSize is the default size limit of a cache, in bytes.
const MaxSize = 1 << 30

// dataDirectory separates the cache files from other content of the directory.
const dataDirectory = "summaries"

// Cache is one directory of cached data. It is safe for concurrent use.
type Cache struct {
	directory      string
	buildID        []byte
	maxSize        int64
	modifiedShards sync.Map
}

// GetDirectory returns the path of the cache directory.
func GetDirectory() (string, error) {
	if directory := os.Getenv("TASS_CACHE_DIR"); directory != "" {
		return directory, nil
	}
	directory, err := os.UserCacheDir()
	return filepath.Join(directory, "tass"), err
}

// Open returns the cache in directory, which the first Put creates. Close
// reduces the cache to maxSize bytes.
func Open(directory string, maxSize int64) (*Cache, error) {
	buildID, err := computeBuildID()
	return &Cache{directory: filepath.Join(directory, dataDirectory), buildID: buildID, maxSize: maxSize}, err
}

// computeBuildID hashes the head and the tail of the executable. The head
// contains Go's build ID, which is a hash of all inputs of the build.
func computeBuildID() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	const sampleSize = 32 << 10
	samples := make([]byte, 2*sampleSize)
	size, err := file.Seek(0, io.SeekEnd)
	_, headErr := file.ReadAt(samples[:sampleSize], 0)
	_, tailErr := file.ReadAt(samples[sampleSize:], size-sampleSize)
	id := xxh3.Hash128Seed(samples, uint64(size)).Bytes()
	return id[:], cmp.Or(err, headErr, tailErr)
}

func (c *Cache) getPath(key archive.Digest) string {
	id := xxh3.Hash128(append(key[:], c.buildID...)).Bytes()
	id[0] %= shardCount
	name := hex.EncodeToString(id[:])
	return filepath.Join(c.directory, name[:2], name)
}

// computeChecksum includes the base name of path, so that a renamed file is invalid.
func computeChecksum(path string, chunks ...[]byte) [16]byte {
	var h xxh3.Hasher
	_, _ = h.WriteString(filepath.Base(path))
	for _, chunk := range chunks {
		_, _ = h.Write(chunk)
	}
	return h.Sum128().Bytes()
}

// Get returns the data stored under key, or nil.
func (c *Cache) Get(key archive.Digest) []byte {
	path := c.getPath(key)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > c.maxSize {
		return nil
	}
	data, err := os.ReadFile(path)
	const checksumSize = 16
	if err != nil || len(data) < checksumSize {
		return nil
	}
	if checksum := computeChecksum(path, data[checksumSize:]); !bytes.Equal(checksum[:], data[:checksumSize]) {
		return nil
	}
	if now := time.Now(); now.Sub(info.ModTime()) > time.Hour {
		_ = os.Chtimes(path, now, now) // eviction is by modification time
	}
	return data[checksumSize:]
}

// Put stores the concatenation of chunks under key. It ignores errors.
func (c *Cache) Put(key archive.Digest, chunks ...[]byte) {
	path := c.getPath(key)
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return // a write would follow the symbolic link, or go to the device
	}
	c.modifiedShards.Store(filepath.Dir(path), true)
	_ = atomicfile.Write(path, func(w io.Writer) error {
		checksum := computeChecksum(path, chunks...)
		_, err := w.Write(checksum[:])
		for i := 0; i < len(chunks) && err == nil; i++ {
			_, err = w.Write(chunks[i])
		}
		return err
	})
}
