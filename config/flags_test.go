package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func mustLoadFlags(t *testing.T, flags Flags) *Config {
	t.Helper()
	c, err := flags.Load(testAnalyzers)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestFindSearchesAncestorDirectories(t *testing.T) {
	enterTempDir(t, FileName, "inputs = 'app.jar'", "a/b/c", "")
	t.Chdir("a/b")
	actual := mustLoadFlags(t, Flags{}).Inputs
	if !slices.Equal(actual, []string{filepath.FromSlash("../../app.jar")}) {
		t.Errorf("inputs are %q", actual)
	}
	if actual := mustLoadFlags(t, Flags{NoConfig: true}); actual.Path != "" || actual.Inputs != nil {
		t.Errorf("NoConfig gives %+v", actual)
	}
}

func TestTargetFlags(t *testing.T) {
	enterTempDir(t, FileName, "platform = 'api.xml'\nmin-api = 21")
	for _, test := range []struct {
		flags    Flags
		expected Target
	}{
		{Flags{}, Target{Platform: []string{"api.xml"}, MinAPI: 21}},
		{Flags{MinAPI: "26"}, Target{Platform: []string{"api.xml"}, MinAPI: 26}},
		{Flags{Releases: []string{"17", "1.8", "17"}}, Target{Releases: []int{8, 17}}},
	} {
		if actual := mustLoadFlags(t, test.flags).Target; !reflect.DeepEqual(actual, test.expected) {
			t.Errorf("%+v gives %+v", test.flags, actual)
		}
	}
}

func TestEnableAndDisableFlags(t *testing.T) {
	enterTempDir(t, FileName, "[analyzers]\nenable = 'deprecated'\ndisable = 'reflection'")
	for expected, flags := range map[string]Flags{
		"missingmethod deprecated internalapi": {},
		"missingmethod reflection internalapi": {Enable: []string{"Reflection"}, Disable: []string{"deprecated"}},

		"reflection": {Enable: []string{"reflection"}, Disable: []string{All}},
		"missingmethod reflection deprecated internalapi": {Enable: []string{All}},
	} {
		c := mustLoadFlags(t, flags)
		isDisabled := func(name string) bool { return !c.IsEnabled(name, name != "deprecated") }
		enabled := slices.DeleteFunc(slices.Clone(testAnalyzers), isDisabled)
		if actual := strings.Join(enabled, " "); actual != expected {
			t.Errorf("%+v enables %q, expected %q", flags, actual, expected)
		}
	}
}

func TestPartial(t *testing.T) {
	enterTempDir(t, FileName, "inputs = '*.jar'\nrelease = [8, 11]", "a.jar", "", "b.jar", "")
	for _, test := range []struct {
		flags    Flags
		expected bool
	}{
		{Flags{}, false},
		{Flags{Inputs: []string{"./b.jar", "a.jar"}, Releases: []string{"8", "11", "17"}}, false},
		{Flags{Inputs: []string{"a.jar"}}, true},
		{Flags{Releases: []string{"11"}}, true},
		{Flags{Entry: []string{"demo.Main"}}, true},
		{Flags{NoConfig: true, Inputs: []string{"a.jar"}}, false},
	} {
		if actual := mustLoadFlags(t, test.flags).Partial; actual != test.expected {
			t.Errorf("%+v: Partial is %t", test.flags, actual)
		}
	}
}

func TestUnbuiltInputs(t *testing.T) {
	enterTempDir(t, FileName, "allow-unbuilt = true\ninputs = ['a/classes', 'b/classes', 'c/*.jar']",
		"a/classes/A.class", "")
	c := mustLoadFlags(t, Flags{})
	if filepath.ToSlash(fmt.Sprint(c.Inputs, c.Unbuilt)) != "[a/classes] [b/classes c/*.jar]" || !c.Partial {
		t.Errorf("got %+v", c)
	}
	if c := mustLoadFlags(t, Flags{Inputs: []string{"a/classes", "typo"}}); len(c.Inputs) != 2 {
		t.Errorf("an argument was removed: %q", c.Inputs)
	}
	enterTempDir(t, FileName, "allow-unbuilt = true\ninputs = 'a/classes'")
	if c := mustLoadFlags(t, Flags{}); len(c.Inputs) != 1 {
		t.Errorf("the only input was removed")
	}
}

func TestVariablesInPaths(t *testing.T) {
	sdk := t.TempDir()
	t.Setenv("SDK", sdk)
	enterTempDir(t, FileName, "platform = ['${SDK}/android-35', 'A$SDK.class']")
	actual := mustLoadFlags(t, Flags{}).Target.Platform
	if !slices.Equal(actual, []string{filepath.Join(sdk, "android-35"), "A$SDK.class"}) {
		t.Errorf("got %q", actual)
	}
	t.Setenv("SDK", "")
	_, err := Load(FileName, testAnalyzers)
	if fmt.Sprint(err) != FileName+":1: the environment variable SDK is not set" {
		t.Errorf("got %v", err)
	}
}

func TestClasspath(t *testing.T) {
	list := func(entries ...string) string { return strings.Join(entries, string(os.PathListSeparator)) }
	enterTempDir(t, "lib/b.jar", "", "lib/a.JAR", "", "lib/notes.txt", "", "odd[1]/c.jar", "",
		"maven.txt", list("x y.jar", "z.jar"),
		"filter.txt", "classpath="+list("x y.jar", "z.jar")+"\n",
		"windows.txt", encodeUTF16("x y.jar;z.jar\r\n"),
		"lines.txt", "# mine\n\"x y.jar\"\n\n z.jar \n",
		"empty.txt", "")
	for _, test := range []struct {
		flags    Flags
		expected string
	}{
		{Flags{Classpath: []string{list("lib/b.jar", "", "lib/*"), "odd[1]/*.jar"}},
			"[lib/b.jar lib/a.JAR odd[1]/c.jar]"},
		{Flags{Classpath: []string{""}}, "[]"},
		{Flags{Classpath: []string{"first.jar"}, ClasspathFiles: []string{"maven.txt"}}, "[first.jar x y.jar z.jar]"},
		{Flags{ClasspathFiles: []string{"filter.txt"}}, "[x y.jar z.jar]"},
		{Flags{ClasspathFiles: []string{"windows.txt"}}, "[x y.jar z.jar]"},
		{Flags{ClasspathFiles: []string{"lines.txt"}}, "[x y.jar z.jar]"},
		{Flags{ClasspathFiles: []string{"empty.txt"}}, "[]"},
	} {
		c := mustLoadFlags(t, test.flags)
		paths, err := c.ExpandClasspath()
		if actual := filepath.ToSlash(fmt.Sprint(paths)); err != nil || actual != test.expected || !c.Complete {
			t.Errorf("%+v: got %s, %v, complete %t", test.flags, actual, err, c.Complete)
		}
	}
}

func TestPathErrors(t *testing.T) {
	enterTempDir(t, "app.jar", "PK\x03\x04")
	_, noMatch := (&Config{Inputs: []string{"*.war"}}).ExpandInputs()
	_, noFile := (&Config{ClasspathFiles: []string{"cp.txt"}}).ExpandClasspath()
	_, notText := (&Config{ClasspathFiles: []string{"app.jar"}}).ExpandClasspath()
	_, noSources := (&Flags{Sources: []string{"scr"}}).Load(testAnalyzers)
	for expected, err := range map[string]error{
		"*.war: no file matches": noMatch, "cp.txt": noFile, "app.jar: not a text file": notText,
		"scr: no such source directory": noSources,
	} {
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected %s", err, expected)
		}
	}
}

func TestListFilesFollowsIncludes(t *testing.T) {
	enterTempDir(t, "rules/a.txt", "\ufeff@includeBundled b\r\n# @includeBundled comment",
		"rules/b.txt", "@includeBundled a\r @INCLUDEBUNDLED\tmissing ")
	c := Config{Forbidden: Forbidden{Signatures: []string{filepath.Join("rules", "a.txt")}}}
	actual := filepath.ToSlash(strings.TrimSpace(strings.Join(c.ListFiles(), " ")))
	if expected := "rules/a.txt rules/b.txt rules/missing.txt"; actual != expected {
		t.Errorf("ListFiles() = %q, expected %q", actual, expected)
	}
}

func FuzzClasspath(f *testing.F) {
	f.Add("classpath=a.jar:b.jar;\"c d.jar\"\r\n# e")
	f.Fuzz(func(t *testing.T, text string) {
		for _, entry := range parseClasspath(text) {
			if entry == "" || strings.ContainsAny(entry, ";\r\n") {
				t.Errorf("entry %q", entry)
			}
		}
	})
}
