package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// runFaultyCommand runs executeCommand on a command that panics, waits for an interrupt, or writes to
// a closed pipe.
func runFaultyCommand() {
	runE := func(cmd *cobra.Command, args []string) error {
		switch args[0] {
		case "panic":
			panic("oops\ngoroutine 7")
		case "wait":
			fmt.Println("ready")
			<-cmd.Context().Done()
			return cmd.Context().Err()
		}
		if _, err := fmt.Fprint(cmd.OutOrStdout(), strings.Repeat("finding\n", 1<<17)); err != nil {
			return err
		}
		return errCheckFailed
	}
	os.Exit(executeCommand(&cobra.Command{SilenceErrors: true, SilenceUsage: true, RunE: runE}))
}

func TestExitStatusOnPanicInterruptAndClosedPipe(t *testing.T) {
	for name, test := range map[string]struct {
		status int
		stderr string
	}{
		"panic": {exitError, "tass: internal error: oops\n" +
			"This is a bug in tass. TASS_DEBUG=1 gives the details for a report.\n"},
		"wait":        {exitError, "tass: interrupted\n"},
		"closed-pipe": {exitCheckFailed, ""},
	} {
		if name == "wait" && runtime.GOOS == "windows" {
			continue // which cannot send an interrupt
		}
		var stderr strings.Builder
		cmd := exec.Command("faulty", name)
		cmd.Stderr = &stderr
		stdout, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		line, _ := bufio.NewReader(stdout).ReadString('\n')
		stdout.Close()
		if line == "ready\n" {
			_ = cmd.Process.Signal(os.Interrupt)
		}
		err := cmd.Wait()
		if cmd.ProcessState.ExitCode() != test.status || stderr.String() != test.stderr {
			t.Errorf("%s: %v, %q", name, err, &stderr)
		}
	}
}
