package analyzertest

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tass/internal/atomicfile"
	"tass/internal/devtools/testenv"
)

const sampleTest = `# javac 17 --release 8
release = 8
-- rules.txt --
java.util.Date
-- app/Main.java --
class Main { // want error ` + "`first`" + `
    char quote = '"'; String url = "// want a"; /* // want b */ int count = 1;
}
`

func parseTest(text string) *txtar.Archive { return txtar.Parse([]byte(text)) }

func TestHashCoversOnlyCompilerInput(t *testing.T) {
	original := hashSources(t, parseTest(sampleTest))
	for _, edit := range []struct {
		before, after string
		isStale       bool
	}{
		{"`first`", "`it's \"second\"`", false},
		{" // want error `first`", "", false},
		{"count = 1;", "count = 1; // want note `added`", false},
		{"release = 8", "# remove app/Main.class\nrelease = 11", false},
		{"java.util.Date", "java.util.Vector", false},
		{"1;\n", "1;\r\n", false},
		{"class Main", "\nclass Main", true},
		{"class Main", "// want note `shifts the lines`\nclass Main", true},
		{"want a", "want c", true},
		{"count = 1", "count = 2", true},
		{"--release 8", "--release 11", true},
		{"javac 17", "javac 21", true},
		{"app/Main", "lib/Main", true},
	} {
		edited := hashSources(t, parseTest(strings.Replace(sampleTest, edit.before, edit.after, 1)))
		if isStale := edited != original; isStale != edit.isStale {
			t.Errorf("replacing %q by %q: stale = %t, expected %t", edit.before, edit.after, isStale, edit.isStale)
		}
	}
}

// outcomeRecorder records the failure or skip that ends a test.
type outcomeRecorder struct {
	testing.TB
	outcome string
}

func (r *outcomeRecorder) Fatal(args ...any) { r.Fatalf("%s", fmt.Sprint(args...)) }

func (r *outcomeRecorder) Fatalf(format string, args ...any) {
	r.outcome = "fail: " + fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func (r *outcomeRecorder) Skip(...any) {
	r.outcome = "skip"
	runtime.Goexit()
}

// assertLoadOutcome runs loadClasses on a test's text, and expects an outcome that contains expected.
func assertLoadOutcome(t *testing.T, text, fixturePath, expected string) {
	t.Helper()
	archive := parseTest(text)
	dir := extractArchive(t, archive)
	recorder := &outcomeRecorder{TB: t, outcome: "pass"}
	done := make(chan struct{})
	go func() {
		defer close(done)
		loadClasses(recorder, archive, dir, fixturePath)
		_, err := os.Stat(filepath.Join(dir, "app", "Main.class"))
		requireNoError(recorder, err)
	}()
	<-done
	if !strings.Contains(recorder.outcome, expected) {
		t.Errorf("outcome is %q, expected %q", recorder.outcome, expected)
	}
}

// writeStubFixture writes a fixture that has the hash of sampleTest but not its classes.
func writeStubFixture(t *testing.T) (fixturePath string) {
	t.Helper()
	t.Setenv("UPDATE", "")
	t.Setenv("TASS_VERIFY_FIXTURES", "")
	fixturePath = filepath.Join(t.TempDir(), "sample"+fixtureSuffix)
	stub := fixture{hashSources(t, parseTest(sampleTest)), map[string][]byte{"app/Main.class": []byte("stub")}}
	requireNoError(t, atomicfile.Write(fixturePath, stub.writeZip))
	return fixturePath
}

func TestLoadClassesWithoutJDK(t *testing.T) {
	fixturePath := writeStubFixture(t)
	t.Setenv("TASS_TOOLS", t.TempDir())
	t.Setenv("JDK17", "")
	t.Setenv("CI", "")
	assertLoadOutcome(t, sampleTest, fixturePath, "pass")
	assertLoadOutcome(t, sampleTest+"class Added {}\n", fixturePath, "changed; regenerate it with: UPDATE=1 go test")
	assertLoadOutcome(t, sampleTest, fixturePath+".absent", "skip")
	requireNoError(t, os.Truncate(fixturePath, 10))
	assertLoadOutcome(t, sampleTest, fixturePath, "is unreadable")
	t.Setenv("UPDATE", "1")
	assertLoadOutcome(t, sampleTest, fixturePath, "fail: jdk17 is not installed")
}

func TestLoadClassesWithJDK(t *testing.T) {
	testenv.RequireTool(t, "jdk17")
	fixturePath := writeStubFixture(t)
	assertLoadOutcome(t, sampleTest, fixturePath+".absent", "pass")
	t.Setenv("TASS_VERIFY_FIXTURES", "1")
	assertLoadOutcome(t, sampleTest, fixturePath, "differs from the output of the pinned JDK")
	t.Setenv("UPDATE", "1")
	assertLoadOutcome(t, sampleTest, fixturePath, "pass")
	t.Setenv("UPDATE", "")
	assertLoadOutcome(t, sampleTest, fixturePath, "pass")
}
