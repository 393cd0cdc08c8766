package forbidden

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"tass/analyzers/analyzertest"
	"tass/classfile/symbol"
	"tass/config"
	"tass/driver"
	"tass/driver/finding"
	"tass/internal/devtools/testenv"
)

func Test(t *testing.T) {
	analyzertest.RunDescriptors(t, driver.Descriptor{Analyzer: Analyzer, Category: driver.Policy})
}

// runCheck applies a signature file to the Java runtime classes of tass, which needs no JDK.
func runCheck(t *testing.T, cfg config.Config, rules string) (*finding.Report, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "rules.txt")
	if err := os.WriteFile(path, []byte(rules), 0o666); err != nil {
		t.Fatal(err)
	}
	cfg.Inputs = []string{filepath.Join("..", "..", "internal", "jvmruntime", "classes", "shared")}
	cfg.Forbidden.Signatures = []string{path}
	return driver.Check(t.Context(), driver.Job{Config: &cfg, Analyzers: []*analysis.Analyzer{Analyzer}})
}

func TestInvalidRules(t *testing.T) {
	for _, test := range []struct{ rules, expected string }{
		{"\n# A comment.\njava.util.Dat", "rules.txt:3: there is no class java.util.Dat;"},
		{"\r\n\rjava.lang.System.out",
			"rules.txt:3: there is no class java.lang.System.out; for a member, write java.lang.System#out"},
		{"org.acme.Gone", "there is no class org.acme.Gone;"},
		{"java.lang.System#exitt(int)", "has no member exitt(int); did you mean exit(int)?"},
		{"java.lang.System#exit(long)", "has no member exit(long); it has exit(int)"},
		{"java.lang.System#exit", "exit(**) matches every method"},
		{"java.lang.System#out(**)", "has no member out(**)"},
		{"java.lang.Integer#<init>()", "it has <init>(int), <init>(java.lang.String)"},
		{"java.util.HexFormat#off()", "class java.util.HexFormat has no member off()"},
		{"@ignoreMissingClasses\njava.lang.System#quit()", "rules.txt:2: class java.lang.System has no member quit()"},
		{"java.util.Dat\njava.util.Date\njava.util.Vectro", "rules.txt:3: there is no class java.util.Vectro"},
		{"java.lang.System.exit(int)", "expected # between"},
		{"java.util.*#size()", "a class glob cannot have a member"},
		{"java.util.List#add(int index)", `invalid parameter type "int index"`},
		{"java.util.List#add(int", "closing parenthesis"},
		{"java.util.List#size() use length", "only @ and a message"},
		{"java.util.List#", "must follow the #"},
		{"java.util.List # a comment", "must follow the #"},
		{"@defaultMesage no", `did you mean "@defaultMessage"?`},
		{"@ignoreUnresolvable java.util.Date", "takes no argument"},
		{"@includeBundled jdk-unsafe", "jdk-unsafe.txt"},
		{"@includeBundled ../rules", "the name of a file in the same directory"},
		{"@maxRelease latest", "needs a Java release"},
	} {
		_, err := runCheck(t, config.Config{Complete: true}, test.rules)
		if err == nil || !strings.Contains(err.Error(), test.expected) {
			t.Errorf("%q: got %v, expected %q", test.rules, err, test.expected)
		}
	}
	_, err := runCheck(t, config.Config{Forbidden: config.Forbidden{Sets: []string{"systemout"}}}, "")
	if err == nil || !strings.Contains(err.Error(), `did you mean "system-out"?`) {
		t.Errorf("unknown set: got error %v, expected a suggestion", err)
	}
}

func TestAndroid(t *testing.T) {
	apiVersions := testenv.RequireSharedFile(t, "samples/api-versions.xml.gz")
	android := config.Config{Target: config.Target{Platform: []string{apiVersions}, MinAPI: 21}}
	r, err := runCheck(t, android, "android.os.LocaleList#size()\nandroid.app.Activity#isInMultiWindowMode()\n"+
		"android.app.Activity#nope(**)")
	if err != nil || len(r.Findings) != 1 ||
		!strings.Contains(r.Findings[0].Message, "line 3 names android.app.Activity#nope(**)") {
		t.Errorf("got %v, %v", r, err)
	}
}

