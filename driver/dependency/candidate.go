package dependency

import (
	"slices"
	"strings"
	"sync"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/classpath"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/driver/finding"
	"tass/internal/memo"
)

// candidate is an artifact that is not on the class path of a program. An unreadable one has no classes.
type candidate struct {
	program  *graph.Graph
	openOnce sync.Once
	archive  *archive.Archive
	classes  map[string]bool
	// graphs has the program with the candidate in place of the key.
	graphs memo.Map[*archive.Archive, *graph.Graph]
}

func (a *Attributor) openCandidate(file string) *candidate {
	c := a.candidates.Get(file, func() *candidate { return &candidate{program: a.graph, classes: map[string]bool{}} })
	c.openOnce.Do(func() {
		if opened, err := archive.Open(file); err == nil {
			c.archive = opened
			for i := range opened.Entries {
				c.classes[opened.Entries[i].GetClassName()] = true
			}
		}
	})
	return c
}

// Close closes the artifacts that Attribute opened.
func (a *Attributor) Close() {
	for _, c := range a.candidates.Values() {
		if c.archive != nil {
			c.archive.Close()
		}
	}
}

func (c *candidate) hasClass(name string) bool { return c.classes[name] }

// hasMember reports whether the member of owner that f is about resolves if c replaces selected.
func (c *candidate) hasMember(selected *archive.Archive, owner *graph.Class, f *finding.Finding) bool {
	if c.archive == nil {
		return false
	}
	g := c.graphs.Get(selected, func() *graph.Graph {
		libraries := c.program.ClassPath.ListArchives()
		libraries = slices.DeleteFunc(libraries, func(a *archive.Archive) bool { return a == selected })
		path := &classpath.ClassPath{Libraries: slices.Insert(libraries, 0, c.archive), Complete: true}
		return graph.New(path, c.program.Platform)
	})
	name, use := strings.TrimPrefix(f.Symbol, owner.String()+"."), summary.GetField
	if classfile.IsMethodDescriptor(f.Descriptor) {
		name = strings.TrimSuffix(name, classfile.FormatMember("", f.Descriptor))
		use = summary.InvokeSpecial
	}
	link := g.ResolveMemberLink(g.LoadClass(owner.Name), summary.SigOf(name, f.Descriptor), use, 0)
	return link.IsResolved()
}
