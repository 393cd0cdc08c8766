package forbidden

import (
	"archive/zip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"tass/config"
	"tass/driver"
)

func TestInvalidRulesWithoutClassPath(t *testing.T) {
	for rules, expected := range map[string]string{
		"Date":                              "did you mean java.sql.Date or java.util.Date?",
		"Map.Entry":                         "did you mean java.util.Map$Entry?",
		"System.out":                        "for a member, write System#out",
		"Thread.sleep":                      "for a member, write Thread#sleep(**)",
		"org.acme.Util.help":                "for a member, write org.acme.Util#help",
		"@ignoreMissingClasses\nSystem.out": "for a member, write System#out",
		"javax.swing":                       "javax.swing is a package",
		"javax.swing.JFram":                 "there is no class javax.swing.JFram",
		"org.acme.Util#f(java.util.Lsit)":   "the parameter type java.util.Lsit does not exist",
		"org.acme.Util#f(List)":             "write the type List with its package",
		"java.utl.**":                       "matches no class of any Java release",
		"javax.swing.Jx*":                   "matches no class of any Java release",
		"java.lang.System.*":                "write java.lang.System for the class and its members",
		"*Date":                             "start it with a package",
	} {
		if _, err := runCheck(t, config.Config{}, rules); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: got %v, expected %q", rules, err, expected)
		}
	}
}

func TestRuleWarnings(t *testing.T) {
	for rules, expected := range map[string]string{
		"org.acme.Util#help()":               "which tass could not find",
		"org.acme.Util#a()\norg.acme.Util#b": "line 1 names org.acme.Util#a()",
		"javax.annotation.Nullable":          "which tass could not find",
		"org.acme.**":                        "matches no known class",
		"java.lang.Integer#MAX_VALUE":        "probably a compile-time constant",
		"":                                   "the signature file has no rules",
		"# A comment.\n@defaultMessage none": "the signature file has no rules",
		"java.io.File#separatorChar":         "",
		"java.net.http.*\njavax.xml.bind.**": "",
		"@ignoreMissingClasses\norg.acme.**\norg.acme.Util#help()\njava.gone.*": "",
	} {
		r, err := runCheck(t, config.Config{Target: config.Target{Releases: []int{8, 17}}}, rules)
		if err != nil {
			t.Errorf("%q: %v", rules, err)
			continue
		}
		var messages []string
		for _, f := range r.Findings {
			if f.Class == "" && f.Severity == config.Warning {
				messages = append(messages, f.Message)
			}
		}
		if len(messages) != min(len(expected), 1) || !strings.Contains(strings.Join(messages, ""), expected) {
			t.Errorf("%q: got %q, expected %q", rules, messages, expected)
		}
	}
}

// The second module has the class that the rules name.
func TestRulesAreValidatedAcrossModules(t *testing.T) {
	modules := []config.Module{
		{Name: "first", Inputs: []string{filepath.Join("testdata", "record-components.classes.zip")}},
		{Name: "second", Inputs: []string{filepath.Join("testdata", "constants.classes.zip")}},
	}
	for i := range modules {
		modules[i].Inputs = []string{extractClasses(t, modules[i].Inputs[0])}
		modules[i].Classpath = []string{}
	}
	for _, test := range []struct {
		signature, expectedError string
		isPartial                bool
	}{
		{signature: "demo.Limits#COMPUTED"},
		{signature: "demo.Limits#COMPUTD", expectedError: "did you mean COMPUTED?"},
		{signature: "demo.Limits#INLINED", expectedError: "is a compile-time constant"},
		{signature: "demo.Limit", expectedError: "there is no class demo.Limit;"},
		{signature: "demo.Limit", isPartial: true},
	} {
		cfg := config.Config{Modules: modules, Partial: test.isPartial}
		cfg.Forbidden.Rules = []config.ForbiddenRule{{Signature: test.signature}}
		r, err := driver.Check(t.Context(), driver.Job{Config: &cfg, Analyzers: []*analysis.Analyzer{Analyzer}})
		switch {
		case (err != nil) != (test.expectedError != ""),
			err != nil && !strings.Contains(err.Error(), test.expectedError):
			t.Errorf("%+v: got error %v", test, err)
		case err == nil && (len(r.Findings) == 0 || (r.Findings[0].Severity == config.Warning) != test.isPartial):
			t.Errorf("%+v: got findings %v", test, r.Findings)
		}
	}
}

// extractClasses returns the directory of input classes of a compiled fixture.
func extractClasses(t *testing.T, fixturePath string) string {
	t.Helper()
	reader, err := zip.OpenReader(fixturePath)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	directory := t.TempDir()
	if err := os.CopyFS(directory, reader); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(directory, "app")
}

func TestConfiguredRulesIgnoreResolutionFailures(t *testing.T) {
	for _, test := range []struct {
		rule    config.ForbiddenRule
		isValid bool
	}{
		{config.ForbiddenRule{Signature: "org.acme.Absent"}, false},
		{config.ForbiddenRule{Signature: "org.acme.Absent", IgnoreMissingClasses: true}, true},
		{config.ForbiddenRule{Signature: "java.lang.System#absent", IgnoreMissingClasses: true}, false},
		{config.ForbiddenRule{Signature: "java.lang.System#absent", IgnoreUnresolvable: true}, true},
	} {
		cfg := config.Config{Complete: true, Forbidden: config.Forbidden{Rules: []config.ForbiddenRule{test.rule}}}
		if _, err := runCheck(t, cfg, "java.util.Vector"); (err == nil) != test.isValid {
			t.Errorf("%+v: got error %v", test, err)
		}
	}
}

func TestIncludeBundled(t *testing.T) {
	directory := t.TempDir()
	for name, text := range map[string]string{
		"a-1.1.txt": "@defaultMessage outer\n@includeBundled a-1.0\njava.util.Date\n@includeBundled jdk-non-portable",
		"a-1.0.txt": "@includeBundled a-1.1\njava.util.Vector\n@defaultMessage inner",
	} {
		if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	rules, err := loadFile(filepath.Join(directory, "a-1.1.txt"), map[string]bool{})
	if err != nil {
		t.Fatal(err)
	}
	var actual []string
	for _, r := range rules[:3] {
		actual = append(actual, filepath.Base(r.file)+" "+r.class+" "+r.message[:min(len(r.message), 5)])
	}
	expected := []string{"a-1.0.txt java.util.Vector ", "a-1.1.txt java.util.Date outer", "non-portable apple.** it is"}
	if !slices.Equal(actual, expected) {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}
