package driver

import (
	"context"
	"fmt"
	"runtime"

	"github.com/sourcegraph/conc/panics"
	"github.com/sourcegraph/conc/pool"

	"tass/classfile/archive"
)

// runInParallel calls task for each index below count, and returns the first error.
func runInParallel(ctx context.Context, count int, task func(index int) error) error {
	tasks := pool.New().WithMaxGoroutines(runtime.GOMAXPROCS(0)).WithContext(ctx).WithCancelOnError().WithFirstError()
	for i := range count {
		tasks.Go(func(ctx context.Context) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return recoverPanic(func() error { return task(i) })
		})
	}
	return tasks.Wait()
}

// recoverPanic turns a panic of task into an error. Rereading a class panics if
// its file has changed, and a third-party analyzer may panic for any reason.
func recoverPanic(task func() error) (err error) {
	recovered := panics.Try(func() { err = task() })
	if recovered == nil {
		return err
	}
	if inner, ok := recovered.Value.(*panics.Recovered); ok { // from a nested pool
		recovered = inner
	}
	if readError, ok := recovered.Value.(archive.ReadError); ok {
		return readError
	}
	return fmt.Errorf("internal error: %w", recovered.AsError())
}
