package config

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"tass/classfile/symbol"
)

var testAnalyzers = []string{"missingmethod", "reflection", "deprecated", "internalapi"}

// allKeysDocument sets every valid key.
const allKeysDocument = `release = [8, "1.8", 17]
platform = "stubs/bdj.zip"
platform-packages = "packages.txt"
max-class-version = 47.0
min-api = 21
inputs = ["target/classes"]
classpath = ['lib\*.jar']
classpath-file = "cp.txt"
complete = true
entry = "demo.Main#main"
add-exports = ["java.base/sun.nio.ch=ALL-UNNAMED"]
sources = ["src"]
baseline = "tass.baseline"
suppress-annotations = ["@com.acme.Trusted"]
on-violation = "throw"

[analyzers]
enable = ["deprecated"]
disable = "reflection"

[analyzers.internalapi]
severity = "error"

[[override]]
in = "com.acme.java17.**"
release = 17
platform = "a.jar"
platform-packages = "b.txt"
max-class-version = "61"
min-api = 26
enable = "reflection"
disable = "all"
severity = { missingmethod = "note" }

[[suppress]]
analyzer = "missingmethod"
in = "com.acme.compat.**"
symbol = "java.lang.Thread.onSpinWait*"
reason = """probed
[[suppress]] = not a key"""

[forbidden]
signatures = "rules.txt"
sets = ["system-out"]

[[forbidden.rule]]
signature = "java.lang.System#exit(int)"
message = "throw instead"
ignore-missing-classes = true
ignore-unresolvable = true
severity = "warning"

[[contract]]
class = "demo.Stack"
`

