package artifact

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"tass/classfile/archive"
	ct "tass/classfile/classtest"
)

func openJar(t *testing.T, name string, files ...ct.File) *archive.Archive {
	t.Helper()
	dir := t.TempDir()
	ct.WriteFiles(t, dir, ct.NewZip(name, files...))
	a, err := archive.Open(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

func createProperties(group, artifact string) ct.File {
	return ct.NewTextFile("META-INF/maven/"+group+"/"+artifact+"/pom.properties",
		"\ufeffgroupId="+group+"\r\n#comment\r\nartifactId = "+artifact+"\r\nversion=1.0\r\n")
}

func TestReadCoordinates(t *testing.T) {
	own, shaded := createProperties("com.acme", "core"), createProperties("org.other", "core-util")
	class := ct.New("com/acme/Main").ToFile()
	for _, test := range []struct {
		name     string
		files    []ct.File
		expected string
	}{
		{"core-1.0.jar", []ct.File{shaded, own}, "com.acme:core:1.0"},
		{"core-util.jar", []ct.File{own, shaded}, "org.other:core-util:1.0"},
		{"renamed.jar", []ct.File{own, class}, "com.acme:core:1.0"},
		{"bundle.jar", []ct.File{shaded, class}, ""},
		{"plain.jar", []ct.File{class}, ""},
	} {
		if actual := ReadCoordinates(openJar(t, test.name, test.files...)).String(); actual != test.expected {
			t.Errorf("%s: got %q, expected %q", test.name, actual, test.expected)
		}
	}
}

// createPOM takes each dependency as "group artifact ELEMENTS".
func createPOM(group string, dependencies ...string) ct.File {
	var text strings.Builder
	for _, d := range dependencies {
		fields := append(strings.Fields(d), "")
		fmt.Fprintf(&text, "<dependency><groupId>%s</groupId><artifactId>%s</artifactId>%s</dependency>",
			fields[0], fields[1], fields[2])
	}
	return ct.NewTextFile("META-INF/maven/"+group+"/lib/pom.xml", `<?xml version="1.0" encoding="ISO-8859-1"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
<parent><groupId>`+group+`</groupId><version>3</version></parent><artifactId>lib</artifactId>
<properties><csv.version> 1.2 </csv.version></properties>
<dependencies>`+text.String()+`</dependencies></project>`)
}

const optional = " <optional>true</optional>"

func isPresent(c Coordinates) bool { return c.Artifact == "present" }

func TestFindSupplier(t *testing.T) {
	d := ReadDeclarations(openJar(t, "lib.jar",
		ct.NewTextFile("META-INF/MANIFEST.MF",
			"Import-Package: bundle.a;version=\"[1,2)\";resolution:=optional,bundle.b\n"),
		createPOM("com.acme",
			"org.apache.commons commons-csv"+optional+"<version>${csv.version}</version>",
			"commons-io commons-io <version>${inherited}</version>",
			"org.ow2.asm asm <scope>provided</scope>",
			"${project.groupId} lib-extra"+optional+"<version>${project.version}</version>",
			"org.tie one"+optional, "org.tie two", "org.used present"+optional, "junit junit <scope>test</scope>"),
	))
	csv := Coordinates{"org.apache.commons", "commons-csv", "1.2"}
	for missingPackage, expected := range map[string]Supplier{
		"org/apache/commons/csv":  {Requirement: Optional, Dependency: csv},
		"org/apache/commons/io":   {Requirement: Required, Dependency: Coordinates{"commons-io", "commons-io", ""}},
		"org/objectweb/asm/tree":  {Requirement: Provided, Dependency: Coordinates{"org.ow2.asm", "asm", ""}},
		"com/acme/extra":          {Requirement: Optional, Dependency: Coordinates{"com.acme", "lib-extra", "3"}},
		"org/tie":                 {Requirement: Required},
		"org/used":                {Requirement: Required},
		"bundle/a":                {Requirement: Optional},
		"bundle/b":                {},
		"com/acme/other":          {},
		"org/apache/commons/lang": {},
		"junit/framework":         {},
		"":                        {},
	} {
		actual := d.FindSupplier("com/acme/lib", missingPackage, isPresent)
		if actual.Requirement != expected.Requirement || actual.Dependency != expected.Dependency {
			t.Errorf("%s: got %+v, expected %+v", missingPackage, actual, expected)
		}
	}
}

func TestMergedPOMsApplyToTheirOwnClasses(t *testing.T) {
	d := ReadDeclarations(openJar(t, "all.jar",
		createPOM("com.acme", "org.yaml snakeyaml"), createPOM("org.other", "org.yaml snakeyaml"+optional)))
	requirements := map[string]Requirement{"com/acme": Required, "org/other": Optional, "x": Required}
	for userPackage, expected := range requirements {
		if actual := d.FindSupplier(
			userPackage,
			"org/yaml",
			isPresent,
		); actual.Requirement != expected ||
			actual.IsRelocated {
			t.Errorf("%s: got %+v, expected requirement %d", userPackage, actual, expected)
		}
	}
	if s := d.FindSupplier("com/acme/shaded/org/other", "com/acme/shaded/org/yaml", isPresent); !s.IsRelocated {
		t.Errorf("got %+v, expected a relocated dependency", s)
	}
}

func FuzzParsePOM(f *testing.F) {
	f.Add(createPOM("a", "b c"+optional, "${x} - <version>${csv.version}</version>").Data, "b/c")
	f.Fuzz(func(t *testing.T, text []byte, missingPackage string) {
		parsed, _ := parsePOM(text)
		d := Declarations{poms: []pom{parsed}, optionalImports: parseOptionalImports(string(text))}
		if s := d.FindSupplier("a", missingPackage, isPresent); strings.Contains(s.Dependency.Version, "${") {
			t.Errorf("unresolved version in %+v", s)
		}
	})
}
