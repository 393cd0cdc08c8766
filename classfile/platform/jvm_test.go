package platform

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"tass/classfile"
	"tass/config"
	"tass/internal/devtools/testenv"
)

var isFullRun = flag.Bool("full", false, "compare every class with the real JDKs, not a sample")

var listAllClassNames = sync.OnceValue(func() []string { return slices.Sorted(getBuiltinIndex().ListNames()) })

// sampleClassNames returns a seeded sample of the classes that any release has.
func sampleClassNames(seed int) []string {
	if *isFullRun {
		return listAllClassNames()
	}
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	return slices.DeleteFunc(slices.Clone(listAllClassNames()), func(name string) bool {
		return random.IntN(100) > 0 && (classfile.GetPackage(name) != "java/lang" || random.IntN(10) > 0)
	})
}

func runOnEachJDK(t *testing.T, test func(t *testing.T, release int, home string)) {
	for _, release := range []int{8, 11, 17, 21, 25} {
		t.Run(fmt.Sprint(release), func(t *testing.T) { test(t, release, testenv.RequireJDK(t, release)) })
	}
}

func runJDKTool(t *testing.T, home, stdin, tool string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(filepath.Join(home, "bin", tool), args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", tool, err, out, &stderr)
	}
	return string(out)
}

func TestIndexAgreesWithRealJVMs(t *testing.T) {
	classes := t.TempDir()
	runJDKTool(t, testenv.RequireJDK(t, 8), "", "javac", "-d", classes, "testdata/Describe.java")
	runOnEachJDK(t, func(t *testing.T, release int, home string) {
		p, names := mustOpenJava(t, release), sampleClassNames(release)
		out := runJDKTool(t, home, strings.Join(names, "\n"), "java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
			"-cp", classes, "Describe")
		lines := strings.Split(strings.TrimSpace(out), "\n")
		if len(lines) != len(names) {
			t.Fatalf("got %d lines for %d classes", len(lines), len(names))
		}
		resultCounts := map[string]int{}
		for i, name := range names {
			actual, indexed := strings.Fields(lines[i]), formatClass(release, p.FindClass(name))
			resultCounts[actual[0]]++
			actual = slices.DeleteFunc(actual, func(fact string) bool {
				return hasAnyPrefix(fact, "lambda$", "access$")
			})
			indexed = slices.DeleteFunc(indexed, func(fact string) bool {
				return hasAnyPrefix(fact, "lambda$", "access$")
			})
			if isChangedAtRunTime(p, name) {
				actual, indexed = actual[:1], indexed[:1]
			}
			slices.Sort(actual)
			slices.Sort(indexed)
			if !slices.Equal(actual, indexed) {
				t.Errorf("%s:\nthe JVM has   %s\nthe index has %s", name, actual, indexed)
			}
		}
		t.Log(resultCounts)
	})
}

// formatClass describes a class in the format of testdata/Describe.java.
func formatClass(release int, c *Class) []string {
	if c == nil {
		return []string{"absent"}
	}
	facts := []string{"accessible", "extends:" + c.Super}
	if c.ExportStatus == NotExported || !c.Flags.HasAny(classfile.Public) {
		facts[0] = "inaccessible"
	}
	if c.Flags.HasAny(classfile.Interface) {
		facts[1] = "interface"
	}
	for _, name := range c.Interfaces {
		facts = append(facts, "implements:"+name)
	}
	for _, m := range c.Members {
		if !IsHiddenFromReflection(release, c.Name, m.Name, m.Descriptor) {
			facts = append(facts, fmt.Sprintf("%s:%s:%d", m.Name, m.Descriptor, uint16(m.Flags&^classfile.Synthetic)))
		}
	}
	return facts
}

// isChangedAtRunTime reports whether the JVM changes what reflection shows of a
// class: it adds to JFR's events, and the others hide members once initialized.
func isChangedAtRunTime(p Platform, class string) bool {
	if slices.Contains([]string{"jdk/jfr/Event", "jdk/internal/event/Event", "sun/misc/Unsafe",
		"sun/reflect/UnsafeStaticFieldAccessorImpl"}, class) {
		return true
	}
	c := p.FindClass(class)
	return c != nil && (strings.HasSuffix(class, "reflect/ConstantPool") || isChangedAtRunTime(p, c.Super))
}

func mustOpen(t testing.TB, target config.Target) Platform {
	t.Helper()
	platforms, err := Open(target)
	if err != nil {
		t.Fatal(err)
	}
	return platforms[0]
}

func newFileTarget(paths ...string) config.Target { return config.Target{Platform: paths} }

func TestInstalledJDKsAgreeWithTheIndex(t *testing.T) {
	runOnEachJDK(t, func(t *testing.T, release int, home string) {
		actual, expected := mustOpen(t, newFileTarget(home)), mustOpenJava(t, release)
		if actual.GetInfo() != expected.GetInfo() {
			t.Errorf("got %+v, expected %+v", actual.GetInfo(), expected.GetInfo())
		}
		for name := range actual.(*javaPlatform).classes.ListNames() {
			if _, known := slices.BinarySearch(listAllClassNames(), name); !known && !hasAnyPrefix(name, "com/azul/") {
				t.Errorf("the index lacks %s", name)
			}
		}
		assertEquivalent(t, actual, expected, sampleClassNames(-release))
	})
}

