package api

import (
	"fmt"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

// release is one release of the library on one target.
type release struct {
	*graph.Graph
	surface
	// classes has the classes that the JVM defines from the inputs, sorted by name.
	classes  []*graph.Class
	packages map[string]bool
	// outsider is a client that extends no class of the library.
	outsider *graph.Class
	// receivers has, by method, the owners in the library's virtual calls. isCalledOn fills it.
	receivers map[summary.MemberKey][]*graph.Class
}

func newRelease(cfg *config.Config, g *graph.Graph) (*release, error) {
	r := &release{Graph: g, packages: map[string]bool{}, outsider: g.NewClient(g.LoadClass(classfile.Object))}
	for _, b := range g.Batches {
		for i := range b.Classes {
			if c := &b.Classes[i]; c.Status == graph.Loaded {
				r.classes = append(r.classes, c)
				r.packages[c.GetPackage()] = true
			}
		}
	}
	slices.SortFunc(r.classes, func(a, b *graph.Class) int { return strings.Compare(a.Name, b.Name) })
	modules, err := readModules(g)
	r.surface = surface{config: cfg, graph: g, modules: modules, candidates: r.classes}
	return r, err
}

// listSkipped returns the class files that cannot be compared.
func (r *release) listSkipped() (skipped []finding.Skipped) {
	for _, b := range r.Batches {
		for _, invalid := range b.Invalid {
			path := b.Archive.Name + "!/" + b.Archive.Entries[invalid.Entry].Path
			skipped = append(skipped, finding.Skipped{Path: path, Reason: invalid.Reason})
		}
		for i := range b.Classes {
			if c := &b.Classes[i]; c.Status == graph.ShadowedByPlatform {
				reason := fmt.Sprintf("%s has this package too; set --release to one that does not", r.Target.Name)
				skipped = append(skipped, finding.Skipped{Path: classfile.ToBinaryName(c.GetPackage()), Reason: reason})
			} else if c.Status == graph.NameMismatch {
				reason := "the paths of some class files differ from their class names"
				skipped = append(skipped, finding.Skipped{Path: b.Archive.Name, Reason: reason})
			}
		}
	}
	return skipped
}

// isCalledOn reports whether the library has a virtual call of key whose receiver may be an instance of c.
func (r *release) isCalledOn(c *graph.Class, key summary.MemberKey) bool {
	if r.receivers == nil {
		r.receivers = map[summary.MemberKey][]*graph.Class{}
		for _, b := range r.Batches {
			for _, ref := range b.ListRefs() {
				if ref.Kind.IsVirtual() && ref.Owner != 0 {
					r.receivers[ref.Key] = append(r.receivers[ref.Key], b.GetClass(ref.Owner))
				}
			}
		}
	}
	return slices.ContainsFunc(r.receivers[key], c.IsSubtypeOf)
}

// findHighestRelease returns the Java release that the classes need, without the multi-release variants.
func (r *release) findHighestRelease() (highest int) {
	for _, c := range r.classes {
		if c.GetArchiveEntry().GetEntry().Release == 0 {
			highest = max(highest, c.GetVersion().GetRelease())
		}
	}
	return highest
}

func (r *release) isInput(a *archive.Archive) bool {
	return slices.ContainsFunc(r.ClassPath.Inputs, func(input *summary.Archive) bool { return input.Archive == a })
}
