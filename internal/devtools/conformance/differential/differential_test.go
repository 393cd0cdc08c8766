package main

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/devtools/conformance/conformancetest"
)

func TestTassAgreesWithTheJVM(t *testing.T) {
	jdks := map[int]int{8: 25, 17: 50}
	for release := range jdks {
		conformancetest.RequireJDK(t, release)
	}
	tass := conformancetest.BuildTass(t)
	for release, programs := range jdks {
		t.Run(fmt.Sprint("Java", release), func(t *testing.T) {
			jvm, err := startJVM(conformancetest.RequireJDK(t, release), t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			var log strings.Builder
			run := differentialRun{
				tass: tass, jvm: jvm, release: release, variants: 3,
				outputDirectory: t.TempDir(), log: &log,
			}
			if err := errors.Join(run.runSeeds(1, uint64(programs)), jvm.stop()); err != nil {
				t.Fatal(err)
			}
			if run.countMismatches() > 0 {
				t.Errorf("to reproduce: go run ./internal/devtools/conformance/differential"+
					" -release %d -programs %d\n%s", release, programs, &log)
			}
			// Agreement is vacuous unless the JVM threw every kind of linkage error.
			for _, name := range []string{
				"Verify", "NoClassDefFound", "NoSuchMethod", "NoSuchField",
				"IllegalAccess", "IncompatibleClassChange", "AbstractMethod",
			} {
				if run.throwables["java.lang."+name+"Error"] == 0 {
					t.Errorf("the JVM never threw %sError", name)
				}
			}
			if run.compatibleVariantCount == 0 {
				t.Error("no library variant was binary compatible")
			}
		})
	}
}

func TestGeneratorIsDeterministic(t *testing.T) {
	source := func(seed uint64) []byte { return txtar.Format(generateProgram(seed, 17)) }
	if first := source(1); !bytes.Equal(first, source(1)) || bytes.Equal(first, source(2)) {
		t.Error("expected the same program for the same seed, and different programs for different seeds")
	}
}

func TestOracle(t *testing.T) {
	const noSuchMethod = "java.lang.NoSuchMethodError"
	jvm := &executionRecord{
		failures:       []failure{{origin: "probe", throwables: []string{noSuchMethod}, stack: []string{"app.A:3"}}},
		linked:         set{"app.A": true},
		completedSites: set{"app.A:4": true},
	}
	newFinding := func(line int, severity config.Severity, throws string) finding.Finding {
		location := finding.Location{Class: "app.A", Member: "probe()", Line: line}
		return finding.Finding{Severity: severity, Throws: throws, Location: location}
	}
	correct := newFinding(3, config.Error, noSuchMethod)
	for name, test := range map[string]struct {
		findings []finding.Finding
		expected []outcome
	}{
		"match":          {[]finding.Finding{correct}, []outcome{reported, confirmed}},
		"no finding":     {nil, []outcome{falseNegative}},
		"only a warning": {[]finding.Finding{newFinding(3, config.Warning, noSuchMethod)}, []outcome{falseNegative}},
		"another line": {
			[]finding.Finding{newFinding(4, config.Error, noSuchMethod)},
			[]outcome{falseNegative, falsePositive},
		},
		"another throwable": {
			[]finding.Finding{newFinding(3, config.Error, verifyError)},
			[]outcome{wrongThrowable, masked},
		},
		"unexecuted line": {
			[]finding.Finding{correct, newFinding(5, config.Error, noSuchMethod)},
			[]outcome{reported, confirmed, masked},
		},
		"in a linked class": {
			[]finding.Finding{correct, newFinding(5, config.Error, verifyError)},
			[]outcome{reported, confirmed, falsePositive},
		},
	} {
		var actual []outcome
		for _, j := range compareResults(jvm, test.findings) {
			actual = append(actual, j.outcome)
		}
		if !slices.Equal(actual, test.expected) {
			t.Errorf("%s: got %q, expected %q", name, actual, test.expected)
		}
	}
}
