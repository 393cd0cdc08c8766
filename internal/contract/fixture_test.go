package contract

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/testenv"
	"tass/internal/violation"
)

// These tests use the real binary, since that is what an agent starts.
var buildTass func() (conformance.Tass, error)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "tass")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	buildTass = sync.OnceValues(func() (conformance.Tass, error) { return conformance.Build(dir) })
	m.Run()
}

// testFixture is a temporary directory in which a test runs commands.
type testFixture struct {
	*testing.T
	dir string
}

func newTestFixture(t *testing.T) testFixture {
	t.Parallel()
	return testFixture{t, t.TempDir()}
}

func (w testFixture) requireNoError(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w testFixture) resolvePath(name string) string { return filepath.Join(w.dir, name) }

func (w testFixture) writeFile(name, text string) {
	w.requireNoError(os.MkdirAll(filepath.Dir(w.resolvePath(name)), 0o777))
	w.requireNoError(os.WriteFile(w.resolvePath(name), []byte(text), 0o666))
}

func (w testFixture) copyDirectory(directory string) {
	w.requireNoError(os.CopyFS(w.dir, os.DirFS(directory)))
}

// runCommand returns the combined output of cmd, and requires expectedStatus.
func (w testFixture) runCommand(expectedStatus int, cmd *exec.Cmd) string {
	w.Helper()
	cmd.Dir = w.dir
	cmd.Env = append(os.Environ(), "TASS_CACHE_DIR="+w.resolvePath(".cache"))
	out, err := cmd.CombinedOutput()
	if _, hasExited := errors.AsType[*exec.ExitError](err); !hasExited {
		w.requireNoError(err)
	}
	if actual := cmd.ProcessState.ExitCode(); actual != expectedStatus {
		w.Fatalf("%.300s: exit status %d, expected %d\n%s", cmd, actual, expectedStatus, truncateOutput(out))
	}
	return string(out)
}

func truncateOutput(out []byte) []byte { return bytes.TrimSpace(out[max(0, len(out)-6000):]) }

func (w testFixture) runTass(expectedStatus int, args ...string) string {
	w.Helper()
	tass, err := buildTass()
	w.requireNoError(err)
	return w.runCommand(expectedStatus, exec.Command(string(tass), append([]string{"contract"}, args...)...))
}

// weaveClasses writes woven.jar and agent.jar from contracts.toml and classes.
func (w testFixture) weaveClasses() {
	w.Helper()
	w.runTass(0, "weave", "--contracts", "contracts.toml", "--output", "woven.jar", "classes")
	w.runTass(0, "agent", "--contracts", "contracts.toml", "--output", "agent.jar")
}

// launchModes has the JVM arguments for ahead-of-time weaving and for the agent.
var launchModes = [][]string{{"-cp", "woven.jar"}, {"-javaagent:agent.jar", "-cp", "classes"}}

func (w testFixture) runJava(release, expectedStatus int, args ...string) string {
	w.Helper()
	cmd := conformance.JDK(testenv.RequireJDK(w, release)).NewCommand("java", "-XX:TieredStopAtLevel=1",
		"-XX:+UseSerialGC", "-Xshare:auto")
	cmd.Args = append(cmd.Args, args...)
	return w.runCommand(expectedStatus, cmd)
}

// compileSources compiles all sources into the directory classes.
func (w testFixture) compileSources(release int, flags ...string) {
	w.Helper()
	w.requireNoError(os.MkdirAll(w.resolvePath("classes"), 0o777))
	cmd := conformance.JDK(testenv.RequireJDK(w, release)).NewCommand("javac", "-J-XX:TieredStopAtLevel=1",
		"-J-XX:+UseSerialGC", "-g", "-nowarn", "-encoding", "UTF-8", "-d", "classes")
	cmd.Args = append(cmd.Args, flags...)
	w.requireNoError(filepath.WalkDir(w.dir, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".java") {
			cmd.Args = append(cmd.Args, path)
		}
		return err
	}))
	w.runCommand(0, cmd)
}

func (w testFixture) assertContains(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.Errorf("expected %q in:\n%s", part, truncateOutput([]byte(text)))
		}
	}
}

// collectViolations runs woven code under the policy log, and returns the log's records.
func (w testFixture) collectViolations(release int, args ...string) []violation.Record {
	w.Helper()
	_, records := w.runWithLog(release, append([]string{"-cp", "woven.jar"}, args...)...)
	return records
}

// runWithLog runs java under the policy log, and returns its output and the records of a new log.
func (w testFixture) runWithLog(release int, args ...string) (output string, records []violation.Record) {
	w.Helper()
	w.requireNoError(os.RemoveAll(w.resolvePath("log.jsonl")))
	output = w.runJava(release, 0, append([]string{"-Dtass.on-violation=log", "-Dtass.log=log.jsonl"}, args...)...)
	log, err := os.ReadFile(w.resolvePath("log.jsonl"))
	w.requireNoError(err)
	for record, err := range violation.Read("log", bytes.NewReader(log)) {
		w.requireNoError(err)
		records = append(records, record)
	}
	return output, records
}

// assertMarkedViolations runs class, and returns its output. Each line of its source with the comment
// "// violates TEXT" must be blamed for one violation whose message contains TEXT, and no other line for any.
func (w testFixture) assertMarkedViolations(release int, class string, flags ...string) string {
	w.Helper()
	expected := map[int]string{}
	for i, line := range strings.Split(testenv.ReadText(w, w.resolvePath(class+".java")), "\n") {
		if _, text, isMarked := strings.Cut(line, "// violates "); isMarked {
			expected[i+1] = text
		}
	}
	output, records := w.runWithLog(release, append(slices.Clone(flags), class)...)
	for _, r := range records {
		if text, isMarked := expected[r.Place.Line]; !isMarked || !strings.Contains(r.Message, text) {
			w.Errorf("Java %d %v: unexpected violation at %v: %s", release, flags, r.Place, r.Message)
		}
		delete(expected, r.Place.Line)
	}
	if len(expected) > 0 {
		w.Errorf("Java %d %v: missing violations, by line: %v", release, flags, expected)
	}
	return output
}
