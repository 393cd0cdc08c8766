package classpath

import (
	"slices"

	"tass/classfile/summary"
)

// ListClassReleases returns the Java releases of the inputs' class versions, in
// ascending order, without the versioned classes of multi-release jars.
func ListClassReleases(inputs []*summary.Archive) (releases []int) {
	for _, a := range inputs {
		for _, b := range a.Batches {
			for i := range b.Classes {
				class := &b.Classes[i]
				release := class.Version.GetRelease()
				if a.Entries[class.Entry].Release == 0 && !slices.Contains(releases, release) {
					releases = append(releases, release)
				}
			}
		}
	}
	slices.Sort(releases)
	return releases
}

// ListVersionedReleases returns, in ascending order, each N for which an input
// has a class under META-INF/versions/N.
func ListVersionedReleases(inputs []*summary.Archive) (releases []int) {
	for _, a := range inputs {
		for i := range a.Entries {
			if release := int(a.Entries[i].Release); release != 0 && !slices.Contains(releases, release) {
				releases = append(releases, release)
			}
		}
	}
	slices.Sort(releases)
	return releases
}
