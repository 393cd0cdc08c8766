package archive_test

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tass/classfile"
	ct "tass/classfile/classtest"
	"tass/internal/devtools/testenv"
)

// newPrinterClass returns a class that prints word, and then calls the class next unless it is empty.
func newPrinterClass(name, word, next string) *ct.Class {
	c := ct.New(name)
	code := ct.EncodeValues(c.EncodeMemberInstruction(classfile.GetStatic,
		"java/lang/System.out:Ljava/io/PrintStream;"),
		classfile.LdcW, c.AddConstant(classfile.TagString, c.AddUTF8(word+" ")),
		c.EncodeMemberInstruction(classfile.InvokeVirtual, "java/io/PrintStream.print(Ljava/lang/String;)V"))
	if next != "" {
		code = ct.EncodeValues(code, classfile.AConstNull,
			c.EncodeMemberInstruction(classfile.InvokeStatic, next+".main([Ljava/lang/String;)V"))
	}
	return c.AddMethod(classfile.Public|classfile.Static, "main([Ljava/lang/String;)V", code, classfile.Return).
		SetRelease(5)
}

func assertJVMOutput(t *testing.T, release int, classPath []string, expected string) {
	t.Helper()
	java := filepath.Join(testenv.RequireJDK(t, release), "bin", "java")
	out, err := exec.Command(java, "-cp", strings.Join(classPath, string(filepath.ListSeparator)), "C0").Output()
	if actual := strings.TrimSpace(string(out)); actual != strings.TrimSpace(expected) {
		t.Errorf("Java %d prints %q (%v), expected %q", release, actual, err, expected)
	}
}

func TestJVMManifestParsing(t *testing.T) {
	testenv.RequireJDK(t, 17)
	ct.ChdirToFixture(t, ct.NewJar("end.jar", newPrinterClass(fmt.Sprint("C", len(isMultiReleaseByManifest)), "", "")))
	classPath, expected := []string{"end.jar"}, ""
	for i, text := range slices.Sorted(maps.Keys(isMultiReleaseByManifest)) {
		name, next := fmt.Sprint("C", i), fmt.Sprint("C", i+1)
		ct.WriteFiles(t, ".", ct.NewZip(name+".jar", ct.NewTextFile(manifestPath, text), newPrinterClass(name, "false",
			next).ToFile(), newPrinterClass(name, "true", next).ToFileIn("META-INF/versions/9/")))
		classPath = append(classPath, name+".jar")
		expected = fmt.Sprint(expected, isMultiReleaseByManifest[text], " ")
	}
	assertJVMOutput(t, 17, classPath, expected)
}

// The tests of this package and of classpath assume these rules.
func TestJVMClassPathRules(t *testing.T) {
	testenv.RequireJDK(t, 8)
	ct.ChdirToFixture(t,
		ct.NewZip("real/a.jar", ct.NewManifest("Class-Path: wrong.jar"),
			ct.NewManifest("Class-Path: bare slash/ file:b%20b.jar"),
			newPrinterClass("C0", "first", "C1").ToFile(), newPrinterClass("C0", "last", "C1").ToFile()),
		newPrinterClass("C1", "bare", "C2").ToFileIn("real/bare/"),
		newPrinterClass("C1", "slash", "C2").ToFileIn("real/slash/"),
		ct.NewZip("other/b.jar", ct.NewManifest("Class-Path: c.jar")),
		ct.NewJar("real/c.jar", newPrinterClass("C2", "beside-link", "")),
		ct.NewJar("other/c.jar", newPrinterClass("C2", "beside-target", "")),
		ct.NewJar("later.jar", newPrinterClass("C2", "later", "")),
	)
	ct.CreateSymlink(t, "link.jar", "real/a.jar")
	ct.CreateSymlink(t, "real/b b.jar", "../other/b.jar")
	for _, release := range []int{8, 25} {
		assertJVMOutput(t, release, []string{"link.jar", "later.jar"}, "last slash beside-link")
	}
}
