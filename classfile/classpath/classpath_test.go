package classpath_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"tass/classfile/archive"
	"tass/classfile/classpath"
	ct "tass/classfile/classtest"
	"tass/classfile/summary"
)

func newModule(inputs, libraries string) classpath.Module {
	return classpath.Module{Inputs: strings.Fields(inputs), Libraries: strings.Fields(libraries), Complete: true}
}

func openModules(t *testing.T, modules ...classpath.Module) *classpath.InputSet {
	t.Helper()
	set, err := classpath.Open(t.Context(), modules...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(set.Close)
	return set
}

// newJar returns a jar with class A and a Class-Path attribute.
func newJar(path, classPath string) ct.File {
	return ct.NewZip(path, ct.NewManifest("Class-Path: "+classPath), ct.New("A").ToFile())
}

func newWar(path string) ct.File {
	return ct.NewZip(path, ct.New("W").ToFileIn("WEB-INF/classes/"), newJar("WEB-INF/lib/l.jar", ""))
}

// assertClassPaths formats each class path as "[inputs] [libraries]", with "!l" for the library of a war.
func assertClassPaths(t *testing.T, module classpath.Module, expected ...string) {
	t.Helper()
	var actual []string
	for _, path := range openModules(t, module).ClassPaths {
		var names []string
		for _, a := range path.ListArchives() {
			names = append(names, strings.ReplaceAll(filepath.ToSlash(a.Name), "/WEB-INF/lib/l.jar", "l"))
		}
		actual = append(actual, fmt.Sprint(names[:len(path.Inputs)], names[len(path.Inputs):]))
	}
	if fmt.Sprint(actual) != fmt.Sprint(expected) {
		t.Errorf("class paths of %v: got %q, expected %q", module.Inputs, actual, expected)
	}
}

func assertReadErrors(t *testing.T, readErrs []archive.ReadError, expected string) {
	t.Helper()
	var names []string
	for _, readErr := range readErrs {
		names = append(names, readErr.Archive)
	}
	if actual := strings.Join(names, " "); actual != expected {
		t.Errorf("unreadable archives: got %q, expected %q", actual, expected)
	}
}

func TestManifestClassPathOrder(t *testing.T) {
	ct.ChdirToFixture(t,
		newJar("app.jar", "x.jar absent.jar"), newJar("x.jar", "app.jar"),
		newJar("a.jar", "lib/c.jar classes/ a.jar classes/ a.jar/"), newJar("b.jar", "lib"),
		newJar("lib/c.jar", "d.jar ../a.jar"), newJar("lib/d.jar", ""), ct.New("B").ToFileIn("classes/"),
	)
	assertClassPaths(t, newModule("app.jar", "a.jar b.jar lib/d.jar app.jar"),
		"[app.jar] [x.jar a.jar lib/c.jar lib/d.jar classes/ b.jar]")
	assertClassPaths(t, newModule("b.jar", "lib/c.jar lib/d.jar"), "[b.jar] [lib/c.jar lib/d.jar a.jar classes/]")
	assertClassPaths(t, classpath.Module{Inputs: []string{"app.jar"}}, "[app.jar] []")
}

func TestLinkedFilesAreListedOnce(t *testing.T) {
	ct.ChdirToFixture(t, newJar("jars/a-1.0.jar", ""), newJar("lib/b.jar", "loop/b.jar"))
	ct.CreateSymlink(t, "jars/a.jar", "a-1.0.jar")
	ct.CreateSymlink(t, "lib/loop", ".")
	assertClassPaths(t, newModule("jars ./jars/a.jar", "jars/a.jar lib/b.jar lib/loop/b.jar"),
		"[jars jars/a-1.0.jar] [lib/b.jar]")
}

func TestUnreadableArchives(t *testing.T) {
	ct.ChdirToFixture(t,
		newJar("app.jar", "optional.jar named.jar"), ct.NewTextFile("named.jar", ""), ct.NewTextFile("text.jar", ""),
		ct.NewZip("app.war", ct.New("W").ToFileIn("WEB-INF/classes/"), ct.NewTextFile("WEB-INF/lib/bad.jar", "")),
	)
	set := openModules(t, newModule("app.jar app.war", "absent.jar text.jar"))
	assertReadErrors(t, set.Unreadable, "app.war!/WEB-INF/lib/bad.jar absent.jar text.jar named.jar")

	module := newModule("text.jar app.jar", "")
	if _, err := classpath.Open(t.Context(), module); err == nil {
		t.Error("expected an error for the input text.jar")
	}
	module.KeepGoing = true
	assertReadErrors(t, openModules(t, module).UnreadableInputs, "text.jar")
	assertClassPaths(t, module, "[app.jar] []")
}

func TestApplicationsAreIsolated(t *testing.T) {
	ct.ChdirToFixture(t, newWar("a.war"), newWar("b.war"), newJar("shared.jar", ""), newJar("server.jar", ""),
		ct.NewZip("one.ear", newWar("a.war"), newJar("lib/l.jar", "")),
		ct.NewZip("two.ear", newWar("a.war"), newWar("b.war"), newJar("ejb.jar", "")))
	assertClassPaths(t, newModule("a.war shared.jar", "server.jar"), "[a.war shared.jar] [a.war!l server.jar]")
	assertClassPaths(t, newModule("a.war b.war shared.jar", "server.jar"),
		"[shared.jar] [server.jar]",
		"[a.war] [a.war!l shared.jar server.jar]",
		"[b.war] [b.war!l shared.jar server.jar]")
	assertClassPaths(t, newModule("one.ear two.ear", "server.jar"),
		"[] [server.jar]",
		"[one.ear one.ear!/a.war] [one.ear!/lib/l.jar one.ear!/a.war!l server.jar]",
		"[two.ear two.ear!/ejb.jar] [server.jar]",
		"[two.ear!/a.war] [two.ear!/a.war!l two.ear two.ear!/ejb.jar server.jar]",
		"[two.ear!/b.war] [two.ear!/b.war!l two.ear two.ear!/ejb.jar server.jar]")
}

func TestFlattenWithSharedLibraries(t *testing.T) {
	ct.ChdirToFixture(t, newWar("a.war"), newWar("b.war"), newJar("index.jar", "lib.jar"), newJar("lib.jar", ""))
	module := newModule("a.war b.war", "")
	module.Flatten = true
	module.SharedLibraries = openModules(t, newModule("", "index.jar")).ClassPaths[0].Libraries
	assertClassPaths(t, module, "[a.war a.war!l b.war b.war!l] [index.jar lib.jar]")
}

func TestUsesOtherModules(t *testing.T) {
	ct.ChdirToFixture(t, ct.NewJar("a.jar", ct.New("A")), ct.NewJar("b.jar", ct.New("B")))
	set := openModules(t,
		classpath.Module{Inputs: []string{"a.jar"}, UsesOtherModules: true},
		classpath.Module{Inputs: []string{"b.jar"}})
	for i, otherClass := range []string{"B", "A"} {
		path := set.ClassPaths[i]
		_, found := path.FindLibraryEntry(summary.HashName(otherClass), 17)
		if expected := i == 0; found != expected || path.ModuleIndex != i {
			t.Errorf("module %d: found %s = %t, expected %t", path.ModuleIndex, otherClass, found, expected)
		}
	}
}
