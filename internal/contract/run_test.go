package contract

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/testenv"
	"tass/internal/violation"
)

func TestExamples(t *testing.T) {
	t.Parallel()
	type run struct {
		scenario       string
		expectedStatus int
		expectedOutput string
	}
	for example, runs := range map[string][]run{
		"stack": {
			{"", 0, "popped 2"},
			{"overflow", 1, "contracts.toml:8: demo.BoundedStack.push(int): requires size < items.length is false\n" +
				"    size = 2\n    items = [1, 2]\n    items.length = 2\n    blame: the caller, " +
				"demo.Main.main(Main.java:11)"},
			{"clear", 1, "is false on return\n    size = -1\n    blame: the method, demo.BoundedStack.clear"},
		},
		"channel": {
			{"", 0, "read 42"},
			{"closed", 1, "call close() [closed]; call read()\n    blame: the caller"},
			{"twice", 1, "ensures-future X(!acquired U released) is false"},
			{"leak", 70, "is still unmet when the program ends"},
		},
		"secrets":  {{"", 0, "sent: my password is ***"}, {"leak", 70, "!(!sanitised S secret) is false"}},
		"iterator": {{"", 0, "three"}, {"unchecked", 1, "java.util.Iterator.next(): requires-past Y more is false"}},
	} {
		t.Run(example, func(t *testing.T) {
			w := newTestFixture(t)
			w.copyDirectory(filepath.Join(testenv.FindRoot(t), "examples", "contracts", example))
			w.compileSources(8)
			w.weaveClasses()
			for _, release := range []int{8, 17, 25} {
				for _, launchMode := range launchModes {
					for _, r := range runs {
						output := w.runJava(release, r.expectedStatus,
							append(slices.Clone(launchMode), "demo.Main", r.scenario)...)
						w.assertContains(output, r.expectedOutput)
						if strings.Contains(output, "swordfish") ||
							r.expectedStatus == 0 && strings.Contains(output, "toml") {
							t.Errorf("Java %d %v: %s", release, launchMode, output)
						}
					}
				}
			}
		})
	}
}

// Semantics.java asserts which calls violate which clause.
func TestContractSemantics(t *testing.T) {
	t.Parallel()
	for _, release := range []int{8, 25} {
		t.Run(fmt.Sprint(release), func(t *testing.T) {
			w := newTestFixture(t)
			w.copyDirectory("testdata/semantics")
			w.compileSources(release)
			w.weaveClasses()
			w.checkTypeAnnotations(release)
			before := w.runJava(release, 0, "-cp", "classes", "Unchanged")
			for _, launchMode := range launchModes {
				w.assertContains(w.runJava(release, 0, append(slices.Clone(launchMode), "Semantics")...),
					"all as expected")
				if after := w.runJava(release, 0, append(slices.Clone(launchMode), "Unchanged")...); after != before {
					t.Errorf("%v changes what the program sees from\n%s\nto\n%s", launchMode, before, after)
				}
			}
		})
	}
}

// checkTypeAnnotations uses javap to check that a type annotation still refers to its instruction.
func (w testFixture) checkTypeAnnotations(release int) {
	listing := w.runCommand(0, conformance.JDK(testenv.RequireJDK(w, release)).NewCommand("javap",
		"-J-XX:TieredStopAtLevel=1", "-v", "-cp", "woven.jar", "Unchanged"))
	_, work, _ := strings.Cut(listing, " work(int);")
	found := regexp.MustCompile(`NEW, offset=(\d+)`).FindStringSubmatch(work)
	if found == nil {
		w.Fatal("the annotation is missing:", work)
	}
	w.assertContains(work, " "+found[1]+": new ", "LOCAL_VARIABLE", "EXCEPTION_PARAMETER")
}

func TestSignedAndMultiReleaseJars(t *testing.T) {
	w := newTestFixture(t)
	w.copyDirectory(filepath.Join(testenv.FindRoot(t), "examples", "contracts", "stack"))
	w.compileSources(8)
	files := map[string][]byte{
		manifestPath: []byte("Multi-Release: true\n"), "META-INF/KEY.SF": nil, "META-INF/KEY.RSA": nil,
	}
	for _, class := range []string{"demo/Main.class", "demo/BoundedStack.class"} {
		data, err := os.ReadFile(w.resolvePath("classes/" + class))
		w.requireNoError(err)
		files[class], files["META-INF/versions/11/"+class] = data, data
	}
	w.requireNoError(writeJar(w.resolvePath("app.jar"), files))
	w.assertContains(w.runTass(0, "weave", "--contracts", "contracts.toml", "--output", "woven.jar", "app.jar"),
		"app.jar is not signed", "in 2 classes")
	w.assertContains(w.runJava(17, 1, "-cp", "woven.jar", "demo.Main", "overflow"),
		"requires size < items.length is false")
	if woven, _ := os.ReadFile(w.resolvePath("woven.jar")); strings.Contains(string(woven), "META-INF/KEY") {
		t.Error("expected woven.jar to have no signature files")
	}
}

func TestClassesWithoutFramesOrInvokeDynamic(t *testing.T) {
	w := newTestFixture(t)
	w.copyDirectory("testdata/legacy")
	w.compileSources(8, "-source", "1.3", "-target", "1.1", "-XDjsrlimit=0")
	w.weaveClasses()
	var kinds []string
	for _, v := range w.collectViolations(25, "Legacy") {
		kinds = append(kinds, v.Kind)
	}
	if expected := "[requires invariant requires-past]"; fmt.Sprint(kinds) != expected {
		t.Errorf("actual %v, expected %s", kinds, expected)
	}
}

