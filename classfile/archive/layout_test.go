package archive_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"tass/classfile/archive"
	ct "tass/classfile/classtest"
)

func newClassFile(path string) ct.File { return ct.NewTextFile(path+".class", "the bytes of "+path) }

func newJar(path, className string) ct.File { return ct.NewZip(path, newClassFile(className)) }

func prependBytes(prefix string, f ct.File) ct.File {
	f.Data = append([]byte(prefix), f.Data...)
	return f
}

// formatArchive lists classes, nested inputs as {…} and libraries as […]. "*" marks a
// standalone archive, "?" an unreadable one and "-" a skipped one.
func formatArchive(t *testing.T, a *archive.Archive) string {
	t.Helper()
	var tokens []string
	if a.Standalone {
		tokens = append(tokens, "*")
	}
	var r archive.Reader
	for i := range a.Entries {
		e := &a.Entries[i]
		if data, err := r.Read(a, e); err != nil ||
			!strings.HasSuffix(string(data), strings.TrimSuffix(e.Path, ".class")) {
			t.Errorf("%s in %s reads as %q, %v", e.Path, a.Name, data, err)
		}
		tokens = append(tokens, strings.TrimSuffix(fmt.Sprint(e.GetClassName(), "@", e.Release), "@0"))
	}
	for _, nested := range a.NestedInputs {
		tokens = append(tokens, "{"+formatArchive(t, nested)+"}")
	}
	for _, library := range a.Libraries {
		tokens = append(tokens, "["+formatArchive(t, library)+"]")
	}
	for _, readErr := range a.Unreadable {
		tokens = append(tokens, "?"+filepath.Base(readErr.Archive))
	}
	for _, skipped := range a.Skipped {
		tokens = append(tokens, "-"+filepath.Base(skipped.Path))
	}
	return strings.Join(tokens, " ")
}

func mustOpen(t *testing.T, purpose archive.Purpose, path string) *archive.Archive {
	t.Helper()
	opened, readErrs := purpose.OpenAll(t.Context(), []string{path})
	if len(readErrs) > 0 {
		t.Fatal(readErrs[0])
	}
	t.Cleanup(opened[0].Close)
	return opened[0]
}

func assertContents(t *testing.T, purpose archive.Purpose, path, expected string) {
	t.Helper()
	if actual := formatArchive(t, mustOpen(t, purpose, path)); actual != expected {
		t.Errorf("%s: got %q, expected %q", path, actual, expected)
	}
}

func assertOpenError(t *testing.T, path, expected string) {
	t.Helper()
	a, err := archive.Open(path)
	if err == nil {
		a.Close()
	}
	if err == nil || !strings.Contains(filepath.ToSlash(err.Error()), expected) {
		t.Errorf("Open(%s): got error %v, expected %q", path, err, expected)
	}
}

func newWar(path, className string) ct.File {
	return ct.NewZip(path, newClassFile("WEB-INF/classes/"+className), newJar("WEB-INF/lib/l.jar", "L"))
}

