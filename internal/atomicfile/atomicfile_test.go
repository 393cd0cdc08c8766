package atomicfile

import (
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
)

func newWriteFunc(text string, result error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, result)
	}
}

func assertContent(t *testing.T, err error, path, expected string) {
	t.Helper()
	if actual, _ := os.ReadFile(path); err != nil || string(actual) != expected {
		t.Fatalf("%s contains %q, expected %q; error: %v", path, actual, expected, err)
	}
}

func TestFailedWritePreservesFile(t *testing.T) {
	t.Chdir(t.TempDir())
	assertContent(t, Write("new/file", newWriteFunc("old", nil)), "new/file", "old")
	err := Write("new/file", newWriteFunc(strings.Repeat("x", 1<<16), errors.New("disk full")))
	if err == nil || err.Error() != "cannot write new/file: disk full" {
		t.Errorf("got %v", err)
	}
	assertContent(t, nil, "new/file", "old")
	if entries, _ := os.ReadDir("new"); len(entries) != 1 {
		t.Errorf("a temporary file remains: %v", entries)
	}
	if err := Write("new", newWriteFunc("", nil)); err == nil {
		t.Error("wrote to a directory")
	}
}

func TestWritePreservesSymlinkAndMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links and modes differ on Windows")
	}
	t.Chdir(t.TempDir())
	err := errors.Join(os.WriteFile("file", []byte("old"), 0o600), os.Symlink("file", "link"))
	assertContent(t, err, "link", "old")
	_ = Write("link", newWriteFunc("half", io.ErrShortWrite))
	assertContent(t, nil, "file", "old")
	assertContent(t, Write("link", newWriteFunc("new", nil)), "file", "new")
	if info, _ := os.Stat("file"); info.Mode() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestWriteFileOrStream(t *testing.T) {
	var stdout strings.Builder
	err := errors.Join(
		WriteFileOrStream(&stdout, "", newWriteFunc("a", nil)),
		WriteFileOrStream(&stdout, "-", newWriteFunc("b", nil)))
	if err != nil || stdout.String() != "ab" {
		t.Errorf("got %q, %v", &stdout, err)
	}
}
