package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tass/internal/devtools/testenv"
)

var full = flag.Bool("full", os.Getenv("CI") == "true", "also build and install tass, which takes a while")

func TestZip(t *testing.T) {
	var packed bytes.Buffer
	_, writeArchive := target{"windows", "arm64"}.getArchiveFormat()
	entries := []archiveEntry{{"tass.exe", 0o755, []byte("MZ")}, {"docs/ci.md", 0o644, []byte("# CI")}}
	requireNoError(t, writeArchive(&packed, entries))
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	requireNoError(t, err)
	if data, err := fs.ReadFile(archive, "docs/ci.md"); string(data) != "# CI" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestArchive(t *testing.T) {
	skipUnlessFull(t)
	dist, unpacked := t.TempDir(), t.TempDir()
	requireNoError(t, buildRelease(dist, []string{"v1.2.3", runtime.GOOS + "/" + runtime.GOARCH}))
	sums, err := os.ReadFile(filepath.Join(dist, "SHA256SUMS"))
	requireNoError(t, err)
	sum, name, _ := strings.Cut(strings.TrimSpace(string(sums)), "  ")
	archive, err := os.ReadFile(filepath.Join(dist, name))
	requireNoError(t, err)
	if fmt.Sprintf("%x", sha256.Sum256(archive)) != sum {
		t.Errorf("%s does not have the checksum %s", name, sum)
	}
	runCommand(t, exec.Command(testenv.RequireProgram(t, "tar"), "-xf", filepath.Join(dist, name), "-C", unpacked))
	for _, name := range []string{"docs/installing.md", "licenses/github.com/BurntSushi/toml/COPYING"} {
		_, err := os.Stat(filepath.Join(unpacked, name))
		requireNoError(t, err)
	}
	tass := filepath.Join(unpacked, "tass")
	if actual := runCommand(t, exec.Command(tass, "version")); actual != "tass version 1.2.3\n" {
		t.Errorf("got %q", actual)
	}
	assertChecksClass(t, tass)
}

// A clone has only committed files, so this fails if the build needs an untracked one.
func TestFreshClone(t *testing.T) {
	skipUnlessFull(t)
	if _, err := os.Stat(filepath.Join(testenv.FindRoot(t), ".git")); err != nil {
		t.Skip("this copy of the source is not a Git repository")
	}
	clone, bin := filepath.Join(t.TempDir(), "clone"), t.TempDir()
	runCommand(t, exec.Command(testenv.RequireProgram(t, "git"), "clone", "--quiet", testenv.FindRoot(t), clone))
	install := exec.Command("go", "install", "./cmd/tass")
	install.Dir = clone
	install.Env = append(os.Environ(), "GOBIN="+bin)
	runCommand(t, install)
	requireNoError(t, os.RemoveAll(clone))
	assertChecksClass(t, filepath.Join(bin, "tass"))
}

// assertChecksClass runs tass on a class in a temporary directory, without Java or Go in the environment.
func assertChecksClass(t *testing.T, tass string) {
	t.Helper()
	dir := t.TempDir()
	const source = "class Main { boolean isBlank(String s) { return s.isBlank(); } }"
	requireNoError(t, os.WriteFile(filepath.Join(dir, "Main.java"), []byte(source), 0o666))
	javac := filepath.Join(testenv.RequireJDK(t, 17), "bin", "javac")
	runCommand(t, exec.Command(javac, "-source", "8", "-target", "8", filepath.Join(dir, "Main.java")))
	for release, expected := range map[string]struct {
		status int
		text   string
	}{
		"8":  {1, "Main.java:1: error: method java.lang.String.isBlank() is not in Java 8"},
		"11": {0, "1 class on Java 11"},
	} {
		check := exec.Command(tass, "check", "--release", release, "Main.class")
		check.Dir = dir
		check.Env = []string{"TASS_CACHE_DIR=" + t.TempDir()}
		out, err := check.CombinedOutput()
		if check.ProcessState.ExitCode() != expected.status || !strings.Contains(string(out), expected.text) {
			t.Errorf("on Java %s: %v\n%s", release, err, out)
		}
	}
}

func skipUnlessFull(t *testing.T) {
	t.Helper()
	if !*full {
		t.Skip("this builds tass from scratch, so it runs in CI or with -full")
	}
}

func runCommand(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
