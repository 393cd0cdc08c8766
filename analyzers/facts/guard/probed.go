package guard

import (
	"strings"

	"tass/classfile"
	"tass/classfile/artifact"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// isProbedDependency reports whether missing belongs to a dependency that is absent as a whole, and that reached code
// from the vendor of user names in a string. That is how a library without metadata shows an optional dependency.
func (g *Finder) isProbedDependency(user, missing *graph.Class) bool {
	vendor, prefix := getVendor(user), g.findAbsentPrefix(missing.Name)
	findPrefixes := func() map[string]bool { return g.findProbedPrefixes(vendor) }
	return prefix != "" && g.probedPrefixes.Get(vendor, findPrefixes)[prefix]
}

func getVendor(c *graph.Class) string { return artifact.GetVendor(c.GetPackage()) }

func (g *Finder) findProbedPrefixes(vendor string) map[string]bool {
	isProbed := map[string]bool{}
	for _, c := range g.index.ListClassesWithStrings() {
		if getVendor(c) != vendor || !g.scope.IsClassReachable(c) {
			continue
		}
		pool := &c.ReadBody().File.Pool
		for i := range classfile.Index(pool.Len()) {
			if text := pool.ReadNamedConstant(i, classfile.TagString); summary.IsClassNameLike(text) {
				isProbed[strings.Clone(g.findAbsentPrefix(classfile.ToInternalName(text)))] = true
			}
		}
	}
	return isProbed
}

// findAbsentPrefix returns the shortest package prefix of className, within its vendor, below which the class path
// has no class, or "".
func (g *Finder) findAbsentPrefix(className string) (prefix string) {
	isPresent, name := g.getPresentPrefixes(), classfile.GetPackage(className)
	for vendor := artifact.GetVendor(name); !isPresent[name] && len(name) >= len(vendor); {
		prefix, name = name, classfile.GetPackage(name)
	}
	return prefix
}

func (g *Finder) findPresentPrefixes() map[string]bool {
	isPresent := map[string]bool{"": true}
	for _, a := range g.scope.Graph.ClassPath.ListArchives() {
		for i := range a.Entries {
			name := classfile.GetPackage(a.Entries[i].GetClassName())
			for ; !isPresent[name]; name = classfile.GetPackage(name) {
				isPresent[name] = true
			}
		}
	}
	return isPresent
}
