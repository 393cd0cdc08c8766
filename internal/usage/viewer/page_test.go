package viewer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"tass/classfile/platform"
	"tass/internal/devtools/browser"
	"tass/internal/usage/report"
	"tass/internal/usage/usagetest"
)

const selected = `.row[aria-selected="true"]`

func buildSampleReport() *report.Report {
	lines := []string{
		"shop.war java/util/HashSet.size:()I java/lang/String.isBlank:()Z java/lang/Thread.stop:()V " +
			"java/nio/ByteBuffer.flip:()Ljava/nio/ByteBuffer; java/util/concurrent/Future.isDone:()Z",
		browser.Markup + " java/util/Set.size:()I java/x/<b>.x:I",
	}
	for i := range 200 {
		lines = append(lines, fmt.Sprintf("app%03d.jar java/util/Set.size:()I", i))
	}
	return report.Build(usagetest.ParseSurvey(lines...), must(platform.OpenJava(8)))
}

func TestInChromium(t *testing.T) {
	tab := browser.NewTab(t)
	r := buildSampleReport()
	page := must(RenderPage(browser.Markup, r))
	url, _ := startServer(t, func() ([]byte, error) { return page, nil })
	tab.OpenURL(url)
	tab.RunSubtest("keyboard", testKeyboard)
	tab.RunSubtest("URL", testURL)
	tab.RunSubtest("filters", testFilters)
	tab.RunSubtest("counts", func(b browser.Tab) { testCounts(b, r) })
	tab.RunSubtest("spellings", func(b browser.Tab) { testSpellings(t, b, r) })
	tab.RunSubtest("layout", testLayout)
	tab.RunSubtest("prefix", testPrefix)
}

func testKeyboard(b browser.Tab) {
	// Back returns the focus to the link that was followed.
	b.WaitForText("h1", "How 202 applications use Java 8")
	b.WaitForFocus(".document")
	b.PressKeys(kb.Tab + kb.Enter)
	b.WaitForFocus(`.list[aria-label="Applications"]`)
	b.GoBack()
	b.WaitForFocus(`.figure[href="#/apps"]`)

	// A search leads to an application.
	b.PressKeys("/hashset#si" + kb.ArrowDown)
	b.WaitForText(selected, "HashSet.size() java.util s202 1")
	b.WaitForText("aside", "Calls from 201 more applications may dispatch here. Set.size() java.util 201")
	b.PressKeys(kb.ArrowRight + kb.ArrowRight)
	b.WaitForText(selected, "shop.war")
	b.PressKeys(kb.Enter)
	b.WaitForText(".heading", "shop.war 2 APIs not in Java 8")
	b.WaitForFocus(".list")
	b.GoBack()
	b.WaitForText(selected, "shop.war")
	b.WaitForFocus(".list")

	// Off-screen rows are rendered when the cursor reaches them.
	b.SetHash("#/api?at=java.util.Set.size()&prefix=java.util.Set")
	b.WaitForText(".summary", "1 class, 1 member")
	b.PressKeys(kb.Enter + kb.End)
	b.WaitForText(selected, "app199.jar")

	// The last "Show more" hides itself.
	b.ClickElement("aside .links + .more")
	b.ClickElement("aside .links + .more")
	b.WaitForFocus(`a[href*="app199.jar"]`)
}

func testURL(b browser.Tab) {
	// A small result is expanded by default.
	b.SetHash("#/api?prefix=java.lang.")
	b.PressKeys(kb.ArrowDown + kb.ArrowDown + kb.ArrowLeft + kb.End + kb.ArrowRight + kb.ArrowRight)
	b.WaitForText(".list", "C String 1 C Thread 1 M stop() deprecated 1 A shop.war")
	b.AssertURLRestoresView()

	// The rows that a link expanded stay expanded when the cursor leaves them.
	b.SetHash("#/api?show=all&prefix=java.util.function.Bi&at=java.util.function.BiPredicate.negate()&q=bi")
	b.PressKeys(kb.Home + kb.ArrowRight)
	b.AssertURLRestoresView()

	b.SetHash("#/overview")
	b.ClickElement(`button[value="member"]`)
	b.AssertURLRestoresView()
}

func testFilters(b browser.Tab) {
	// Unused classes precede a used class that has unused members.
	b.SetHash("#/api?show=unused&prefix=java.util.concurrent.Futur")
	b.WaitForText(".list", "java.util.concurrent unused: 1 class, 16 members C FutureTask 0")
	b.WaitForText(".list", "C Future unused: 4 members")

	// Deprecated combines with Used, and a selection that no longer matches is cleared.
	b.SetHash("#/api?at=java.lang.String")
	b.WaitForText("aside h2", "String")
	b.ClickElement(`button[value="deprecated"]`)
	b.WaitForText(".list", "C Thread used, deprecated: 1 member M stop() deprecated 1")
	b.WaitForText(".summary", "1 member")
	b.WaitForText("aside", "READING A ROW")
	b.AssertURLRestoresView()

	// A search links to the matches that the filters hide.
	b.SetHash("#/api?q=java.util.Set.toArray(obj")
	b.WaitForText(".list", "Show 1 match among all APIs")
	b.ClickElement(".list a")
	b.WaitForText(".list", "Set.toArray(Object[])")
}

