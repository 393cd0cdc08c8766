package graph

import (
	"strings"

	"github.com/sourcegraph/conc/iter"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/classpath"
	"tass/classfile/summary"
)

// Loader is a class loader (JVMS 5.3). A class is identified by its defining
// loader and its name.
type Loader struct {
	// Application is the war or ear that the loader was created for, if any.
	Application *archive.Archive
	// Parent and ClassPath are nil for the root loader, which defines the classes of the platform.
	Parent     *Loader
	Delegation Delegation
	ClassPath  *classpath.ClassPath

	graph *Graph
	// inputs holds the classes defined from the inputs, by the hash of the name.
	// It does not change after New, so it needs no lock.
	inputs map[uint64]*Class
	// initiated holds the other results of findClass, including nil, and needs the graph's lock.
	initiated map[uint64]*Class
}

// addLoader appends a child of g.Loader to g.Loaders, and defines its inputs.
func (g *Graph) addLoader(description classpath.Loader) {
	l := &Loader{
		Application: description.Application, Parent: g.Loader, ClassPath: description.ClassPath,
		graph: g, initiated: map[uint64]*Class{},
	}
	if l.Application != nil {
		l.Delegation = ChildFirst
		g.ContainerNamespace = l.Parent.findNamespace()
	}
	g.Loader = l
	g.Loaders = append(g.Loaders, l)

	entryCount := 0
	var batches []*Batch
	for _, a := range l.ClassPath.Inputs {
		entryCount += len(a.Entries)
		for _, b := range a.Batches {
			batches = append(batches, l.newBatch(a.Archive, b))
		}
	}
	l.inputs = make(map[uint64]*Class, entryCount)
	iter.ForEach(batches, func(b **Batch) { l.markUnloadable((*b).createClasses(Input)) })
	for _, b := range batches {
		l.defineInputs(b)
	}
	g.Batches = append(g.Batches, batches...)
}

// LoadClass returns the class that name, in internal form, denotes in l. The result is never nil: see Origin.
func (l *Loader) LoadClass(name string) *Class {
	return l.loadClassByHash(name, summary.HashName(name))
}

// FindClass is LoadClass for a query that is not a reference of the program. It returns nil instead of a
// phantom class, so name does not count as unknown.
func (l *Loader) FindClass(name string) *Class {
	g := l.graph
	g.mu.Lock()
	defer g.mu.Unlock()
	c := l.findClass(name, summary.HashName(name))
	if c == nil || !c.Exists() {
		return nil
	}
	g.loadSupertypes(c)
	return c
}

// GetContextLoader returns the context class loader of the threads that run the classes of l.
func (l *Loader) GetContextLoader() *Loader { return l.graph.Loader }

// IsAncestorOf reports whether other delegates to l, directly or not.
func (l *Loader) IsAncestorOf(other *Loader) bool {
	return other.Parent != nil && (other.Parent == l || l.IsAncestorOf(other.Parent))
}

func (l *Loader) loadClassByHash(name string, nameHash uint64) *Class {
	if c := l.inputs[nameHash]; c != nil {
		return c
	}
	g := l.graph
	g.mu.Lock()
	defer g.mu.Unlock()
	c := l.loadWithoutSupertypes(name, nameHash)
	g.loadSupertypes(c)
	return c
}

// loadWithoutSupertypes returns a class without loading its supertypes, or a phantom class if l does not find
// it. It needs the graph's lock once New has returned.
func (l *Loader) loadWithoutSupertypes(name string, nameHash uint64) *Class {
	if c := l.findClass(name, nameHash); c != nil {
		return c
	}
	return l.graph.getPhantomClass(name, nameHash)
}

// findClass returns the class that name denotes in l, or nil.
func (l *Loader) findClass(name string, nameHash uint64) *Class {
	if c := l.inputs[nameHash]; c != nil { // New has excluded those that an ancestor shadows
		return c
	}
	c, isInitiated := l.initiated[nameHash]
	if !isInitiated {
		c = l.delegate(name, nameHash)
		l.initiated[nameHash] = c
	}
	return c
}

