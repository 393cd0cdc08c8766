package main

import (
	"testing"

	"tass/classfile/archive"
	"tass/classfile/summary"
	"tass/internal/devtools/conformance"
	"tass/internal/devtools/testenv"
)

// A rule that is too strict may reject only a few of many thousand real classes, which no sample of mutants has.
func TestUnmodifiedClassesAreAccepted(t *testing.T) {
	testenv.RequireFile(t, scalaLibrary)
	jars := []string{scalaLibrary}
	for _, corpus := range []conformance.Corpus{conformance.Gradle, conformance.Maven} {
		corpusJars, err := conformance.ListJars(testenv.RequireTool(t, corpus.Tool))
		if err != nil {
			t.Fatal(err)
		}
		jars = append(jars, corpusJars...)
	}
	opened, readErrs := archive.Library.OpenAll(t.Context(), jars)
	archives, err := summary.Loader{}.Load(t.Context(), opened)
	if err != nil || len(readErrs) > 0 {
		t.Fatal(err, readErrs)
	}
	for _, a := range archives {
		t.Cleanup(a.Close)
		for _, b := range a.Batches {
			for _, invalid := range b.Invalid {
				t.Errorf("%s in %s: %s", a.Entries[invalid.Entry].Path, a.Name, invalid.Reason)
			}
			for i := range b.Classes {
				for _, release := range []int{8, 25} {
					if r, isRejected := b.FindRejection(&b.Classes[i], release); isRejected {
						t.Errorf("%s in %s, Java %d: %s", b.GetName(b.Classes[i].Name), a.Name, release, r.Reason)
					}
				}
			}
		}
	}
}
