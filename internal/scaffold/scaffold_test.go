package scaffold

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"tass/analyzers"
	"tass/config"
)

// Each archive in testdata is a repository. Its comment is the file that tass
// init should write, without the comments that are the same in all of them.
// UPDATE=1 rewrites it.
func TestRepositories(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			requireNoError(t, err)
			files, err := txtar.FS(archive)
			requireNoError(t, err)
			dir := filepath.Join(t.TempDir(), "repository")
			requireNoError(t, os.CopyFS(dir, files))
			actual := stripBoilerplate(generateDraft(t, dir).Text)
			if os.Getenv("UPDATE") != "" {
				archive.Comment = []byte(actual)
				requireNoError(t, os.WriteFile(path, txtar.Format(archive), 0o666))
			} else if actual != string(archive.Comment) {
				t.Errorf("got:\n%s\nexpected:\n%s", actual, archive.Comment)
			}
		})
	}
}

// generateDraft also saves the draft, and checks that it loads. The subdirectories .home and .sdk
// serve as the home directory and the Android SDK.
func generateDraft(t *testing.T, dir string) *Draft {
	t.Helper()
	for name, subdirectory := range map[string]string{
		"HOME": ".home", "USERPROFILE": ".home", "ANDROID_HOME": ".sdk", "ANDROID_SDK_ROOT": ".sdk",
	} {
		t.Setenv(name, filepath.Join(dir, subdirectory))
	}
	draft, err := New(dir)
	requireNoError(t, err)
	path := filepath.Join(dir, config.FileName)
	requireNoError(t, draft.Save(path))
	var known []string
	for _, a := range slices.Concat(analyzers.Default, analyzers.Optional) {
		known = append(known, a.Name)
	}
	if _, err := config.Load(path, known); err != nil {
		t.Fatalf("%v\n%s", err, draft.Text)
	}
	return draft
}

func stripBoilerplate(text string) string {
	return strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool {
		hasPrefix := func(prefix string) bool { return strings.HasPrefix(line, prefix) }
		isSpecific := slices.ContainsFunc([]string{"# TODO", "# Settings", "# No release"}, hasPrefix)
		return line == "\n" || line[0] == '#' && !isSpecific
	}), "")
}

func TestInlineSignaturesKeepDirectives(t *testing.T) {
	const pom = `<project><build><plugins><plugin><artifactId>forbiddenapis</artifactId><configuration><signatures>
		a.Required
		@ignoreMissingClasses
		a.OptionalClass
		@ignoreUnresolvable
		a.Optional#member
	</signatures></configuration></plugin></plugins></build></project>`
	dir := t.TempDir()
	requireNoError(t, os.CopyFS(dir, fstest.MapFS{"pom.xml": {Data: []byte(pom)}, "src/main/java/A.java": {}}))
	const expected = `[[forbidden.rule]]
signature = "a.Required"
[[forbidden.rule]]
signature = "a.OptionalClass"
ignore-missing-classes = true
[[forbidden.rule]]
signature = "a.Optional#member"
ignore-unresolvable = true
`
	if actual := stripBoilerplate(generateDraft(t, dir).Text); !strings.HasSuffix(actual, expected) {
		t.Errorf("got:\n%s\nexpected suffix:\n%s", actual, expected)
	}
}

func TestMalformedPOM(t *testing.T) {
	dir := t.TempDir()
	requireNoError(t, os.WriteFile(filepath.Join(dir, "pom.xml"), []byte("<project>\n<modules>\n</project>"), 0o666))
	if _, err := New(dir); err == nil || !strings.Contains(err.Error(), "pom.xml: XML syntax error on line 3") {
		t.Errorf("got %v", err)
	}
}

// FuzzBuildFiles checks that the draft loads for any build file.
func FuzzBuildFiles(f *testing.F) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	for _, path := range paths {
		archive, _ := txtar.ParseFile(path)
		for _, file := range archive.Files {
			if strings.Contains(file.Name, ".gradle") || strings.HasSuffix(file.Name, "pom.xml") {
				f.Add(file.Data)
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		// A path outside the temporary directory would make the test scan the whole file system.
		if regexp.MustCompile(`\.\.|[>"']/`).Match(data) {
			t.Skip()
		}
		files := fstest.MapFS{
			"src/main/java/a/A.java": {}, "build.gradle": {Data: data}, "settings.gradle": {Data: data},
		}
		if strings.HasPrefix(string(data), "<") {
			files = fstest.MapFS{"src/main/java/a/A.java": {}, "pom.xml": {Data: data}}
		}
		dir := t.TempDir()
		requireNoError(t, os.CopyFS(dir, files))
		if _, err := New(dir); err == nil {
			generateDraft(t, dir)
		}
	})
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
