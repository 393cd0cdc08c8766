package analyzertest

import (
	"encoding/binary"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tass/classfile"
	"tass/internal/devtools/testenv"
)

// directivePattern is a line in a test's comment that controls its build:
//
//	# javac 21 -source 11 -target 11     the JDK and its options
//	# version 8 app/demo/Main.class      overwrite a class's version
//	# remove lib/demo/Gone.class
//
// Without the first, JDK 17 compiles for Java 8 against its own library, as a build
// without --release does.
var directivePattern = regexp.MustCompile(`(?m)^# (javac|version|remove) (.*)$`)

// extractArchive writes a test's files into a new temporary directory.
func extractArchive(t testing.TB, archive *txtar.Archive) (dir string) {
	t.Helper()
	dir = t.TempDir()
	files, err := txtar.FS(archive)
	requireNoError(t, err)
	requireNoError(t, os.CopyFS(dir, files))
	requireNoError(t, os.WriteFile(filepath.Join(dir, ".tass.toml"), archive.Comment, 0o666))
	return dir
}

// parseJavacDirective returns the JDK release and the javac options of a test.
func parseJavacDirective(t testing.TB, archive *txtar.Archive) (release int, options []string) {
	t.Helper()
	args := []string{"17", "-source", "8", "-target", "8"}
	for _, d := range directivePattern.FindAllStringSubmatch(string(archive.Comment), -1) {
		if d[1] == "javac" {
			args = strings.Fields(d[2])
		}
	}
	return parseInteger(t, args[0]), args[1:]
}

// compileWithAnyJDK accepts a JDK from a variable such as JDK17, and skips the test if there is no JDK.
func compileWithAnyJDK(t testing.TB, archive *txtar.Archive, dir string) {
	t.Helper()
	release, options := parseJavacDirective(t, archive)
	compileSources(t, testenv.RequireJDK(t, release), options, dir)
}

// compileSources compiles the sources under dir, and writes each class beside its source.
func compileSources(t testing.TB, javaHome string, options []string, dir string) {
	t.Helper()
	compileRoot := func(root string, classpath ...string) {
		sources, err := listSources(dir, root, ".java")
		requireNoError(t, err)
		if len(sources) == 0 {
			return
		}
		args := []string{
			"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-XDignore.symbol.file", "-implicit:none",
			"-encoding", "UTF-8", "-d", root,
		}
		args = append(args, options...)
		args = append(args, "-cp", strings.Join(append(classpath, "platform"), string(os.PathListSeparator)))
		cmd := exec.CommandContext(t.Context(), filepath.Join(javaHome, "bin", "javac"), append(args, sources...)...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("compiling %s: %v\n%s", root, err, out)
		}
	}
	compileRoot("platform")
	compileRoot("lib", "lib", "old")
	compileRoot("old", "old", "lib")
	compileRoot("app", "old", "lib")
	compileKotlin(t, javaHome, dir)
}

// compileKotlin compiles the Kotlin sources of the input, if it has any.
func compileKotlin(t testing.TB, javaHome, dir string) {
	t.Helper()
	sources, err := listSources(dir, "app", ".kt")
	requireNoError(t, err)
	if len(sources) == 0 {
		return
	}
	classpath := strings.Join([]string{"old", "lib", "platform"}, string(os.PathListSeparator))
	args := []string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-d", "app", "-cp", classpath}
	kotlinc := filepath.Join(testenv.RequireTool(t, "kotlin-2.3.20"), "bin", "kotlinc")
	cmd := exec.CommandContext(t.Context(), kotlinc, append(args, sources...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "JAVA_HOME="+javaHome)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("compiling the Kotlin sources: %v\n%s", err, out)
	}
}

// applyClassDirectives applies "# remove" and "# version" to the classes under dir.
func applyClassDirectives(t testing.TB, archive *txtar.Archive, dir string) {
	t.Helper()
	for _, d := range directivePattern.FindAllStringSubmatch(string(archive.Comment), -1) {
		switch args := strings.Fields(d[2]); d[1] {
		case "remove":
			requireNoError(t, os.Remove(filepath.Join(dir, args[0])))
		case "version":
			setVersion(t, filepath.Join(dir, args[1]), parseInteger(t, args[0]))
		}
	}
}

func listSources(dir, root, extension string) (paths []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasPrefix(path, root+"/") && strings.HasSuffix(path, extension) {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}

func setVersion(t testing.TB, path string, release int) {
	t.Helper()
	data, err := os.ReadFile(path)
	requireNoError(t, err)
	binary.BigEndian.PutUint16(data[6:], classfile.GetVersion(release).Major)
	requireNoError(t, os.WriteFile(path, data, 0o666))
}

func parseInteger(t testing.TB, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	requireNoError(t, err)
	return n
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
