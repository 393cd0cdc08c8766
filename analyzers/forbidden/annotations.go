package forbidden

import (
	"iter"

	"tass/analyzers/classes"
	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// mayMatchAnnotation reports whether r requires a scan of annotations. Summaries omit them, so the
// scan reads each class file again.
func mayMatchAnnotation(r *resolvedRule, n *nameResolver) bool {
	if r.kind != classKind {
		return r.kind == globKind
	}
	c := n.findClass(r.owner)
	switch {
	case c == nil:
		return true
	case c.IsInterface():
		return c.IsSubtypeOf(n.graph.LoadClass("java/lang/annotation/Annotation"))
	}
	return !c.HasNoKnownFlags(classfile.Interface)
}

// listAnnotations yields the type and the position of each annotation in unit.
func listAnnotations(unit *classes.Unit) iter.Seq2[string, graph.Position] {
	return func(yield func(string, graph.Position) bool) {
		var reader archive.Reader
		var file classfile.File
		for c := range unit.ListAllClasses() {
			f := &file
			location := c.GetArchiveEntry()
			if data, err := reader.Read(location.Archive, location.GetEntry()); err != nil || f.Parse(data) != nil {
				f = c.ReadBody().File // reports that the file has changed since it was summarized
			}
			for index := range summary.MemberIndex(1 + len(f.Fields) + len(f.Methods)) {
				m := index.GetDeclaration(f)
				if int(index) > len(f.Fields) && m.Flags.HasAny(classfile.Bridge) {
					continue
				}
				position := graph.Position{Class: c, Member: index, PC: graph.NoPC}
				attributes := f.Attributes
				if m != nil {
					attributes = m.Attributes
				}
				// The Javadoc tag @deprecated yields only this attribute.
				if attributes.ReadDeprecationFlags(&f.Pool) != 0 && !yield("java/lang/Deprecated", position) {
					return
				}
				for name := range f.ListAnnotationTypes(m) {
					if !yield(name, position) {
						return
					}
				}
			}
		}
	}
}

// isCompilerMetadata reports whether a compiler adds the annotation name to every class.
func isCompilerMetadata(name string) bool {
	return name == "kotlin/Metadata" || name == "scala/reflect/ScalaSignature"
}
