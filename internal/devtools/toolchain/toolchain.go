// Package toolchain finds and installs what the development of tass needs:
// JDKs, linters and real applications to check. All of it comes from
// conda-forge, at pinned versions, through micromamba.
//
// Each tool has a directory of its own under tass-tools in the user's cache
// directory, or under $TASS_TOOLS.
package toolchain

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// ErrNotInstalled means that a tool is known, but has yet to be installed.
var ErrNotInstalled = errors.New("not installed")

// Find returns the path of an installed tool: a JDK's home, a program, or the
// directory that holds an application.
func Find(name string) (string, error) {
	t, prefix, err := lookUpTool(name)
	if err != nil {
		return "", err
	}
	if !t.isInstalledIn(prefix) {
		return "", fmt.Errorf("%s is %w; run: go run ./internal/devtools/toolchain/install %[1]s",
			name, ErrNotInstalled)
	}
	return filepath.Join(prefix, t.path), nil
}

// Install is like Find, but first installs the tool if necessary.
func Install(name string) (string, error) {
	t, prefix, err := lookUpTool(name)
	if err != nil {
		return "", err
	}
	if !t.isInstalledIn(prefix) {
		fmt.Fprintf(os.Stderr, "installing %s %s in %s\n", t.pkg, t.version, prefix)
		if err := t.install(prefix); err != nil {
			return "", fmt.Errorf("installing %s: %w", name, err)
		}
	}
	return Find(name)
}

// GetJDKName returns the name of the tool that is a release's JDK.
func GetJDKName(release int) string { return fmt.Sprint("jdk", release) }

// InstallJDK returns the home of a release's JDK, installing it if necessary.
func InstallJDK(release int) (home string, err error) { return Install(GetJDKName(release)) }

// lookUpTool returns the named tool and its installation prefix.
func lookUpTool(name string) (tool, string, error) {
	t, ok := tools[name]
	if !ok {
		return tool{}, "", fmt.Errorf("unknown tool %q; expected one of %s", name, strings.Join(ListNames(), ", "))
	}
	dir, err := getToolsDirectory()
	return t, filepath.Join(dir, name), err
}

func getToolsDirectory() (string, error) {
	if dir := os.Getenv("TASS_TOOLS"); dir != "" {
		return filepath.Abs(dir)
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "tass-tools"), err
}

// isInstalledIn reads only the history file, because micromamba writes it last: an interrupted install
// has files, but no history.
func (t tool) isInstalledIn(prefix string) bool {
	history, err := os.ReadFile(filepath.Join(prefix, "conda-meta", "history"))
	return err == nil && strings.Contains(string(history), "::"+t.pkg+"-"+t.version+"-")
}

// install works in place, since packages have their prefix written into them
// and cannot be moved there afterwards.
func (t tool) install(prefix string) error {
	if err := os.RemoveAll(prefix); err != nil {
		return err
	}
	args := []string{
		"create", "--quiet", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge",
	}
	if t.skipDependencies {
		args = append(args, "--no-deps")
	}
	cmd := exec.Command("micromamba", append(args, t.pkg+"=="+t.version)...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	return cmd.Run()
}
