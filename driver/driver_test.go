package driver_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers"
	"tass/classfile"
	"tass/classfile/classtest"
	"tass/config"
	"tass/driver"
	"tass/driver/finding"
)

// Static methods that Java 9, 11 and 21 added.
const (
	addedIn9  = "java/lang/Thread.onSpinWait()V"
	addedIn11 = "java/io/OutputStream.nullOutputStream()Ljava/io/OutputStream;"
	addedIn21 = "java/lang/Thread.ofVirtual()Ljava/lang/Thread$Builder$OfVirtual;"
)

// createJob reads settings as a .tass.toml in the working directory.
func createJob(t *testing.T, settings string) driver.Job {
	t.Helper()
	if err := os.WriteFile(config.FileName, []byte(settings), 0o666); err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, a := range slices.Concat(analyzers.Default, analyzers.Optional) {
		names = append(names, a.Name)
	}
	cfg, err := (&config.Flags{Config: config.FileName}).Load(names)
	if err != nil {
		t.Fatal(err)
	}
	return driver.Job{Config: cfg, Registry: analyzers.Registry}
}

func runCheck(t *testing.T, j driver.Job) *finding.Report {
	t.Helper()
	r, err := driver.Check(t.Context(), j)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func assertFindings(t *testing.T, r *finding.Report, expected ...string) {
	t.Helper()
	var actual []string
	for _, f := range r.Findings {
		actual = append(actual, fmt.Sprintf("%s: %s on %s", f.Entry, f.Symbol, strings.Join(f.Targets, ", ")))
	}
	if slices.Sort(actual); !slices.Equal(actual, expected) {
		t.Errorf("got\n\t%s\nexpected\n\t%s", strings.Join(actual, "\n\t"), strings.Join(expected, "\n\t"))
	}
}

func TestTargetIsInferredFromClassVersion(t *testing.T) {
	for release, expected := range map[int]string{5: "Java 8", 11: "Java 11", 60: "Java 25"} {
		classtest.ChdirToFixture(t, classtest.NewZip(
			"app.jar",
			classtest.NewManifest("Multi-Release: true"),
			classtest.New("a/A").
				SetRelease(release).
				ToFile(),
			classtest.New("a/A").SetRelease(21).ToFileIn("META-INF/versions/21/"),
		))
		if s := runCheck(
			t,
			createJob(t, `inputs = ["app.jar"]`),
		).Summary; !s.Inferred ||
			!slices.Equal(s.Targets, []string{expected}) {
			t.Errorf("a class for Java %d gives %+v", release, s)
		}
	}
}

func TestOverrideTarget(t *testing.T) {
	classtest.ChdirToFixture(
		t,
		classtest.NewJar(
			"app.jar",
			classtest.New("a/Old").AddCalls(addedIn11),
			classtest.New("a/modern/New").SetRelease(17).AddCalls(addedIn11, addedIn21),
		),
	)
	r := runCheck(t, createJob(t, `
		inputs = ["app.jar"]
		release = 8
		[[override]]
		in = "a.modern.**"
		release = 17`))
	assertFindings(t, r,
		"a/Old.class: java.io.OutputStream.nullOutputStream() on Java 8",
		"a/modern/New.class: java.lang.Thread.ofVirtual() on Java 17")
	if r.Summary.Classes != 2 {
		t.Errorf("counted %d classes", r.Summary.Classes)
	}
}

func TestUnmatchedOverrideIsReported(t *testing.T) {
	classtest.ChdirToFixture(t, classtest.NewJar("app.jar", classtest.New("a/Old").AddCalls(addedIn11)))
	r := runCheck(t, createJob(t, `inputs = ["app.jar"]
		release = 17
		[[override]]
		in = "b.**"
		release = 8
		[[override]]
		in = "a.Old#other()"
		release = 8`))
	if len(r.Findings) != 1 || r.Findings[0].Message != `override matches no class: in = ["b.**"]` ||
		r.Findings[0].Line != 3 {
		t.Errorf("got %+v", r.Findings)
	}
}

func TestSeverityEnablesAnalyzer(t *testing.T) {
	classtest.ChdirToFixture(
		t,
		classtest.NewJar("app.jar", classtest.New("a/A").AddCalls("java/lang/System.runFinalization()V")),
	)
	const settings = "inputs = ['app.jar']\nrelease = 21\nanalyzers.deprecated.severity = 'error'\n"
	assertFindings(t, runCheck(t, createJob(t, settings)), "a/A.class: java.lang.System.runFinalization() on Java 21")
	assertFindings(t, runCheck(t, createJob(t, settings+"analyzers.disable = 'deprecated'")))
}

func TestCorruptServiceFileIsReported(t *testing.T) {
	jar := classtest.NewZip(
		"app.jar",
		classtest.New("a/A").ToFile(),
		classtest.NewTextFile("META-INF/services/a.First", "a.Valid").
			DisableCompression(),
		classtest.NewTextFile("META-INF/services/a.Second", "a.Gone"),
	)
	jar.Data = bytes.Replace(jar.Data, []byte("a.Valid"), []byte("a.Wrong"), 1)
	classtest.ChdirToFixture(t, jar)
	assertFindings(t, runCheck(t, createJob(t, "inputs = ['app.jar']\ncomplete = true")),
		"META-INF/services/a.First:  on Java 8", "META-INF/services/a.Second: a.Gone on Java 8")
}

func TestVersionedClassesAreCheckedOnTheirRelease(t *testing.T) {
	classtest.ChdirToFixture(t, classtest.NewZip("app.jar", classtest.NewManifest("Multi-Release: true"),
		classtest.New("a/A").AddCalls(addedIn9).ToFile(),
		classtest.New("a/A").SetRelease(9).AddCalls(addedIn9, addedIn11).ToFileIn("META-INF/versions/9/")))
	assertFindings(t, runCheck(t, createJob(t, "inputs = ['app.jar']\nrelease = 17")))
	for releases, expected := range map[string]int{"8": 1, "[7, 8]": 0, "9": 0, "[8, 17]": 0} {
		if s := runCheck(
			t,
			createJob(t, "inputs = ['app.jar']\nrelease = "+releases),
		).Summary; s.NewerReleaseClassCount != expected {
			t.Errorf("release = %s: %v", releases, s)
		}
	}
	assertFindings(t, runCheck(t, createJob(t, "inputs = ['app.jar']\nrelease = [8, 17]")),
		"META-INF/versions/9/a/A.class: java.io.OutputStream.nullOutputStream() on Java 9",
		"a/A.class: java.lang.Thread.onSpinWait() on Java 8")
}

func TestLibraryFindingHasCallChain(t *testing.T) {
	classtest.ChdirToFixture(
		t,
		classtest.NewJar("app.jar", classtest.New("a/Main").AddCalls("b/First.run()V")),
		classtest.NewJar(
			"b.jar",
			createCaller("b/First", "b/Second.run()V"),
			createCaller("b/Second", "c/Third.gone()V"),
			createCaller("b/Unreached", addedIn21),
		),
		classtest.NewJar("c.jar", classtest.New("c/Third")),
	)
	r := runCheck(t, createJob(t, "inputs = ['app.jar']\nclasspath = ['b.jar', 'c.jar']"))
	assertFindings(t, r, "b/Second.class: c.Third.gone() on Java 8")
	f := r.Findings[0]
	actual := []string{f.Archive, f.Provider, fmt.Sprint(r.Summary.LibraryClasses)}
	for _, step := range f.Chain {
		actual = append(actual, step.Class+"."+step.Member)
	}
	if expected := "b.jar c.jar 3 a.Main.main(java.lang.String[]) b.First.run()"; strings.Join(
		actual,
		" ",
	) != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestReflectionInLargeClass(t *testing.T) {
	const methods = 40
	classtest.ChdirToFixture(t, createApp(createLookupClass(methods))...)
	found := map[string]bool{}
	for _, f := range runCheck(t, createJob(t, "release = 17\ninputs = ['app.jar']")).Findings {
		found[f.Analyzer+" "+f.Member+" "+f.Symbol] = true
	}
	for i := range methods {
		if expected := fmt.Sprintf(
			"reflection m%d() java.lang.Gone%[1]d",
			i,
		); !found[expected] ||
			len(found) != methods {
			t.Fatalf("got %v, expected %d with %s", found, methods, expected)
		}
	}
}

// Above some number of interfaces, selection is memoised by member key.
func TestAbstractMethodWithManyInterfaces(t *testing.T) {
	for _, n := range []int{2, 200} {
		names := formatNumbered("I%d", n)
		classes := generate(n, func(i int) *classtest.Class {
			return classtest.NewInterface(names[i]).
				AddMethod(classfile.Public, "shared()V").
				AddMethod(classfile.Public, fmt.Sprintf("own%d()V", i))
		})
		c := classtest.New("C").SetInterfaces(names...)
		c.AddMethod(
			publicStatic,
			"run()V",
			classfile.New,
			c.AddClassConstant("C"),
			classfile.Pop,
			classfile.AConstNull,
			c.EncodeMemberInstruction(classfile.InvokeVirtual, "C.shared()V"),
			classfile.AConstNull,
			c.EncodeMemberInstruction(classfile.InvokeVirtual, "C.own1()V"),
		)
		classtest.ChdirToFixture(t, createApp(append(classes, c)...)...)
		r := runCheck(t, createJob(t, "release = 17\ninputs = ['app.jar']"))
		if expected := "class C inherits two default methods, I0.shared() and I1.shared()"; len(r.Findings) != 1 ||
			r.Findings[0].Message != expected {
			t.Errorf("%d interfaces: got %v, expected only: %s", n, r.Findings, expected)
		}
	}
}

func TestRange(t *testing.T) {
	classtest.ChdirToFixture(
		t,
		classtest.NewJar("app.jar", classtest.New("a/A").AddCalls(addedIn11, "java/lang/Compiler.enable()V")),
	)
	r, err := driver.ComputeRange(t.Context(), createJob(t, "inputs = ['app.jar']"))
	if err != nil {
		t.Fatal(err)
	}
	for _, release := range r.Releases {
		if links := len(release.Errors) == 0; links != (11 <= release.Release && release.Release <= 20) {
			t.Errorf("Java %d has the errors %v", release.Release, release.Errors)
		}
	}
}

func TestUncheckableJobFails(t *testing.T) {
	classtest.ChdirToFixture(
		t,
		classtest.NewJar("app.jar", classtest.New("a/A")),
		classtest.NewJar("owned.jar", classtest.New("java/lang/Mine")),
		classtest.NewJar("empty.jar"),
	)
	panickingJob := createJob(t, "inputs = ['app.jar']")
	panickingJob.Analyzers = []*analysis.Analyzer{
		{Name: "broken", Doc: "panic", Run: func(*analysis.Pass) (any, error) { panic("oops") }},
	}
	for expected, j := range map[string]driver.Job{
		"no class files in empty.jar": createJob(t, "inputs = ['empty.jar']"),
		"nothing to check":            createJob(t, "inputs = ['owned.jar']"),
		"every analyzer is disabled":  createJob(t, "inputs = ['app.jar']\n[analyzers]\ndisable = ['all']"),
		"matches no class or method":  createJob(t, "inputs = ['app.jar']\nentry = ['a.Typo']"),
		"internal error":              panickingJob,
	} {
		if _, err := driver.Check(t.Context(), j); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected %q", err, expected)
		}
	}
}

// createCaller returns a class whose static method run calls another.
func createCaller(name, callee string) *classtest.Class {
	c := classtest.New(name)
	return c.AddMethod(
		classfile.Public|classfile.Static,
		"run()V",
		c.EncodeMemberInstruction(classfile.InvokeStatic, callee),
	)
}

// HotSpot resolves a constructor in the superclasses too, and checks access before it rejects that one.
func TestErrorOfRemovedConstructor(t *testing.T) {
	for flags, expected := range map[classfile.Flags]string{
		classfile.Public:    "java.lang.NoSuchMethodError",
		classfile.Protected: "java.lang.IllegalAccessError",
		classfile.Private:   "java.lang.IllegalAccessError",
	} {
		main := classtest.New("Main")
		main.AddMethod(publicStatic, "run()V", classfile.New, main.AddClassConstant("p/Sub"),
			main.EncodeMemberInstruction(classfile.InvokeSpecial, "p/Sub.<init>()V"))
		base := classtest.New("p/Base").AddMethod(flags, "<init>()V")
		classtest.ChdirToFixture(t, createApp(main, base, classtest.New("p/Sub").SetSuperclass("p/Base"))...)
		findings := runCheck(t, createJob(t, "release = 17\ninputs = ['app.jar']")).Findings
		if len(findings) != 1 || findings[0].Throws != expected {
			t.Errorf("superclass constructor with flags %#x: %+v, expected %s", flags, findings, expected)
		}
	}
}
