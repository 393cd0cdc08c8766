// Package browser drives Chromium, for the tests and benchmarks of HTML pages.
package browser

import (
	"context"
	"os"
	"os/exec"

	"github.com/chromedp/chromedp"
)

// The viewports, in CSS pixels.
const (
	desktopWidth, desktopHeight = 1360, 860
	phoneWidth, phoneHeight     = 360, 740
)

// StartChromium returns the context of a tab in a new, headless Chromium from PATH,
// which has an empty profile and makes no requests of its own.
func StartChromium(ctx context.Context) (tab context.Context, stop func(), err error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, nil, err
	}
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for _, flag := range []string{"headless", "disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	tab, stopTab := chromedp.NewContext(allocator)
	stop = func() {
		stopTab()
		stopBrowser()
	}
	if err := chromedp.Do(tab, chromedp.EmulateViewport(desktopWidth, desktopHeight)); err != nil {
		stop()
		return nil, nil, err
	}
	return tab, stop, nil
}
