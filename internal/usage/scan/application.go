package scan

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/classpath"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/internal/usage"
)

// scanResult is the result of scanning one application.
type scanResult struct {
	// digest is empty if no class could be read.
	digest  string
	symbols []usage.Symbol
	errs    []error
	skipped []archive.Skipped
	// bundlesLibrary is true if some of its classes are treated as part of the surveyed library.
	bundlesLibrary bool
}

// scanApplication reads an application: its inputs, and the libraries that they bundle.
func (s *scanner) scanApplication(ctx context.Context, paths []string, progress func(done, total int)) (r scanResult) {
	defer func() {
		// The graph panics with a ReadError if a file is modified during the scan.
		if cause := recover(); cause != nil {
			failure, ok := cause.(archive.ReadError)
			if !ok {
				panic(cause)
			}
			r = scanResult{errs: []error{failure}}
		}
	}()
	set, err := classpath.Open(ctx, classpath.Module{
		Inputs: paths, SharedLibraries: s.libraries, Complete: s.isComplete, Flatten: true, KeepGoing: true,
	})
	if err != nil {
		return scanResult{errs: []error{err}}
	}
	defer set.Close()
	for _, a := range set.Inputs {
		r.skipped = append(r.skipped, a.Skipped...)
	}
	for _, failure := range slices.Concat(set.UnreadableInputs, set.Unreadable) {
		r.errs = append(r.errs, failure)
	}
	var content digester
	if err := (summary.Loader{Progress: progress, Visit: content.addClass}).LoadBatches(ctx, set.Inputs); err != nil {
		return scanResult{errs: []error{err}}
	}
	g := graph.New(set.ClassPaths[0], s.platform)
	for _, b := range g.Batches {
		for i := range b.Classes {
			r.bundlesLibrary = r.bundlesLibrary || s.containsClass(&b.Classes[i])
		}
		for _, invalid := range b.Invalid {
			entryPath := b.Archive.Entries[invalid.Entry].Path
			r.errs = append(r.errs, fmt.Errorf("%s: %s: %s", b.Archive.Name, entryPath, invalid.Reason))
		}
	}
	if slices.ContainsFunc(g.Batches, func(b *graph.Batch) bool { return len(b.Classes) > 0 }) {
		r.digest = content.computeDigest()
		r.symbols = s.collectSymbols(g)
	}
	if err := set.CheckUnmodified(); err != nil {
		return scanResult{errs: []error{err}}
	}
	return r
}

// digester hashes a set of class files, independently of their packaging. Databases store the digest, so the algorithm
// must never change.
type digester struct {
	mu      sync.Mutex
	classes [][16]byte
}

func (d *digester) addClass(_ *archive.Archive, _ int, class *classfile.File) {
	hash := xxh3.Hash128(class.Data).Bytes()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.classes = append(d.classes, hash)
}

func (d *digester) computeDigest() string {
	slices.SortFunc(d.classes, func(a, b [16]byte) int { return bytes.Compare(a[:], b[:]) })
	all := sha256.New()
	for _, class := range slices.Compact(d.classes) {
		all.Write(class[:])
	}
	return hex.EncodeToString(all.Sum(nil))
}
