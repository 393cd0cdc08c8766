package message

import (
	"fmt"

	"tass/classfile/graph"
)

// Copy identifies one of several classes with the same name.
type Copy struct {
	Origin Origin
	// Application is the war or ear whose loader defines the class, or "" for the container's loader.
	Application string
}

// GetCopy returns the archive and the defining loader of c, which has a class file.
func GetCopy(c *graph.Class) Copy {
	if c.Loader.Application == nil {
		return Copy{Origin: GetOrigin(c)}
	}
	return Copy{GetOrigin(c), FormatArchive(c.Loader.Application)}
}

func (c Copy) String() string {
	if c.Application == "" {
		return fmt.Sprintf("%s (the container's loader)", c.Origin)
	}
	return fmt.Sprintf("%s (the loader of %s)", c.Origin, c.Application)
}

// ExplainOtherCopy returns advice if c is a subtype of only another loader's copy of expected, and otherwise "".
func ExplainOtherCopy(c, expected *graph.Class) string {
	other := c.FindOtherCopy(expected)
	if other == nil {
		return ""
	}
	return fmt.Sprintf("it has the %s from %s, and the code expects the one from %s; keep one copy",
		expected, GetCopy(other), GetCopy(expected))
}

// ExplainSplitPackage returns advice if two loaders define from and c in one package, and otherwise "".
func ExplainSplitPackage(from, c *graph.Class) string {
	if !c.HasClassFile() || from.Loader == c.Loader || from.GetPackage() != c.GetPackage() {
		return ""
	}
	return fmt.Sprintf("%s and %s are in different run-time packages; put both on one class path",
		GetCopy(from), GetCopy(c))
}
