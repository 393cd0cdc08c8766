package graph

import "tass/classfile/summary"

// Position is a class, one of its members, or an instruction.
type Position struct {
	Class  *Class
	Member summary.MemberIndex
	// PC is NoPC unless the position is an instruction.
	PC int
}

// NoPC marks a Position that is a declaration.
const NoPC = -1

// GetPosition returns the class's declaration.
func (c *Class) GetPosition() Position { return Position{c, 0, NoPC} }

// GetPosition returns the member's declaration.
func (m Member) GetPosition() Position { return Position{m.Class, m.Index, NoPC} }

// GetPosition returns where a site is, in a batch that summarises c with Sites.
func (b *Batch) GetPosition(c *Class, site summary.Site) Position {
	if !b.GetRef(site.Ref).Kind.IsInCode() {
		return Position{c, site.Member, NoPC}
	}
	return Position{c, site.Member, int(site.PC)}
}
