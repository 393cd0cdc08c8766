// Tass checks that compiled JVM code will link on the platform where it has to run.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/sourcegraph/conc/panics"
	"github.com/spf13/cobra"

	"tass/internal/terminal"
)

// The exit statuses.
const (
	exitSuccess = iota
	exitCheckFailed
	exitError
)

// errCheckFailed is returned by a command that ran to completion and has printed why the check failed.
// Any other error means that the command could not run.
var errCheckFailed = errors.New("failed")

func main() { os.Exit(executeCommand(newRootCommand())) }

func executeCommand(root *cobra.Command) (status int) {
	defer func() {
		cause := recover()
		if cause != nil {
			printDiagnostic("internal error: " + formatPanic(cause))
			status = exitError
		}
	}()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait for the clean-up
	// With a handler for SIGPIPE, Write returns an error and the process is not killed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	root.SetOut(terminal.IgnoreClosedPipe(os.Stdout))

	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitSuccess
	case errors.Is(err, errCheckFailed):
		return exitCheckFailed
	case ctx.Err() != nil:
		printDiagnostic("interrupted")
	case errors.As(err, new(*panics.ErrRecovered)):
		printDiagnostic(formatPanic(err))
	case !terminal.IsClosedPipe(err):
		printDiagnostic(err.Error())
	}
	return exitError
}

// printDiagnostic writes a status or error message to standard error.
func printDiagnostic(message string) { fmt.Fprintln(os.Stderr, "tass:", terminal.EscapeLines(message)) }

// formatPanic omits the stack trace, which a worker pool appends to cause, unless TASS_DEBUG is set.
func formatPanic(cause any) string {
	text := fmt.Sprint(cause)
	if os.Getenv("TASS_DEBUG") != "" {
		return text + "\n" + string(debug.Stack())
	}
	text, _, _ = strings.Cut(text, "\n")
	return text + "\nThis is a bug in tass. TASS_DEBUG=1 gives the details for a report."
}
