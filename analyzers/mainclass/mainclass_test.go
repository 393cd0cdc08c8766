package mainclass_test

import (
	"fmt"
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/mainclass"
	"tass/classfile"
	ct "tass/classfile/classtest"
)

const mainMethod = "main([Ljava/lang/String;)V"

func assertJar(t *testing.T, release int, files []ct.File, expected ...string) {
	t.Helper()
	configText := fmt.Sprintf("release = %d\ninputs = ['a.jar']", release)
	analyzertest.AssertMessages(t, mainclass.Analyzer, configText, []ct.File{ct.NewZip("a.jar", files...)}, expected...)
}

func TestMainMethod(t *testing.T) {
	const prefix = "error: Main-Class p.Main of a.jar "
	newInstanceMain := func() *ct.Class { return ct.New("p/Main").AddMethod(0, "main()V") }
	for _, test := range []struct {
		release  int
		class    *ct.Class
		expected []string
	}{
		{8, ct.New("p/Main").AddCalls(), nil},
		{8, ct.New("p/Main").SetSuperclass("p/Base"), nil},
		{8, ct.New("p/Main").SetSuperclass("unknown/Base"), nil},
		{8, ct.New("p/Other"), []string{prefix + "is not in the jar"}},
		{21, ct.New("p/Main").AddMethod(classfile.Static, mainMethod),
			[]string{prefix + "has no method public static void main(String[])"}},
		{25, ct.New("p/Main").AddMethod(classfile.Static, mainMethod), nil},
		{25, newInstanceMain().AddMethod(0, "<init>()V"), nil},
		{25, newInstanceMain(),
			[]string{prefix + "has an instance main method, but no non-private constructor without parameters"}},
		{25, newInstanceMain().SetFlags(classfile.Abstract),
			[]string{prefix + "has an instance main method, but is abstract"}},
		{25, ct.New("p/Main").AddMethod(classfile.Private|classfile.Static, mainMethod),
			[]string{prefix + "has no non-private method void main(String[]) or void main()"}},
	} {
		files := []ct.File{
			ct.NewManifest("Main-Class: p.Main "),
			test.class.ToFile(),
			ct.New("p/Base").AddCalls().ToFile(),
		}
		assertJar(t, test.release, files, test.expected...)
	}
}

func TestUnterminatedMainClass(t *testing.T) {
	for manifest, expected := range map[string][]string{
		"Manifest-Version: 1.0\r\nMain-Class: p.Main": {
			"error: the JVM ignores the Main-Class of a.jar, because no line break ends it",
		},
		"Main-Class: p.Main\nCreated-By: hand": nil,
		"Created-By: hand":                     nil,
	} {
		files := []ct.File{ct.NewTextFile("META-INF/MANIFEST.MF", manifest), ct.New("p/Main").AddCalls().ToFile()}
		assertJar(t, 17, files, expected...)
	}
}

func TestOtherArchives(t *testing.T) {
	files := []ct.File{
		ct.NewZip("thin.jar", ct.NewManifest("Main-Class: p.Main"), ct.New("p/A").ToFile()),
		ct.NewZip("linked.jar", ct.NewManifest("Main-Class: p.Main", "Class-Path: lib.jar"), ct.New("p/B").ToFile()),
		ct.NewZip("lib.jar", ct.NewManifest("Main-Class: p.Gone"), ct.New("p/Main").AddCalls().ToFile()),
	}
	analyzertest.AssertMessages(t, mainclass.Analyzer, "inputs = ['thin.jar', 'linked.jar', 'lib.jar']", files,
		"warning: Main-Class p.Main of thin.jar is in another archive, and the manifest has no Class-Path",
		"warning: Main-Class p.Gone of lib.jar is not in the jar")
}

func TestSpringBoot(t *testing.T) {
	const launcher = "org/springframework/boot/loader/launch/JarLauncher"
	library := ct.NewJar("BOOT-INF/lib/x.jar", ct.New("x/X"))
	listFiles := func(library ct.File, manifestLines ...string) []ct.File {
		return []ct.File{
			ct.NewManifest(manifestLines...), library, ct.New(launcher).AddCalls().ToFile(),
			ct.New("p/Main").AddCalls().ToFileIn("BOOT-INF/classes/"),
		}
	}
	mainClass, stored := "Main-Class: "+classfile.ToBinaryName(launcher), library.DisableCompression()
	assertJar(t, 17, listFiles(stored, mainClass, "Start-Class: p.Main"))
	assertJar(t, 17, listFiles(library, mainClass, "Start-Class: p.Main"),
		"error: BOOT-INF/lib/x.jar is compressed, so Spring Boot's launcher cannot open it")
	assertJar(t, 17, listFiles(stored, mainClass),
		"error: the manifest of a.jar has no Start-Class, which Spring Boot's launcher requires")
	assertJar(t, 17, listFiles(stored, mainClass, "Start-Class: p.Gone"),
		"error: Start-Class p.Gone of a.jar is not in the jar")
	assertJar(t, 17, listFiles(stored, mainClass, "Start-Class: x.X"),
		"error: Start-Class x.X of a.jar declares no main method")
	assertJar(t, 17, listFiles(stored, "Main-Class: p.Main"), "error: Main-Class p.Main of a.jar is not in the jar")
}
