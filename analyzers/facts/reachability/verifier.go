package reachability

import (
	"iter"

	"tass/classfile/graph"
	"tass/classfile/summary"
)

// PassesVerification reports whether the code of c has no known verification error. It reads the class
// file.
func (s *Scope) PassesVerification(c *graph.Class) bool {
	g := s.Graph
	if r, isRejected := g.FindRejection(c); isRejected && !r.IsAtCallSite {
		return false
	}
	failsVerification := func(l *graph.Link) bool {
		if l.Use.IsVerification() {
			return g.FindLinkageError(l) != "" ||
				l.Use == summary.RefAssignability && g.CheckLink(c, l).Kind == graph.NotSubtype
		}
		return hasInvalidReceiver(g, c, l)
	}
	for range s.ListSites(c, failsVerification) {
		return false
	}
	for range s.FindUnreachedReceiverErrors(c) {
		return false
	}
	return true
}

// FindUnreachedReceiverErrors yields the protected accesses with an invalid receiver (JVMS 4.10.1.8) in the
// unreachable methods of c. The verifier rejects the whole class for them.
func (s *Scope) FindUnreachedReceiverErrors(c *graph.Class) iter.Seq[*Site] {
	return func(yield func(*Site) bool) {
		state := s.states[c]
		if state == nil || state.linked == nil || s.Graph.Target.APILevel > 0 {
			return
		}
		b := state.batch
		for site := range b.ListSites() {
			// Comparing names before resolution avoids loading other library classes.
			r := b.GetRef(site.Ref)
			if r.OperandType == 0 || !r.Kind.IsMember() || state.members[site.Member] != nil ||
				!c.Super.ExtendsNamed(b.GetName(r.Owner)) {
				continue
			}
			if link := b.ResolveLink(site.Ref); hasInvalidReceiver(s.Graph, c, &link) {
				found := &Site{Place: b.GetPosition(c, site), Link: link, Constant: site.Constant}
				_, found.Name, found.Descriptor = c.ReadBody().File.Pool.ReadMemberRefNames(site.Constant)
				if !yield(found) {
					return
				}
			}
		}
	}
}

func hasInvalidReceiver(g *graph.Graph, from *graph.Class, l *graph.Link) bool {
	return !l.Flags.HasAny(summary.InHandle) && g.CheckLink(from, l).Kind == graph.InvalidReceiver
}
