package main

import (
	"archive/zip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/devtools/conformance"
	"tass/internal/devtools/conformance/conformancetest"
	"tass/internal/devtools/testenv"
	"tass/internal/devtools/toolchain"
)

func TestTassAndJVMAgreeWithEveryCase(t *testing.T) {
	cases, err := loadCases()
	if err != nil || len(cases) == 0 {
		t.Fatalf("got %d cases and error %v", len(cases), err)
	}
	check := newTassChecker(conformancetest.BuildTass(t))
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if c.needsKotlin() {
				testenv.RequireTool(t, conformance.Kotlin.Tool)
			}
			jar, err := zip.OpenReader(c.getAppJar())
			if err != nil {
				t.Fatal(err)
			}
			defer jar.Close()
			if jar.Comment != c.digest {
				t.Fatalf("the jars are stale; run: go run ./internal/devtools/conformance/cases -rebuild %s", c.name)
			}
			if mismatch := check.checkCase(c); mismatch != nil {
				t.Error(mismatch)
			}
			t.Run("JVM", func(t *testing.T) {
				testenv.RequireTool(t, toolchain.GetJDKName(c.release))
				if err := c.verifyOnJVM(); err != nil {
					t.Error(err)
				}
			})
		})
	}
}

func TestScoring(t *testing.T) {
	for _, test := range []struct {
		expect    string
		severity  config.Severity
		message   string
		isCorrect bool
	}{
		{"clean", config.Warning, "a.B", true},
		{"clean", config.Error, "a.B", false},
		{"error a.B", config.Error, "class a.B is gone", true},
		{"error a.B", config.Error, "class a.C is gone", false},
		{"error a.B", config.Warning, "a.B", false},
		{"warning a.B", config.Error, "a.B", true},
		{"warning a.B", config.Note, "a.B", false},
	} {
		var check checker = func(int, []string, []string) ([]finding.Finding, error) {
			return []finding.Finding{{Severity: test.severity, Message: test.message}}, nil
		}
		c := linkageCase{header: map[string][]string{"expect": {test.expect}, "jvm": {"any"}}}
		if mismatch := check.checkCase(c); (mismatch == nil) != test.isCorrect {
			t.Errorf("%+v: got mismatch %v", test, mismatch)
		}
	}
}

func TestRebuildIsReproducible(t *testing.T) {
	testenv.RequireJDK(t, 11)
	c, err := loadCase(filepath.Join(testenv.FindRoot(t), "testdata", "cases", "abstract-method-added.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	rebuilt := c
	rebuilt.jarDirectory = t.TempDir()
	if err := rebuilt.rebuild(t.TempDir()); err != nil {
		t.Fatal(err)
	}
	if actual, expected := listChecksums(t, rebuilt), listChecksums(t, c); !slices.Equal(actual, expected) {
		t.Errorf("got entries with checksums %x, expected %x", actual, expected)
	}
}

func listChecksums(t *testing.T, c linkageCase) (sums []uint32) {
	for _, path := range append(c.listLibraryJars(), c.getAppJar()) {
		jar, err := zip.OpenReader(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range jar.File {
			sums = append(sums, f.CRC32)
		}
		jar.Close()
	}
	return sums
}

func TestBluRaySample(t *testing.T) {
	signature := testenv.RequireSharedFile(t, "samples/bdj/bdj.signature")
	dir := filepath.Join(testenv.FindRoot(t), "testdata", "bdj")
	findings, err := conformancetest.BuildTass(t).Check("--platform", signature,
		"--platform-packages", filepath.Join(dir, "packages.txt"),
		"--max-class-version", "47.0", filepath.Join(dir, "app.jar"))
	if err != nil {
		t.Fatal(err)
	}
	expected, err := os.ReadFile(filepath.Join(dir, "expected.txt"))
	if err != nil {
		t.Fatal(err)
	}
	names := func(text string) func(finding.Finding) bool {
		return func(f finding.Finding) bool { return f.Symbol == text || strings.Contains(f.Message, text+" ") }
	}
	for line := range strings.Lines(string(expected)) {
		if !slices.ContainsFunc(conformance.FilterErrors(findings), names(strings.TrimSpace(line))) {
			t.Errorf("no error names %s", line)
		}
	}
	for _, f := range findings {
		if strings.Contains(f.Message, "draw3DRect") {
			t.Errorf("an inherited method is reported: %s", f.Message)
		}
	}
}
