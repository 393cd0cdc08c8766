package outputdir

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func requireNoError(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func writeFile(path, content string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666))
}

// copySources copies each src/NAME to out/NAME. beforeWrite runs between the
// check of a file and its rename.
func copySources(t *testing.T, beforeWrite func(d *Directory, name string), names ...string) error {
	var sources []string
	for _, name := range names {
		sources = append(sources, "src/"+name)
	}
	d, err := Open("out", WeaveManifest, sources)
	requireNoError(t, err)
	defer d.Close()
	var files []File
	for i, name := range names {
		files = append(files, File{Path: name, Source: sources[i], Generate: func() ([]byte, error) {
			if beforeWrite != nil {
				beforeWrite(d, name)
			}
			return os.ReadFile(sources[i])
		}})
	}
	return d.Update(t.Context(), "", files)
}

func assertOutput(t *testing.T, expected map[string]string) {
	t.Helper()
	actual := map[string]string{}
	requireNoError(t, fs.WalkDir(os.DirFS("out"), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == WeaveManifest || path == WeaveManifest+lockSuffix {
			return err
		}
		content, err := os.ReadFile("out/" + path)
		actual[path] = string(content)
		return err
	}))
	if !maps.Equal(actual, expected) {
		t.Errorf("the output is %v, expected %v", actual, expected)
	}
}

func TestUpdateRemovesOnlyOwnStaleFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"src/deleted", "src/edited", "src/equal", "src/other", "out/equal", "out/user"} {
		requireNoError(t, writeFile(name, "1"))
	}
	requireNoError(t, copySources(t, nil, "deleted", "edited", "equal", "other"))
	requireNoError(t, os.Remove("src/deleted"), os.Remove("src/edited"), os.Remove("src/equal"))
	requireNoError(t, writeFile("out/edited", "2"), writeFile("src/deleted/file", "3"), writeFile("src/user", "4"))
	requireNoError(t, copySources(t, nil, "deleted/file"))
	if err := copySources(t, nil, "user"); err == nil || !strings.Contains(err.Error(), "tass did not write") {
		t.Errorf("got %v", err)
	}
	assertOutput(t, map[string]string{"deleted/file": "3", "edited": "2", "equal": "1", "other": "1", "user": "1"})
}

func TestUpdateRecoversFromFailureBetweenRenames(t *testing.T) {
	t.Chdir(t.TempDir())
	writeSources := func(content string) {
		requireNoError(t, writeFile("src/a", content), writeFile("src/b", content), writeFile("src/c", content))
	}
	writeSources("1")
	requireNoError(t, copySources(t, nil, "a", "c"))
	writeSources("2")
	d, err := Open("out", WeaveManifest, nil)
	requireNoError(t, err)
	var files []File
	// The rename to new/b fails, since new is a regular file by then.
	for _, name := range []string{"a", "b", "new", "new/b", "c"} {
		files = append(files, File{Path: name, Generate: func() ([]byte, error) { return []byte("2"), nil }})
	}
	if d.Update(t.Context(), "", files) == nil {
		t.Fatal("expected the rename to new/b to fail")
	}
	requireNoError(t, d.lock.Unlock()) // as after SIGKILL, the staged files stay
	writeSources("3")
	requireNoError(t, copySources(t, nil, "a", "c"))
	assertOutput(t, map[string]string{"a": "3", "c": "3"})
}

func TestFailedWriteReplacesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	requireNoError(t, writeFile("src/a", "1"), writeFile("src/b", "1"))
	requireNoError(t, copySources(t, nil, "a", "b"))
	requireNoError(t, writeFile("src/a", "2"), writeFile("src/b", "2"))
	blockStagedFile := func(d *Directory, _ string) { _ = os.Mkdir(filepath.Join(d.StagingPath, "1"), 0o777) }
	if err := copySources(t, blockStagedFile, "a", "b"); err == nil || !strings.Contains(err.Error(), "cannot write") {
		t.Errorf("got %v", err)
	}
	assertOutput(t, map[string]string{"a": "1", "b": "1"})
	requireNoError(t, copySources(t, nil, "a", "b"))
	assertOutput(t, map[string]string{"a": "2", "b": "2"})
}
