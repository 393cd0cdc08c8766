package toolchain

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFindRequiresCompleteInstallOfPinnedVersion(t *testing.T) {
	pinned := tools["jdk17"].version
	for name, test := range map[string]struct {
		history  string
		expected error
	}{
		"finished":      {"+conda-forge/linux-64::openjdk-" + pinned + "-h0_0\n", nil},
		"interrupted":   {"", ErrNotInstalled},
		"other version": {"+conda-forge/linux-64::openjdk-" + pinned + "1-h0_0\n", ErrNotInstalled},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			t.Setenv("TASS_TOOLS", dir)
			meta := filepath.Join(dir, "jdk17", "conda-meta")
			history := filepath.Join(meta, "history")
			err := errors.Join(os.MkdirAll(meta, 0o755), os.WriteFile(history, []byte(test.history), 0o644))
			if err != nil {
				t.Fatal(err)
			}
			home, err := Find("jdk17")
			if !errors.Is(err, test.expected) {
				t.Fatalf("got error %v, expected %v", err, test.expected)
			}
			if expected := filepath.Join(dir, "jdk17", "lib", "jvm"); err == nil && home != expected {
				t.Errorf("got %s, expected %s", home, expected)
			}
		})
	}
}

func TestUnknownNameListsTheTools(t *testing.T) {
	_, err := Install("jdk1")
	if err == nil || errors.Is(err, ErrNotInstalled) || !strings.Contains(err.Error(), "jdk17") {
		t.Errorf("got %v, expected an error that lists the tools", err)
	}
}

func TestBuildOnceDiscardsIncompleteOutput(t *testing.T) {
	t.Setenv("TASS_TOOLS", t.TempDir())
	interrupted := errors.New("interrupted")
	write := func(text string, err error) func(string) error {
		return func(path string) error { return errors.Join(os.WriteFile(path, []byte(text), 0o644), err) }
	}
	if _, err := BuildOnce("file", write("half", interrupted)); !errors.Is(err, interrupted) {
		t.Fatalf("got %v, expected %v", err, interrupted)
	}
	for _, text := range []string{"first", "second"} {
		path, err := BuildOnce("file", write(text, nil))
		if actual, _ := os.ReadFile(path); err != nil || string(actual) != "first" {
			t.Errorf("got %q and error %v, expected the first finished file", actual, err)
		}
	}
}
