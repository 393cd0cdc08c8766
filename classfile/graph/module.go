package graph

import (
	"tass/classfile/jpms"
)

// GetModule returns the named module of c, or nil if c is in the unnamed module or there is no layer.
func (g *Graph) GetModule(c *Class) *jpms.Module {
	switch layer := g.ClassPath.Layer; {
	case c.Origin == Platform:
		return layer.FindOwner(c.GetPackage())
	case c.HasClassFile():
		return layer.FindModule(c.Batch.Archive)
	}
	return nil
}

// isHiddenByModule reports whether l searches only a module, and not the archive of c, for the package of c.
func (l *Loader) isHiddenByModule(c *Class) bool {
	layer := l.graph.ClassPath.Layer
	return layer != nil && l.Application == nil && layer.IsHidden(c.Batch.Archive, c.GetPackage())
}

// checkModuleAccess applies the rules of JVMS 5.4.4 for run-time modules. from may be nil.
func (g *Graph) checkModuleAccess(from, c *Class) FailureKind {
	if from == nil || !c.Exists() {
		return NoFailure
	}
	source, target := g.GetModule(from), g.GetModule(c)
	switch {
	case c.Origin == Platform && target == nil: // a stub belongs to no known module
	case !source.Reads(target):
		return UnreadableModule
	case source == nil && c.Origin == Platform && g.IsExported(c): // up to Java 15, that includes internals
	case !target.ExportsTo(c.GetPackage(), source):
		return UnexportedClass
	}
	return NoFailure
}
