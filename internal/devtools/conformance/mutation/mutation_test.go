package main

import (
	"fmt"
	"testing"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/conformance/conformancetest"
	"tass/internal/devtools/testenv"
)

func TestMutantsMatchJVM(t *testing.T) {
	testenv.RequireFile(t, scalaLibrary)
	samples, err := loadSamples(testenv.RequireTool(t, conformance.Gradle.Tool))
	if err != nil {
		t.Fatal(err)
	}
	tass := conformancetest.BuildTass(t)
	for _, release := range []int{8, 17, 25} {
		t.Run(fmt.Sprint("Java", release), func(t *testing.T) {
			jdk := conformance.JDK(testenv.RequireJDK(t, release))
			e := experiment{tass, jdk, samples, t.TempDir(), release, 600, 1}
			r, err := e.run()
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range r.mismatches {
				t.Error(m)
			}
			if len(r.misclassifications) > e.mutantCount/200 {
				t.Errorf("more than 0.5%% of the mutants have a different error: %v", r.misclassifications)
			}
			for _, outcome := range []string{accepted, verifyError, classFormatError} {
				if r.outcomeCounts[outcome] < e.mutantCount/20 {
					t.Errorf("outcome counts %v, expected at least 5%% of %s", r.outcomeCounts, outcome)
				}
			}
		})
	}
}
