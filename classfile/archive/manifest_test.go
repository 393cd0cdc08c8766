package archive_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"tass/classfile/archive"
	ct "tass/classfile/classtest"
)

const manifestPath = "META-INF/MANIFEST.MF"

// isMultiReleaseByManifest records whether the JVM reads each manifest as declaring a multi-release jar.
var isMultiReleaseByManifest = map[string]bool{
	"Multi-Release: true\r\n":                       true,
	"Multi-Release: true\n":                         true,
	"A: b\rMULTI-RELEASE: TRUE\r":                   true,
	"Multi-Release: false\nMulti-Release: true\n":   true,
	"A: b\n \n c\nMulti-Release: true\n\nName: x\n": true,
	"Multi-Release: true \n":                        false,
	"Multi-Release: true":                           false,
	"Multi-Release: false\n":                        false,
	"A: b\n Multi-Release: true\n":                  false,
	"A: b\r\n\r\nName: x\r\nMulti-Release: true\n":  false,
	"\nName: x\nMulti-Release: true\n":              false,
}

func TestMainSection(t *testing.T) {
	for text, expected := range isMultiReleaseByManifest {
		ct.ChdirToFixture(t, ct.NewZip("a.jar", ct.NewTextFile(manifestPath, text)))
		if actual := mustOpen(t, archive.Input, "a.jar").Manifest.MultiRelease; actual != expected {
			t.Errorf("manifest %q: MultiRelease = %t, expected %t", text, actual, expected)
		}
	}
	ct.ChdirToFixture(t, ct.NewZip("a.jar", ct.NewManifest("Add-Opens: x/y"),
		ct.NewTextFile("meta-inf/manifest.mf", "Add-Exports: a/b c/\n d\nAdd-Opens: e/f\n")))
	if actual := fmt.Sprint(mustOpen(t, archive.Input, "a.jar").Manifest.AddExports); actual != "[a/b c/d e/f]" {
		t.Errorf("AddExports = %s", actual)
	}
}

func readClassPath(t *testing.T, purpose archive.Purpose, path string) string {
	t.Helper()
	return filepath.ToSlash(strings.Join(mustOpen(t, purpose, path).Manifest.ClassPath, "|"))
}

func TestClassPathURLs(t *testing.T) {
	for urls, expected := range map[string]string{
		"b.jar  lib/c.j\r\n ar ../d.jar":             "dir/b.jar|dir/lib/c.jar|d.jar",
		"a%20b.jar a+b.jar é.jar":                    "dir/a b.jar|dir/a+b.jar|dir/é.jar",
		". conf/ .. ./":                              "dir/|dir/conf/|./|dir/",
		"/a.jar file:/b.jar file:///c.jar":           "/a.jar|/b.jar|/c.jar",
		"file:a%20b.jar file://localhost/c.jar":      "dir/a b.jar|/c.jar",
		"https://example.com/a.jar //host/b.jar %zz": "",
	} {
		ct.ChdirToFixture(t, ct.NewZip("dir/a.jar", ct.NewManifest("Class-Path: "+urls)))
		if actual := readClassPath(t, archive.Input, "dir/a.jar"); actual != expected {
			t.Errorf("Class-Path %q: got %q, expected %q", urls, actual, expected)
		}
	}
}

func TestClassPathOfLinkedJar(t *testing.T) {
	ct.ChdirToFixture(t, ct.NewZip("real/a.jar", ct.NewManifest("Class-Path: b.jar")))
	ct.CreateSymlink(t, "link.jar", "real/a.jar")
	if actual := readClassPath(t, archive.Library, "link.jar") + " " + readClassPath(t, archive.Referenced,
		"link.jar"); actual != "real/b.jar b.jar" {
		t.Errorf("got %s", actual)
	}
}

func TestServices(t *testing.T) {
	ct.ChdirToFixture(t, ct.NewZip("a.war", newClassFile("WEB-INF/classes/A"),
		ct.NewTextFile("WEB-INF/classes/META-INF/services/a.Api",
			"# licence\r\n a.One # the first\r\n\ra.Two$Inner\ra.Three"),
		ct.NewTextFile("META-INF/services/org/apache/camel/component/x", "class=a.B"),
		ct.NewTextFile("META-INF/services/.DS_Store", "x")))
	services := mustOpen(t, archive.Input, "a.war").ReadServices()
	const expected = "[{WEB-INF/classes/META-INF/services/a.Api a/Api [a/One a/Two$Inner a/Three]  <nil>}]"
	if actual := fmt.Sprint(services); actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}
