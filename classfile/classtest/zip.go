package classtest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zip"
)

// File is a file in an archive or directory.
type File struct {
	Path string
	Data []byte
	// Stored disables compression.
	Stored bool
}

// NewTextFile returns a file with a text.
func NewTextFile(path, text string) File { return File{Path: path, Data: []byte(text)} }

// NewManifest returns a jar's manifest with some lines.
func NewManifest(lines ...string) File {
	return NewTextFile("META-INF/MANIFEST.MF", strings.Join(append([]string{"Manifest-Version: 1.0"}, lines...),
		"\r\n")+"\r\n\r\n")
}

// ToFile returns the class's file, at the path that a class loader expects.
func (c *Class) ToFile() File { return c.ToFileIn("") }

// ToFileIn returns the class's file below a directory, which ends with a slash.
func (c *Class) ToFileIn(directory string) File {
	return File{Path: directory + c.Name + ".class", Data: c.Encode()}
}

// NewZip returns an archive of files, as a file itself.
func NewZip(path string, files ...File) File {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.Path, Method: zip.Deflate}
		if f.Stored {
			header.Method = zip.Store
		}
		entry, err := w.CreateHeader(header)
		if err != nil {
			panic(err)
		}
		_, _ = entry.Write(f.Data) // a bytes.Buffer cannot fail
	}
	_ = w.Close()
	return File{Path: path, Data: out.Bytes()}
}

// NewJar returns an archive of classes.
func NewJar(path string, classes ...*Class) File {
	files := make([]File, len(classes))
	for i, c := range classes {
		files[i] = c.ToFile()
	}
	return NewZip(path, files...)
}

// DisableCompression returns the file, marked as Stored.
func (f File) DisableCompression() File {
	f.Stored = true
	return f
}

// WriteFiles writes files to a directory.
func WriteFiles(t testing.TB, dir string, files ...File) {
	t.Helper()
	for _, f := range files {
		path := filepath.Join(dir, f.Path)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, f.Data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// ChdirToFixture writes files to a new working directory, which lasts for the test.
func ChdirToFixture(t testing.TB, files ...File) {
	t.Helper()
	t.Chdir(t.TempDir())
	WriteFiles(t, ".", files...)
}

// CreateSymlink creates a symbolic link, or skips the test where that is not allowed.
func CreateSymlink(t testing.TB, path, target string) {
	t.Helper()
	if err := os.Symlink(filepath.FromSlash(target), path); err != nil {
		t.Skip("cannot create a symbolic link:", err)
	}
}
