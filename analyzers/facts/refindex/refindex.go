// Package refindex is a reverse index from classes and members to the reachable code that references them.
//
// The index is a chained hash table from each class name to the batches that contain it, built in one pass
// over the summaries. A query scans the references of those batches, and reads class files only to locate
// sites. It does not include reflective uses, and finds a member reference only under the owner that the
// reference names.
package refindex

import (
	"iter"
	"math/bits"
	"slices"
	"sync"

	"tass/analyzers/facts/reachability"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// Index is built on the first query. It is safe for concurrent use.
type Index struct {
	scope       *reachability.Scope
	getTable    func() *table
	getSubtypes func() map[*graph.Class][]*graph.Class
}

func newIndex(scope *reachability.Scope) *Index {
	return &Index{
		scope:       scope,
		getTable:    sync.OnceValue(func() *table { return buildTable(scope) }),
		getSubtypes: sync.OnceValue(func() map[*graph.Class][]*graph.Class { return indexSubtypes(scope) }),
	}
}

// ListDirectSubtypes returns the checked classes that extend or implement c. The caller must not modify the result.
func (x *Index) ListDirectSubtypes(c *graph.Class) []*graph.Class { return x.getSubtypes()[c] }

func indexSubtypes(s *reachability.Scope) map[*graph.Class][]*graph.Class {
	subtypes := map[*graph.Class][]*graph.Class{}
	for c := range s.ListLoadedClasses {
		for super := range c.ListDirectSupertypes {
			if super.HasClassFile() {
				subtypes[super] = append(subtypes[super], c)
			}
		}
	}
	return subtypes
}

// IsInstantiated reports whether reachable code instantiates exactly the class c.
func (x *Index) IsInstantiated(c *graph.Class) bool {
	if x.scope.IsInstantiatedInWalk(c) {
		return true
	}
	if c.HasClassFile() && !x.scope.IsRoot(c) {
		return false // reachability visits every instantiation of such a class
	}
	isInstantiation := func(kind summary.RefKind) bool { return kind == summary.RefInstantiation }
	for range x.FindReferrers(Query{Class: c, MatchKind: isInstantiation}) {
		return true
	}
	return false
}

// table is a chained hash table from a class name to the batches that contain it.
type table struct {
	batches []*graph.Batch
	buckets []int32 // like tableEntry.next, an index into entries plus one, or zero
	entries []tableEntry
	// classesByString lists the referrers of each summary.RefClassNameString, by its key.
	classesByString map[summary.MemberKey][]*graph.Class
	// classesWithStrings lists each of those referrers once.
	classesWithStrings []*graph.Class
}

type tableEntry struct {
	batch, next int32
	name        summary.ClassNameIndex
}

func buildTable(s *reachability.Scope) *table {
	t := &table{batches: slices.Clip(s.Graph.Batches), classesByString: map[summary.MemberKey][]*graph.Class{}}
	nameCount := 0
	for _, c := range s.LibraryClasses {
		t.batches = append(t.batches, c.Batch)
	}
	for _, b := range t.batches {
		nameCount += b.CountClassNames()
	}
	t.buckets = make([]int32, 1<<bits.Len(uint(nameCount)))
	t.entries = make([]tableEntry, 0, nameCount)
	for i, b := range slices.Backward(t.batches) { // so that the chains start with the inputs
		for name := range b.ListClassNames() {
			head := t.getBucket(b.GetNameHash(name))
			t.entries = append(t.entries, tableEntry{int32(i), *head, name})
			*head = int32(len(t.entries))
		}
	}
	isListed := map[*graph.Class]bool{}
	for _, b := range t.batches {
		for ref, r := range b.ListRefsTo(0) {
			if r.Kind == summary.RefClassNameString {
				for _, referrer := range b.ListReferrers(ref) {
					t.classesByString[r.Key] = append(t.classesByString[r.Key], referrer)
					if !isListed[referrer] {
						isListed[referrer] = true
						t.classesWithStrings = append(t.classesWithStrings, referrer)
					}
				}
			}
		}
	}
	return t
}

func (t *table) getBucket(hash uint64) *int32 { return &t.buckets[hash&uint64(len(t.buckets)-1)] }

// Query selects the references to Class or, if Sig is not zero, to the member Sig with the owner Class.
type Query struct {
	Class *graph.Class
	Key   summary.MemberKey
	// MatchKind selects the kinds of reference. It must not be nil.
	MatchKind func(summary.RefKind) bool
}

func (q *Query) matches(r *summary.Ref, name summary.ClassNameIndex) bool {
	return (r.Owner == name || r.OperandType == name && !r.Kind.IsMember()) &&
		(q.Key == 0 || r.Key == q.Key) && q.MatchKind(r.Kind)
}

// FindReferrers yields the checked classes with a reference that matches q, without reading class files. It
// always includes a class that implements the member itself, since summaries omit self references.
func (x *Index) FindReferrers(q Query) iter.Seq[*graph.Class] {
	return func(yield func(*graph.Class) bool) {
		seen := map[*graph.Class]bool{}
		yieldOnce := func(c *graph.Class) bool {
			if seen[c] || c.Status != graph.Loaded || !x.scope.IsClassReachable(c) {
				return true
			}
			seen[c] = true
			return yield(c)
		}
		implementsMember := q.Class.HasClassFile() && q.Key != 0 &&
			q.Class.FindDeclared(q.Key).HasNoKnownFlags(classfile.Abstract)
		if implementsMember && !yieldOnce(q.Class) {
			return
		}
		t := x.getTable()
		hash := summary.HashName(q.Class.Name)
		for n := *t.getBucket(hash); n > 0; n = t.entries[n-1].next {
			entry := t.entries[n-1]
			b := t.batches[entry.batch]
			if b.Denotes(entry.name, q.Class, hash) && !q.yieldReferrers(b, entry.name, yieldOnce) {
				return
			}
		}
	}
}

// yieldReferrers yields the matching referrers in b, where name is the index of q.Class.
// It returns false as soon as yield does.
func (q *Query) yieldReferrers(b *graph.Batch, name summary.ClassNameIndex, yield func(*graph.Class) bool) bool {
	yieldAll := func(id summary.RefID) bool {
		for _, referrer := range b.ListReferrers(id) {
			if !yield(referrer) {
				return false
			}
		}
		return true
	}
	// References are indexed only by Owner, but here q.Class may be the OperandType.
	if q.MatchKind(summary.RefAssignability) {
		for id, ref := range b.ListRefs() {
			if q.matches(ref, name) && !yieldAll(id) {
				return false
			}
		}
		return true
	}
	for id, ref := range b.ListRefsTo(name) {
		if q.matches(ref, name) && !yieldAll(id) {
			return false
		}
	}
	return true
}

// FindSitesIn yields the checked sites in referrer that match q.
func (x *Index) FindSitesIn(referrer *graph.Class, q Query) iter.Seq[*reachability.Site] {
	body := referrer.ReadBody()
	hash := summary.HashName(q.Class.Name)
	matchRef := func(b *graph.Batch, r *summary.Ref) bool {
		return b.GetNameHash(r.Owner) == hash && q.matches(r, r.Owner) ||
			b.GetNameHash(r.OperandType) == hash && q.matches(r, r.OperandType)
	}
	matchAnyLink := func(*graph.Link) bool { return true }
	return x.scope.FilterSites(body, body.GetBatch(), body.FindSitesByKey(q.Key), matchRef, matchAnyLink)
}

// FindSites yields every checked site that matches q.
func (x *Index) FindSites(q Query) iter.Seq[*reachability.Site] {
	return func(yield func(*reachability.Site) bool) {
		for referrer := range x.FindReferrers(q) {
			for site := range x.FindSitesIn(referrer, q) {
				if !yield(site) {
					return
				}
			}
		}
	}
}

// FindClassesWithString returns the classes that contain the string constant text, which must be shaped
// like a class name.
func (x *Index) FindClassesWithString(text string) []*graph.Class {
	return x.getTable().classesByString[summary.HashString(text)]
}

// ListClassesWithStrings returns the classes that contain any string constant shaped like a class name.
func (x *Index) ListClassesWithStrings() []*graph.Class { return x.getTable().classesWithStrings }
