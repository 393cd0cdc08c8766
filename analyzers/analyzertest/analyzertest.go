// Package analyzertest tests analyzers on Java sources annotated with the expected findings.
//
// A test is a txtar archive. Its comment is a .tass.toml, and the top directory
// of each file's name determines its role:
//
//	app/       the input, compiled against old/ and lib/
//	old/       a library as the input was compiled against it
//	lib/       that library at run time, which is the class path
//	platform/  stubs, compiled into the directory "platform" for .tass.toml to name
//
// Other files are written as they are, and so are resources in those directories.
// app/ may also have Kotlin sources, which do not see its Java sources.
//
// A comment such as
//
//	s.isBlank(); // want error `isBlank\(\) is not in Java 8`
//
// expects a finding of that severity on its line, whose message, followed by
// its guard and advice, matches the expression. A line can expect several. A
// finding about a class or field has no line, and may be expected on any line of
// its file; one without a source file, in any file.
//
// NAME.classes.zip beside NAME.txtar is a compiled fixture: javac's output, with
// which the test needs no JDK. UPDATE=1 writes it, and TASS_VERIFY_FIXTURES=1
// recompiles and compares it; both use the pinned JDKs. A test fails if its
// fixture is stale, and compiles its sources on each run if it has none.
package analyzertest

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"tass/config"
	"tass/driver"
	"tass/driver/finding"
)

// Run runs each test in the package's testdata directory with some analyzers.
func Run(t *testing.T, analyzers ...*analysis.Analyzer) {
	t.Helper()
	RunDescriptors(t, createDescriptors(analyzers)...)
}

func createDescriptors(analyzers []*analysis.Analyzer) (descriptors []driver.Descriptor) {
	for _, a := range analyzers {
		descriptors = append(descriptors, driver.Descriptor{Analyzer: a})
	}
	return descriptors
}

// RunDescriptors is Run for a test that depends on the analyzers' categories.
func RunDescriptors(t *testing.T, analyzers ...driver.Descriptor) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no tests in testdata: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			dir := extractArchive(t, archive)
			loadClasses(t, archive, dir, strings.TrimSuffix(path, ".txtar")+fixtureSuffix)
			assertFindings(t, parseExpectations(t, archive), checkDirectory(t, archive, dir, analyzers).Findings)
		})
	}
}

// CheckFixture compiles a test's code, which needs a JDK, and returns the report on it.
func CheckFixture(t *testing.T, archive *txtar.Archive, analyzers ...*analysis.Analyzer) *finding.Report {
	t.Helper()
	dir := extractArchive(t, archive)
	compileWithAnyJDK(t, archive, dir)
	return checkDirectory(t, archive, dir, createDescriptors(analyzers))
}

// checkDirectory runs analyzers on dir, which holds the files and classes of archive.
func checkDirectory(t *testing.T, archive *txtar.Archive, dir string, analyzers []driver.Descriptor) *finding.Report {
	t.Helper()
	applyClassDirectives(t, archive, dir)
	var names []string
	for _, a := range analyzers {
		names = append(names, a.Name)
	}
	flags := config.Flags{Config: filepath.Join(dir, ".tass.toml"), Inputs: []string{filepath.Join(dir, "app")}}
	if _, err := os.Stat(filepath.Join(dir, "lib")); err == nil {
		flags.Classpath = []string{filepath.Join(dir, "lib")}
	}
	cfg, err := flags.Load(names)
	if err != nil {
		t.Fatal(err)
	}
	r, err := driver.Check(t.Context(), driver.Job{Config: cfg, Registry: analyzers})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// expectation is a finding that a comment expects.
type expectation struct {
	file     string // without the top directory
	line     int
	severity string
	pattern  *regexp.Regexp
}

func parseExpectations(t *testing.T, archive *txtar.Archive) (expectations []expectation) {
	t.Helper()
	expectationPattern := regexp.MustCompile("(error|warning|note) `([^`]*)`")
	for _, f := range archive.Files {
		_, name, _ := strings.Cut(f.Name, "/")
		for i, line := range strings.Split(string(f.Data), "\n") {
			_, comment, found := strings.Cut(line, "// want ")
			matches := expectationPattern.FindAllStringSubmatch(comment, -1)
			if found && matches == nil {
				t.Fatalf("%s:%d: want needs a severity and a `pattern`", f.Name, i+1)
			}
			for _, m := range matches {
				expectations = append(expectations, expectation{name, i + 1, m[1], regexp.MustCompile(m[2])})
			}
		}
	}
	return expectations
}

func assertFindings(t *testing.T, expectations []expectation, findings []finding.Finding) {
	t.Helper()
	for _, f := range findings {
		text := strings.Join([]string{f.Message, f.Guard, f.Advice}, "; ")
		i := slices.IndexFunc(expectations, func(expected expectation) bool {
			return strings.HasSuffix(filepath.ToSlash(cmp.Or(f.File, expected.file)), expected.file) &&
				expected.line == cmp.Or(f.Line, expected.line) &&
				expected.severity == f.Severity.String() &&
				expected.pattern.MatchString(text)
		})
		if i < 0 {
			t.Errorf("%s:%d: unexpected %s: %s", f.File, f.Line, f.Severity, text)
			continue
		}
		expectations = slices.Delete(expectations, i, i+1)
	}
	for _, expected := range expectations {
		t.Errorf("%s:%d: no %s matches `%s`", expected.file, expected.line, expected.severity, expected.pattern)
	}
}