func TestArchives(t *testing.T) {
	multiRelease := ct.NewManifest("Multi-Release: true")
	for _, c := range []struct {
		file     ct.File
		expected string
	}{
		{ct.NewZip("plain.jar", newClassFile("a/B"), newClassFile("a/package-info"), newClassFile("module-info"),
			ct.NewTextFile("a/", ""), ct.NewTextFile("a/b.txt", "")), "a/B a/package-info"},
		{ct.NewZip("no-extension", newClassFile("A").DisableCompression()), "A"},
		{ct.NewZip("empty.jar"), ""},
		{ct.NewZip("mac.zip", newJar("a.jar", "A"), ct.NewTextFile("__MACOSX/._a.jar", ""),
			newClassFile("__MACOSX/._B")), "{A}"},
		{ct.NewZip("traversal.jar", newClassFile("../../A"), newClassFile("/B"), newClassFile(`a\C`)),
			`../../A /B a\C`},
		{ct.NewZip("fat.jar", newClassFile("A"), newJar("lib/l.jar", "L"), newJar("m.jar", "M"),
			ct.NewTextFile("s.tar.gz", "?")),
			"A -l.jar -m.jar -s.tar.gz"},
		{ct.NewZip("boot-1.3.jar", ct.NewManifest("Main-Class: org.springframework.boot.loader.JarLauncher"),
			newClassFile("A"),
			newJar("lib/l.jar", "L"), newJar("m.jar", "M"), ct.NewTextFile("lib/bad.jar", "?")),
			"A [L] ?bad.jar -m.jar"},
		{ct.NewZip("resources.jar", newClassFile("BOOT-INF/classes/A"), newJar("BOOT-INF/lib/sub/l.zip", "L"),
			newJar("BOOT-INF/classes/lib/r.jar", "R")), "* A [L] -r.jar"},
		{ct.NewZip("resources.war", newClassFile("WEB-INF/classes/A"), newJar("WEB-INF/lib/sub/s.jar", "S"),
			newJar("WEB-INF/lib-provided/p.jar", "P"), newJar("WEB-INF/classes/lib/r.jar", "R")),
			"* A -s.jar -p.jar -r.jar"},
		{ct.NewZip("descriptor.ear", ct.NewTextFile("META-INF/application.xml",
			`<?xml version="1.0" encoding="ISO-8859-1"?>
			<application><module><ejb>m/e.jar</ejb></module>
			<library-directory>/shared/</library-directory></application>`),
			ct.NewZip("m/e.jar", ct.NewManifest("Class-Path: ../x/c.jar"), newClassFile("E")), newJar("x/c.jar", "C"),
			newJar("shared/s.jar", "S"), newJar("shared/sub/t.jar", "T"), newJar("lib/l.jar", "L")),
			"* {E} [S] [C] -t.jar -l.jar"},
		{ct.NewZip("exploded.zip", newClassFile("app/WEB-INF/classes/A"), newJar("app/WEB-INF/lib/l.jar", "L")),
			"{* A [L]}"},
		{ct.NewZip("bundle.jar", ct.NewManifest("Bundle-ClassPath: .,a.jar;x=y,/deps/b.jar",
			"Rsrc-Class-Path: ./ c.jar", "Class-Path: ./d.jar"), newClassFile("Own"),
			newJar("a.jar", "A"), newJar("deps/b.jar", "B"), newJar("c.jar", "C"), newJar("d.jar", "D"),
			newJar("e.jar", "E")),
			"Own [A] [B] [C] -d.jar -e.jar"},

		{newWar("app.war", "a/B"), "* a/B [L]"},
		{ct.NewZip("APP.WAR", newClassFile("WEB-INF/classes/A"), newJar("WEB-INF/lib/L.JAR", "L")), "* A -L.JAR"},
		{ct.NewZip("applet.war", newClassFile("applet/X"), newClassFile("WEB-INF/classes/A"),
			newJar("download/x.jar", "X")), "* A -x.jar"},
		{ct.NewZip("executable.war", ct.NewManifest("Main-Class: Main"), newClassFile("Main"),
			newClassFile("WEB-INF/classes/A")), "* Main A"},
		{ct.NewZip("only-jars.war", newJar("WEB-INF/lib/a.jar", "A"), newJar("WEB-INF/lib/b.jar", "B")), "* {A} {B}"},
		{ct.NewZip("embedded-server.jar", newClassFile("a/Main"), newJar("WEB-INF/lib/l.jar", "L")), "* a/Main [L]"},
		{ct.NewZip("boot.jar", ct.NewManifest("Main-Class: x"),
			newClassFile("org/springframework/boot/loader/JarLauncher"),
			newClassFile("BOOT-INF/classes/a/B"), newJar("BOOT-INF/lib/l.jar", "L").DisableCompression()), "* a/B [L]"},
		{ct.NewZip("boot.war", ct.NewManifest("Main-Class: x"),
			newClassFile("org/springframework/boot/loader/WarLauncher"),
			newClassFile("WEB-INF/classes/A"), newJar("WEB-INF/lib-provided/p.jar", "P").DisableCompression()),
			"* A [P]"},
		{prependBytes("#!/bin/sh\n", ct.NewZip("launched.jar", newClassFile("BOOT-INF/classes/A"),
			newJar("BOOT-INF/lib/l.jar", "L").DisableCompression())), "* A [L]"},
		{ct.NewZip("app.ear", newWar("web.war", "W"), newJar("ejb.jar", "E"), newJar("lib/l.jar", "S"),
			ct.NewZip("r.rar", newJar("r.jar", "R"))), "* {* W [L]} {E} {{R}} [S]"},
		{ct.NewZip("lib.aar", ct.NewTextFile("AndroidManifest.xml", ""), newJar("classes.jar", "A"),
			newJar("libs/l.jar", "L"), newJar("lint.jar", "X")), "{A} [L] -lint.jar"},
		{prependBytes("JM\x01\x00", ct.NewZip("m.jmod", newClassFile("classes/a/B"),
			newClassFile("classes/module-info"), newClassFile("conf/X"))), "a/B"},
		{ct.NewZip("dist.zip", newJar("app/lib/a.jar", "A"), newJar("app/b.jar", "B").DisableCompression(),
			newJar("app/src.zip", "X")),
			"{A} {B} -src.zip"},
		{ct.NewZip("stray-class.zip", newClassFile("Demo"), newJar("app/lib/a.jar", "A")), "Demo {A}"},

		{ct.NewZip("versions.jar", multiRelease, newClassFile("A"), newClassFile("META-INF/versions/11/A"),
			newClassFile("META-INF/versions/9/module-info")), "A A@11"},
		{ct.NewZip("odd-versions.jar", multiRelease, newClassFile("META-INF/versions/7/A"),
			newClassFile("META-INF/versions/8/B"), newClassFile("META-INF/versions/x/C"),
			newClassFile("META-INF/versions/011/D"), newClassFile("META-INF/versions/99999/E"),
			newClassFile("META-INF/versions/F")), "B@9"},
		{ct.NewZip("undeclared-versions.jar", newClassFile("A"), newClassFile("META-INF/versions/11/A")), "A"},
		{ct.NewZip("versions.war", multiRelease, newClassFile("WEB-INF/classes/META-INF/versions/17/A")), "* A@17"},
	} {
		t.Run(c.file.Path, func(t *testing.T) {
			ct.ChdirToFixture(t, c.file)
			assertContents(t, archive.Input, c.file.Path, c.expected)
		})
	}
}

