package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"tass/internal/devtools/testenv"
)

const timeout = 30 * time.Second

// Markup is text that creates elements and runs a script if a page parses it as HTML.
const Markup = `<img/src=x/onerror=document.title=1></script><b>&amp;{{script}}`

// Tab is the browser tab of a test. Its methods fail the test on an error.
type Tab struct {
	t   *testing.T
	ctx context.Context
}

// NewTab starts a browser for the duration of t. Any console message, such as an exception or a violation of the
// Content Security Policy, fails the test.
func NewTab(t *testing.T) Tab {
	testenv.RequireProgram(t, "chromium")
	ctx, stop, err := StartChromium(context.WithoutCancel(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	console := chromedp.Console(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range console {
			if err == nil {
				t.Errorf("the console has %q", message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		stop()
		<-done
	})
	return Tab{t, ctx}
}

// RunSubtest runs test on the same tab, at desktop width and with the system's theme set to light.
func (b Tab) RunSubtest(name string, test func(Tab)) {
	b.t.Run(name, func(t *testing.T) {
		subtest := Tab{t, b.ctx}
		subtest.runActions(chromedp.EmulateViewport(desktopWidth, desktopHeight))
		subtest.SetSystemTheme("light")
		test(subtest)
	})
}

func (b Tab) runActions(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, timeout)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// OpenPage writes page to a new file and opens it at the URL fragment hash.
func (b Tab) OpenPage(page []byte, hash string) {
	b.t.Helper()
	file := filepath.Join(b.t.TempDir(), "page.html")
	if err := os.WriteFile(file, page, 0o666); err != nil {
		b.t.Fatal(err)
	}
	b.OpenURL("file://" + filepath.ToSlash(file) + hash)
}

// OpenURL loads a page, and waits until it shows a view.
func (b Tab) OpenURL(url string) {
	b.t.Helper()
	b.runActions(chromedp.Navigate(url), chromedp.WaitReady(chromedp.CSS("nav a")))
}

// SetHash navigates to a URL fragment, and waits until the page has handled that.
func (b Tab) SetHash(hash string) { b.waitForHashChange(fmt.Sprintf("location.hash = %q", hash)) }

// GoBack presses the Back button, and waits until the page has handled that.
func (b Tab) GoBack() { b.waitForHashChange("history.back()") }

func (b Tab) waitForHashChange(statement string) {
	b.t.Helper()
	script := `new Promise((done) => { addEventListener("hashchange", () => done()); ` + statement + ` })`
	b.runActions(chromedp.Evaluate[chromedp.Void](script, chromedp.EvalAwaitPromise))
}

// ClickElement clicks the first element that matches selector.
func (b Tab) ClickElement(selector string) {
	b.t.Helper()
	b.runActions(chromedp.Click(chromedp.CSS(selector)))
}

// PressKeys sends keys, as in package kb, to the focused element.
func (b Tab) PressKeys(keys string) {
	b.t.Helper()
	b.runActions(chromedp.KeyEvent(keys))
}

// SetPhoneViewport changes the viewport to that of a small phone.
func (b Tab) SetPhoneViewport() { b.runActions(chromedp.EmulateViewport(phoneWidth, phoneHeight)) }

// SetSystemTheme sets the preferred color scheme to "light" or "dark".
func (b Tab) SetSystemTheme(theme string) {
	b.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	if err != nil {
		b.t.Fatal(err)
	}
}

// EvaluateString returns the value of expression as a string, with white space normalized.
func (b Tab) EvaluateString(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.t.Fatalf("%.200s: %v", expression, err)
	}
	return strings.Join(strings.Fields(value), " ")
}

// WaitUntilContains waits until the result of EvaluateString contains expected.
func (b Tab) WaitUntilContains(expression, expected string) {
	b.t.Helper()
	var actual string
	for deadline := time.Now().Add(timeout); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if actual = b.EvaluateString(expression); strings.Contains(actual, expected) {
			return
		}
	}
	b.t.Fatalf("%s is %.900q, expected %q in it", expression, actual, expected)
}

// WaitForText waits until the first element that matches selector shows expected.
func (b Tab) WaitForText(selector, expected string) {
	b.t.Helper()
	b.WaitUntilContains(fmt.Sprintf("document.querySelector(%q)?.innerText", selector), expected)
}

// WaitForFocus waits until the focused element matches selector.
func (b Tab) WaitForFocus(selector string) {
	b.t.Helper()
	b.WaitUntilContains(fmt.Sprintf("document.activeElement.matches(%q)", selector), "true")
}
