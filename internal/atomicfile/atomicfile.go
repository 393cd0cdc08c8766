// Package atomicfile writes files atomically, so that no reader sees partial content.
package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
)

// Write replaces path with the output of write, and creates its parent directories. On failure the
// existing file is unchanged. Symbolic links are followed. A device or pipe, such as /dev/stdout,
// cannot be replaced and is appended to.
func Write(path string, write func(io.Writer) error) error {
	var err error
	if IsStream(path) {
		err = writeBuffered(path, os.O_APPEND, 0, write)
	} else {
		err = replaceFile(ResolvePath(path), write)
	}
	if err == nil {
		return nil
	}
	// Report path, and not the name of the temporary file.
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func replaceFile(path string, write func(io.Writer) error) error {
	oldInfo, _ := os.Stat(path)
	if oldInfo != nil && oldInfo.IsDir() {
		return syscall.EISDIR
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// os.CreateTemp would make the file private, whatever the umask says.
	temporaryPath := filepath.Join(dir, fmt.Sprintf(".tass-%x.tmp", rand.Uint64()))
	defer func() { _ = os.Remove(temporaryPath) }()
	mode := fs.FileMode(0o666)
	if oldInfo != nil {
		mode = oldInfo.Mode()
	}
	if err := writeBuffered(temporaryPath, os.O_CREATE|os.O_EXCL, mode, write); err != nil {
		return err
	}
	if oldInfo != nil { // the umask may have cleared bits of mode
		if err := os.Chmod(temporaryPath, mode); err != nil {
			return err
		}
	}
	return os.Rename(temporaryPath, path)
}

func writeBuffered(path string, flag int, mode fs.FileMode, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flag, mode)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	return cmp.Or(write(buffered), buffered.Flush(), file.Close())
}

// WriteFileOrStream is Write for an optional file: if path is "" or "-", the content
// goes to stdout, through a buffer.
func WriteFileOrStream(stdout io.Writer, path string, write func(io.Writer) error) error {
	if path != "" && path != "-" {
		return Write(path, write)
	}
	buffered := bufio.NewWriter(stdout)
	return cmp.Or(write(buffered), buffered.Flush())
}
