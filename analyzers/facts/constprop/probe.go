package constprop

import (
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// modelProbeMethod evaluates the platform tests that throw no exception, and reports whether c is part of one.
func (it *interpreter) modelProbeMethod(c *invocation) (value, bool) {
	if it.mode == modeReflection {
		return value{}, false
	}
	first, second := c.getOperand(0), c.getOperand(1)
	switch c.name {
	case "getResource", "getResourceAsStream", "getSystemResource", "getSystemResourceAsStream":
		return value{kind: null, dependency: dependsOnProbe}, it.isMissingClassFile(c)
	case "getMethods", "getDeclaredMethods":
		return value{kind: anyMethod, text: first.text}, c.owner == classClass && first.kind == class
	case "getName":
		return first, first.kind == anyMethod
	case "toLowerCase":
		return first, first.kind == jvmName
	case "equals", "areEqual", "equalsIgnoreCase":
		if first.kind == text {
			first, second = second, first
		}
		if first.kind == anyMethod && second.kind == text && c.name != "equalsIgnoreCase" {
			return newBoolean(false, dependsOnProbe), it.lacksMethod(first.text, second.text)
		}
		fallthrough
	case "contains", "startsWith":
		return newBoolean(false, dependsOnProbe), first.kind == jvmName && second.kind == text &&
			containsAnyWord(second.text, "dalvik", "android")
	}
	return value{}, false
}

// isMissingClassFile reports whether c requests, as a resource, the class file of a missing class.
func (it *interpreter) isMissingClassFile(c *invocation) bool {
	path := c.getOperand(max(0, len(c.operands)-1))
	name, isClassFile := strings.CutSuffix(path.text, ".class")
	name, isAbsolute := strings.CutPrefix(name, "/")
	isFromRoot := c.owner == classClass && isAbsolute || c.owner == loaderClass && !isAbsolute
	return path.kind == text && isClassFile && isFromRoot && c.loader.LoadClass(name).Origin == graph.Missing
}

// lacksMethod reports whether the class with the given descriptor neither declares nor inherits a method called name.
func (it *interpreter) lacksMethod(descriptor, name string) bool {
	element, dimensions := classfile.ParseElementType(descriptor)
	if element == "" || dimensions > 0 {
		return false
	}
	c := it.body.Class.Loader.LoadClass(element)
	for super := range c.ListSupertypes {
		if len(super.FindMembersByName(summary.SigOf(name, "()V"))) > 0 {
			return false
		}
	}
	return c.Exists() && c.UnresolvedType == nil && (c.Platform == nil || !c.Platform.Partial)
}
