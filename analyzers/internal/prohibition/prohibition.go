// Package prohibition identifies the missing classes for which the JVM throws a SecurityException, because
// the class path supplies them in a package below java.
package prohibition

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/program"
	"tass/analyzers/facts/reachability"
	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// Analyzer provides the index that FindArchive uses.
var Analyzer = &analysis.Analyzer{
	Name:       "prohibition",
	Doc:        "index the classes that the class path has in packages below java",
	Requires:   []*analysis.Analyzer{program.Analyzer},
	ResultType: reflect.TypeFor[getIndex](),
	Run: func(pass *analysis.Pass) (any, error) {
		g := program.Of(pass).Graph
		return getIndex(sync.OnceValue(func() map[string]*archive.Archive { return indexClasses(g) })), nil
	},
}

// getIndex maps each prohibited class to its first archive.
type getIndex func() map[string]*archive.Archive

const prohibitedPrefix = "java/"

// FindArchive returns the archive from which site tries to define the missing class c in a prohibited package,
// or nil. The pass's analyzer must require Analyzer.
func FindArchive(pass *analysis.Pass, site *reachability.Site, c *graph.Class) *archive.Archive {
	if site.Use == summary.RefDeclaration || !strings.HasPrefix(c.Name, prohibitedPrefix) {
		return nil
	}
	return program.GetResult[getIndex](pass, Analyzer)()[c.Name]
}

func indexClasses(g *graph.Graph) map[string]*archive.Archive {
	archives := map[string]*archive.Archive{}
	for _, a := range slices.Backward(g.ClassPath.ListArchives()) {
		for i := range a.Entries {
			if name := a.Entries[i].GetClassName(); strings.HasPrefix(name, prohibitedPrefix) &&
				g.Target.APILevel == 0 {
				archives[name] = a
			}
		}
	}
	if len(archives) == 0 || g.Target.Release < 9 {
		return archives
	}
	// A loader delegates the packages of a module to that module, and never searches the class path for them.
	isModulePackage := map[string]bool{}
	for name := range g.Platform.ListClasses() {
		isModulePackage[classfile.GetPackage(name)] = true
	}
	maps.DeleteFunc(archives, func(name string, _ *archive.Archive) bool {
		return isModulePackage[classfile.GetPackage(name)]
	})
	return archives
}
