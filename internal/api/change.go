package api

import (
	"tass/classfile/graph"
	"tass/driver/finding"
)

// change is the result of a rule.
type change struct {
	detail, cause finding.Detail
	// throws is the internal name of the error that a client gets, if any.
	throws string
	// isUncertain marks a warning that is an error unless an unknown supertype prevents it.
	isWarning, isUncertain bool
	// isImplementersOnly is true if only a client that extends or implements the class fails.
	isImplementersOnly bool
	// breaks reports whether the change breaks a reference of a client. It is nil if none fails.
	breaks func(u use) bool
	// breaksEveryUse is true if every reference to the symbol fails, so that a survey identifies the clients.
	breaksEveryUse bool
	// isInheritable marks a change of a class that its subtypes share, as they do those of its members.
	isInheritable bool
	// symbol is set if it is neither the class nor the member.
	symbol string

	// The walker sets these. pair is nil for a change of the whole library.
	pair   *classPair
	member graph.Member
	// inheritedFrom is the same change in a supertype, which is reported instead.
	inheritedFrom *change

	users, possibleUsers []string
}

// use is a reference in a class of a client, resolved against the old release.
type use struct {
	from *graph.Class
	*graph.Link
}

// findPosition returns the declaration nearest to the change, preferably in the new release.
func (c *change) findPosition() graph.Position {
	class := c.pair.new
	if class.Origin != graph.Input {
		class = c.pair.old
	}
	if m := class.FindDeclared(c.member.Key); c.member.Exists() && m.Exists() {
		return m.GetPosition()
	}
	return class.GetPosition()
}

// markUncertain turns c into a warning if isUncertain.
func (c *change) markUncertain(isUncertain bool) *change {
	c.isWarning, c.isUncertain = isUncertain, isUncertain
	return c
}

// findOrigin returns the change that is reported for c.
func (c *change) findOrigin() *change {
	for c.inheritedFrom != nil {
		c = c.inheritedFrom
	}
	return c
}
