package reachability

import (
	"iter"

	"tass/analyzers/facts/constprop"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// Site is a position in checked code, with its resolved reference.
type Site struct {
	Place graph.Position
	graph.Link
	// Name and Descriptor are those of the referenced member, if any.
	Name, Descriptor string
	// Constant is the constant pool entry of the member reference or the lambda call site.
	Constant classfile.Index
}

// ListSites yields the checked sites of c whose link satisfies matchLink. It reads the class file, so call
// it only for a class that is known to have such a link.
func (s *Scope) ListSites(c *graph.Class, matchLink func(*graph.Link) bool) iter.Seq[*Site] {
	body := c.ReadBody()
	matchAnyRef := func(*graph.Batch, *summary.Ref) bool { return true }
	return s.FilterSites(body, body.GetBatch(), body.GetBatch().ListSites(), matchAnyRef, matchLink)
}

// ListLookupSites yields the checked reflective lookups in c. Unlike ListSites, it scans only the methods
// that may contain one.
func (s *Scope) ListLookupSites(c *graph.Class) iter.Seq[*Site] {
	isCall := func(_ *graph.Batch, r *summary.Ref) bool {
		return r.Kind.IsCall() && !r.Flags.HasAny(summary.InHandle)
	}
	return func(yield func(*Site) bool) {
		body := c.ReadBody()
		for method := range body.FindMethodsCalling(constprop.IsLookupName) {
			b := body.GetMemberBatch(method)
			for site := range s.FilterSites(body, b, b.ListMemberSites(method), isCall, constprop.IsLookup) {
				if !yield(site) {
					return
				}
			}
		}
	}
}

// ListReachableSites yields the sites of b, a summary of c alone, for which IsMemberReachable is true.
func (s *Scope) ListReachableSites(c *graph.Class, b *graph.Batch) iter.Seq[summary.Site] {
	return func(yield func(summary.Site) bool) {
		isRoot, state := s.IsRoot(c), s.states[c]
		for site := range b.ListSites() {
			if (isRoot || state.isReachable(c, site.Member, b.GetRef(site.Ref).Kind)) && !yield(site) {
				return
			}
		}
	}
}

// FilterSites yields the checked sites that satisfy both predicates. It resolves only the references that
// satisfy matchRef. b is a summary of body, and contains sites.
func (s *Scope) FilterSites(
	body *graph.Body, b *graph.Batch, sites iter.Seq[summary.Site],
	matchRef func(*graph.Batch, *summary.Ref) bool, matchLink func(*graph.Link) bool,
) iter.Seq[*Site] {
	return func(yield func(*Site) bool) {
		c := body.Class

		var link graph.Link
		for site := range sites {
			ref := b.GetRef(site.Ref)
			if ref.Kind == summary.RefClassNameString || !matchRef(b, ref) ||
				!s.IsMemberReachable(c, site.Member, ref.Kind) {
				continue
			}
			b.ResolveInto(site.Ref, &link)
			if !s.ShouldCheckRef(c, &link) || !matchLink(&link) {
				continue
			}
			found := &Site{Place: b.GetPosition(c, site), Link: link, Constant: site.Constant}
			if link.Use.IsMember() {
				_, found.Name, found.Descriptor = body.File.Pool.ReadMemberRefNames(site.Constant)
				if !link.Member.Exists() &&
					s.Graph.Platform.IsDesugared(link.Owner.Name, found.Name, found.Descriptor) {
					continue
				}
			}
			if !yield(found) {
				return
			}
		}
	}
}

// ShouldCheckRef reports whether the link l of class c is checked. It returns false for verifier
// constraints that Android does not enforce and, if c is not the loaded copy, for subtype constraints and
// references to input or library classes.
func (s *Scope) ShouldCheckRef(c *graph.Class, l *graph.Link) bool {
	const firstARTLevel = 21 // ART defers verification failures to execution
	if level := s.Graph.Target.APILevel; level > 0 && l.Use.IsVerification() &&
		(l.Use == summary.RefAssignability || level >= firstARTLevel) {
		return false
	}
	// A shadowed copy would not run with the classes that it is resolved against.
	return c.Status == graph.Loaded ||
		!l.Owner.HasClassFile() && l.Use != summary.RefAssignability && l.Use != summary.RefLambdaAdaptation
}
