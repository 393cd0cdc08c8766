package graph

import "tass/classfile/summary"

// Prefetcher summarizes library classes without adding them to the graph, so that it can run in parallel
// with the reachability analysis. Its zero value is ready to use.
type Prefetcher struct {
	seen map[uint64]bool // by name hash
}

// PrefetchMethod summarizes the classes that a method's instructions reference, and their supertypes.
func (p *Prefetcher) PrefetchMethod(b *Batch, method summary.MemberIndex) {
	if p.seen == nil {
		p.seen = map[uint64]bool{}
	}
	for site := range b.ListMemberSites(method) {
		if r := b.GetRef(site.Ref); r.Owner != 0 && r.Kind.IsInCode() && b.bindings[r.Owner].Load() == nil {
			p.prefetchClass(b.Graph, b.GetNameHash(r.Owner), prefetchDepth)
		}
	}
}

// prefetchDepth is the number of supertype levels that are prefetched.
const prefetchDepth = 2

func (p *Prefetcher) prefetchClass(g *Graph, hash uint64, depth int) {
	if p.seen[hash] || g.Loader.inputs[hash] != nil {
		return
	}
	p.seen[hash] = true
	entry, found := g.ClassPath.FindLibraryEntry(hash, g.Target.Release)
	if !found {
		return
	}
	if s := g.ClassPath.LibraryCache.GetClass(entry.Archive, entry.Index); depth > 0 && len(s.Classes) > 0 {
		p.prefetchClass(g, s.GetNameHash(s.Classes[0].Super), depth-1)
		for _, name := range s.ListInterfaces(&s.Classes[0]) {
			p.prefetchClass(g, s.GetNameHash(name), depth-1)
		}
	}
}
