package marker

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tass/internal/assertion/sample"
	"tass/internal/devtools/testenv"
)

var useAllSources = flag.Bool("all-sources", false, "use all of java.base instead of a subset")

// fastStartupFlags reduce the CPU time of a short-lived JVM.
var fastStartupFlags = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}

func readJDKSources(t *testing.T) (jdk string, sources map[string]string) {
	t.Helper()
	jdk = testenv.RequireJDK(t, 25)
	sources, err := sample.ReadTestSources(jdk, *useAllSources)
	requireNoError(t, err)
	return jdk, sources
}

// findOffsets returns the offsets in content of the positions of the given kinds.
func findOffsets(t *testing.T, content string, kinds ...positionKind) (offsets []int) {
	t.Helper()
	src := newSource(content)
	l := tokenize(src.text, 0, len(src.text))
	positionKinds, syntaxError := classifyPositions(l)
	if syntaxError != nil {
		t.Errorf("%s, at %.80q", syntaxError.Message, src.text[syntaxError.offset:])
	}
	for i, p := range positionKinds {
		if slices.Contains(kinds, p) {
			offsets = append(offsets, src.toContentOffset(l.tokens[i].Start))
		}
	}
	return offsets
}

func TestStatementOffsetsMatchJavac(t *testing.T) {
	t.Parallel()
	jdk, sources := readJDKSources(t)
	maps.Copy(sources, readFixtures(t))
	dir := t.TempDir()
	requireNoError(t, sample.WriteSources(dir, sources))
	args := slices.Concat(fastStartupFlags, []string{"testdata/StatementOffsets.java", dir})
	out, err := exec.Command(filepath.Join(jdk, "bin", "java"), args...).Output()
	requireNoError(t, err)
	fileCount, positionCount := 0, 0
	for line := range strings.Lines(string(out)) {
		name, expected, _ := strings.Cut(strings.TrimSpace(line), " ")
		offsets := findOffsets(t, sources[name], statementStart, afterJump, unreachable, beforeConstructorCall)
		if actual := strings.Trim(fmt.Sprint(offsets), "[]"); actual != expected {
			t.Errorf("%s:\nactual   %s\nexpected %s", name, actual, expected)
		}
		fileCount++
		positionCount += len(offsets)
	}
	if fileCount != len(sources) {
		t.Errorf("javac read %d files of %d", fileCount, len(sources))
	}
	t.Logf("%d positions in %d files", positionCount, fileCount)
}

// A statement is inserted at each position classified as unreachable, and javac must reject it.
func TestUnreachablePositionsMatchJavac(t *testing.T) {
	t.Parallel()
	jdk, sources := testenv.RequireJDK(t, 25), readFixtures(t)
	if *useAllSources {
		_, sources = readJDKSources(t)
	}
	unconfirmed := map[string][]int{}
	for name, content := range sources {
		if offsets := findOffsets(t, content, unreachable); len(offsets) > 0 {
			unconfirmed[name] = offsets
		}
	}
	// After one error, javac treats the following code as reachable, which masks further errors. So compile repeatedly.
	errorPattern := regexp.MustCompile(`error: unreachable statement\r?\n.*/\*@(\S+)@(\d+)\*/`)
	for len(unconfirmed) > 0 {
		probed := map[string]string{}
		for name, offsets := range unconfirmed {
			content := sources[name]
			for _, offset := range slices.Backward(offsets) {
				content = sample.InsertAtOffsets(content, []int{offset}, fmt.Sprintf("\n{} /*@%s@%d*/\n", name, offset))
			}
			probed[name] = content
		}
		dir := t.TempDir()
		requireNoError(t, sample.WriteSources(dir, probed))
		flags, err := sample.PrepareJavacFlags(dir, filepath.Join(t.TempDir(), "classes"))
		requireNoError(t, err)
		if !*useAllSources {
			flags = flags[2:] // the fixtures are not part of java.base
		}
		flags = append(flags, "-J"+fastStartupFlags[0], "-Xmaxerrs", "1000000", "-XDshould-stop.ifError=FLOW")
		javacOutput, _ := exec.Command(filepath.Join(jdk, "bin", "javac"), flags...).CombinedOutput()
		found := errorPattern.FindAllStringSubmatch(string(javacOutput), -1)
		if len(found) == 0 {
			t.Fatalf("javac can reach %v\n%.2000s", unconfirmed, javacOutput)
		}
		t.Logf("javac agrees on %d positions", len(found))
		for _, match := range found {
			name := match[1]
			unconfirmed[name] = slices.DeleteFunc(unconfirmed[name], func(offset int) bool {
				return fmt.Sprint(offset) == match[2]
			})
			if len(unconfirmed[name]) == 0 {
				delete(unconfirmed, name)
			}
		}
	}
}

func readFixtures(t testing.TB) map[string]string {
	t.Helper()
	names, err := filepath.Glob("../testdata/positions/*.java")
	requireNoError(t, err)
	sources := map[string]string{}
	for _, name := range names {
		content, err := os.ReadFile(name)
		requireNoError(t, err)
		sources[filepath.Base(name)] = string(content)
	}
	return sources
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
