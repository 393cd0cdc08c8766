package assertion

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tass/internal/devtools/testenv"
)

const (
	trueLog  = "Outcomes.java:4: VERIFY true: args.length < 9\n"
	falseLog = "Outcomes.java:5: VERIFY false: args.length > 9\n    args.length = 0\n"
	threwLog = "Outcomes.java:6: VERIFY threw: nullString.isEmpty() (java.lang.NullPointerException)\n" +
		"    nullString = null\n"
	completedOutput = "completed\n"
	overflowLog     = "EdgeCases.java:6: VERIFY threw: recurse() (java.lang.StackOverflowError)\n"
	edgeCaseLog     = "EdgeCases.java:11: VERIFY false: condition\n"
)

var operandsLog = `Values.java:37: VERIFY false: …
    countCall() + index = 1
    index = 0
    counts[index] = 7
    list.isEmpty() = false
    list = [4, 5]
Values.java:38: VERIFY false: …
    ratio = 0.1
    letter = 'x'
    text = "text"
Values.java:39: VERIFY false: password.length() > 8
    password.length() = <redacted>
    password = <redacted>
` + strings.Repeat("Values.java:41: VERIFY false: callCount == 0\n    callCount = 1\n", 10) +
	"Values.java:41: VERIFY false: callCount == 0 (100 times so far)\n" +
	"Values.java:41: VERIFY false: callCount == 0 (150 times so far)\n"

// matches compares process results. In expected.stderr, … matches any text within a line.
func (actual processResult) matches(expected processResult) bool {
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(expected.stderr), "…", ".*") + "$"
	return actual.stdout == expected.stdout && actual.exitCode == expected.exitCode &&
		regexp.MustCompile(pattern).MatchString(actual.stderr)
}

func TestRuntime(t *testing.T) {
	t.Parallel()
	classes := preprocessDirectory(t, "testdata/programs", Options{})
	compileJava(t, testenv.RequireJDK(t, 8), classes)
	formatFrame := func(line int) string { return fmt.Sprintf("\tat Outcomes.main(Outcomes.java:%d)\n", line) }

	const quit = "-Dtass.on-violation=quit"
	newLogFlag := func() string { return "-Dtass.log=" + filepath.Join(t.TempDir(), "log") }
	for name, c := range map[string]struct {
		args     []string
		expected processResult
	}{
		"default": {[]string{"Outcomes"}, processResult{completedOutput, falseLog + threwLog, 0}},
		"nothing": {[]string{"-Dtass.verify.log=Nothing", "Outcomes"}, processResult{completedOutput, "", 0}},
		"true": {
			[]string{"-Dtass.verify.log=true", "-Dtass.verify.stack=true", "Outcomes"},
			processResult{completedOutput, trueLog + formatFrame(4), 0},
		},
		"both": {
			[]string{"-Dtass.verify.log=both", "-Dtass.verify.stack=false", "Outcomes"},
			processResult{completedOutput, trueLog + falseLog + formatFrame(5) + threwLog + formatFrame(6), 0},
		},
		"throw": {[]string{"-Dtass.on-violation=throw", "-Dtass.verify.log=nothing", "Outcomes"}, processResult{
			"", `Exception in thread "main" tass.runtime.ViolationError: ` + falseLog + formatFrame(5), 1}},
		"quit": {[]string{"-Dtass.on-violation=QUIT", "Outcomes"}, processResult{"", falseLog, 70}},
		"invalid properties": {
			[]string{"-Dtass.verify.log=all", "-Dtass.verify.trace=both", "-Dtass.log=" + classes, "Outcomes"},
			processResult{completedOutput, "tass: cannot open the log…\n" +
				`…"all" is not one of [nothing, false, true, both]` + "\n" +
				"tass: ignoring -Dtass.verify.trace: …\n" + falseLog + threwLog, 0},
		},
		"no display": {[]string{"-Dtass.verify.panel=true", "Outcomes"}, processResult{
			completedOutput, falseLog + "tass: cannot open the control panel: there is no display\n" +
				"tass: …-Dtass.verify.log=…tass:type=Verify\n" + threwLog, 0}},
		"quit in a hook": {[]string{quit, "EdgeCases", "in-hook"}, processResult{"", edgeCaseLog, 70}},
		"quit holding a lock": {
			[]string{quit, "EdgeCases", "holding-hook-lock"},
			processResult{"", edgeCaseLog, 70},
		},
		"operands":  {[]string{"Values"}, processResult{"", operandsLog, 0}},
		"reentrant": {[]string{"EdgeCases", "reentrant"}, processResult{"", edgeCaseLog, 0}},
		"stack overflow": {
			[]string{newLogFlag(), "EdgeCases", ""},
			processResult{"", overflowLog + edgeCaseLog, 0},
		},
		"stack overflow, JIT-compiled": {
			[]string{"-Xbatch", "-XX:-TieredCompilation", newLogFlag(), "EdgeCases", ""},
			processResult{"", overflowLog + edgeCaseLog, 0},
		},
		"bean": {[]string{"-Dtass.verify.jmx=true", "Bean"}, processResult{"", `Log is both
Bean.java:16: VERIFY true: 10 / n > 0
Stack is false
Bean.java:16: VERIFY false: 10 / n > 0
    10 / n = …
    n = …
	at Bean.checkPositive(Bean.java:16)
	at Bean.main(Bean.java:42)
Log is nothing
10 / n > 0: 2 1 1
"all" is not one of [nothing, false, true, both]
there is no display
10 / n > 0: 10000000 0 0
`, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, release := range []int{8, 25} {
				actual := runJava(t, testenv.RequireJDK(t, release), "", classes, c.args...)
				if !actual.matches(c.expected) {
					t.Errorf("on Java %d, actual %+v\nexpected %+v", release, actual, c.expected)
				}
			}
		})
	}

	t.Run("window", func(t *testing.T) {
		t.Parallel()
		expected := processResult{stderr: `open before a false statement: false
Clicks.java:18: VERIFY false: n > 0
    n = …
Clicks.java:18: VERIFY true: n > 0
	at Clicks.checkPositive(Clicks.java:18)
	at Clicks.main(Clicks.java:30)
Stack is nothing
Clicks.java:18: VERIFY true: n > 0
open after closing: false
`}
		for _, release := range []int{8, 25} {
			jdk := testenv.RequireJDK(t, release)
			actual := runJava(t, jdk, startXvfb(t), classes, "-Dtass.verify.panel=true", "Clicks")
			if !actual.matches(expected) {
				t.Errorf("on Java %d, actual %+v\nexpected %+v", release, actual, expected)
			}
		}
	})
}

// startXvfb starts an X server for the rest of the test, and returns its display.
func startXvfb(t *testing.T) string {
	t.Helper()
	xvfb := testenv.RequireProgram(t, "Xvfb")
	server := exec.Command(xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24")
	stdout, err := server.StdoutPipe()
	requireNoError(t, err)
	requireNoError(t, server.Start())
	t.Cleanup(func() {
		requireNoError(t, server.Process.Signal(os.Interrupt))
		_ = server.Wait()
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	requireNoError(t, err)
	return ":" + strings.TrimSpace(line)
}
