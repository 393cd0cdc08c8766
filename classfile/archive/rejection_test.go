package archive_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tass/classfile/archive"
	ct "tass/classfile/classtest"
	"tass/internal/devtools/testenv"
)

const neverRejected = 1000

type rejectionCase struct {
	data []byte
	// minRelease is the first long-term-support release that loads no class from the jar.
	minRelease int
}

func buildRejectionCases(t *testing.T) map[string]rejectionCase {
	t.Helper()
	main := ct.New("p/Main").ToFile()
	// build returns a jar of the class and some empty resources.
	build := func(prefix, comment string, headers ...zip.FileHeader) ct.File {
		return writeZip(t, prefix, func(w *zip.Writer) error {
			entry, err := w.Create(main.Path)
			if err != nil {
				return err
			}
			_, err = entry.Write(main.Data)
			for _, header := range headers {
				_, createErr := w.CreateRaw(&header)
				err = errors.Join(err, createErr)
			}
			return errors.Join(err, w.SetComment(comment))
		})
	}
	withEntry := func(header zip.FileHeader) []byte { return build("", "", header).Data }
	withExtra := func(extra string) ct.File { return build("", "", zip.FileHeader{Name: "r", Extra: []byte(extra)}) }
	withManifest := func(text string) []byte { return ct.NewZip("", ct.NewTextFile(manifestPath, text), main).Data }
	const script = "#!/bin/sh\n"
	padding, zeros := make([]byte, 100), strings.Repeat("\x00", 8)
	commented, overcounted := build("", "comment").Data, build("", "").Data
	le.PutUint16(overcounted[len(overcounted)-12:], 500)
	zip64 := build("", "", slices.Repeat([]zip.FileHeader{{Name: "r"}}, 1<<16)...).Data
	const valid = "A_b-1: \r\n c\r\n\r\n\r\nname: x\r\n y\r\nB: c\r\nunterminated"
	long := strings.Repeat("x", 40000)
	return map[string]rejectionCase{
		"valid":               {withEntry(zip.FileHeader{Name: "é"}), neverRejected},
		"bzip2":               {withEntry(zip.FileHeader{Name: "r", Method: 12}), 8},
		"deflate64-directory": {withEntry(zip.FileHeader{Name: "d/", Method: 9}), 8},
		"encrypted":           {withEntry(zip.FileHeader{Name: "r", Flags: 1}), 8},
		"latin1-name":         {withEntry(zip.FileHeader{Name: "caf\xE9"}), 11},
		"latin1-comment":      {withEntry(zip.FileHeader{Name: "r", Comment: "caf\xE9"}), 21},
		"oversized-header":    {withEntry(zip.FileHeader{Name: long, Comment: long}), 25},
		"extra-overrun":       {withExtra("\xFE\xCA\x09\x00x").Data, 11},
		"extra-padding":       {withExtra("\x00\x00\x00").Data, neverRejected},
		"zip64-field-empty":   {withExtra("\x01\x00\x00\x00").Data, neverRejected},
		"zip64-field-odd":     {withExtra("\x01\x00\x03\x00abc").Data, 11},
		"zip64-field-unused":  {withExtra("\x01\x00\x08\x00" + zeros).Data, 25},
		"zip64-field-used": {patchLastRecord(withExtra("\x01\x00\x08\x00"+zeros), uncompressedSizeOffset,
			int32(-1)).Data, neverRejected},
		"zip64-field-negative": {patchLastRecord(withExtra("\x01\x00\x08\x00"+zeros[1:]+"\x80"), uncompressedSizeOffset,
			int32(-1)).Data, 11},
		"zip64-field-missing": {patchLastRecord(withExtra(""), uncompressedSizeOffset, int32(-1)).Data, 25},
		"zip64":               {zip64, neverRejected},
		"zip64-after-script":  {append([]byte(script), zip64...), 8},
		"entry-count":         {overcounted, 25},
		"truncated-comment":   {commented[:len(commented)-2], 8},
		"latin1-zip-comment":  {build("", "caf\xE9").Data, neverRejected},
		"script-padded":       {slices.Concat([]byte(script), commented, padding), neverRejected},
		"counted-script":      {build(script, "").Data, neverRejected},
		"counted-script-pad":  {append(build(script, "").Data, padding...), 8},

		"manifest-valid":        {withManifest(valid), neverRejected},
		"manifest-no-space":     {withManifest("A:b\n"), 8},
		"manifest-no-value":     {withManifest("A:\n"), 8},
		"manifest-bom":          {withManifest("\uFEFFA: b\n"), 8},
		"manifest-dotted-name":  {withManifest("a.b: c\n"), 8},
		"manifest-name-70":      {withManifest(long[:70] + ": c\n"), neverRejected},
		"manifest-name-71":      {withManifest(long[:71] + ": c\n"), 8},
		"manifest-line-511":     {withManifest("A: " + long[:508] + "\n"), neverRejected},
		"manifest-line-512":     {withManifest("A: " + long[:509] + "\n"), 8},
		"manifest-continuation": {withManifest(" A: b\n"), 8},
		"manifest-section":      {withManifest("A: b\n\nB: c\n"), 8},
		"class-path-scheme":     {withManifest("Class-Path: C:/lib/a.jar\n"), 8},
		"class-path-file":       {withManifest("Class-Path: file:/absent.jar\n"), neverRejected},
	}
}