// delegate searches the ancestors and the libraries of l, in the order of its Delegation.
func (l *Loader) delegate(name string, nameHash uint64) *Class {
	g := l.graph
	if l.Parent == nil {
		if declaration := g.Platform.FindClass(name); declaration != nil {
			return newPlatformClass(declaration, l)
		}
		return nil
	}
	first := g.Loaders[0].Parent
	if l.delegatesFirst(name) {
		first = l.Parent
	}
	if c := first.findClass(name, nameHash); c != nil || l.isReservedPackage(classfile.GetPackage(name)) {
		return c
	}
	if entry, found := l.ClassPath.FindLibraryEntry(nameHash, g.Target.Release); found {
		return l.defineClass(name, entry)
	}
	if c := l.Parent.findClass(name, nameHash); c != nil || l != g.Loader {
		return c
	}
	// The other modules of a build count as dependencies that a war bundles.
	if entry, found := g.ClassPath.FindSiblingEntry(nameHash, g.Target.Release); found {
		return l.defineClass(name, entry)
	}
	return nil
}

// defineClass returns the class in a library entry, or nil if it has another name.
func (l *Loader) defineClass(name string, entry classpath.ArchiveEntry) *Class {
	classSummary := l.graph.ClassPath.LibraryCache.GetClass(entry.Archive, entry.Index)
	b := l.newBatch(entry.Archive, classSummary).createClasses(Library)
	if len(b.Invalid) > 0 {
		return l.newPhantomClass(strings.Clone(name), Invalid, b)
	}
	c := &b.Classes[0]
	if c.Name != name || l.isHiddenByModule(c) {
		return nil
	}
	c.Loader = l
	return c
}

func (l *Loader) newPhantomClass(name string, origin Origin, b *Batch) *Class {
	c := newPhantomClass(name, origin, b)
	c.Loader = l
	return c
}

// markUnloadable assigns the classes of an input batch to the loader, and sets
// the Status of those that it never defines, whatever the other inputs contain.
func (l *Loader) markUnloadable(b *Batch) {
	g := l.graph
	for i := range b.Classes {
		c := &b.Classes[i]
		c.Loader = l
		switch entry := c.GetArchiveEntry().GetEntry(); {
		case int(entry.Release) > g.Target.Release:
			c.Status = NotSelected
		case !b.Archive.IsFileTree() && entry.GetClassName() != c.Name:
			c.Status = NameMismatch
		case l.isReservedPackage(c.GetPackage()) || g.Platform.FindClass(c.Name) != nil:
			c.Status = ShadowedByPlatform
		case l.isHiddenByModule(c):
			c.Status = Shadowed
		case l.Delegation == ChildFirst && l.delegatesFirst(c.Name) && l.Parent.hasClassFile(summary.HashName(c.Name)):
			c.Status = Shadowed
		}
	}
}

// defineInputs selects between the loadable classes of an input batch and their earlier copies.
func (l *Loader) defineInputs(b *Batch) {
	for i := range b.Classes {
		c := &b.Classes[i]
		nameHash, entry := b.GetNameHash(c.getSummary().Name), c.GetArchiveEntry()
		earlier := l.inputs[nameHash]
		switch {
		case c.Status != Loaded:
		case earlier == nil:
			l.inputs[nameHash] = c
		case earlier.Origin == Invalid || !areVersionsOfOneFile(entry, earlier.GetArchiveEntry(), c.Name):
			c.Status = Shadowed
		case entry.TakesPrecedenceOver(earlier.GetArchiveEntry()):
			earlier.Status = NotSelected
			l.inputs[nameHash] = c
		default:
			c.Status = NotSelected
		}
	}
	for _, invalid := range b.Invalid {
		entry := &b.Archive.Entries[invalid.Entry]
		name := entry.GetClassName()
		nameHash := summary.HashName(name)
		if int(entry.Release) <= l.graph.Target.Release && l.inputs[nameHash] == nil {
			l.inputs[nameHash] = l.newPhantomClass(name, Invalid, b)
		}
	}
}

// areVersionsOfOneFile reports whether two entries for class are in one class
// root. A directory may instead contain two roots, each with a copy.
func areVersionsOfOneFile(a, b classpath.ArchiveEntry, class string) bool {
	first, second := a.GetEntry(), b.GetEntry()
	return a.Archive == b.Archive &&
		(first.Release != second.Release || first.GetClassName() == class && second.GetClassName() == class)
}
