package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"tass/internal/devtools/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tass": main, "faulty": runFaultyCommand})
}

// TestScript runs each testdata/*.txtar. $ROOT is the repository. Besides the
// commands of testscript, a script has:
//
//	status N PROGRAM ARG...   exec, expecting exit status N
//	class FILE NAME CALL...   write a class that calls static methods, such as a/B.run()V
//	zip FILE ENTRY=FILE...    write an archive
//	jdk N                     put that JDK first on PATH, and set $JAVA_HOME and $JDKN
//	tool VAR NAME             set $VAR to a tool of internal/devtools/toolchain
//	shared VAR PATH           set $VAR to a sample in ../shared
//
// The last three skip the script if what they name is absent, or fail it in CI.
// UPDATE=1 rewrites the files that cmp compares with.
func TestScript(t *testing.T) {
	root := testenv.FindRoot(t)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("TASS_CACHE_DIR", filepath.Join(env.WorkDir, ".cache"))
			env.Values[testKey{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": expectStatus,
			"class":  writeClassFile,
			"zip":    writeZipFile,
			"jdk":    useJDK,
			"tool":   setVariable(testenv.RequireTool),
			"shared": setVariable(testenv.RequireSharedFile),
		},
	})
}

type testKey struct{}

func getTest(ts *testscript.TestScript) testing.TB { return ts.Value(testKey{}).(testing.TB) }

func expectStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, expected %s", status, args[0])
	}
}

func useJDK(ts *testscript.TestScript, _ bool, args []string) {
	release, err := strconv.Atoi(strings.Join(args, " "))
	ts.Check(err)
	home := testenv.RequireJDK(getTest(ts), release)
	ts.Setenv("JAVA_HOME", home)
	ts.Setenv("JDK"+args[0], home)
	ts.Setenv("PATH", filepath.Join(home, "bin")+string(os.PathListSeparator)+ts.Getenv("PATH"))
}

func setVariable(find func(testing.TB, string) string) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		if len(args) != 2 {
			ts.Fatalf("expected two arguments: a variable and a name")
		}
		ts.Setenv(args[0], find(getTest(ts), args[1]))
	}
}
