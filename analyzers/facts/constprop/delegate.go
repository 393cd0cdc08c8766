package constprop

import (
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// isDelegatingLookup reports whether c passes a constant name to a library's own version of Class.forName: a static
// method that maps a string to a class, and declares ClassNotFoundException. Such a method handles caches, arrays and
// several loaders, which hides the lookup from constant propagation.
func (it *interpreter) isDelegatingLookup(link *graph.Link, c *invocation) bool {
	name, m := c.getOperand(0), link.Member
	if it.mode == modeReflection || link.Use != summary.InvokeStatic || name.kind != text ||
		!strings.HasSuffix(c.descriptor, ")Ljava/lang/Class;") || !m.Exists() || !m.Class.HasClassFile() {
		return false
	}
	// The method may also accept an alias, or the canonical name of a nested class.
	lastDot := strings.LastIndexByte(name.text, '.')
	if lastDot < 0 || it.graph.Loader.FindClass(classfile.ToInternalName(name.text[:lastDot])) != nil {
		return false
	}
	file := m.Class.ReadBody().File
	exceptions := m.Index.GetDeclaration(file).Attributes.ReadIndexes(&file.Pool, "Exceptions")
	for i := range exceptions.Len() {
		if file.Pool.ReadClassName(exceptions.GetIndex(i)) == graph.ClassNotFoundException {
			return true
		}
	}
	return false
}

// startsWithFlagTest reports whether m is a static predicate whose first instruction reads a static field, so that a
// flag may decide its result for any arguments.
func (it *interpreter) startsWithFlagTest(m graph.Member) bool {
	if it.mode == modeReflection || !m.HasAnyKnownFlag(classfile.Static) || !m.Class.HasClassFile() {
		return false
	}
	_, descriptor := m.GetNames()
	code := m.Class.ReadBody().ReadCode(m.Index)
	return strings.HasSuffix(descriptor, ")Z") && len(code.Bytes) > 0 &&
		classfile.Op(code.Bytes[0]) == classfile.GetStatic
}