func TestThreadsAndShortLivedObjects(t *testing.T) {
	w := newTestFixture(t)
	w.copyDirectory("testdata/threads")
	w.compileSources(8)
	w.weaveClasses()
	var actual []string
	for _, v := range w.collectViolations(17, "-Xmx16m", "Threads") {
		actual = append(actual, v.Message)
	}
	expected := []string{
		"Threads$Lease.acquire(): ensures-future F released is still unmet when the object is collected",
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestReportsAfterSuperCallAndStackOverflow(t *testing.T) {
	w := newTestFixture(t)
	w.copyDirectory("testdata/reports")
	w.compileSources(8)
	w.weaveClasses()
	var actual []string
	for _, v := range w.collectViolations(17, "Reports", "super") {
		actual = append(actual,
			v.Kind+" "+strings.TrimSuffix(strings.TrimPrefix(v.Subject, "Reports$"), ".identity(int)"))
	}
	// A super call is deduplicated, but a call on another object is not.
	throughSuper := []string{"requires Plain", "ensures Base"}
	expected := slices.Concat(throughSuper,
		[]string{"requires Wrapper", "requires Base", "ensures Base", "ensures Wrapper"}, throughSuper, throughSuper)
	if !slices.Equal(actual, expected) {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
	for scenario, stack := range map[string]string{"recurseForever": "-Xss256k", "shallow": "-Xss180k"} {
		all := w.collectViolations(25, stack, "Reports", scenario)
		if !slices.ContainsFunc(all, func(r violation.Record) bool { return r.Clause == "x > 0" }) {
			t.Errorf("%s: the last violation is not among the %d in the log", scenario, len(all))
		}
	}
}

// A method of nearly 64 KB with a loop around it needs a trampoline at each end.
func TestLongBranches(t *testing.T) {
	w := newTestFixture(t)
	source := func(calls int) string {
		return `public class Far { static int run(java.util.List<String> list) {
			int n = 0; for (int i = 0; i < 2; i++) { if (i >= 0) {` +
			strings.Repeat("n += list.size();", calls) + `} } return n; }
			public static void main(String[] args) { System.out.println(run(java.util.Arrays.asList("a"))); } }`
	}
	w.writeFile("Far.java", source(1200))
	w.writeFile("contracts.toml", "[[contract]]\nclass = 'java.util.List'\nmethod.'size()'.ensures = ['result >= 0']")
	w.compileSources(8)
	w.weaveClasses()
	w.assertContains(w.runJava(17, 0, "-cp", "woven.jar", "Far"), "2400")

	// With more calls, the hooks are outlined into synthetic methods.
	w.writeFile("Far.java", source(3000))
	w.compileSources(8)
	w.assertContains(w.runTass(0, "weave", "--contracts", "contracts.toml", "--output", "woven.jar", "classes"),
		"3,000 call sites")
	w.assertContains(w.runJava(17, 0, "-cp", "woven.jar", "Far"), "6000")
	w.writeFile("contracts.toml", "[[contract]]\nclass = 'java.util.List'\nmethod.'size()'.requires = 'isEmpty()'")
	w.weaveClasses()
	w.assertContains(w.runJava(17, 1, "-cp", "woven.jar", "Far"), "blame: the caller, Far.run(Far.java:2)")

	// The hooks of constructor calls cannot be outlined.
	w.writeFile("Far.java", strings.ReplaceAll(source(3000), "list.size()", `new String("a").length()`))
	w.writeFile("contracts.toml",
		"[[contract]]\nclass = 'java.lang.String'\nmethod.'new(String s)'.ensures = 'equals(s)'")
	w.compileSources(8)
	w.runTass(0, "agent", "--contracts", "contracts.toml", "--output", "agent.jar")
	w.assertContains(w.runTass(1, "check", "--contracts", "contracts.toml", "classes"), "cannot weave Far",
		"run(java.util.List)", "64 KB")
	w.assertContains(w.runJava(17, 2, "-javaagent:agent.jar", "-cp", "classes", "Far"), "CANNOT WEAVE Far", "64 KB")
	w.assertContains(w.runJava(17, 0, "-javaagent:agent.jar", "-Dtass.on-violation=log", "-cp", "classes", "Far"),
		"CANNOT WEAVE Far", "6000")
}

func TestAgent(t *testing.T) {
	w := newTestFixture(t)
	w.copyDirectory("testdata/plugin")
	w.compileSources(8)
	for _, class := range []string{"Base.class", "Plugin.class"} {
		w.requireNoError(os.MkdirAll(w.resolvePath("plugins"), 0o777))
		w.requireNoError(os.Rename(w.resolvePath("classes/"+class), w.resolvePath("plugins/"+class)))
	}
	w.runTass(0, "agent", "--contracts", "contracts.toml", "--output", "agent.jar")
	run := func(expectedStatus int, flags ...string) string {
		return w.runJava(17, expectedStatus, append(flags, "-javaagent:agent.jar", "-cp", "classes", "Host")...)
	}
	// The plugin and its superclass are on no class path, and in a loader that sees only the JDK.
	w.assertContains(run(1), "Plugin.getAsInt(): ensures result > 0 is false")
	w.assertContains(run(2, "-Dtass.executable="+w.resolvePath("absent")), "cannot run tass")

	w.writeFile("contracts.toml", "[[contract]]\nclass = 'Plugin'\ninvariant = 'getAsInt() > 0'")
	w.runTass(0, "agent", "--contracts", "contracts.toml", "--output", "agent.jar")
	if output := run(2); strings.Contains(output, "started") {
		t.Error("the program ran:", output)
	} else {
		w.assertContains(output, `contracts.toml:2: error: unknown class "Plugin"`, "name that jar as an INPUT")
	}
	w.runTass(0, "agent", "--contracts", "contracts.toml", "--output", "agent.jar", "plugins")
	w.assertContains(run(1), "invariant getAsInt() > 0 is false")
}
