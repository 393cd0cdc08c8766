package analyzertest

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tass/internal/atomicfile"
	"tass/internal/devtools/toolchain"
)

const fixtureSuffix = ".classes.zip"

// fixture is javac's output for one test. It is stored as a zip file whose comment is sourceHash.
type fixture struct {
	sourceHash string
	classes    map[string][]byte // by slash-separated path
}

// loadClasses adds the classes of archive to dir, from fixturePath if that file exists.
func loadClasses(t testing.TB, archive *txtar.Archive, dir, fixturePath string) {
	t.Helper()
	stored, err := readFixture(fixturePath)
	switch {
	case os.Getenv("UPDATE") != "":
		// Another Go release may deflate differently, so an equal fixture is not rewritten.
		if compiled := compileFixture(t, archive, dir); !compiled.isEqualTo(stored) {
			requireNoError(t, atomicfile.Write(fixturePath, compiled.writeZip))
		}
	case errors.Is(err, fs.ErrNotExist):
		compileWithAnyJDK(t, archive, dir)
	case err != nil:
		rejectFixture(t, fixturePath, "is unreadable: "+err.Error())
	case stored.sourceHash != hashSources(t, archive):
		rejectFixture(t, fixturePath, "is stale: the Java sources or the javac options changed")
	case os.Getenv("TASS_VERIFY_FIXTURES") != "":
		if !compileFixture(t, archive, dir).isEqualTo(stored) {
			rejectFixture(t, fixturePath, "differs from the output of the pinned JDK")
		}
	default:
		for name, data := range stored.classes {
			classPath := filepath.Join(dir, name)
			requireNoError(t, os.MkdirAll(filepath.Dir(classPath), 0o777))
			requireNoError(t, os.WriteFile(classPath, data, 0o666))
		}
	}
}

func rejectFixture(t testing.TB, fixturePath, reason string) {
	t.Helper()
	packageDir, err := os.Getwd()
	requireNoError(t, err)
	t.Fatalf("fixture %s %s; regenerate it with: UPDATE=1 go test -C '%s' -run '%s'",
		fixturePath, reason, packageDir, t.Name())
}

// compileFixture compiles dir with the pinned JDK, since another build of javac may emit other bytes.
func compileFixture(t testing.TB, archive *txtar.Archive, dir string) fixture {
	t.Helper()
	release, options := parseJavacDirective(t, archive)
	javaHome, err := toolchain.Find(toolchain.GetJDKName(release))
	requireNoError(t, err)
	compileSources(t, javaHome, options, dir)
	classes, err := readClasses(os.DirFS(dir))
	requireNoError(t, err)
	return fixture{hashSources(t, archive), classes}
}

// commentOrLiteral matches a Java line comment with the white space before it. Group 1 matches
// instead the tokens in which "//" starts no comment: text blocks, strings, characters and block comments.
var commentOrLiteral = regexp.MustCompile(
	`[ \t]*//.*|("""(?s:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|/\*(?s:.*?)\*/)`)

// hashSources hashes the input of javac, except line comments and the style of line terminators.
func hashSources(t testing.TB, archive *txtar.Archive) string {
	t.Helper()
	hash := sha256.New()
	release, options := parseJavacDirective(t, archive)
	fmt.Fprintf(hash, "%d %q\n", release, options)
	for _, file := range archive.Files {
		text := strings.ReplaceAll(string(file.Data), "\r\n", "\n")
		switch path.Ext(file.Name) {
		case ".java", ".kt":
			fmt.Fprintf(hash, "%q %q\n", file.Name, commentOrLiteral.ReplaceAllString(text, "$1"))
		case ".class":
			fmt.Fprintf(hash, "%q %q\n", file.Name, text)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func readFixture(fixturePath string) (fixture, error) {
	reader, err := zip.OpenReader(fixturePath)
	if err != nil {
		return fixture{}, err
	}
	defer reader.Close()
	classes, err := readClasses(reader)
	return fixture{reader.Comment, classes}, err
}

func readClasses(files fs.FS) (map[string][]byte, error) {
	classes := map[string][]byte{}
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".class" {
			classes[name], err = fs.ReadFile(files, name)
		}
		return err
	})
	return classes, err
}

// writeZip writes sorted entries without timestamps, so that its output is deterministic.
func (f fixture) writeZip(w io.Writer) error {
	writer := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(f.classes)) {
		entry, err := writer.Create(name)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.classes[name]); err != nil {
			return err
		}
	}
	return errors.Join(writer.SetComment(f.sourceHash), writer.Close())
}

func (f fixture) isEqualTo(other fixture) bool {
	return f.sourceHash == other.sourceHash && maps.EqualFunc(f.classes, other.classes, bytes.Equal)
}
