package terminal

import (
	"errors"
	"io"
	"runtime"
	"syscall"
)

// Windows has two errors of its own for a pipe without a reader.
const (
	errBrokenPipe = syscall.Errno(109)
	errNoData     = syscall.Errno(232)
)

// IsClosedPipe reports whether err means that the read end of a pipe is closed.
func IsClosedPipe(err error) bool {
	if runtime.GOOS == "windows" {
		return errors.Is(err, errBrokenPipe) || errors.Is(err, errNoData)
	}
	return errors.Is(err, syscall.EPIPE)
}

// IgnoreClosedPipe returns a writer that discards output once the pipe is closed, so that "tass check
// | head" still exits with the status of the check.
func IgnoreClosedPipe(w io.Writer) io.Writer { return pipeWriter{w} }

type pipeWriter struct{ io.Writer }

func (p pipeWriter) Write(data []byte) (int, error) {
	n, err := p.Writer.Write(data)
	if IsClosedPipe(err) {
		return len(data), nil
	}
	return n, err
}
