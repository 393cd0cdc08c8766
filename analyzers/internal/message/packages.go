package message

import (
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/program"
	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
)

// PackagesAnalyzer provides the *Packages of a program.
var PackagesAnalyzer = &analysis.Analyzer{
	Name:       "packages",
	Doc:        "index the packages on the class path",
	Requires:   []*analysis.Analyzer{program.Analyzer},
	ResultType: reflect.TypeFor[*Packages](),
	Run: func(pass *analysis.Pass) (any, error) {
		g := program.Of(pass).Graph
		return &Packages{g, sync.OnceValue(func() map[string]*archive.Archive { return indexPackages(g) })}, nil
	},
}

// Packages indexes the packages on a class path, on first use.
type Packages struct {
	graph *graph.Graph
	// getArchives maps each package to its first archive, or to nil if it has only subpackages.
	getArchives func() map[string]*archive.Archive
}

// GetPackages returns the result of PackagesAnalyzer to a pass that requires it.
func GetPackages(pass *analysis.Pass) *Packages {
	return program.GetResult[*Packages](pass, PackagesAnalyzer)
}

func indexPackages(g *graph.Graph) map[string]*archive.Archive {
	archives := map[string]*archive.Archive{}
	addArchive := func(a *archive.Archive) {
		for i := range a.Entries {
			name := classfile.GetPackage(a.Entries[i].GetClassName())
			if archives[name] != nil {
				continue
			}
			archives[name] = a
			for name != "" {
				name = classfile.GetPackage(name)
				if _, exists := archives[name]; !exists {
					archives[name] = nil
				}
			}
		}
	}
	for _, a := range g.ClassPath.Inputs {
		addArchive(a.Archive)
	}
	for _, a := range g.ClassPath.Libraries {
		addArchive(a)
	}
	return archives
}
