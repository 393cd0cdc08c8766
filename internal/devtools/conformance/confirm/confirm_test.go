package main

import (
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"tass/driver/finding"
	"tass/internal/devtools/conformance"
	"tass/internal/devtools/conformance/conformancetest"
	"tass/internal/devtools/testenv"
)

func TestJVMConfirmsOnlyTruePositives(t *testing.T) {
	const release = 11
	jvm, err := newJVMOracle(conformancetest.RequireJDK(t, release), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	tass := conformancetest.BuildTass(t)
	// Each case gets one more error, mutated into a false positive.
	replaceByHashCode := func(f *finding.Finding) {
		f.Symbol = "java.lang.Object.hashCode()"
		f.Descriptor = "()I"
	}
	for name, mutate := range map[string]func(*finding.Finding){
		"abstract-method-added":          replaceByHashCode,
		"field-type-changed":             func(f *finding.Finding) { f.Line++ },
		"lambda-method-changed":          replaceByHashCode,
		"protected-from-outside":         func(f *finding.Finding) { f.Throws = "java.lang.NoSuchMethodError" },
		"subtype-relation-removed":       func(f *finding.Finding) { f.Member = "park(demo.lib.Vehicle)" },
		"superclass-missing":             func(f *finding.Finding) { f.Symbol = "demo.Unrelated" },
		"verifier-loads-descriptor-type": func(f *finding.Finding) { f.Symbol = "java.lang.Number" },
	} {
		t.Run(name, func(t *testing.T) {
			jars, err := conformance.ListJars(filepath.Join(testenv.FindRoot(t), "testdata", "cases", "built", name))
			if err != nil {
				t.Fatal(err)
			}
			errors := listDistinctErrors(t, tass, release, jars)
			falsePositive := errors[0]
			mutate(&falsePositive)
			confirmations, err := jvm.reproduceErrors(append(errors, falsePositive), jars)
			if err != nil {
				t.Fatal(err)
			}
			i := slices.IndexFunc(confirmations, func(x confirmation) bool { return x.confirmedBy == "" })
			if i != len(errors) {
				t.Errorf("expected all but the last confirmed, got %+v", confirmations)
			}
		})
	}
}

func TestEveryErrorInMavenIsConfirmed(t *testing.T) {
	jars, err := conformance.ListJars(testenv.RequireTool(t, conformance.Maven.Tool))
	if err != nil {
		t.Fatal(err)
	}
	jvm, err := newJVMOracle(conformancetest.RequireJDK(t, conformance.Maven.Release), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	errors := listDistinctErrors(t, conformancetest.BuildTass(t), conformance.Maven.Release, jars)
	confirmations, err := jvm.reproduceErrors(errors, jars)
	if err != nil {
		t.Fatal(err)
	}
	for _, x := range confirmations {
		if x.confirmedBy == "" {
			t.Errorf("not confirmed: %s: %s; the JVM: %s", x.Class, x.Message, x.thrown)
		}
	}
}

func listDistinctErrors(t *testing.T, tass conformance.Tass, release int, jars []string) []finding.Finding {
	t.Helper()
	findings, err := tass.Check(append([]string{"--release", strconv.Itoa(release), "--complete"}, jars...)...)
	errors := deduplicateErrors(conformance.FilterErrors(findings))
	if err != nil || len(errors) == 0 {
		t.Fatalf("got %d errors, and %v", len(errors), err)
	}
	return errors
}
