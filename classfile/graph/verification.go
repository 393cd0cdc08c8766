package graph

import (
	"tass/classfile/verify"
)

// FindRejection returns the format or verification error that the target's JVM finds in the class file of c itself.
// A target that has no release gets the rules of the newest one.
func (g *Graph) FindRejection(c *Class) (_ verify.Rejection, found bool) {
	if !c.HasClassFile() {
		return verify.Rejection{}, false
	}
	return c.Batch.FindRejection(c.getSummary(), g.Target.Release)
}
