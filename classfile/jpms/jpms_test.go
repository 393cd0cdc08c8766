package jpms

import (
	"slices"
	"testing"

	"tass/classfile/archive"
	ct "tass/classfile/classtest"
	"tass/classfile/platform"
)

// The conformance test modulegraphs compares resolution with the JVM's. These tests need no JDK.

func TestDeriveModuleName(t *testing.T) {
	for fileName, expected := range map[string]string{
		"commons-io-2.11.0.jar": "commons.io", "a__b-1.jar": "a.b", "log4j-1x.jar": "log4j.1x",
		"spark-core_2.13-4.1.2.jar": "spark.core.2.13", "-é.lib-.jar": "lib",
	} {
		if actual := deriveModuleName(fileName); actual != expected {
			t.Errorf("deriveModuleName(%q) = %q, expected %q", fileName, actual, expected)
		}
	}
}

func TestExpandInput(t *testing.T) {
	ct.ChdirToFixture(t, ct.NewJar("lib/a.jar"), ct.NewTextFile("lib/b/module-info.class", ""),
		ct.NewJar("classes/a.jar"), ct.New("p/A").ToFileIn("classes/"))
	for input, expectedCount := range map[string]int{"lib": 2, "lib/b": 1, "absent": 1} {
		if actual := ExpandInput(input); len(actual) != expectedCount {
			t.Errorf("ExpandInput(%q) = %q, expected %d paths", input, actual, expectedCount)
		}
	}
	if actual := ExpandInput("classes"); !slices.Equal(actual, []string{"classes"}) {
		t.Errorf("ExpandInput = %q, which omits the classes of the directory", actual)
	}
}

func TestEachReleaseHasItsSystemModules(t *testing.T) {
	for release := 9; release <= platform.Newest; release++ {
		target, err := platform.OpenJava(release)
		if err != nil {
			t.Fatal(err)
		}
		layer := Resolve(&Options{Additions: Additions{Modules: []string{"java.sql", "jdk.crypto.ec"}}}, target)
		sql := layer.FindOwner("java/sql")
		if len(layer.Errors) > 0 || sql == nil || !sql.Reads(layer.FindOwner("java/util/logging")) {
			t.Errorf("Java %d: java.sql does not read java.logging; errors: %v", release, layer.Errors)
		}
		if !layer.IsResolved("jdk.charsets") || layer.IsResolved("java.sql.rowset") {
			t.Errorf("Java %d: service binding must resolve jdk.charsets, and not java.sql.rowset", release)
		}
	}
}

func FuzzResolve(f *testing.F) {
	f.Add([]byte("\xCA\xFE\xBA\xBE"))
	f.Add(ct.New("module-info").AddAttribute("Module", 0, 0, 0, 0, 0, 0, 0, 0).Encode())
	target, err := platform.OpenJava(platform.Newest)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, descriptor []byte) {
		ct.ChdirToFixture(t, ct.NewZip("m.jar", ct.File{Path: "module-info.class", Data: descriptor}))
		a, err := archive.Open("m.jar")
		if err != nil {
			t.Skip(err)
		}
		defer a.Close()
		if layer := Resolve(&Options{Roots: []*archive.Archive{a}}, target); len(layer.Modules)+len(layer.Errors) == 0 {
			t.Error("the root is neither resolved nor reported")
		}
	})
}
