package jvmruntime

import (
	"bytes"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"tass/internal/devtools/testenv"
	"tass/internal/devtools/toolchain"
)

var update = flag.Bool("update", false, "rebuild the embedded classes")

func TestClassesMatchSources(t *testing.T) {
	if *update {
		_, err := toolchain.InstallJDK(8)
		requireNoError(t, err)
	}
	// Only the pinned compiler produces identical bytes.
	javac := filepath.Join(testenv.RequireTool(t, toolchain.GetJDKName(8)), "bin", "javac")
	features, err := os.ReadDir("java")
	requireNoError(t, err)
	outputDirectory := t.TempDir()
	compileFeature(t, javac, outputDirectory, sharedDirectory, t.TempDir())
	sharedClasses := t.TempDir()
	requireNoError(t,
		os.CopyFS(filepath.Join(sharedClasses, PackagePath), os.DirFS(filepath.Join(outputDirectory, sharedDirectory))))
	for _, feature := range features {
		if feature.Name() != sharedDirectory {
			compileFeature(t, javac, outputDirectory, feature.Name(), sharedClasses)
		}
	}
	if *update {
		requireNoError(t, os.RemoveAll("classes"))
		requireNoError(t, os.CopyFS("classes", os.DirFS(outputDirectory)))
	}
	expected, actual := readClasses(t, outputDirectory), readClasses(t, "classes")
	if !maps.EqualFunc(expected, actual, bytes.Equal) {
		t.Error("the embedded classes are out of date; run: go generate ./internal/jvmruntime")
	}
}

// compileFeature compiles java/feature into outputDirectory/feature.
func compileFeature(t *testing.T, javac, outputDirectory, feature, classpath string) {
	t.Helper()
	sources, err := filepath.Glob(filepath.Join("java", feature, "*.java"))
	requireNoError(t, err)
	out := t.TempDir()
	flags := []string{"-J-XX:TieredStopAtLevel=1", "-Xlint:all", "-Werror", "-encoding", "US-ASCII", "-cp", classpath,
		"-d", out}
	if output, err := exec.Command(javac, slices.Concat(flags, sources)...).CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, output)
	}
	requireNoError(t, os.Rename(filepath.Join(out, PackagePath), filepath.Join(outputDirectory, feature)))
}

func readClasses(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	requireNoError(t, err)
	classes := map[string][]byte{}
	for _, name := range names {
		classes[name[len(dir):]], err = os.ReadFile(name)
		requireNoError(t, err)
	}
	return classes
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
