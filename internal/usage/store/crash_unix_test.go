//go:build unix

package store

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"
	"time"

	"tass/internal/usage"
)

// TestMain also acts as the process that is killed, or runs out of space. It
// adds or merges a survey, from the file in $TASS_TEST_SOURCE, to $TASS_TEST_DATABASE.
func TestMain(m *testing.M) {
	database, source := os.Getenv("TASS_TEST_DATABASE"), os.Getenv("TASS_TEST_SOURCE")
	if database == "" {
		os.Exit(m.Run())
	}
	if len(os.Args) > 2 {
		signal.Ignore(syscall.SIGXFSZ)
		must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: 1 << 20}))
	}
	var err error
	if ctx := context.Background(); os.Args[1] == "add" {
		_, err = Add(ctx, database, must(Read(ctx, source)))
	} else {
		_, err = Merge(ctx, database, []string{source}, ignoreProgress)
	}
	fmt.Print(err)
}

func TestInterruptedWritesRollBack(t *testing.T) {
	// This is several times SQLite's cache, so the file changes long before the commit.
	large := usage.NewSurvey()
	var symbols []usage.Symbol
	for i := range 15_000 {
		symbols = append(symbols, usage.Symbol{Class: fmt.Sprintf("C%0300d", i)})
	}
	large.Add(usage.Application{Name: "large"}, symbols)
	source := createDatabase(t, large)
	for _, operation := range []string{"add", "merge"} {
		start := func(args ...string) (*exec.Cmd, string, []byte) {
			path := createDatabase(t, generateSurvey("a", makeRange(0, 10), 500))
			cmd := exec.Command(os.Args[0], append([]string{operation}, args...)...)
			cmd.Env = append(os.Environ(), "TASS_TEST_DATABASE="+path, "TASS_TEST_SOURCE="+source)
			return cmd, path, must(os.ReadFile(path))
		}
		assertRolledBack := func(t *testing.T, path string, before []byte) {
			assertDatabase(t, path, generateSurvey("a", makeRange(0, 10), 500))
			if !bytes.Equal(must(os.ReadFile(path)), before) {
				t.Error("the file was modified")
			}
			must(Add(t.Context(), path, generateSurvey("a", makeRange(10, 12), 500)))
			assertDatabase(t, path, generateSurvey("a", makeRange(0, 12), 500))
		}

		t.Run(operation+" killed", func(t *testing.T) {
			cmd, path, before := start()
			must(0, cmd.Start())
			deadline := time.Now().Add(time.Minute)
			for must(os.Stat(path)).Size() < 1<<20 && time.Now().Before(deadline) {
				time.Sleep(time.Millisecond)
			}
			must(0, cmd.Process.Kill())
			if cmd.Wait() == nil || must(os.Stat(path+"-journal")).Size() == 0 {
				t.Fatal("the process was not killed during the transaction")
			}
			assertRolledBack(t, path, before)
		})
		t.Run(operation+" out of space", func(t *testing.T) {
			cmd, path, before := start("limited")
			if output := must(cmd.Output()); !bytes.Contains(output, []byte("is the disk full?")) {
				t.Errorf("the process printed %q", output)
			}
			if _, err := os.Stat(path + "-journal"); err == nil {
				t.Error("the rollback is left to the next process")
			}
			assertRolledBack(t, path, before)
		})
	}
}
