package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"tass/classfile/archive"
)

func openCache(t *testing.T, directory string, size int64) *Cache {
	t.Helper()
	c, err := Open(directory, size)
	requireNoError(t, err)
	return c
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestGetRequiresSameBuildAndKey(t *testing.T) {
	directory, key := t.TempDir(), archive.Digest{1}
	openCache(t, directory, MaxSize).Put(key, []byte("data"))
	c := openCache(t, directory, MaxSize)
	if actual := c.Get(key); string(actual) != "data" {
		t.Errorf("Get returned %q", actual)
	}
	if actual := c.Get(archive.Digest{2}); actual != nil {
		t.Errorf("another key returns %q", actual)
	}
	c.buildID = []byte("another build")
	if actual := c.Get(key); actual != nil {
		t.Errorf("another build returns %q", actual)
	}
}

func TestGetRejectsCorruptedFile(t *testing.T) {
	c, key, other := openCache(t, t.TempDir(), MaxSize), archive.Digest{1}, archive.Digest{2}
	c.Put(key, []byte("some data"))
	c.Put(other, []byte("other data"))
	valid, err := os.ReadFile(c.getPath(key))
	requireNoError(t, err)
	otherFile, err := os.ReadFile(c.getPath(other))
	requireNoError(t, err)
	corrupted := [][]byte{otherFile, append(bytes.Clone(valid), 0)}
	for i := range valid {
		flipped := bytes.Clone(valid)
		flipped[i] ^= 1
		corrupted = append(corrupted, flipped, valid[:i])
	}
	for _, data := range corrupted {
		requireNoError(t, os.WriteFile(c.getPath(key), data, 0o666))
		if actual := c.Get(key); actual != nil {
			t.Fatalf("%q returns %q", data, actual)
		}
	}
}

func TestCloseEvictsLeastRecentlyUsed(t *testing.T) {
	const size, count = 1000, 200
	c := openCache(t, t.TempDir(), shardCount*3*size)
	createKey := func(i int) archive.Digest { return archive.Digest{byte(i)} }
	for i := range count {
		c.Put(createKey(i), make([]byte, size))
		modified := time.Now().Add(time.Duration(i-2*count) * time.Hour)
		requireNoError(t, os.Chtimes(c.getPath(createKey(i)), modified, modified))
	}
	c.Get(createKey(0))
	c.Close()
	if c.Get(createKey(0)) == nil || c.Get(createKey(count-1)) == nil {
		t.Error("a recently used file was evicted")
	}
	remaining, err := Clean(filepath.Dir(c.directory))
	if err != nil || remaining > c.maxSize || remaining < c.maxSize/2 {
		t.Errorf("%d bytes remain, the limit is %d: %v", remaining, c.maxSize, err)
	}
}

func TestCleanKeepsOtherFiles(t *testing.T) {
	directory := t.TempDir()
	c := openCache(t, directory, MaxSize)
	c.Put(archive.Digest{1}, []byte("data"))
	shard := filepath.Dir(c.getPath(archive.Digest{1}))
	otherPaths := []string{filepath.Join(directory, "notes.txt"), filepath.Join(shard, "notes.txt")}
	for _, path := range otherPaths {
		requireNoError(t, os.WriteFile(path, nil, 0o666))
	}
	_, err := Clean(directory)
	requireNoError(t, err)
	if c.Get(archive.Digest{1}) != nil {
		t.Error("the cache is not empty")
	}
	for _, path := range otherPaths {
		_, err := os.Stat(path)
		requireNoError(t, err)
	}
}

func FuzzGetCorruptedFile(f *testing.F) {
	f.Add(0, []byte{1}, 0)
	f.Add(20, []byte("longer than it was"), 0)
	f.Add(0, []byte{}, 3)
	directory, key, stored := f.TempDir(), archive.Digest{1}, []byte("some data")
	f.Fuzz(func(t *testing.T, offset int, patch []byte, truncation int) {
		c := openCache(t, directory, MaxSize)
		c.Put(key, stored)
		data, err := os.ReadFile(c.getPath(key))
		requireNoError(t, err)
		offset = min(max(offset, 0), len(data))
		data = append(append(data[:offset:offset], patch...), data[min(offset+len(patch), len(data)):]...)
		requireNoError(t, os.WriteFile(c.getPath(key), data[:len(data)-min(max(truncation, 0), len(data))], 0o600))
		if actual := c.Get(key); actual != nil && !bytes.Equal(actual, stored) {
			t.Errorf("Get returned %q", actual)
		}
	})
}
