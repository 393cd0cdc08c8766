package archive

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"
	"syscall"
)

var errModified = errors.New("the file changed while it was read")

// IsResourceFailure reports whether err is a failure of the operating system,
// such as EMFILE, ENOMEM or EIO, which is unrelated to the file being read.
// It lists the file-related errors instead, so that an unexpected errno is never a finding.
func IsResourceFailure(err error) bool {
	const windowsInvalidName = 123
	errno, ok := errors.AsType[syscall.Errno](err)
	if !ok || runtime.GOOS == "windows" && errno == windowsInvalidName {
		return false
	}
	pathErrors := []error{
		fs.ErrNotExist, fs.ErrPermission,
		syscall.ENOTDIR, syscall.EISDIR, syscall.ELOOP, syscall.ENAMETOOLONG, syscall.EINVAL,
	}
	return !slices.ContainsFunc(pathErrors, func(target error) bool { return errors.Is(errno, target) })
}

// IsFatal reports whether err must end the run even if it concerns a library:
// a JVM might read the file, so skipping it would give a wrong result.
func IsFatal(err error) bool {
	return IsLimitError(err) || IsResourceFailure(err) || errors.Is(err, errModified)
}

// pooledFile is an io.ReaderAt that holds a file descriptor only during a read,
// so the number of archives is independent of the limit on open files.
type pooledFile struct {
	path string
	// info is the state of the file when it was listed.
	info fs.FileInfo
}

// maxDescriptors bounds the descriptors in use, and separately the idle ones.
const maxDescriptors = 32

type idleDescriptor struct {
	owner *pooledFile
	file  *os.File
}

// The pool is process-wide, like the limit on open files.
var (
	activeReads = make(chan struct{}, maxDescriptors)
	idleMutex   sync.Mutex
	// idleDescriptors starts with the least recently used.
	idleDescriptors []idleDescriptor
)

func (f *pooledFile) ReadAt(buffer []byte, offset int64) (int, error) {
	activeReads <- struct{}{}
	defer func() { <-activeReads }()
	file := f.takeIdleDescriptor()
	if file == nil {
		var err error
		if file, err = f.openDescriptor(); err != nil {
			return 0, err
		}
	}
	defer f.releaseDescriptor(file)
	return file.ReadAt(buffer, offset)
}

func (f *pooledFile) openDescriptor() (*os.File, error) {
	file, err := os.Open(f.path)
	if err != nil {
		return nil, f.checkUnmodified(nil, err)
	}
	if err := f.checkUnmodified(file.Stat()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// checkUnmodified compares the result of a stat call with f.info.
func (f *pooledFile) checkUnmodified(current fs.FileInfo, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errModified
	case err != nil:
		return err
	case !os.SameFile(current, f.info), current.Size() != f.info.Size(), !current.ModTime().Equal(f.info.ModTime()):
		return errModified
	}
	return nil
}

// takeIdleDescriptor returns nil if the pool has no descriptor for f.
func (f *pooledFile) takeIdleDescriptor() *os.File {
	idleMutex.Lock()
	defer idleMutex.Unlock()
	for i, idle := range slices.Backward(idleDescriptors) {
		if idle.owner == f {
			idleDescriptors = slices.Delete(idleDescriptors, i, i+1)
			return idle.file
		}
	}
	return nil
}

func (f *pooledFile) releaseDescriptor(file *os.File) {
	idleMutex.Lock()
	defer idleMutex.Unlock()
	if len(idleDescriptors) == maxDescriptors {
		_ = idleDescriptors[0].file.Close() // read-only
		idleDescriptors = slices.Delete(idleDescriptors, 0, 1)
	}
	idleDescriptors = append(idleDescriptors, idleDescriptor{f, file})
}

func (f *pooledFile) closeDescriptors() {
	for file := f.takeIdleDescriptor(); file != nil; file = f.takeIdleDescriptor() {
		_ = file.Close() // read-only
	}
}
