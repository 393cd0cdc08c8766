package driver_test

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	ct "tass/classfile/classtest"
	"tass/config"
	"tass/driver"
)

// A fault during a run gives an error, never a partial report.
func TestFaultDuringRunFailsCheck(t *testing.T) {
	classes := createClassChains(200, 1, func(c *ct.Class, _ int) { c.AddCalls(missingMethod, "L.run()V") })
	for _, c := range []struct {
		inject   func(cancel func()) error
		expected string
	}{
		{func(cancel func()) error { cancel(); return nil }, "context canceled"},
		{func(func()) error { return os.Truncate("app.jar", 100) }, "changed while it was read"},
		{func(func()) error { return os.Truncate("l.jar", 100) }, "l.jar: the file changed while it was read"},
		{func(func()) error { return os.Chtimes("app.jar", time.Time{}, time.Unix(1, 0)) }, "app.jar: the file"},
	} {
		ct.ChdirToFixture(t, ct.NewJar("app.jar", classes...), ct.NewJar("l.jar", ct.New("L")))
		ctx, cancel := context.WithCancel(t.Context())
		job, injectOnce := createFullJob(
			&config.Config{Inputs: []string{"app.jar"}, Classpath: []string{"l.jar"}},
		), sync.OnceValue(
			func() error { return c.inject(cancel) },
		)
		job.Progress = func(int, int) { _ = injectOnce() }
		if _, err := driver.Check(
			ctx,
			job,
		); injectOnce() != nil || err == nil ||
			!strings.Contains(err.Error(), c.expected) {
			t.Errorf("got %v (%v), expected %q", err, injectOnce(), c.expected)
		}
		cancel()
	}
}
