package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tass/analyzers"
	"tass/config"
	"tass/internal/devtools/testenv"
)

// forEachPage runs a test on the text of each page, from the repository's root.
func forEachPage(t *testing.T, test func(t *testing.T, path, text string)) {
	t.Helper()
	t.Chdir(testenv.FindRoot(t))
	top, _ := filepath.Glob("*.md")
	pages, _ := filepath.Glob(filepath.Join("docs", "*.md"))
	if len(top) == 0 || len(pages) == 0 {
		t.Fatal("no pages")
	}
	for _, path := range append(top, pages...) {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path, testenv.ReadText(t, path)) })
	}
}

// findCodeBlocks returns the code blocks in a language, or all for ".*".
func findCodeBlocks(text, language string) (found []string) {
	languagePattern := regexp.MustCompile("^" + language + "$")
	for _, m := range regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$").FindAllStringSubmatch(text, -1) {
		if languagePattern.MatchString(m[1]) {
			found = append(found, m[2])
		}
	}
	return found
}

func TestDocsLinksResolve(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)]*))?\)`)
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	heading := regexp.MustCompile(`(?m)^#+ .*\n`)
	notInAnchor := regexp.MustCompile(`[^\w\- \n]`)
	forEachPage(t, func(t *testing.T, path, text string) {
		for _, m := range link.FindAllStringSubmatch(code.ReplaceAllString(text, "code"), -1) {
			target := path
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(path), m[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			} else if m[2] != "" {
				headings := strings.Join(heading.FindAllString(testenv.ReadText(t, target), -1), "")
				anchors := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(headings), ""), " ", "-")
				if !strings.Contains("\n"+anchors, "\n-"+m[2]+"\n") {
					t.Errorf("%s has no heading #%s", target, m[2])
				}
			}
		}
	})
}

func TestDocsUseCommandsAndFlagsThatExist(t *testing.T) {
	command := regexp.MustCompile(`(?m)^(?:\$ )?(?:\./tass|tass|go run \./cmd/tass) ([^#|\n]*)`)
	flag := regexp.MustCompile(` \[?--([\w-]+)`)
	forEachPage(t, func(t *testing.T, _, text string) {
		for _, m := range command.FindAllStringSubmatch(strings.Join(findCodeBlocks(text, ".*"), ""), -1) {
			if m[1] == "baseline 2" {
				continue // the first line of a baseline
			}
			root := newRootCommand()
			root.InitDefaultCompletionCmd()
			cmd, _, err := root.Find(strings.Fields(m[1]))
			if err != nil {
				t.Errorf("%s: %v", m[0], err)
				continue
			}
			for _, name := range flag.FindAllStringSubmatch(m[0], -1) {
				if cmd.Flag(name[1]) == nil && name[1] != "help" && name[1] != "version" {
					t.Errorf("%s: %s has no flag --%s", m[0], cmd.CommandPath(), name[1])
				}
			}
		}
	})
}

func TestDocsConfigExamplesLoad(t *testing.T) {
	forEachPage(t, func(t *testing.T, _, text string) {
		for _, example := range findCodeBlocks(text, "toml") {
			path := filepath.Join(t.TempDir(), config.FileName)
			err := os.WriteFile(path, []byte(example), 0o666)
			if err == nil {
				_, err = config.Load(path, listConfigurableAnalyzers())
			}
			if err != nil {
				t.Errorf("%v in\n%s", err, example)
			}
		}
	})
}

// A console block is a command that runs in the checkout, and all that it prints.
func TestDocsConsoleOutputMatches(t *testing.T) {
	forEachPage(t, func(t *testing.T, _, text string) {
		for _, block := range findCodeBlocks(text, "console") {
			line, expected, _ := strings.Cut(block, "\n")
			_, arguments, _ := strings.Cut(line, "tass ")
			cmd := exec.CommandContext(t.Context(), "tass", strings.Fields(arguments)...)
			cmd.Env = append(os.Environ(), "TASS_CACHE_DIR="+t.TempDir())
			if actual, err := cmd.Output(); filepath.ToSlash(string(actual)) != expected {
				t.Errorf("%s (%v) prints\n%s", line, err, actual)
			}
		}
	})
}

// UPDATE=1 rewrites the page from the analyzers' own documentation.
func TestDocsDescribeEachAnalyzer(t *testing.T) {
	const marker = "<!-- What follows is generated: UPDATE=1 go test ./cmd/tass -run TestDocs -->\n"
	path := filepath.Join(testenv.FindRoot(t), "docs", "analyzers.md")
	page := testenv.ReadText(t, path)
	head, _, _ := strings.Cut(page, marker)
	var table, sections strings.Builder
	for _, a := range analyzers.Registry {
		_, explanation, _ := strings.Cut(strings.TrimSpace(a.Doc), "\n\n")
		subject := strings.TrimPrefix(getAnalyzerSummary(a), "report ")
		fmt.Fprintf(&table, "| [`%[1]s`](#%[1]s) | %s | %s |\n", a.Name, formatDefaultState(a), subject)
		fmt.Fprintf(&sections, "\n## %s\n\nIt reports %s.\n\n%s\n", a.Name, subject, explanation)
	}
	const tableHeader = "\n| Analyzer | Default | Reports |\n|---|---|---|\n"
	expected := head + marker + tableHeader + table.String() + sections.String()
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(expected), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if page != expected {
		t.Errorf("%s is out of date; see the comment in it", path)
	}
}
