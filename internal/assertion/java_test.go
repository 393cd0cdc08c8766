package assertion

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tass/driver/source"
	"tass/internal/assertion/sample"
)

// createDirectory returns a temporary directory that contains files.
func createDirectory(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	requireNoError(t, sample.WriteSources(dir, files))
	return dir
}

func readFile(t *testing.T, name ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(name...))
	requireNoError(t, err)
	return string(content)
}

// preprocessDirectory preprocesses the valid sources in dir, and returns the output directory.
func preprocessDirectory(t *testing.T, dir string, o Options) string {
	t.Helper()
	dir, err := filepath.Abs(dir)
	requireNoError(t, err)
	o.Policy = "log"
	o.Repository = source.Repository{Root: dir, WorkDir: dir}
	result, err := Prepare(t.Context(), []string{dir}, o)
	requireNoError(t, err)
	if result.Report.Summary.Errors > 0 {
		t.Fatalf("%+v", result.Report.Findings[0])
	}
	out := t.TempDir()
	requireNoError(t, result.Write(t.Context(), out))
	return out
}

// compileJava compiles all sources in dir, and writes each class next to its source.
func compileJava(t *testing.T, jdk, dir string, flags ...string) {
	t.Helper()
	for _, pattern := range []string{"*.java", "*/*.java", "*/*/*.java"} {
		names, _ := filepath.Glob(filepath.Join(dir, pattern))
		flags = append(flags, names...)
	}
	flags = append(flags, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC")
	if javacOutput, err := exec.Command(filepath.Join(jdk, "bin", "javac"), flags...).CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, javacOutput)
	}
}

type processResult struct {
	stdout, stderr string
	exitCode       int
}

// runJava runs a program, headless if display is empty. The test fails if the program does not exit before the timeout.
func runJava(t *testing.T, jdk, display, classes string, args ...string) processResult {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	flags := []string{
		"-XX:+UseSerialGC", "-cp", classes,
		"-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8", "-Dstdout.encoding=UTF-8",
	}
	cmd := exec.CommandContext(ctx, filepath.Join(jdk, "bin", "java"), append(flags, args...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "DISPLAY=") })
	if display == "" {
		cmd.Args = slices.Insert(cmd.Args, 1, "-Djava.awt.headless=true")
	} else {
		cmd.Env = append(cmd.Env, "DISPLAY="+display)
	}
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() < 0 {
		t.Fatalf("java %s: %v\n%s", args, err, &stderr)
	}
	crlfToLF := strings.NewReplacer("\r\n", "\n")
	return processResult{
		crlfToLF.Replace(stdout.String()), crlfToLF.Replace(stderr.String()), cmd.ProcessState.ExitCode(),
	}
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
