package assertion

import (
	"flag"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"tass/internal/assertion/marker"
	"tass/internal/assertion/sample"
	"tass/internal/devtools/testenv"
	"tass/internal/outputdir"
)

var useAllSources = flag.Bool("all-sources", false, "insert markers in all of java.base instead of a subset")

// For each encoding and line terminator, the checked program logs every marker as true with its line number, and
// otherwise behaves like the original program.
func TestValidPositionsInEachEncoding(t *testing.T) {
	t.Parallel()
	accepted := readFile(t, "testdata/positions/Accepted.java")
	toLatin1 := strings.NewReplacer("sum", "s\xfcm", "comment", "comm\xe9nt")
	inPackage := func(pkg string) string { return strings.Replace(accepted, "package positions", "package "+pkg, 1) }
	for _, release := range []int{8, 25} {
		t.Run(fmt.Sprint(release), func(t *testing.T) {
			t.Parallel()
			jdk := testenv.RequireJDK(t, release)
			originals := map[string]string{
				"lf/Accepted.java":    inPackage("lf"),
				"crlf/Accepted.java":  strings.ReplaceAll(inPackage("crlf"), "\n", "\r\n"),
				"cr/Accepted.java":    strings.ReplaceAll(inPackage("cr"), "\n", "\r"),
				"bom/Accepted.java":   inPackage("bom"),
				"latin/Accepted.java": toLatin1.Replace(inPackage("latin")),
			}
			main := "public class Main { public static void main(String[] a) throws Exception {" +
				"lf.Accepted.main(a); crlf.Accepted.main(a); cr.Accepted.main(a);" +
				"bom.Accepted.main(a); latin.Accepted.main(a);"
			if release == 25 {
				originals["Accepted25.java"] = readFile(t, "testdata/positions/Accepted25.java")
				main += `var c = Class.forName("Accepted25");` +
					`c.getDeclaredMethod("main").invoke(c.getDeclaredConstructor().newInstance());`
			}
			originals["Main.java"] = main + "} }"
			withBOM := maps.Clone(originals)
			withBOM["bom/Accepted.java"] = "\uFEFF" + withBOM["bom/Accepted.java"]

			originalDir := createDirectory(t, originals)
			checkedDir := preprocessDirectory(t, createDirectory(t, withBOM), Options{})
			compileJava(t, jdk, originalDir, "-encoding", "ISO-8859-1")
			compileJava(t, jdk, checkedDir, "-encoding", "ISO-8859-1", "-Xlint:all,-fallthrough,-try", "-Werror")
			expected := runJava(t, jdk, "", originalDir, "Main")
			actual := runJava(t, jdk, "", checkedDir, "-Dtass.verify.log=both", "Main")
			if actual.stdout != expected.stdout || expected.exitCode != 0 || actual.exitCode != 0 {
				t.Errorf("actual %+v\nexpected %+v", actual, expected)
			}
			logged := map[string]bool{}
			for line := range strings.Lines(actual.stderr) {
				position, _, _ := strings.Cut(line, ": VERIFY true: ")
				logged[position] = true
			}
			loggedLines := slices.Sorted(maps.Keys(logged))
			if expected := listMarkerLines(originals); !slices.Equal(loggedLines, expected) {
				t.Errorf("logged %q\nexpected %q", loggedLines, expected)
			}
			for _, text := range []string{
				": süm == 0\n", ": x == 2 && x * 2 == 4\n", `: "\"//\\".length() == 4 && '"' != '\''`,
			} {
				if !strings.Contains(actual.stderr, text) {
					t.Errorf("the log lacks %q", text)
				}
			}
		})
	}
}

// listMarkerLines finds the markers of the fixtures independently of the lexer. In the fixtures, text that only
// resembles a marker has the expression "false".
func listMarkerLines(sources map[string]string) (positions []string) {
	keyword := regexp.MustCompile(`ERIFY\b( false)?`)
	for name, content := range sources {
		for i, line := range regexp.MustCompile("\r\n?|\n").Split(content, -1) {
			if slices.Contains(keyword.FindAllString(line, -1), "ERIFY") {
				positions = append(positions, fmt.Sprintf("%s:%d", name, i+1))
			}
		}
	}
	slices.Sort(positions)
	return positions
}

