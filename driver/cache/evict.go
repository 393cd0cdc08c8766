package cache

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// shardCount is the number of subdirectories. Each has an equal share of the
// size limit, so that a run lists only those that it wrote to.
const shardCount = 16

// Close evicts the least recently used files that exceed the size limit.
func (c *Cache) Close() {
	for shard := range c.modifiedShards.Range {
		_, _ = evictFiles(shard.(string), c.maxSize/shardCount) // the next run tries again
	}
}

// Clean empties the cache in directory, and returns the number of bytes freed.
// It removes no other file.
func Clean(directory string) (freed int64, err error) {
	data := filepath.Join(directory, dataDirectory)
	for i := range shardCount {
		shard := filepath.Join(data, fmt.Sprintf("%02x", i))
		shardFreed, err := evictFiles(shard, -1)
		freed += shardFreed
		if err != nil {
			return freed, err
		}
		_ = os.Remove(shard) // only if it is empty
	}
	_ = os.Remove(data)
	return freed, nil
}

// evictFiles removes the oldest files of shard until their total size is at most maxSize.
func evictFiles(shard string, maxSize int64) (freed int64, err error) {
	entries, err := os.ReadDir(shard)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && isCacheFile(entry.Name()) && info.Mode().IsRegular() {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var totalSize int64
	for _, file := range files {
		totalSize += file.Size()
		if totalSize <= maxSize {
			continue
		}
		if err := os.Remove(filepath.Join(shard, file.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return freed, err
		}
		freed += file.Size()
	}
	return freed, err
}

// isCacheFile includes the temporary files of a killed run.
func isCacheFile(name string) bool {
	digest, err := hex.DecodeString(name)
	return err == nil && len(digest) == 16 || strings.HasPrefix(name, ".tass-") && strings.HasSuffix(name, ".tmp")
}
