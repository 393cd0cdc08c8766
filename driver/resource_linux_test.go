package driver_test

import (
	"errors"
	"sync"
	"syscall"
	"testing"

	ct "tass/classfile/classtest"
	"tass/driver"
)

// A library class is read on demand, long after its directory was listed.
func TestResourceFailureIsAnError(t *testing.T) {
	ct.ChdirToFixture(t, ct.NewJar("app.jar", ct.New("Main").SetSuperclass("L")), ct.New("L").ToFileIn("lib/"))
	var original syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &original); err != nil {
		t.Fatal(err)
	}
	setLimit := func(limit uint64) {
		if err := syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: limit, Max: original.Max}); err != nil {
			t.Error(err)
		}
	}
	defer setLimit(original.Cur)
	failingJob := createJob(t, "inputs = ['app.jar']\nclasspath = ['lib']\nrelease = 17")
	exhaustDescriptors := sync.OnceFunc(func() { setLimit(0) })
	failingJob.Progress = func(_, _ int) { exhaustDescriptors() }
	if _, err := driver.Check(t.Context(), failingJob); !errors.Is(err, syscall.EMFILE) {
		t.Errorf("Check returned %v, expected EMFILE", err)
	}
}