// The marker package tests each diagnostic. This test shows that its fixtures are valid Java.
func TestInvalidPositionsRunAfterStrip(t *testing.T) {
	t.Parallel()
	for release, class := range map[int]string{8: "positions.Rejected", 25: "Rejected25"} {
		jdk := testenv.RequireJDK(t, release)
		sources := map[string]string{"positions/Rejected.java": readFile(t, "testdata/positions/Rejected.java")}
		if release == 25 {
			sources["Rejected25.java"] = readFile(t, "testdata/positions/Rejected25.java")
		}
		out := preprocessDirectory(t, createDirectory(t, sources), Options{Strip: true})
		compileJava(t, jdk, out)
		if actual := runJava(t, jdk, "", out, class); actual.exitCode != 0 || actual.stderr != "" {
			t.Errorf("%s: %+v", class, actual)
		}
		if remaining := marker.Scan(readFile(t, out, "positions/Rejected.java")).Markers; len(remaining) > 0 {
			t.Errorf("%d markers remain", len(remaining))
		}
	}
}

func TestLineBreaksAndOtherBytesArePreserved(t *testing.T) {
	fragments := []string{
		"f();", "\n", "\r", "\r\n", " ", "/*\xe9*/", "/*VERIFY a*/", "/*VERIFY\r a \r \n*/",
		"/*VERIFY a // b\r\n * && c\r*/", "//VERIFY a // b\r", "//VERIFY a\n",
	}
	lineBreakPattern := regexp.MustCompile("\r\n?|\n")
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOf(rapid.SampledFrom(fragments)).Draw(t, "parts")
		content := "class A {{" + strings.Join(parts, "") + "}}"
		markers := marker.Scan(content).Markers
		for _, out := range []string{insertChecks(content, "A.java", markers), stripMarkers(content, markers)} {
			actual, expected := lineBreakPattern.FindAllString(out, -1), lineBreakPattern.FindAllString(content, -1)
			if !slices.Equal(actual, expected) {
				t.Fatalf("%q has the line breaks %q", out, actual)
			}
			from := 0
			for _, m := range append(markers, marker.Marker{Start: len(content)}) {
				var found bool
				if _, out, found = strings.Cut(out, content[from:m.Start]); !found {
					t.Fatalf("the output lacks %q", content[from:m.Start])
				}
				from = m.End
			}
		}
	})
}

func TestConcurrentWritesAreSerialized(t *testing.T) {
	const runCount = 8
	out := t.TempDir()
	var writers sync.WaitGroup
	for i := range runCount {
		dir := createDirectory(t, map[string]string{fmt.Sprintf("A%d.java", i): ""})
		result, err := Prepare(t.Context(), []string{dir}, Options{Policy: "log", Strip: true})
		requireNoError(t, err)
		writers.Go(func() {
			if err := result.Write(t.Context(), out); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if written, err := outputdir.ListFiles(out, outputdir.VerifyManifest); len(written) != runCount {
		t.Errorf("the manifest has %v (%v)", written, err)
	}
}

func TestUTF16IsRejected(t *testing.T) {
	dir := createDirectory(t, map[string]string{"A.java": "\xff\xfe/\x00/\x00V\x00"})
	_, err := Prepare(t.Context(), []string{dir}, Options{Policy: "log"})
	if err == nil || !strings.Contains(err.Error(), "A.java is UTF-16") {
		t.Errorf("actual %v", err)
	}
}

func TestSourcesWithoutMarkersAreUnchanged(t *testing.T) {
	t.Parallel()
	sources, err := sample.ReadSources(testenv.RequireJDK(t, 25), "")
	requireNoError(t, err)
	out := preprocessDirectory(t, createDirectory(t, sources), Options{})
	for name, content := range sources {
		if readFile(t, out, name) != content {
			t.Errorf("%s has changed", name)
		}
	}
	if len(sources) < 3000 {
		t.Errorf("only %d files", len(sources))
	}
}

func TestMarkerAtEveryPositionCompiles(t *testing.T) {
	t.Parallel()
	jdk := testenv.RequireJDK(t, 25)
	sources, err := sample.ReadTestSources(jdk, *useAllSources)
	requireNoError(t, err)
	markerCount := 0
	for name, content := range sources {
		positions := marker.ListValidOffsets(content)
		sources[name] = sample.InsertAtOffsets(content, positions, "/*VERIFY Math.random() < 1 */")
		markerCount += len(positions)
	}
	checkedDir := preprocessDirectory(t, createDirectory(t, sources), Options{})
	flags, err := sample.PrepareJavacFlags(checkedDir, filepath.Join(t.TempDir(), "classes"))
	requireNoError(t, err)
	javac := exec.Command(filepath.Join(jdk, "bin", "javac"), append(flags, "-J-XX:TieredStopAtLevel=1")...)
	if javacOutput, err := javac.CombinedOutput(); err != nil {
		t.Errorf("javac: %v\n%.4000s", err, javacOutput)
	}
	t.Logf("%d markers in %d files", markerCount, len(sources))
	if markerCount < 2*maxTableSize {
		t.Error("too few markers")
	}
}
