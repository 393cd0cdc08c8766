package browser

import (
	_ "embed"

	"github.com/chromedp/chromedp"
)

//go:embed audit.js
var auditScript string

// AssertReadable checks the current view in both themes: no text is clipped or has a low contrast, no name was parsed
// as Markup, and the page made no request.
func (b Tab) AssertReadable() {
	b.t.Helper()
	for _, theme := range []string{"dark", "light"} {
		b.SetSystemTheme(theme)
		if defects := b.EvaluateString("(() => {" + auditScript + "return listDefects() })()"); defects != "" {
			b.t.Errorf("%s in the %s theme: %.900s", b.EvaluateString("location.hash"), theme, defects)
		}
	}
}

// AssertURLRestoresView checks that leaving the view and going back, and reloading it, both show the same text and
// selection. The URL must be up to date without a delay if a link is followed.
func (b Tab) AssertURLRestoresView() {
	b.t.Helper()
	const snapshot = `[document.querySelector("main").innerText, document.querySelector("[aria-selected=true]")?.id,
		[...document.querySelectorAll("[aria-pressed=true], input, select")].map((control) => control.value)]`
	expected := b.EvaluateString(snapshot)
	b.waitForHashChange(`document.querySelector(".brand").click()`)
	b.GoBack()
	b.WaitUntilContains(snapshot, expected)
	b.runActions(chromedp.Reload(), chromedp.WaitReady(chromedp.CSS("nav a")))
	b.WaitUntilContains(snapshot, expected)
}