// enterTempDir changes to a new directory with files, given as pairs of path and content.
func enterTempDir(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		if err := os.MkdirAll(filepath.Dir(files[i]), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(files[i], []byte(files[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func mustParsePattern(text string) symbol.Pattern {
	p, err := symbol.ParsePattern(text)
	if err != nil {
		panic(err)
	}
	return p
}

func encodeUTF16(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestLoad(t *testing.T) {
	in := func(path string) string { return filepath.Join("p", path) }
	expected := &Config{
		Path: in(FileName),
		Target: Target{
			Releases: []int{8, 17}, Platform: []string{in("stubs/bdj.zip")}, PlatformPackages: in("packages.txt"),
			MaxClassVersion: ClassVersion{47, 0}, MinAPI: 21,
		},
		Inputs: []string{in("target/classes")}, Classpath: []string{in("lib/*.jar")},
		ClasspathFiles: []string{in("cp.txt")},
		Complete:       true, Entry: []symbol.Pattern{mustParsePattern("demo.Main#main")},
		AddExports: []string{"java.base/sun.nio.ch"},
		Sources:    []string{in("src")}, Baseline: in("tass.baseline"), SuppressAnnotations: []string{"Trusted"},
		Analyzers: Analyzers{
			[]string{"deprecated"}, []string{"reflection"}, map[string]Severity{"internalapi": Error},
		},
		Overrides: []Override{{
			Line:   24,
			In:     []symbol.Pattern{mustParsePattern("com.acme.java17.**")},
			Target: Target{[]int{17}, []string{in("a.jar")}, in("b.txt"), ClassVersion{61, 0}, 26, ""},
			Analyzers: Analyzers{
				[]string{"reflection"}, []string{All}, map[string]Severity{"missingmethod": Note},
			},
		}},
		Suppressions: []Suppression{{
			[]string{"missingmethod"}, mustParsePattern("com.acme.compat.**"),
			mustParsePattern("java.lang.Thread.onSpinWait*"),
			"probed\n[[suppress]] = not a key", 35,
		}},
		Forbidden: Forbidden{[]string{in("rules.txt")}, []string{"system-out"}, []ForbiddenRule{{
			Signature: "java.lang.System#exit(int)", Message: "throw instead", Severity: Warning, Line: 46,
			IgnoreMissingClasses: true, IgnoreUnresolvable: true,
		}}},
	}
	for name, text := range map[string]string{
		"clean":  allKeysDocument,
		"BOM":    "\ufeff" + allKeysDocument,
		"UTF-16": encodeUTF16(allKeysDocument),
		"CRLF":   strings.Replace(strings.ReplaceAll(allKeysDocument, "\n", "\r\n"), "probed\r", "probed", 1),
		"letter case": strings.NewReplacer(
			"release", "Release", `"error"`, `" ERROR"`, "missingmethod", "MissingMethod",
		).Replace(allKeysDocument),
	} {
		t.Run(name, func(t *testing.T) {
			enterTempDir(t, in(FileName), text)
			if actual, err := Load(in(FileName), testAnalyzers); err != nil || !reflect.DeepEqual(actual, expected) {
				t.Errorf("got  %+v, %v\nexpected %+v", actual, err, expected)
			}
		})
	}
}

func TestLoadErrors(t *testing.T) {
	for text, expected := range map[string]string{
		"\nrelase = 8":                                    `:2: unknown key "relase"; did you mean "release"?`,
		"release = 8\nRelease = 9":                        ":2: Release is set twice",
		"release = 'eight'":                               `:1: "eight" is not a Java release`,
		"release = 8\ninputs = [":                         ":2: ",
		"complete = 'yes'":                                ":1: complete must be true or false",
		"inputs = ['']":                                   ":1: a path cannot be empty",
		"min-api = 0":                                     "not an Android API level",
		"max-class-version = 8":                           "not a class-file version",
		"add-exports = 'sun.nio.ch'":                      "not a module and a package",
		"analyzers = 1":                                   ":1: analyzers must be a table",
		"suppress-annotations = 'com.*'":                  "not the name of an annotation",
		"[analyzers]\n\nenable = ['reflexion']":           `:3: unknown analyzer "reflexion"; did you mean`,
		"\n[analyzers.reflexion]\nseverity = 'note'":      `:2: unknown key "reflexion"; did you mean "reflection"?`,
		"[analyzers.reflection]\nseverity = 'warn'":       `:2: unknown severity "warn"; did you mean "warning"?`,
		"[analyzers]\nenable = 'all'\ndisable = 'all'":    `:1: analyzer "all" is both enabled and disabled`,
		"[analyzers]\nrelease = 8":                        `:2: release belongs at the top of the file`,
		"[[suppress]]\nin = 'a'\n[[suppress]]\nin = '**'": ":3: [[suppress]] matches every finding",
		"[[suppress]]\nin = 'a'\n[[suppress]]\nin = 'b.'": `:4: pattern "b." ends in a dot`,
		"[[override]]\nrelease = 9":                       `:1: [[override]] has no "in" key`,
		"\n[[forbidden.rule]]\nmessage = 'no'":            ":2: [[forbidden.rule]] has no signature",
	} {
		enterTempDir(t, FileName, text)
		_, err := Load(FileName, testAnalyzers)
		if err == nil || !strings.HasPrefix(err.Error(), FileName) || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: got %v, expected %s", text, err, expected)
		}
	}
}

func TestDecodeKnownKeysIgnoresOtherKeys(t *testing.T) {
	enterTempDir(t, FileName, allKeysDocument)
	var policy string
	keys := Keys{"on-violation": DecodeString(&policy, ParseString)}
	if err := DecodeFile(FileName, keys.DecodeKnownKeys); err != nil || policy != "throw" {
		t.Errorf("got %q, %v", policy, err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(allKeysDocument)
	f.Add("a.b = {c = [{d = 1}, {e.f = '''x'''''}]}\n[[g.h]]\n[[g.h]] # = [\n\"=\" = 1979-05-27")
	f.Fuzz(func(t *testing.T, text string) {
		document, err := parseDocument(text)
		if err != nil {
			return
		}
		err = schema{ParseString, testAnalyzers}.createRootKeys(&Config{}).Decode(document)
		located, ok := errors.AsType[lineError](err)
		if err != nil && (!ok || located.line < 1 || located.line > strings.Count(text, "\n")+1) {
			t.Errorf("%#v has no valid line number", err)
		}
	})
}
