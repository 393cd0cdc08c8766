package driver

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"tass/classfile/archive"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

// loadOrComputeReport returns the unfiltered report of check, from the cache if
// the same query has run on the same code. The filters are not cached, because
// they read source files.
func (s *session) loadOrComputeReport(
	ctx context.Context, query string, check func() (*finding.Report, error),
) (*finding.Report, error) {
	if r := s.loadReport(ctx, query); r != nil {
		return r, s.code.CheckUnmodified()
	}
	r, err := check()
	if err == nil {
		s.storeReport(query, r)
	}
	return r, err
}

func (s *session) computeKey(query string) archive.Digest {
	return xxh3.Hash128(append(s.digest[:], query...)).Bytes()
}

// loadReport returns the cached result of query, or nil.
func (s *session) loadReport(ctx context.Context, query string) *finding.Report {
	s.digestOnce.Do(func() { s.digest, s.isCacheable = s.computeDigest(ctx) })
	if !s.isCacheable {
		return nil
	}
	r, err := decodeReport(s.Cache.Get(s.computeKey(query)))
	if err != nil || s.FindCallers && hasCallChains(r) {
		return nil
	}
	return r
}

// storeReport caches the result of a query for which loadReport returned nil.
func (s *session) storeReport(query string, r *finding.Report) {
	if !s.isCacheable || s.hasInvalidClasses() {
		return
	}
	if encoded, err := encodeReport(*r); err == nil {
		s.Cache.Put(s.computeKey(query), encoded...)
	}
}

// hasCallChains reports whether some finding may have callers, which are too many to cache.
func hasCallChains(r *finding.Report) bool {
	return slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return len(f.Chain) > 0 })
}

// cachedFinding is a finding whose details are replaced by indexes into a table.
type cachedFinding struct {
	Finding       *finding.Finding
	DetailIndexes [3]int
}

func listDetails(f *finding.Finding) [3]*finding.Detail {
	return [...]*finding.Detail{&f.Detail, &f.CauseDetail, &f.GuardDetail}
}

// encodeReport writes the report, the findings and the table of distinct details. Each
// finding is a gob message of its own, since gob copies a large message many times.
func encodeReport(r finding.Report) ([][]byte, error) {
	var chunks chunkWriter
	encoder := gob.NewEncoder(&chunks)
	findings := r.Findings
	r.Findings = nil
	err := errors.Join(encoder.Encode(r), encoder.Encode(len(findings)))
	details := []finding.Detail{{}}
	indexes := map[finding.Detail]int{{}: 0}
	cached := cachedFinding{Finding: new(finding.Finding)}
	for i := 0; i < len(findings) && err == nil; i++ {
		*cached.Finding = findings[i]
		cached.Finding.Callers = nil
		for j, detail := range listDetails(cached.Finding) {
			if _, exists := indexes[*detail]; !exists {
				indexes[*detail] = len(details)
				details = append(details, *detail)
			}
			cached.DetailIndexes[j] = indexes[*detail]
			*detail = finding.Detail{}
		}
		err = encoder.Encode(&cached)
	}
	err = errors.Join(err, encoder.Encode(details))
	return chunks, err
}

// chunkWriter is a buffer that grows without copying its content.
type chunkWriter [][]byte

func (w *chunkWriter) Write(chunk []byte) (int, error) {
	*w = append(*w, bytes.Clone(chunk))
	return len(chunk), nil
}

func decodeReport(data []byte) (*finding.Report, error) {
	r := new(finding.Report)
	decoder := gob.NewDecoder(bytes.NewReader(data))
	var count int
	err := errors.Join(decoder.Decode(r), decoder.Decode(&count))
	r.Findings = slices.Grow(r.Findings, count)[:count]
	cached := make([]cachedFinding, count)
	for i := 0; i < count && err == nil; i++ {
		cached[i].Finding = &r.Findings[i]
		err = decoder.Decode(&cached[i])
	}
	var details []finding.Detail
	if err := errors.Join(err, decoder.Decode(&details)); err != nil {
		return nil, err
	}
	for _, c := range cached {
		for j, detail := range listDetails(c.Finding) {
			*detail = details[c.DetailIndexes[j]]
		}
	}
	return r, nil
}

// computeDigest hashes all that the findings depend on. It returns false if much
// of that is in files which a run reads only in part, such as a long class path,
// since hashing would then cost more than it saves.
func (s *session) computeDigest(ctx context.Context) (_ archive.Digest, ok bool) {
	if s.Cache == nil || len(s.code.Unreadable) > 0 ||
		slices.ContainsFunc(s.modules, func(m *module) bool { return readsOtherFiles(m.config) }) {
		return archive.Digest{}, false
	}
	h := xxh3.New128()
	var libraries []*summary.Archive
	for _, path := range s.code.ClassPaths {
		fmt.Fprintln(h, len(path.Inputs), len(path.Libraries))
		libraries = append(libraries, summary.PlanChunks(path.Libraries)...)
		if options := path.ModuleOptions; options != nil {
			fmt.Fprintf(h, "%q", options.Unreadable)
			for _, entry := range options.Path {
				fmt.Fprintln(h, len(entry))
				libraries = append(libraries, summary.PlanChunks(entry)...)
			}
		}
	}
	if countClasses(libraries) > countClasses(s.code.Inputs) {
		return archive.Digest{}, false
	}
	all := slices.Concat(s.code.Inputs, libraries)
	classes, ok := summary.ComputeDigest(ctx, all)
	fmt.Fprintf(h, "%x %q %#v", classes, s.analyzers, *s.Config)
	for _, a := range all {
		fmt.Fprintf(h, "%q %t %#v %q", a.Name, a.Standalone, a.Manifest, a.ReadServices())
		a.WriteResourceKey(h)
	}
	return h.Sum128().Bytes(), ok
}

// readsOtherFiles reports whether the findings of a module depend on files that are not on its class path.
func readsOtherFiles(cfg *config.Config) bool {
	isInFiles := func(t config.Target) bool { return len(t.Platform) > 0 || t.PlatformPackages != "" }
	return isInFiles(cfg.Target) || len(cfg.Forbidden.Signatures) > 0 || cfg.Dependencies.HasAbsentArtifacts() ||
		slices.ContainsFunc(cfg.Overrides, func(o config.Override) bool { return isInFiles(o.Target) })
}

func countClasses(archives []*summary.Archive) (count int) {
	for _, a := range archives {
		count += len(a.Entries)
	}
	return count
}

func (s *session) hasInvalidClasses() bool {
	return slices.ContainsFunc(s.code.Inputs, func(a *summary.Archive) bool {
		return slices.ContainsFunc(a.Batches, func(b *summary.Batch) bool { return len(b.Invalid) > 0 })
	})
}