// Each set is loaded as a signature file, so that an entry that no release has is an error.
func TestSetsResolve(t *testing.T) {
	for _, name := range listSetNames() {
		text, _ := sets.ReadFile("sets/" + name + ".txt")
		for _, release := range []int{6, 25} {
			cfg := config.Config{Complete: true, Target: config.Target{Releases: []int{release}}}
			if _, err := runCheck(t, cfg, string(text)); err != nil {
				t.Errorf("%s on Java %d: %v", name, release, err)
			}
		}
		if !strings.Contains(doc, name) {
			t.Errorf("the analyzer's documentation omits %s", name)
		}
	}
}

func TestSamples(t *testing.T) {
	archive := txtar.Parse([]byte(`complete = true
forbidden.signatures = ["forbidden-jdk-system-out.txt", "forbidden-jdk-unsafe-1.7.txt"]
-- app/Main.java --
import java.util.*;
class Main {
    void run(String s, java.io.RandomAccessFile file, RuntimeException e) throws Exception {
        e.printStackTrace();
        s.getBytes(0, 0, null, 0);
        s.getBytes("UTF-8");
        file.readLine();
        s.toUpperCase(Locale.ROOT);
        new GregorianCalendar(TimeZone.getDefault());
    }
}`))
	ruleCounts := map[string]int{"forbidden-jdk-system-out.txt": 4, "forbidden-jdk-unsafe-1.7.txt": 100}
	for name, expected := range ruleCounts {
		text, err := os.ReadFile(testenv.RequireSharedFile(t, "samples/"+name))
		if rules, _ := parseFile(name, string(text), rejectInclude); len(rules) != expected {
			t.Errorf("%s: %d rules, expected %d: %v", name, len(rules), expected, err)
		}
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: text})
	}
	var actual []string
	for _, f := range analyzertest.CheckFixture(t, archive, Analyzer).Findings {
		actual = append(actual, fmt.Sprint(f.Line, " ", f.Symbol))
	}
	expected := []string{
		"4 java.lang.Throwable.printStackTrace()", "5 java.lang.String.getBytes(int, int, byte[], int)",
		"7 java.io.DataInput.readLine()", "9 java.util.GregorianCalendar.<init>(java.util.TimeZone)",
	}
	slices.Sort(actual)
	if !slices.Equal(actual, expected) {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestSetsCoverJDKUnsafe(t *testing.T) {
	samples, err := loadFile(testenv.RequireSharedFile(t, "samples/forbidden-jdk-unsafe-1.7.txt"), map[string]bool{})
	if err != nil {
		t.Fatal(err)
	}
	builtIn, _, err := loadRules(&config.Config{Forbidden: config.Forbidden{Sets: listSetNames()}})
	if err != nil {
		t.Fatal(err)
	}
	for _, sample := range samples {
		if !slices.ContainsFunc(builtIn, func(r *rule) bool { return r.String() == sample.String() }) {
			t.Errorf("no set has %s", sample.signature)
		}
	}
}

func FuzzParseFile(f *testing.F) {
	f.Add("# c\r\n@defaultMessage m\na.B\na.*.C? @ n\n@ignoreUnresolvable\na.B#f\n" +
		"a.B#<init>(int[], a.B$C...)\na.B#m(**)")
	f.Fuzz(func(t *testing.T, text string) {
		rules, _ := parseFile("rules.txt", text, rejectInclude)
		for _, r := range rules {
			reparsed, err := parseSignature(r.String())
			if err != nil || reparsed.String() != r.String() || reparsed.kind != r.kind ||
				!slices.Equal(reparsed.parameters, r.parameters) {
				t.Errorf("%q is reparsed as %q: %v", r.signature, reparsed, err)
			}
			instance := strings.NewReplacer("*", "", "?", "x").Replace(r.class)
			if r.kind == globKind && !symbol.CompileGlob(r.class).Match(instance) {
				t.Errorf("%q does not match itself", r.class)
			}
		}
	})
}
