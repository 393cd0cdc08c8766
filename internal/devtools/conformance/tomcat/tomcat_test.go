package main

import (
	"slices"
	"strings"
	"testing"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/conformance/conformancetest"
	"tass/internal/devtools/testenv"
)

func TestTassAgreesWithTomcat(t *testing.T) {
	testenv.RequireFile(t, conformance.ServletAPI)
	jdk := conformance.JDK(testenv.RequireJDK(t, release))
	results, err := runSeeds(conformancetest.BuildTass(t), jdk, t.TempDir(), 1, 120)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		if !r.agrees() {
			t.Error(r)
		}
	}
	// Agreement is vacuous unless each kind of outcome occurred.
	for _, outcome := range []string{
		"ok", "did not start", "loader constraint", "ClassCastException", "NoClassDefFoundError", "NoSuchMethodError",
	} {
		if !slices.ContainsFunc(results, func(r result) bool { return strings.Contains(r.outcome, outcome) }) {
			t.Errorf("no war has the outcome %q", outcome)
		}
	}
}
