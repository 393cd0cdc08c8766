// Package testenv finds the external prerequisites of tests, and installs nothing. A test whose
// prerequisite is missing is skipped, except in CI, where it fails.
package testenv

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tass/internal/devtools/toolchain"
)

// RequireJDK returns the home directory of the JDK for release. An environment variable such as JDK17
// overrides the pinned JDK.
func RequireJDK(t testing.TB, release int) (home string) {
	t.Helper()
	if home := os.Getenv(fmt.Sprint("JDK", release)); home != "" {
		return home
	}
	return RequireTool(t, toolchain.GetJDKName(release))
}

// RequireTool returns the path of a tool, as [toolchain.Find] does.
func RequireTool(t testing.TB, name string) (path string) {
	t.Helper()
	path, err := toolchain.Find(name)
	if errors.Is(err, toolchain.ErrNotInstalled) {
		skipOrFail(t, err)
	} else if err != nil {
		t.Fatal(err)
	}
	return path
}

// RequireProgram returns the path of a program on the PATH, such as one from Debian.
func RequireProgram(t testing.TB, name string) (path string) {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		skipOrFail(t, err)
	}
	return path
}

// RequireFile requires a file to exist, such as one that a Debian package installs.
func RequireFile(t testing.TB, path string) {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		skipOrFail(t, fmt.Errorf("%w; .ci/run installs what the tests need", err))
	}
}

// ReadText returns the text of path, with CRLF converted to LF.
func ReadText(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// RequireSharedFile returns the path of a file in the directory "shared" beside the
// repository, which holds samples that may not be redistributed.
func RequireSharedFile(t testing.TB, name string) (path string) {
	t.Helper()
	path = filepath.Join(FindRoot(t), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		skipOrFail(t, fmt.Errorf("this test reads a sample from outside the repository: %w", err))
	}
	return path
}

// FindRoot returns the root directory of the repository.
func FindRoot(t testing.TB) string {
	t.Helper()
	root, err := toolchain.FindRoot()
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func skipOrFail(t testing.TB, reason error) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
