package archive_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"tass/classfile/archive"
	ct "tass/classfile/classtest"
)

// runWithFileLimit calls action while the process may open only descriptors below limit.
func runWithFileLimit(t *testing.T, limit uint64, action func()) {
	t.Helper()
	var original syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &original); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: limit, Max: original.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := syscall.Setrlimit(syscall.RLIMIT_NOFILE, &original); err != nil {
			t.Error(err)
		}
	}()
	action()
}

func writeManyJars(t *testing.T, count int) {
	t.Helper()
	ct.ChdirToFixture(t)
	for i := range count {
		ct.WriteFiles(t, "lib", newJar(fmt.Sprintf("%03d.jar", i), "A"))
	}
}

func TestMoreJarsThanDescriptors(t *testing.T) {
	writeManyJars(t, 300)
	runWithFileLimit(t, 100, func() {
		assertContents(t, archive.Input, "lib", strings.TrimSpace(strings.Repeat("{A} ", 300)))
	})
}

func TestResourceFailureIsRecorded(t *testing.T) {
	ct.ChdirToFixture(t, newClassFile("classes/A"), newJar("a.jar", "A"))
	for _, path := range []string{"classes", "a.jar"} {
		a := mustOpen(t, archive.Input, path)
		a.Close() // empties the descriptor pool
		runWithFileLimit(t, 0, func() {
			if _, err := new(archive.Reader).Read(a, &a.Entries[0]); !archive.IsResourceFailure(err) {
				t.Errorf("%s: Read returned %v, expected a resource failure", path, err)
			}
			if _, err := archive.Open(path); !archive.IsFatal(err) {
				t.Errorf("%s: Open returned %v, expected a fatal error", path, err)
			}
		})
		if err := a.CheckUnmodified(); !errors.Is(err, syscall.EMFILE) {
			t.Errorf("%s: CheckUnmodified returned %v, expected EMFILE", path, err)
		}
	}
}

func TestReplacedJarIsNotReopened(t *testing.T) {
	writeManyJars(t, 2)
	a := mustOpen(t, archive.Input, "lib/000.jar")
	a.Close() // empties the descriptor pool
	if err := os.Rename("lib/001.jar", "lib/000.jar"); err != nil {
		t.Fatal(err)
	}
	_, readErr := new(archive.Reader).Read(a, &a.Entries[0])
	for _, err := range []error{readErr, a.CheckUnmodified()} {
		if err == nil || !strings.Contains(err.Error(), "changed while it was read") {
			t.Errorf("got %v, expected a modification error", err)
		}
	}
}

func TestErrnoClassification(t *testing.T) {
	for errno, expected := range map[syscall.Errno]bool{
		syscall.EMFILE: true, syscall.ENFILE: true, syscall.ENOMEM: true, syscall.EIO: true, syscall.ESTALE: true,
		syscall.ENOENT: false, syscall.EACCES: false, syscall.ENOTDIR: false, syscall.ELOOP: false,
	} {
		if actual := archive.IsResourceFailure(&os.PathError{Err: errno}); actual != expected {
			t.Errorf("IsResourceFailure(%v) = %t, expected %t", errno, actual, expected)
		}
	}
}
