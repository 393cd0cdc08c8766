package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tass/driver/format"
	"tass/internal/devtools/testenv"
)

// validArguments has, for each command with a flag that can name a file, the
// arguments with which it reaches the point of writing.
var validArguments = map[string][]string{
	"check":          {"--release 8 app.jar"},
	"diff":           {"--release 8 other.jar app.jar"},
	"api":            {"other.jar app.jar"},
	"range":          {"app.jar"},
	"modules":        {"--release 17 app.jar"},
	"jvm-options":    {"--release 17 app.jar"},
	"db add":         {"survey.tdb app.jar"},
	"db list":        {"survey.tdb"},
	"db report":      {"survey.tdb", "survey.tdb --who java.lang.Object"},
	"db export":      {"survey.tdb", "survey.tdb --html"},
	"db serve":       nil, // does not terminate
	"contract check": {"--contracts contracts.toml --release 17 app.jar"},
	"contract weave": {"--contracts contracts.toml --release 17 --output woven.jar app.jar"},
	"contract agent": {"--contracts contracts.toml --output agent.jar"},
	"contract eval":  {"a a"},
	"verify":         {"--check src", "--output out src"},
	"violations":     {"run.jsonl"},
	"rule-digest":    {""},
}

// userFiles are inputs, and unrelated files that resemble an output.
var userFiles = map[string]string{
	"contracts.toml": "[[contract]]\nclass = \"java.lang.String\"\nmethod.\"*(..)\".requires = \"true\"\n",
	"src/A.java":     "class A {{ /*VERIFY true*/ }}\n",
	"run.jsonl":      `{"version":1,"kind":"verify","file":"A.java","line":1,"message":"VERIFY false: x"}` + "\n",
	"package.json":   `{"name": "demo"}` + "\n",
	"pom.xml":        `<?xml version="1.0"?>` + "\n<project/>\n",
	"notes.txt":      "notes\n",
}

type projectFixture struct {
	*testing.T
	directory string
}

func newProjectFixture(t *testing.T) projectFixture {
	t.Parallel()
	p := projectFixture{t, t.TempDir()}
	jar, err := os.ReadFile(filepath.Join(testenv.FindRoot(t), "testdata/example", "app.jar"))
	if err != nil {
		t.Fatal(err)
	}
	p.writeFile("app.jar", string(jar))
	p.writeFile("other.jar", string(jar))
	for name, content := range userFiles {
		p.writeFile(name, content)
	}
	p.requireSuccess("db add survey.tdb app.jar")
	return p
}

func (p projectFixture) writeFile(name, content string) {
	path := filepath.Join(p.directory, name)
	_ = os.MkdirAll(filepath.Dir(path), 0o777) // WriteFile fails if this does
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		p.Fatal(err)
	}
}

func (p projectFixture) readFile(name string) []byte {
	content, _ := os.ReadFile(filepath.Join(p.directory, name)) // a removed file compares unequal
	return content
}

func (p projectFixture) runTass(arguments string) (exitCode int, output []byte) {
	cmd := exec.CommandContext(p.Context(), "tass", strings.Fields(arguments)...)
	cmd.Dir = p.directory
	cmd.Env = append(os.Environ(), "TASS_CACHE_DIR="+filepath.Join(p.directory, ".cache"))
	output, _ = cmd.CombinedOutput()
	return cmd.ProcessState.ExitCode(), output
}

func (p projectFixture) requireSuccess(arguments string) {
	p.Helper()
	if exitCode, output := p.runTass(arguments); exitCode != 0 && exitCode != 1 {
		p.Fatalf("tass %s: exit code %d\n%s", arguments, exitCode, output)
	}
}

func listDescendantCommands(parent *cobra.Command) (commands []*cobra.Command) {
	for _, cmd := range parent.Commands() {
		commands = append(append(commands, cmd), listDescendantCommands(cmd)...)
	}
	return commands
}

func listStringFlags(cmd *cobra.Command) (flags []*pflag.Flag) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.NoOptDefVal == "" { // which a Boolean flag has
			flags = append(flags, flag)
		}
	})
	return flags
}

// Every flag gets the name of a user's file, so a new flag that writes without
// the output check fails here without being listed anywhere.
func TestNoFlagOverwritesUserFiles(t *testing.T) {
	for _, cmd := range listDescendantCommands(newRootCommand()) {
		name, flags := strings.TrimPrefix(cmd.CommandPath(), "tass "), listStringFlags(cmd)
		variants, isListed := validArguments[name]
		if !isListed && len(flags) > 0 {
			t.Errorf("add the command %q to validArguments", name)
		}
		for _, arguments := range variants {
			t.Run(name, func(t *testing.T) {
				p := newProjectFixture(t)
				p.requireSuccess(name + " " + arguments)
				for _, flag := range flags {
					p.assertFlagPreservesFiles(name+" "+arguments, flag)
				}
			})
		}
	}
}

func (p projectFixture) assertFlagPreservesFiles(command string, flag *pflag.Flag) {
	paths, prefix := []string{"notes.txt"}, ""
	if flag.Name == "format" {
		prefix = "json:"
	}
	if strings.Contains(flag.Usage, "writ") {
		paths = append(paths, "app.jar", "other.jar", "contracts.toml", "src/A.java", "run.jsonl",
			"package.json", "pom.xml", "survey.tdb")
	}
	for _, path := range paths {
		expected := p.readFile(path)
		arguments := command + " --" + flag.Name + " " + prefix + path
		p.runTass(arguments)
		if !bytes.Equal(p.readFile(path), expected) {
			p.Fatalf("tass %s changed %s", arguments, path)
		}
	}
}

func TestRerunReplacesOwnOutput(t *testing.T) {
	commands := []string{
		"check app.jar --write-baseline",
		"range app.jar -f text -o",
		"range app.jar -f json -o",
		"range app.jar -f markdown -o",
		"range app.jar -f html -o",
		"diff app.jar other.jar -o",
		"diff --old-release 25 --release 8 app.jar -o",
		"db export survey.tdb -f csv -o",
		"db export survey.tdb -f jsonl -o",
		"db export survey.tdb --html -o",
		"contract weave --contracts contracts.toml --release 17 app.jar -o",
		"contract agent --contracts contracts.toml -o",
		"violations run.jsonl -o",
		"verify --check src --report",
	}
	for _, f := range format.All {
		commands = append(commands,
			"check --release 8 app.jar -f "+f.Name+" -o", "check --release 25 app.jar -f "+f.Name+" -o")
	}
	for _, query := range []string{"list", "report", "report --release 17", "report --who java.lang.Object"} {
		for _, format := range []string{"text", "json", "csv"} {
			commands = append(commands, "db "+query+" survey.tdb -f "+format+" -o")
		}
	}
	p := newProjectFixture(t)
	for _, command := range commands {
		p.writeFile("result", "") // as mktemp creates it
		p.requireSuccess(command + " result")
		p.requireSuccess(command + " result")
	}
}
