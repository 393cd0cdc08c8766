package graph_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"tass/classfile/classpath"
	ct "tass/classfile/classtest"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
)

func loadInputSet(t *testing.T, inputs, classPath string) *classpath.InputSet {
	t.Helper()
	module := classpath.Module{Inputs: strings.Fields(inputs), Libraries: strings.Fields(classPath), Complete: true}
	set, err := classpath.Open(t.Context(), module)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(set.Close)
	if err := (summary.Loader{}).LoadBatches(t.Context(), set.Inputs); err != nil {
		t.Fatal(err)
	}
	return set
}

func newGraph(t *testing.T, release int, path *classpath.ClassPath) *graph.Graph {
	t.Helper()
	java, err := platform.OpenJava(release)
	if err != nil {
		t.Fatal(err)
	}
	return graph.New(path, java)
}

// runAsInputsAndLibraries runs test twice, since libraries are loaded on demand.
func runAsInputsAndLibraries(t *testing.T, classes []*ct.Class, test func(t *testing.T, g *graph.Graph)) {
	ct.ChdirToFixture(t, ct.NewJar("a.jar", classes...), ct.NewJar("main.jar", ct.New("Main")))
	t.Run("inputs", func(t *testing.T) { test(t, newGraph(t, 17, loadInputSet(t, "a.jar", "").ClassPaths[0])) })
	t.Run("libraries", func(t *testing.T) {
		test(t,
			newGraph(t, 17, loadInputSet(t, "main.jar", "a.jar").ClassPaths[0]))
	})
}

// assertPrinted compares the printed form of values.
func assertPrinted(t *testing.T, expected string, actual ...any) {
	t.Helper()
	if text := filepath.ToSlash(strings.TrimSpace(fmt.Sprintln(actual...))); text != expected {
		t.Errorf("got %s, expected %s", text, expected)
	}
}

func TestClassPrecedence(t *testing.T) {
	newCopy := func(name, mark string) *ct.Class { return ct.New(name).SetSuperclass(mark) }
	ct.ChdirToFixture(t, ct.NewJar("main.jar", ct.New("Main")),
		ct.NewZip("a.jar", ct.NewManifest("Multi-Release: true"),
			newCopy("Both", "a").ToFile(), newCopy("Twice", "first").ToFile(), newCopy("Twice", "last").ToFile(),
			newCopy("Versioned", "v17").ToFileIn("META-INF/versions/17/"),
			newCopy("Versioned", "v11").ToFileIn("META-INF/versions/11/"),
			newCopy("Versioned", "base").ToFile(), newCopy("New", "a").ToFileIn("META-INF/versions/17/"),
			newCopy("java/lang/String", "own").ToFile(), newCopy("WrongPath", "a").ToFileIn("bin/"),
			ct.NewTextFile("Malformed.class", "")),
		ct.NewJar("b.jar", newCopy("Both", "b"), newCopy("New", "b"), newCopy("Versioned", "b"),
			newCopy("Malformed", "b")))
	for _, set := range []*classpath.InputSet{loadInputSet(t, "a.jar b.jar", ""), loadInputSet(t, "a.jar", "b.jar"),
		loadInputSet(t, "main.jar", "a.jar b.jar")} {
		for release, expected := range map[int]string{8: "base b", 11: "v11 b", 16: "v11 b", 21: "v17 a"} {
			g := newGraph(t, release, set.ClassPaths[0])
			assertPrinted(t, expected, g.LoadClass("Versioned").Super, g.LoadClass("New").Super)
			assertPrinted(t, "a last java.lang.Object", g.LoadClass("Both").Super, g.LoadClass("Twice").Super,
				g.LoadClass("java/lang/String").Super)
			assertPrinted(t, "true true", g.LoadClass("WrongPath").Origin == graph.Missing,
				g.LoadClass("Malformed").Origin == graph.Invalid)
		}
	}
}

func TestDefiningLoaders(t *testing.T) {
	const customName = "javax/xml/parsers/Custom"
	runAsInputsAndLibraries(t, []*ct.Class{ct.New("p/A"), ct.New("p/B"), ct.New(customName)},
		func(t *testing.T, g *graph.Graph) {
			a, object := g.LoadClass("p/A"), g.LoadClass("java/lang/Object")
			assertPrinted(t, "true true true", a.Loader == g.Loader, a.Loader.Parent == object.Loader,
				a.Super == object)
			assertPrinted(t, "true", a.SharesPackage(g.LoadClass("p/B")))

			// Java 8 lets the class path define a class in a package of the platform.
			java8 := newGraph(t, 8, g.ClassPath)
			custom, parser := java8.LoadClass(customName), java8.LoadClass("javax/xml/parsers/SAXParser")
			assertPrinted(t, "true false", custom.Exists(), custom.SharesPackage(parser))
		})
}

func TestModifiedClassFilePanics(t *testing.T) {
	ct.ChdirToFixture(t, ct.New("A").ToFileIn("classes/"))
	a := newGraph(t, 17, loadInputSet(t, "classes", "").ClassPaths[0]).LoadClass("A")
	ct.WriteFiles(t, ".", ct.New("A").AddMember(0, "f:I").ToFileIn("classes/"))
	defer func() { assertPrinted(t, "classes: A.class changed while it was read", recover()) }()
	a.ReadBody()
}
