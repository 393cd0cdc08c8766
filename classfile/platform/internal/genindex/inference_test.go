package main

import (
	"bytes"
	"flag"
	"os"
	"slices"
	"testing"

	"tass/classfile"
	"tass/classfile/platform/internal/index"
	"tass/classfile/platform/internal/timeline"
)

var isFullRun = flag.Bool("full", false, "run the tests that install and read twelve JDKs")

func mustBuild(t *testing.T, releases []int) *releaseSet {
	t.Helper()
	if !*isFullRun {
		t.Skip("it installs twelve JDKs; run it with -full")
	}
	java, err := buildReleaseSet(releases)
	if err != nil {
		t.Fatal(err)
	}
	return java
}

func TestIndexIsUpToDate(t *testing.T) {
	java := mustBuild(t, imageReleases)
	committed, err := os.ReadFile("../../java.index")
	if err != nil || !bytes.Equal(committed, index.Encode(java.classes, java.packages, isCommonClass)) {
		t.Errorf("java.index differs; run go generate (%v)", err)
	}
}

// A false positive is an accessible class or member that the real release has, and that the
// inferred one certainly lacks.
func TestInferenceHasNoFalsePositives(t *testing.T) {
	heldOut := []int{10, 20, 23} // the updates of long-term releases have API that ct.sym lacks
	actual := mustBuild(t, imageReleases)
	inferred := mustBuild(t, slices.DeleteFunc(slices.Clone(imageReleases), func(r int) bool {
		return slices.Contains(heldOut, r)
	}))
	for name, c := range actual.classes {
		for _, release := range heldOut {
			p, _ := timeline.FindPackage(actual.packages[classfile.GetPackage(name)], release)
			if !c.GetSpan().Visible.Has(release) || p.ExportStatus != timeline.Supported {
				continue
			}
			inferredClass := inferred.classes[name]
			if !inferredClass.GetVersions().Has(release) {
				if inferredClass == nil || !inferredClass.UncertainVersions.Has(release) {
					t.Errorf("Java %d lacks %s", release, name)
				}
				continue
			}
			for _, m := range c.Members {
				if m.Versions.Has(release) && m.Flags.HasAny(timeline.VisibleFlags) &&
					!timeline.ComputeMemberSpan(inferred.classes, name, m.Name, m.Descriptor).Visible.Has(release) {
					t.Errorf("Java %d lacks %s.%s%s", release, name, m.Name, m.Descriptor)
				}
			}
		}
	}
}
