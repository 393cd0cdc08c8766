package artifacts

import (
	"maps"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/artifact"
	"tass/classfile/graph"
)

// findLibraries returns the names of the archives that are not the user's code.
//
// The inputs may be a whole distribution. There, the jars of a vendor are libraries if another vendor's classes
// refer to them more often than the reverse. A vendor with a class directory is the user. So is one to which
// nothing refers, since nothing shows that it is not, except for its jars that are mostly shadowed.
func (x *Index) findLibraries() map[string]bool {
	g := x.graph
	isLibrary := map[string]bool{}
	for _, a := range g.ClassPath.Libraries {
		isLibrary[a.Name] = true
	}
	if len(g.ClassPath.Inputs) < 2 {
		return isLibrary
	}
	vendors := map[*archive.Archive]string{}
	for _, input := range g.ClassPath.Inputs {
		vendors[input.Archive] = x.inferVendor(input.Archive)
	}
	isDependency := map[string]bool{}
	counts := countReferences(g, vendors)
	for edge, count := range counts {
		isDependency[edge.to] = isDependency[edge.to] || count > counts[vendorEdge{edge.to, edge.from}]
	}
	for a, vendor := range vendors {
		if a.IsDirectory() {
			delete(isDependency, vendor)
		}
	}
	shadowedCounts := countShadowedClasses(g)
	for a, vendor := range vendors {
		isLibrary[a.Name] = isDependency[vendor] || !a.IsDirectory() && 2*shadowedCounts[a] > len(a.Entries)
	}
	return isLibrary
}

func countShadowedClasses(g *graph.Graph) map[*archive.Archive]int {
	counts := map[*archive.Archive]int{}
	for _, b := range g.Batches {
		for i := range b.Classes {
			if status := b.Classes[i].Status; status == graph.Shadowed || status == graph.ShadowedByPlatform {
				counts[b.Archive]++
			}
		}
	}
	return counts
}

type vendorEdge struct{ from, to string }

// countReferences counts, for each batch of the inputs, the distinct classes of each other input that it names.
// It omits those of a plugin to its host, that is, to a vendor for which it is a service provider.
func countReferences(g *graph.Graph, vendors map[*archive.Archive]string) map[vendorEdge]int {
	counts := map[vendorEdge]int{}
	for _, b := range g.Batches {
		archiveCounts := map[*archive.Archive]int{}
		for name := range b.ListClassNames() {
			if c := b.GetClass(name); c != nil && c.Origin == graph.Input && c.Batch.Archive != b.Archive {
				archiveCounts[c.Batch.Archive]++
			}
		}
		for _, service := range b.Archive.ReadServices() {
			host := artifact.GetVendor(classfile.GetPackage(service.Interface))
			maps.DeleteFunc(archiveCounts, func(a *archive.Archive, _ int) bool { return vendors[a] == host })
		}
		for a, count := range archiveCounts {
			counts[vendorEdge{vendors[b.Archive], vendors[a]}] += count
		}
	}
	return counts
}

// vendorSampleSize bounds the classes of an archive that inferVendor examines.
const vendorSampleSize = 64

// inferVendor returns the vendor of the Maven group of a, or else that of most of its classes.
func (x *Index) inferVendor(a *archive.Archive) (best string) {
	if group := x.GetCoordinates(a).Group; group != "" {
		return artifact.GetVendor(classfile.ToInternalName(group))
	}
	counts := map[string]int{}
	for i := 0; i < len(a.Entries); i += 1 + len(a.Entries)/vendorSampleSize {
		vendor := artifact.GetVendor(classfile.GetPackage(a.Entries[i].GetClassName()))
		counts[vendor]++
		if counts[vendor] > counts[best] {
			best = vendor
		}
	}
	return best
}