func TestClasspathIndexAppliesOnlyWhenUnpacked(t *testing.T) {
	files := []ct.File{
		newClassFile("BOOT-INF/classes/Main"), newJar("BOOT-INF/lib/a.jar", "A"), newJar("BOOT-INF/lib/b.jar", "B"),
		newJar("BOOT-INF/lib/c.jar", "C"),
		ct.NewTextFile("BOOT-INF/classpath.idx", "- \"BOOT-INF/lib/b.jar\"\r\n- \"BOOT-INF/lib/a.jar\"\r\n"),
	}
	ct.ChdirToFixture(t, ct.NewZip("packed.jar", files...))
	ct.WriteFiles(t, "unpacked", files...)
	assertContents(t, archive.Input, "packed.jar", "* Main [A] [B] [C]")
	assertContents(t, archive.Input, "unpacked", "* Main [C] [B] [A]")
}

func TestDirectories(t *testing.T) {
	ct.ChdirToFixture(t,
		newClassFile("classes/a/B"), newClassFile("classes/META-INF/versions/11/a/B"),
		newClassFile("classes/module-info"),
		newJar("jars/a.jar", "A"), newJar("jars/deep/b.JAR", "B"), newWar("jars/c.war", "C"),
		newClassFile("mixed/A"), newJar("mixed/lib/b.jar", "B"), newJar("mixed/plugin.zip", "P"),
		newClassFile("webapps/one/WEB-INF/classes/A"), newJar("webapps/one/WEB-INF/lib/l.jar", "L"),
		newClassFile("webapps/two/BOOT-INF/classes/B"), newClassFile("webapps/C"),
		newClassFile("app.ear/web.war/WEB-INF/classes/W"), newJar("app.ear/ejb.jar", "E"),
		newJar("app.ear/lib/l.jar", "L"),
	)
	for path, expected := range map[string]string{
		"classes":                   "a/B@11 a/B",
		"classes/a/B.class":         "B",
		"classes/module-info.class": "",
		"jars":                      "{A} {* C [L]} {B}",
		"mixed":                     "A {B} -plugin.zip",
		"webapps/one":               "* A [L]",
		"webapps":                   "C {* A [L]} {* B}",
		"app.ear/":                  "* {E} {* W} [L]",
	} {
		assertContents(t, archive.Input, path, expected)
	}
}

