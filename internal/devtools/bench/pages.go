package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/chromedp/chromedp"

	"tass/internal/devtools/browser"
	"tass/internal/devtools/conformance"
)

func measureViewer(b *bench) *table {
	page := b.newTempPath("survey.html")
	b.runCommand(b.newTassCommand("db", "export", b.buildLargeDatabase(), "--release", "17", "-o", page))
	const expand = `document.querySelector(".row[aria-selected=true]").click()`
	t, _, slowest := measurePage(page, []pageAction{
		{"Search the whole platform for `e`", "api?show=all", formatSearch("e")},
		{"Search it for `hashmap.put`", "api?show=all", formatSearch("hashmap.put")},
		{"Search the applications", "apps?sort=missing", formatSearch("app")},
		{"Expand `java.util`", "api?show=all&at=java.util", expand},
		{"Expand a member that nearly all use", "api?at=java.lang.Object.<init>()", expand},
	})
	requireAtMost(t, "A search or an expanded node", slowest, 100*time.Millisecond)
	return t
}

func measureHTMLReport(b *bench) *table {
	page := b.newTempPath("report.html")
	b.runCommand(b.newCheckCommand(conformance.Spark, "--complete", "-o", page))
	t, loadTime, _ := measurePage(page, []pageAction{
		{"Search for `e`", "findings?", formatSearch("e")},
		{"Search for `hive protobuf`", "findings?", formatSearch("hive protobuf")},
		{"Show only the warnings", "findings?", `document.querySelector("button[value=warning]").click()`},
	})
	requireAtMost(t, "Opening the report of `--complete`", loadTime, time.Second)
	return t
}

// pageAction is a script that runs in the view that a route names.
type pageAction struct{ name, route, script string }

func formatSearch(text string) string {
	return fmt.Sprintf(`search.value = %q; search.dispatchEvent(new Event("input"))`, text)
}

// measurePage times the loading of an HTML file in Chromium until its overview is laid out, and each action from the
// event until the page is laid out again.
func measurePage(path string, actions []pageAction) (t *table, loadTime, slowestAction time.Duration) {
	tab, stop, err := browser.StartChromium(context.Background())
	abortOnError(err)
	defer stop()
	// addRow runs prepare and then times script, from start to the end of the layout.
	addRow := func(name string, prepare func(run int), start, script string) time.Duration {
		var runs []float64
		for run := range 5 {
			prepare(run)
			runs = append(runs, must(chromedp.Run(tab, chromedp.Evaluate[float64](
				"{ const start = "+start+"; "+script+"; document.body.offsetHeight; performance.now() - start }"))))
		}
		slices.Sort(runs)
		median := time.Duration(runs[2] * float64(time.Millisecond))
		t.addRow(name, median)
		return median
	}
	t = &table{header: []string{"Action", "Median of 5"}}
	loadTime = addRow("Load the page", func(int) {
		abortOnError(chromedp.Do(tab, chromedp.Navigate("about:blank"),
			chromedp.Navigate("file://"+filepath.ToSlash(path)), chromedp.WaitReady(chromedp.CSS(".tiles"))))
	}, "0", "")
	for _, a := range actions {
		navigate := func(run int) {
			// A new run parameter forces the page to render the view again.
			script := fmt.Sprintf(`new Promise((done) => {
				onhashchange = () => setTimeout(done, 50, true);
				location.hash = "#/%s&run=%d";
			})`, a.route, run)
			must(chromedp.Run(tab, chromedp.Evaluate[bool](script, chromedp.EvalAwaitPromise)))
		}
		slowestAction = max(slowestAction, addRow(a.name, navigate, "performance.now()", a.script))
	}
	return t, loadTime, slowestAction
}
