package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"tass/internal/atomicfile"
	"tass/internal/devtools/toolchain"
)

// publishResult puts a scenario's result into the docs.
func publishResult(s scenario, text string, chart []byte) {
	docs := filepath.Join(must(toolchain.FindRoot()), "docs")
	page := filepath.Join(docs, "benchmark.md")
	writeFile(page, []byte(replaceSection(string(must(os.ReadFile(page))), s, text)))
	if chart != nil {
		writeFile(filepath.Join(docs, "benchmark.svg"), chart)
	}
}

// replaceSection replaces the text between the markers of s, or appends a section if page has no such markers.
func replaceSection(page string, s scenario, text string) string {
	begin, end := "<!-- begin "+s.name+" -->\n", "<!-- end "+s.name+" -->\n"
	before, rest, found := strings.Cut(page, begin)
	if !found {
		before += "\n## " + s.title + "\n\n"
	}
	_, after, closed := strings.Cut(rest, end)
	if found && !closed {
		abortOnError(fmt.Errorf("docs/benchmark.md has no line %s", strings.TrimSpace(end)))
	}
	return before + begin + text + end + after
}

// formatProvenance returns the command, machine and date of a measurement.
func formatProvenance(minDuration time.Duration, scenario string) string {
	processor := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // without it, the architecture is used
	if model := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); model != nil {
		processor = string(model[1])
	}
	return fmt.Sprintf("<sub>`go run ./internal/devtools/bench -time %s %s` on %d cores of %s, %s, %s</sub>\n",
		minDuration, scenario, runtime.NumCPU(), processor, runtime.Version(), time.Now().Format(time.DateOnly))
}

func writeFile(path string, data []byte) {
	abortOnError(atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}))
}
