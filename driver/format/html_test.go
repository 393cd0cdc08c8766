package format

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"tass/config"
	"tass/driver/cause"
	"tass/driver/finding"
	"tass/driver/source"
	"tass/internal/devtools/browser"
)

const selectedRow = `.row[aria-selected="true"]`

// createHTMLSample extends the sample report with source files, modules, a duplicate class and markup in every text.
func createHTMLSample(t *testing.T) (*finding.Report, Options) {
	root := t.TempDir()
	for file, text := range map[string]string{
		"Main.java": "\ufeff" + strings.Repeat("// filler\r\n", 9) + "\tname.isBlank(); // " + browser.Markup + "\r\n" +
			strings.Repeat("// \u202efiller\r", 19) + "\tnew lib.A(sizes);\n",
		".env": "PASSWORD=secret\n",
	} {
		if err := os.MkdirAll(filepath.Join(root, "src/demo"), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, "src/demo", file), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	r := createSampleReport()
	r.Archives = finding.Archives{"lib/base-2.jar": {Coordinates: "org.example:base:2"}}
	r.Summary.Skipped = []finding.Skipped{{Path: browser.Markup, Reason: "not built"}}
	for i := range r.Findings {
		r.Findings[i].Module = "core"
		if r.Findings[i].Provider != "" {
			r.Findings[i].Throws = "java.lang.IllegalAccessError"
		}
	}
	// One site of a cause with errors is only a warning, in another archive.
	r.Findings[8].Severity, r.Findings[8].Archive = config.Warning, "plugin.jar"
	longName := strings.Repeat("VeryLongName", 12)
	r.Findings = append(r.Findings, finding.Finding{
		Analyzer: "duplicate", Severity: config.Warning, Module: browser.Markup, Advice: browser.Markup,
		Message: "class " + browser.Markup + longName + " differs", DuplicateArchive: "other/app.jar",
		Location: finding.Location{
			Class: browser.Markup, Member: longName, Archive: browser.Markup, File: "src/demo/.env", Line: 1,
			InRepository: true,
		},
	})
	finding.Finalize(r.Findings)
	r.CountSeverities()
	return r, Options{Title: browser.Markup, Repository: source.Repository{Root: root, WorkDir: root}}
}

func TestHTMLInChromium(t *testing.T) {
	tab := browser.NewTab(t)
	r, o := createHTMLSample(t)
	page := renderReport(t, "html", r, o)
	if page != renderReport(t, "html", r, o) {
		t.Error("two renderings of one report differ")
	}
	tab.OpenPage([]byte(page), "")
	tab.RunSubtest("counts", func(b browser.Tab) { testHTMLCounts(b, r) })
	tab.RunSubtest("filters", testHTMLFilters)
	tab.RunSubtest("keyboard", testHTMLKeyboard)
	tab.RunSubtest("phone", testHTMLOnPhone)
	tab.RunSubtest("layout", testHTMLLayout)
	tab.RunSubtest("diff", func(b browser.Tab) { testHTMLDiff(t, b) })
	tab.RunSubtest("api", func(b browser.Tab) { testHTMLAPI(t, b) })
	tab.RunSubtest("range", func(b browser.Tab) { testHTMLRange(t, b) })
	tab.RunSubtest("empty", func(b browser.Tab) {
		b.OpenPage([]byte(renderReport(t, "html", &finding.Report{}, o)), "")
		b.WaitForText("h1", "No errors")
		b.SetHash("#/findings")
		b.WaitForText(".list", "There are no findings.")
	})
}

// testHTMLCounts compares what the page counts with the model of the text format.
func testHTMLCounts(b browser.Tab, r *finding.Report) {
	causes := cause.Group(r.Findings, config.Note)
	cause.SortByRank(causes)
	counts := cause.CountBySeverity(causes)
	b.WaitForText(".tiles", fmt.Sprintf("Errors %d at %d sites Warnings %d at %d sites Notes 1 at 1 site",
		counts[config.Error].Causes, counts[config.Error].Sites,
		counts[config.Warning].Causes, counts[config.Warning].Sites))
	b.WaitForText(".notice", "references to 4 unknown classes not checked")
	b.WaitForText("main", "Not checked "+browser.Markup+" (not built)")

	var expected []string
	for _, row := range cause.TabulateArchives(causes) {
		for _, count := range slices.Backward(row.Counts[config.Note:]) {
			expected = append(expected, fmt.Sprint(count.Causes, "/", count.Sites))
		}
	}
	b.SetHash("#/archives")
	b.WaitUntilContains(`[...document.querySelectorAll(".rows .count")].map((c) => c.title.match(/\d+/g).join("/"))`,
		strings.Join(expected, ","))
}

func testHTMLFilters(b browser.Tab) {
	for query, expected := range map[string]string{
		"severity=error":                      "3 causes, 9 sites",
		"archive=plugin.jar&severity=warning": "1 cause, 1 site",
		"analyzer=missingclass":               "1 cause, 6 sites",
		"module=core&severity=warning":        "1 cause, 1 site",
		"archive=lib+1.0.jar":                 "1 cause, 1 site",
		"q=GONE%2FA+user.java":                "1 cause, 4 sites",
		"q=demo.Main":                         "2 causes, 3 sites", // one only through its chain
		"severity=note&analyzer=access":       "0 causes, 0 sites",
	} {
		b.SetHash("#/findings?" + query)
		b.WaitForText(".summary", expected)
	}

	// A new filter replaces the selection.
	b.SetHash("#/findings?cause=1")
	b.WaitForText("aside h2", "package gone is missing")
	b.WaitForText("details:last-child", "User.java:25 warning")
	b.ClickElement(`button[value="note"]`)
	b.WaitForText("aside", "Guard the method catches LinkageError")
	b.AssertURLRestoresView()

	// Two archives with one base name are told apart, and a node of the picture selects its conflicts.
	b.SetHash("#/archives")
	b.WaitForText(".conflicts", "lib 1.0.jar base-2.jar "+browser.Markup+" other/app.jar")
	b.WaitUntilContains(`[...document.querySelectorAll(".edges a")].map((a) => a.classList)`, "error,warning duplicate")
	b.ClickElement(".nodes.conflict a")
	b.WaitForText(".summary", "1 cause, 1 site")
	b.WaitForText("aside", "Provider org.example:base:2")
}

func testHTMLKeyboard(b browser.Tab) {
	b.SetHash("#/")
	b.PressKeys("/isblank" + kb.ArrowDown + kb.Enter)
	b.WaitForFocus("aside")
	b.WaitForText("aside", "WHAT TO DO use trim().isEmpty()")
	b.WaitForText(".excerpt .current", "10 name.isBlank(); // "+browser.Markup)
	b.WaitForText(".excerpt", `11 // \u{202e}filler`)
	b.PressKeys(kb.Tab + kb.Enter + kb.Tab + kb.Enter)
	b.WaitForText("details[open] summary", "Main.java:11")
	b.AssertURLRestoresView()

	// Escape leaves the panel, and then clears the search.
	b.PressKeys(kb.Enter + kb.Escape)
	b.WaitForFocus(".list")
	b.WaitForText(".summary", "1 cause")
	b.PressKeys(kb.Escape + kb.ArrowDown + kb.ArrowDown)
	b.WaitForText(selectedRow, "field base.Base.x is private")
	b.WaitForText(".chain", "lib.E.<init>(int[]) E.java:5 in lib 1.0.jar lib.D")
	b.WaitForText(".chain li:last-child", "demo.Main.run() src/demo/Main.java:30 30 new lib.A(sizes);")

	// A class file cannot put a file other than source code in the page.
	b.SetHash("#/findings?analyzer=duplicate")
	b.WaitForText("aside", "src/demo/.env:1 Module")
}

// testHTMLOnPhone checks that the panel replaces the list, and that Back returns to the list.
func testHTMLOnPhone(b browser.Tab) {
	b.SetPhoneViewport()
	b.SetHash("#/findings")
	b.PressKeys(kb.ArrowDown + kb.Enter)
	b.WaitForFocus("aside")
	b.WaitUntilContains(`document.querySelector(".list").checkVisibility()`, "false")
	b.WaitForText("aside h2", "package gone is missing")
	b.GoBack()
	b.WaitForFocus(".list")
	b.WaitForText(selectedRow, "package gone is missing")
}

func testHTMLLayout(b browser.Tab) {
	assertViewsReadable(b, "#/", "#/archives", "#/findings", "#/findings?q=isblank&details=1",
		"#/findings?analyzer=access&details=1", "#/findings?analyzer=duplicate&details=1")
}

// assertViewsReadable checks two or more views at desktop and phone width.
func assertViewsReadable(b browser.Tab, hashes ...string) {
	for range 2 {
		for _, hash := range hashes {
			b.SetHash(hash)
			b.AssertReadable()
		}
		b.SetPhoneViewport()
	}
}

func testHTMLDiff(t *testing.T, b browser.Tab) {
	r, o := createHTMLSample(t)
	r.Findings, r.FixedFindings = r.Findings[3:9], r.Findings[1:3]
	for _, findings := range [][]finding.Finding{r.Findings, r.FixedFindings} {
		for i := range findings {
			findings[i].Change = "lib 1 to 2"
		}
	}
	r.Summary.Comparison = &finding.Comparison{Changes: []string{"lib 1 to 2"}, FixedCount: 2, UnchangedCount: 7}
	r.CountSeverities()
	b.OpenPage([]byte(renderReport(t, "html", r, o)), "")
	b.WaitForText(".tiles", "New errors 1 at 6 sites New warnings 0 New notes 0 Fixed sites 2 7 in both states")
	b.ClickElement(`a[href*="Fixed"]`)
	b.WaitForText(".list", "fixed method java.lang.String.isBlank()")
	b.WaitForText("details", "Main.java:10 in app.jar Module") // no excerpt, since the line may have moved
	assertViewsReadable(b, "#/", "#/findings")
	b.WaitForText(".summary", "1 cause, 6 sites")
}

func testHTMLAPI(t *testing.T, b browser.Tab) {
	r := createSampleReport()
	r.Findings = r.Findings[1:2]
	r.Findings[0].Users, r.Findings[0].PossibleUsers = []string{"a.jar", browser.Markup}, []string{"c.jar"}
	r.Summary.Increment = "major"
	b.OpenPage([]byte(renderReport(t, "html", r, Options{})), "")
	b.WaitForText(".tiles", "Version increment major")
	b.ClickElement(".cause")
	b.WaitForText("aside", "BREAKS 2 CLIENTS "+browser.Markup+" a.jar MAY BREAK 1 CLIENT c.jar")
	b.AssertReadable()
}

func testHTMLRange(t *testing.T, b browser.Tab) {
	errors := createSampleReport().Findings[1:4]
	tooNew := slices.Clone(errors[:1])
	tooNew[0].Throws = "java.lang.UnsupportedClassVersionError"
	client := &finding.Range{Module: "client", Classes: 2, Releases: []finding.Release{
		{Release: 7, Errors: tooNew}, {Release: 8, Errors: errors[:1]}, {Release: 9}, {Release: 10, Errors: errors[2:]},
	}}
	server := *client
	server.Module = browser.Markup
	openRange := func(r *finding.Range) {
		var page strings.Builder
		if err := writeRangeHTML(r, &page, Options{}); err != nil {
			t.Fatal(err)
		}
		b.OpenPage([]byte(page.String()), "")
	}
	openRange(client)
	b.WaitForText("h1", "Links on Java 9 (2 classes)")
	b.WaitForText(".releases", "Java 7 too old Java 8 1 error Java 9 links Java 10 1 error")
	b.WaitForText(".cards", "Why not before Java 9 error method java.lang.String.isBlank()")
	b.WaitForText(".cards", "Why not after Java 9 error class gone.A is missing")
	b.ClickElement(`a[href$="Java+10"]`)
	b.WaitForText(".summary", "1 cause, 1 example")
	b.WaitForText("aside h2", "class gone.A is missing")

	openRange(finding.CombineRanges([]*finding.Range{client, &server}))
	b.WaitForText("h1", "2 modules together: links on Java 9")
	b.WaitForText("main", "Module "+browser.Markup+": Why not after Java 9")
	assertViewsReadable(b, "#/findings", "#/")
}