// testCounts compares the counts of each view with the rows of tass db report.
func testCounts(b browser.Tab, r *report.Report) {
	countRows := func(f report.Filter) (classCount, memberCount int) {
		f.Level = report.ByMember
		for _, row := range r.SelectRows(f) {
			if row.Parent.Parent == nil {
				classCount++
			} else {
				memberCount++
			}
		}
		return classCount, memberCount
	}
	usedClasses, usedMembers := countRows(report.Filter{Used: true})
	unusedClasses, unusedMembers := countRows(report.Filter{Unused: true})
	missingClasses, missingMembers := countRows(report.Filter{Missing: true})
	getText := func(selector string) string {
		return fmt.Sprintf(`document.querySelector(%q).innerText.replace(/(\d),(\d)/g, "$1$2")`, selector)
	}
	b.SetHash("#/")
	b.WaitUntilContains(getText(".tiles"), fmt.Sprintf(
		"Classes used %d %d unused Members used %d %d unused Missing APIs %d in 2 applications",
		usedClasses, unusedClasses, usedMembers, unusedMembers, missingClasses+missingMembers))
	b.WaitForText(".bin", fmt.Sprint("1 application ", usedMembers-1))
	b.SetHash("#/api")
	b.WaitUntilContains(getText(".summary"), fmt.Sprintf("%d classes, %d members", usedClasses, usedMembers))
	b.SetHash("#/api?show=unused")
	b.WaitUntilContains(getText(".summary"), fmt.Sprintf("%d classes, %d members", unusedClasses, unusedMembers))
	b.SetHash("#/api?show=missing")
	b.WaitForText(".summary", fmt.Sprintf("%d class, %d members", missingClasses, missingMembers))
	b.SetHash("#/apps?q=onerror")
	b.WaitForText(".list", "2 not in platform")
	b.ClickElement(".row")
	b.ClickElement(`button[value="missing"]`)
	b.WaitForText(".summary", "1 class, 1 member")
}

// testSpellings checks that the first result of a search is what --who finds.
func testSpellings(t *testing.T, b browser.Tab, r *report.Report) {
	for _, spelling := range []string{
		"java.util.Map$Entry", "Map.Entry", "java/util/HashSet", "java.util.zip.*", "java.util.zip.",
		"String#format(String, Object...)", "String.format( java.lang.String , Object [ ] )", "Thread . yield",
		"String::isBlank", "StringJoiner::new(CharSequence)", "Object::new", "System.out:java.io.PrintStream",
		"Thread.sleep(long) throws InterruptedException", "Thread.sleep(long,int", "String.isBlank():boolean",
	} {
		var output bytes.Buffer
		var who struct{ Symbols []string }
		must(0, r.WriteUsers(&output, report.JSON, spelling, false, func(string) {}))
		must(0, json.Unmarshal(output.Bytes(), &who))
		b.SetHash("#/api?show=all&q=" + b.EvaluateString(fmt.Sprintf("encodeURIComponent(%q)", spelling)))
		if actual := b.EvaluateString(`document.querySelector(".row .name")?.title`); actual != who.Symbols[0] {
			t.Errorf("a search for %q finds %s first, expected %s", spelling, actual, who.Symbols[0])
		}
	}
}

func testLayout(b browser.Tab) {
	checkViews := func() {
		for _, hash := range []string{
			"#/", "#/api?at=java.lang.String.isBlank()", "#/api?show=all&q=ScheduledThreadPoolExecutor.sched",
		} {
			b.SetHash(hash)
			b.AssertReadable()
		}
		b.SetHash("#/apps?q=onerror")
		b.AssertReadable()
		b.ClickElement(".row")
		b.WaitForText("h1", browser.Markup)
		b.WaitForText(".list", "<b>")
		b.AssertReadable()
	}
	checkViews()
	b.SetPhoneViewport()
	checkViews()

	// The theme is the system's, until the button changes it.
	b.SetSystemTheme("dark")
	b.WaitUntilContains("getComputedStyle(document.body).backgroundColor", "rgb(15, 17, 23)")
	b.ClickElement("#theme")
	b.WaitUntilContains("getComputedStyle(document.body).backgroundColor", "rgb(246, 247, 249)")
}

// testPrefix checks that an exported survey of some prefixes makes no claim about other APIs.
func testPrefix(b browser.Tab) {
	survey := usagetest.ParseSurvey("a.jar java/util/Set.size:()I")
	survey.Applications[0].Prefixes = []string{"java.util.Set"}
	r := report.Build(survey, must(platform.OpenJava(8)))
	r.Warning = "Java 8 has no such class"
	b.OpenPage(must(RenderPage("a.tdb", r)), "")
	b.WaitForText("main", r.Warning)
	const scope = "The survey covers only java.util.Set*. Other APIs were not surveyed"
	b.WaitForText("main", "How 1 application uses part of Java 8 "+scope)
	b.WaitForText("main", "The platform has every surveyed API in use.")
	b.AssertReadable()
	b.SetHash("#/app?name=a.jar")
	b.WaitForText(".heading", "no surveyed API missing from Java 8")
	b.SetHash("#/api?q=Thread")
	b.WaitForText(".list", scope)
}
