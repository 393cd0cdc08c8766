package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"tass/classfile"
	ct "tass/classfile/classtest"
	"tass/driver/format"
)

// writeClassFile is the script command "class FILE NAME CALL...".
func writeClassFile(ts *testscript.TestScript, _ bool, args []string) {
	class := ct.New(args[1]).AddCalls(args[2:]...)
	ct.WriteFiles(getTest(ts), ts.MkAbs("."), ct.File{Path: args[0], Data: class.Encode()})
}

// writeZipFile is the script command "zip FILE ENTRY=FILE...".
func writeZipFile(ts *testscript.TestScript, _ bool, args []string) {
	var files []ct.File
	for _, arg := range args[1:] {
		entry, file, _ := strings.Cut(arg, "=")
		files = append(files, ct.NewTextFile(entry, ts.ReadFile(file)))
	}
	ct.WriteFiles(getTest(ts), ts.MkAbs("."), ct.NewZip(args[0], files...))
}

// runCommand runs a command, and returns its exit status and all that it printed.
func runCommand(t *testing.T, cmd *exec.Cmd) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	cmd.Stdout = &out
	cmd.Stderr = &errs
	cmd.Env = append(os.Environ(), "TASS_CACHE_DIR="+t.TempDir())
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), out.String(), errs.String()
}

// controlText contains sequences that terminals and CI servers interpret, and only characters
// that are valid in a class name.
const controlText = "\x1b]0:x\a\r\n::error::x\n  ::stop-commands::x\n##vso\u009b2J\u202e\x7f<&\"'"

func TestOutputEscapesControlSequences(t *testing.T) {
	library := ct.New("L" + controlText)
	caller := ct.New("C"+controlText).AddCalls(library.Name+".run()V", "Gone"+controlText+".run()V")
	caller.AddAttribute("SourceFile", caller.AddUTF8(controlText+".java"))
	ct.ChdirToFixture(t,
		ct.NewZip("app.jar",
			caller.ToFile(),
			ct.New("Misplaced").ToFileIn(controlText+"/"),
			ct.NewTextFile(controlText+"\x00\xff\x9b.class", ""),
			ct.NewJar("lib/"+controlText+".jar", library),
			ct.NewTextFile("lib/bad"+controlText+".jar", ""),
			ct.NewTextFile("META-INF/services/a.B", controlText),
			ct.New("Flags"+controlText).AddMember(classfile.Public|classfile.Private, "\x1b\n#f:I").ToFile(),
			ct.New("Clean").AddCalls("Gone"+controlText+".run()V").ToFile(),
			ct.New("New"+controlText).SetRelease(99).ToFile()),
		ct.NewZip("app.ear", ct.NewTextFile(controlText+".war", "")))

	command := regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x7f-\x{9f}\x{202e}]|##|(?m)^\s*::(error::x|stop)`)
	check := func(expectedStatus int, args ...string) string {
		status, stdout, stderr := runCommand(t, exec.Command("tass", args...))
		found := command.FindString(stdout + stderr)
		if found != "" || status != expectedStatus || !strings.Contains(stdout+stderr, "vso") {
			t.Errorf("%s: status %d, and %q in\n%q", args, status, found, stdout+stderr)
		}
		return stdout
	}
	for _, f := range format.All {
		if f.Name == "html" {
			continue // its data is compressed
		}
		out := check(exitCheckFailed, "check", "--release", "17", "--complete", "--format", f.Name, "app.jar")
		if f.Name == "markdown" {
			continue // it starts with an HTML comment, but is not XML
		}
		switch out[0] {
		case '{', '[':
			if !json.Valid([]byte(out)) {
				t.Errorf("%s is not valid JSON", f.Name)
			}
		case '<':
			var err error
			for decoder := xml.NewDecoder(strings.NewReader(out)); err == nil; {
				_, err = decoder.Token()
			}
			if !errors.Is(err, io.EOF) {
				t.Errorf("%s: %v", f.Name, err)
			}
		}
	}
	check(exitCheckFailed, "range", "--complete", "app.jar")
	check(exitError, "check", "app.ear")
}
