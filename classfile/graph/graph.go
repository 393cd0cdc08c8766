// Package graph loads and links classes as a JVM does (JVMS chapter 5).
//
// A Graph combines one class path with one platform. Its loaders select the copy
// of each class that the JVM defines, and its classes implement resolution, access
// control and method selection. Platform and library classes are loaded on demand.
// Traversals of supertypes terminate because loading cuts every cycle.
//
// Unsound heuristics: class names and member keys are compared by their 64-bit
// hashes, and a class that is absent from an incomplete class path is assumed to link.
package graph

import (
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"tass/classfile"
	"tass/classfile/classpath"
	"tass/classfile/platform"
	"tass/classfile/summary"
	"tass/internal/memo"
)

// Graph holds the classes of one class path on one platform. It is safe for concurrent use.
type Graph struct {
	ClassPath *classpath.ClassPath
	Platform  platform.Platform
	Target    platform.Info
	// Loaders define the classes of ClassPath. Each is the parent of the next, and the parent of the first
	// defines the classes of Platform.
	Loaders []*Loader
	// Loader is the last of Loaders: the application's, which is also the context class loader.
	Loader *Loader
	// ContainerNamespace is Jakarta or Javax if an ancestor of a war's loader has that servlet API.
	ContainerNamespace string
	// Batches holds the classes of the inputs.
	Batches []*Batch
	// ClassFiles may be replaced with a shared cache, before any class is read.
	ClassFiles *ClassFileCache

	// mu guards the loading of classes.
	mu sync.Mutex
	// phantoms holds the classes that some loader did not find, by the hash of the name.
	phantoms map[uint64]*Class
	// latestMark is the latest value of Class.mark, and scratch is a reusable list of interfaces.
	latestMark      uint32
	interfaceBuffer []*Class

	bodies generationalCache[*Class, *Body]

	membersOfAllVersions memo.Map[*Class, map[summary.MemberKey]platform.Member]
}

// New returns the graph of a class path, whose inputs are summarised, on a platform.
func New(path *classpath.ClassPath, target platform.Platform) *Graph {
	path, target = path.ResolveModules(target)
	if path.LibraryCache == nil {
		path.LibraryCache = new(summary.LibraryCache)
	}
	g := &Graph{ClassPath: path, Platform: target, Target: target.GetInfo(), ClassFiles: new(ClassFileCache)}
	g.phantoms = map[uint64]*Class{}
	g.Loader = &Loader{graph: g, initiated: map[uint64]*Class{}}
	for _, description := range path.ListLoaders() {
		g.addLoader(description)
	}
	iter.ForEach(g.Batches, func(b **Batch) { (*b).bindInputs() })
	for _, b := range g.Batches {
		for i := range b.Classes {
			g.loadSupertypes(&b.Classes[i])
		}
	}
	return g
}

// LoadClass returns the class that name, in internal form, denotes in g.Loader.
// The result is never nil: see Origin.
func (g *Graph) LoadClass(name string) *Class { return g.Loader.LoadClass(name) }

// IsFlat reports whether one loader defines all classes of the class path.
func (g *Graph) IsFlat() bool { return g.Loaders[0].ClassPath == g.ClassPath }

// getPhantomClass returns the class that represents name in each loader that does not find it.
func (g *Graph) getPhantomClass(name string, nameHash uint64) *Class {
	if c := g.phantoms[nameHash]; c != nil {
		return c
	}
	c := g.Loader.newPhantomClass(strings.Clone(name), Missing, nil) // name may alias a class file's bytes
	c.Provider = g.Platform.GetProvider(name)
	if c.Provider == platform.ThirdParty && !g.ClassPath.Complete || g.Platform.IsDesugared(name, "", "") ||
		g.ClassPath.Layer.IsUndescribed(c.GetPackage()) {
		c.Origin = Unknown
	}
	g.phantoms[nameHash] = c
	return c
}

// ListUnknownClasses returns the names of the third-party classes that were
// requested, and that the incomplete class path does not have.
func (g *Graph) ListUnknownClasses() (names []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, c := range g.phantoms {
		if c.Origin == Unknown && c.Provider == platform.ThirdParty && !g.ClassPath.Complete {
			names = append(names, c.Name)
		}
	}
	return names
}

// IsExported reports whether the module system lets applications use a class.
func (g *Graph) IsExported(c *Class) bool {
	return c.Origin != Platform || c.Platform.ExportStatus != platform.NotExported ||
		slices.Contains(g.ClassPath.AddExports, c.Platform.Module+"/"+classfile.ToBinaryName(c.GetPackage()))
}