var longTermReleases = []int{8, 11, 17, 21, 25}

func TestRejectedJars(t *testing.T) {
	for name, c := range buildRejectionCases(t) {
		ct.ChdirToFixture(t, ct.File{Path: "a.jar", Data: c.data})
		a, err := archive.Open("a.jar")
		for _, release := range longTermReleases {
			if isRejected := err != nil || a.IsRejectedOn(release); isRejected != (release >= c.minRelease) {
				t.Errorf("%s on Java %d: rejected = %t (%v), expected from %d on",
					name, release, isRejected, err, c.minRelease)
			}
		}
		if err == nil {
			a.Close()
		}
	}
}

const loadProbe = `public class Probe {
	public static void main(String[] names) throws Exception {
		for (String name : names) {
			java.net.URL[] classPath = {new java.io.File(name + ".jar").toURI().toURL()};
			try {
				new java.net.URLClassLoader(classPath).loadClass("p.Main");
			} catch (ClassNotFoundException e) {
				System.out.println(name);
			}
		}
	}
}`

func TestJVMRejectsTheSameJars(t *testing.T) {
	javac := filepath.Join(testenv.RequireJDK(t, 8), "bin", "javac")
	cases := buildRejectionCases(t)
	ct.ChdirToFixture(t, ct.NewTextFile("Probe.java", loadProbe))
	for name, c := range cases {
		ct.WriteFiles(t, ".", ct.File{Path: name + ".jar", Data: c.data})
	}
	if output, err := exec.Command(javac, "Probe.java").CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, output)
	}
	for _, release := range longTermReleases {
		t.Run(fmt.Sprint("Java", release), func(t *testing.T) {
			java := filepath.Join(testenv.RequireJDK(t, release), "bin", "java")
			arguments := slices.AppendSeq([]string{"-cp", ".", "Probe"}, maps.Keys(cases))
			output, err := exec.Command(java, arguments...).Output()
			if err != nil {
				t.Fatal(err)
			}
			for name, c := range cases {
				isRejected := slices.Contains(strings.Fields(string(output)), name)
				if isRejected != (release >= c.minRelease) {
					t.Errorf("%s: rejected = %t, expected from Java %d on", name, isRejected, c.minRelease)
				}
			}
		})
	}
}

func TestRejectionAppliesOnlyWhereTheJVMReads(t *testing.T) {
	manifest := ct.NewTextFile(manifestPath, "A:b\n")
	withBzip2 := func(f ct.File) ct.File { return patchLastRecord(f, methodOffset, int16(12)) }
	library := withBzip2(ct.NewZip("", newClassFile("L"), ct.NewTextFile("r", ""))).Data
	ct.ChdirToFixture(t,
		ct.NewZip("unnamed-package.jar", manifest, newClassFile("A")),
		withBzip2(ct.NewZip("dist.zip", newJar("a.jar", "A"), ct.NewTextFile("README", ""))),
		withBzip2(ct.NewZip("classes.zip", newClassFile("A"), ct.NewTextFile("README", ""))),
		ct.NewZip("boot.jar", newClassFile("BOOT-INF/classes/A"),
			ct.File{Path: "BOOT-INF/lib/l.jar", Data: library}.DisableCompression()),
		ct.NewZip("app.war", newClassFile("WEB-INF/classes/A"), ct.File{Path: "WEB-INF/lib/l.jar", Data: library}),
	)
	ct.WriteFiles(t, "classes", manifest, newClassFile("p/A"))
	for path, expected := range map[string]string{
		"unnamed-package.jar": "A", "dist.zip": "{A}", "boot.jar": "* A [L]", "app.war": "* A ?l.jar", "classes": "p/A",
	} {
		assertContents(t, archive.Input, path, expected)
	}
	assertOpenError(t, "classes.zip", `entry "README" has compression method 12`)
}
