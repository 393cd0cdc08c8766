package archive

import (
	"errors"
	"fmt"
	"sync/atomic"
)

// The limits on input, each far above what builds produce.
const (
	// MaxFileSize bounds a class file, manifest or service list.
	MaxFileSize = 64 << 20
	// MaxNestedSize bounds a nested archive that is compressed.
	MaxNestedSize = 1 << 30
	// MaxNesting bounds the depth of nested archives.
	MaxNesting = 5
	// MaxRatio bounds how many times its own size a file may expand to, beyond
	// MaxFileSize, counting all that tass would inflate from it at any depth.
	MaxRatio = 100
)

// limitError reports input that a JVM might read, but that exceeds a limit of tass.
type limitError string

func (e limitError) Error() string { return string(e) }

// IsLimitError reports whether err is caused by input that exceeds a limit.
func IsLimitError(err error) bool {
	_, isLimit := errors.AsType[limitError](err)
	return isLimit
}

func newSizeError(limit int) error {
	return limitError(fmt.Sprintf("it is larger than the limit of %d MB", limit>>20))
}

func newNestingError() error {
	return limitError(fmt.Sprintf("archives are nested more than %d deep, which is the limit", MaxNesting))
}

// inflateLimit counts the bytes that may still be decompressed from one file.
type inflateLimit struct{ remainingBytes atomic.Int64 }

func newInflateLimit(size int64) *inflateLimit {
	l := new(inflateLimit)
	l.remainingBytes.Store(MaxFileSize + MaxRatio*size)
	return l
}

// reserveEntries subtracts the sizes of the entries in lists, and fails if the limit is exceeded.
func (l *inflateLimit) reserveEntries(lists ...[]Entry) error {
	var total int64
	for _, entries := range lists {
		for i := range entries {
			// Entries can overlap, so that reading them costs more than the file's size.
			total += int64(max(entries[i].uncompressedSize, entries[i].compressedSize))
		}
	}
	return l.reserveBytes(total)
}

// checkLimit fails if the limit has been exceeded.
func (l *inflateLimit) checkLimit() error { return l.reserveBytes(0) }

func (l *inflateLimit) reserveBytes(count int64) error {
	if l.remainingBytes.Add(-count) < 0 {
		return newRatioError()
	}
	return nil
}

func newRatioError() error {
	return limitError(fmt.Sprintf("it expands to more than %d times its size, which is the limit", MaxRatio))
}