func assertEquivalent(t *testing.T, actual, expected Platform, names []string) {
	t.Helper()
	for _, name := range names {
		queryAll := func(p Platform) []any {
			if c := p.FindClass(name); c != nil {
				return []any{
					*c, p.OwnsPackage(classfile.GetPackage(name)), p.GetHistory(name, "", ""),
					p.GetProvider(name + "Not"),
				}
			}
			return []any{p.GetProvider(name), p.OwnsPackage(classfile.GetPackage(name)), p.GetHistory(name, "", "")}
		}
		if !reflect.DeepEqual(queryAll(actual), queryAll(expected)) {
			t.Fatalf("%s:\ngot      %+v\nexpected %+v", name, queryAll(actual), queryAll(expected))
		}
	}
	if err := actual.Err(); err != nil {
		t.Error(err)
	}
}

func TestJDKNewerThanIndex(t *testing.T) {
	library := mustOpen(t, newFileTarget(testenv.RequireJDK(t, Newest))).(*javaPlatform).installed
	library.Release = Newest + 2
	p := newInstalledJava(library)
	if p.GetInfo().MaxVersion != classfile.GetVersion(Newest+2) || !isDeclared(p, "java/util/List") {
		t.Errorf("got %+v", p.GetInfo())
	}
	assertProviders(t, p, map[string]Provider{"java/util/jar/Pack200": PlatformOnly, "javax/xml/bind/JAXB": Unbundled,
		"javax/servlet/Servlet": ThirdParty})
	for class, removed := range map[string]int{"java/util/jar/Pack200": 14, "java/util/List": 0} {
		if actual := p.GetHistory(class, "", ""); actual != (History{Removed: removed, Module: "java.base"}) {
			t.Errorf("%s: got %+v", class, actual)
		}
	}
}

func TestJmodsAgreeWithTheImage(t *testing.T) {
	// jlink generates these classes, or adds to them.
	names := slices.DeleteFunc(slices.Clone(sampleClassNames(0)), func(name string) bool {
		return hasAnyPrefix(name, "java/lang/invoke/", "jdk/internal/module/SystemModules")
	})
	assertEquivalent(t, mustOpen(t, newFileTarget(filepath.Join(testenv.RequireJDK(t, 11), "jmods"))),
		mustOpenJava(t, 11), names)
}

func TestCompressedJlinkImages(t *testing.T) {
	home, java := testenv.RequireJDK(t, 17), mustOpenJava(t, 17)
	for _, level := range []string{"1", "2"} {
		image := filepath.Join(t.TempDir(), "Contents", "Home")
		runJDKTool(t, home, "", "jlink", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "--disable-plugin",
			"generate-jli-classes", "--add-modules", "java.base", "--compress", level, "--output", image)
		p := mustOpen(t, newFileTarget(filepath.Dir(filepath.Dir(image))))
		assertEquivalent(t, p, java, slices.DeleteFunc(slices.Clone(sampleClassNames(0)), func(name string) bool {
			c := java.FindClass(name)
			return c == nil || c.Module != "java.base" ||
				hasAnyPrefix(name, "java/lang/invoke/", "jdk/internal/module/SystemModules")
		}))
		const omittedClass = "javax/xml/parsers/SAXParser"
		if p.FindClass(omittedClass) != nil || p.GetProvider(omittedClass) != PlatformOnly ||
			p.GetHistory(omittedClass, "", "") != (History{Module: "java.xml", IsModuleOmitted: true}) {
			t.Errorf("--compress %s: provider %d, history %+v", level, p.GetProvider(omittedClass),
				p.GetHistory(omittedClass, "", ""))
		}
	}
}

func TestOlderReleasesComeFromCtSym(t *testing.T) {
	for _, test := range []struct{ jdk, release int }{{11, 6}, {11, 10}, {17, 8}, {17, 11}, {25, 21}} {
		p := mustOpen(t, config.Target{Platform: []string{testenv.RequireJDK(t, test.jdk)},
			Releases: []int{test.release}})
		java := mustOpenJava(t, test.release)
		if p.GetInfo() != java.GetInfo() || !isDeclared(p, "java/lang/String.length()I") ||
			isDeclared(p, "java/lang/String.isBlank()Z") != (test.release >= 11) {
			t.Errorf("%+v: got %+v", test, p.GetInfo())
		}
		for _, name := range sampleClassNames(test.release) {
			actual, expected := p.FindClass(name), java.FindClass(name)
			switch {
			case actual == nil && expected != nil && p.GetProvider(name) != UnknownProvider:
				t.Errorf("%+v: %s links, but is reported as missing", test, name)
			case actual != nil && (expected == nil ||
				actual.ExportStatus != expected.ExportStatus && expected.ExportStatus != Internal):
				t.Errorf("%+v: %s is %+v, expected %+v", test, name, actual.ExportStatus, expected)
			}
		}
	}
	_, err := Open(config.Target{Platform: []string{testenv.RequireJDK(t, 17)}, Releases: []int{21}})
	if err == nil || !strings.Contains(err.Error(), "is Java 17, and has no API of Java 21") {
		t.Errorf("got %v", err)
	}
}