func TestLibraryContentsMatchJVM(t *testing.T) {
	ct.ChdirToFixture(t,
		newClassFile("classes/A"), ct.NewTextFile("classes/resource.jar", "malformed"), newJar("jars/a.jar", "A"),
		newWar("app.war", "A"),
		ct.NewZip("fat.jar", newClassFile("A"), newJar("lib/l.jar", "L")),
		ct.NewZip("only-jars.jar", newJar("l.jar", "L")),
		ct.NewZip("lib.aar", ct.NewTextFile("AndroidManifest.xml", ""), newJar("classes.jar", "A")),
	)
	for path, expected := range map[string]string{
		"classes": "A", "fat.jar": "A", "only-jars.jar": "", "jars": "{A}", "lib.aar": "{A}", "app.war": "* A [L]",
	} {
		assertContents(t, archive.Library, path, expected)
	}
	for path, expected := range map[string]string{"classes/": "A", "jars/": "", "app.war": "WEB-INF/classes/A"} {
		assertContents(t, archive.Referenced, path, expected)
	}
}

func TestDexIsRejected(t *testing.T) {
	manifest, dex := ct.NewTextFile("AndroidManifest.xml", ""), ct.NewTextFile("classes.dex", "dex\n035\x00")
	for _, f := range []ct.File{
		dex, ct.NewZip("app.apk", manifest, dex), ct.NewZip("dex.jar", dex),
		ct.NewZip("stray.apk", manifest, dex, newClassFile("assets/X"), newJar("assets/x.jar", "X")),
		ct.NewZip("app.aab", ct.NewTextFile("base/manifest/AndroidManifest.xml", ""),
			ct.NewTextFile("base/dex/classes.dex", ""), newClassFile("base/root/X")),
	} {
		ct.ChdirToFixture(t, f)
		assertOpenError(t, f.Path, f.Path+": this is Android's dex format")
	}
	ct.ChdirToFixture(t, ct.NewZip("both.jar", newClassFile("A"), dex))
	assertContents(t, archive.Input, "both.jar", "A")
}

func TestOpenErrorNamesTheFile(t *testing.T) {
	ct.ChdirToFixture(t, ct.NewTextFile("text.jar", "<html>404</html>"), ct.NewTextFile("jars/empty.jar", ""),
		ct.NewZip("app.ear", ct.NewTextFile("web.war", "?")))
	assertOpenError(t, "absent.jar", "absent.jar: ")
	assertOpenError(t, "text.jar", "text.jar: not a jar")
	assertOpenError(t, "jars", "jars/empty.jar: not a jar")
	assertOpenError(t, "app.ear", "app.ear!/web.war: not a jar")
}

func TestSymbolicLinks(t *testing.T) {
	ct.ChdirToFixture(t, newClassFile("classes/z/A"), newClassFile("elsewhere/B"), newClassFile("beside/X"))
	ct.CreateSymlink(t, "classes/alias", "z")
	ct.CreateSymlink(t, "classes/b", "../elsewhere")
	ct.CreateSymlink(t, "classes/z/loop", "..")
	ct.CreateSymlink(t, "classes/up", "..")
	ct.CreateSymlink(t, "classes/self", "self")
	ct.CreateSymlink(t, "elsewhere/back", "../classes")
	a := mustOpen(t, archive.Input, "classes")
	if len(a.Entries) != 2 || a.Entries[0].Path != "z/A.class" || a.Entries[1].Path != "b/B.class" {
		t.Errorf("got entries %v, expected z/A.class and b/B.class", a.Entries)
	}
}
