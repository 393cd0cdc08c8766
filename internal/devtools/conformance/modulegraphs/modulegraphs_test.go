package modulegraphs

import (
	"cmp"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tass/analyzers"
	"tass/classfile"
	ct "tass/classfile/classtest"
	"tass/config"
	"tass/driver"
	"tass/internal/devtools/testenv"
)

var (
	firstSeed  = flag.Uint64("seed", 1, "the seed of the first graph")
	graphCount = flag.Uint64("graphs", 30, "the number of graphs")
	release    = flag.Int("release", 17, "the release of the JVM")
)

// outcome has the errors of a run: that of each probe, or that of bootLayer alone.
type outcome map[string]string

const bootLayer = "boot layer"

func TestAgreesWithJava(t *testing.T) {
	home := testenv.RequireJDK(t, *release)
	runner := compileRunner(t, home)
	var rejectedCount, probeCount, errorCount int
	for seed := *firstSeed; seed < *firstSeed+*graphCount; seed++ {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			d := generateDeployment(seed)
			ct.ChdirToFixture(t, d.listFiles()...)
			expected, javaOutput := runJava(t, d, home, runner)
			actual, tassOutput := runTass(t, d)
			if !maps.Equal(actual, expected) {
				t.Errorf("tass: %v\njava: %v\n%s\n%s", actual, expected, tassOutput, javaOutput)
			}
			if expected[bootLayer] != "" {
				rejectedCount++
			} else {
				probeCount += len(d.probes)
				errorCount += len(expected)
			}
		})
	}
	t.Logf("java rejects %d of %d graphs; in the others, %d of %d references fail",
		rejectedCount, *graphCount, errorCount, probeCount)
}

// compileRunner returns an exploded module that requires only java.base.
func compileRunner(t *testing.T, home string) string {
	t.Helper()
	directory := t.TempDir()
	javac := exec.CommandContext(t.Context(), filepath.Join(home, "bin", "javac"),
		"-J-XX:TieredStopAtLevel=1", "-d", directory, filepath.Join("testdata", "Runner.java"))
	if output, err := javac.CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, output)
	}
	descriptor := classfile.Module{Name: "runner", Requires: []classfile.ModuleDependence{{Name: "java.base"}}}
	ct.WriteFiles(t, directory, encodeDescriptor(descriptor).ToFile())
	return directory
}

func (d *deployment) listFiles() []ct.File {
	files := []ct.File{ct.NewTextFile("first/README", ""), ct.NewTextFile("second/README", "")}
	for _, a := range d.archives {
		if a.form != exploded {
			files = append(files, ct.NewZip(a.path, a.files...))
			continue
		}
		for _, f := range a.files {
			files = append(files, ct.File{Path: a.path + "/" + f.Path, Data: f.Data})
		}
	}
	return files
}

func joinPaths(paths ...string) string { return strings.Join(paths, string(os.PathListSeparator)) }

func runJava(t *testing.T, d *deployment, home, runner string) (_ outcome, transcript string) {
	t.Helper()
	var rootPaths, classPath []string
	roots := slices.Clone(d.addModules)
	main := []string{"-m", "runner/runner.Runner"}
	for _, a := range d.archives {
		if a.form == onClassPath {
			classPath = append(classPath, a.path)
		} else if a.isInput {
			rootPaths = append(rootPaths, a.path)
			roots = append(roots, a.Name)
		}
		if a.form == onClassPath && a.isInput {
			main = []string{"runner.Runner"}
		}
	}
	args := []string{
		"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", joinPaths(append(classPath, runner)...),
		"-p", joinPaths(append(rootPaths, "first", "second", runner)...),
	}
	for option, values := range map[string][]string{
		"--add-modules": roots, "--add-reads": d.addReads, "--add-exports": d.addExports, "--add-opens": d.addOpens,
	} {
		for _, value := range values {
			args = append(args, option, value)
		}
	}
	java := exec.CommandContext(t.Context(), filepath.Join(home, "bin", "java"), slices.Concat(args, main, d.probes)...)
	output, err := java.CombinedOutput()
	transcript = strings.Join(args, " ") + "\n" + string(output)
	_, lines, isStarted := strings.Cut(strings.ReplaceAll(string(output), "\r", ""), "started\n")
	if !isStarted && strings.Contains(transcript, "initialization of boot layer") {
		return outcome{bootLayer: "rejected"}, transcript
	}
	if err != nil {
		t.Fatalf("java: %v\n%s", err, transcript)
	}
	errorByProbe := outcome{}
	for line := range strings.Lines(lines) {
		probe, thrown, _ := strings.Cut(strings.TrimSpace(line), " ")
		errorByProbe[probe] = thrown
	}
	return errorByProbe, transcript
}

func runTass(t *testing.T, d *deployment) (_ outcome, transcript string) {
	t.Helper()
	flags := config.Flags{
		NoConfig: true, Releases: []string{strconv.Itoa(*release)}, AddExports: d.addExports,
		JVM: config.JVM{
			ModulePath: []string{joinPaths("first", "second")},
			AddModules: d.addModules, AddReads: d.addReads, AddOpens: d.addOpens,
		},
	}
	for _, a := range d.archives {
		if a.isInput {
			flags.Inputs = append(flags.Inputs, a.path)
		}
		if a.form == onClassPath {
			flags.Classpath = append(flags.Classpath, a.path)
		}
	}
	cfg, err := flags.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	report, err := driver.Check(t.Context(), driver.Job{Config: cfg, Registry: analyzers.Registry})
	if err != nil {
		t.Fatal(err)
	}
	errorByProbe := outcome{}
	for _, f := range report.Findings {
		if f.Severity != config.Error {
			continue
		}
		if f.Analyzer == "module" && f.Class == "" {
			return outcome{bootLayer: "rejected"}, f.Message
		}
		transcript += f.Class + ": " + f.Message + "\n"
		errorByProbe[f.Class] = cmp.Or(errorByProbe[f.Class], f.Throws)
	}
	return errorByProbe, transcript
}
