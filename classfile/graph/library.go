package graph

import (
	"iter"

	"tass/classfile/classpath"
	"tass/classfile/summary"
)

// ListLibraryCopies yields the class files that the libraries have for a class, in search order.
func (g *Graph) ListLibraryCopies(class string) iter.Seq[classpath.ArchiveEntry] {
	return g.ClassPath.ListLibraryEntries(summary.HashName(class), g.Target.Release)
}

// ListLibraryCopies is Graph.ListLibraryCopies for only the libraries of l.
func (l *Loader) ListLibraryCopies(class string) iter.Seq[classpath.ArchiveEntry] {
	return l.ClassPath.ListLibraryEntries(summary.HashName(class), l.graph.Target.Release)
}

// IsAssumedDependency reports whether c comes from another module, although the
// class path is incomplete and so may omit a library with a class of that name.
func (g *Graph) IsAssumedDependency(c *Class) bool {
	return c.Origin == Library && g.ClassPath.IsAssumedDependency(c.Batch.Archive)
}
