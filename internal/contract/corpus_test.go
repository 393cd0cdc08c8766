package contract

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/edit"
	"tass/internal/devtools/conformance"
	"tass/internal/devtools/testenv"
)

var corpora = flag.Bool("corpora", false, "test the writer and the weaver on whole applications, which takes minutes")

func (w testFixture) findJars(root string, prefixes ...string) (jars []string) {
	all, err := conformance.ListJars(root)
	w.requireNoError(err)
	for _, jar := range all {
		for _, prefix := range prefixes {
			if strings.HasPrefix(filepath.Base(jar), prefix) {
				jars = append(jars, jar)
			}
		}
	}
	if len(jars) == 0 {
		w.Fatalf("%s has no %v", root, prefixes)
	}
	return jars
}

func (w testFixture) installCorpus(c conformance.Corpus) string {
	root, err := c.Install()
	w.requireNoError(err)
	return root
}

func TestClassWriterRoundTrip(t *testing.T) {
	w := newTestFixture(t)
	root := testenv.RequireTool(t, conformance.Maven.Tool)
	if *corpora {
		root = w.installCorpus(conformance.Spark)
	}
	classes := 0
	var reader archive.Reader
	for _, jar := range w.findJars(root, "") {
		a, err := archive.Open(jar)
		w.requireNoError(err)
		for i := range a.Entries {
			data, err := reader.Read(a, &a.Entries[i])
			w.requireNoError(err)
			f, err := classfile.Parse(data)
			w.requireNoError(err)
			e := edit.NewEditor(f)
			for m := range f.Methods {
				if code, _ := f.ReadCode(&f.Methods[m]); code.Bytes != nil {
					e.SetCode(m, code)
				}
			}
			if written, err := e.EncodeClass(); err != nil || !bytes.Equal(written, data) {
				t.Errorf("%s in %s differs after a round trip (%v)", f.GetName(), jar, err)
			}
			classes++
		}
		a.Close()
	}
	t.Log(classes, "classes")
}

func TestEveryWovenClassVerifies(t *testing.T) {
	w := newTestFixture(t)
	w.copyDirectory("testdata/corpus")
	w.compileSources(8)
	maven := testenv.RequireTool(t, conformance.Maven.Tool)
	libraries := map[string][]string{"guava": w.findJars(maven, "guava", "failureaccess")}
	const builtinCorpus = "builtin"
	libraries[builtinCorpus] = libraries["guava"]
	if *corpora {
		libraries["maven"] = w.findJars(maven, "")
		libraries["kotlin"] = w.findJars(w.installCorpus(conformance.Gradle), "kotlin-stdlib", "kotlin-reflect")
		libraries["groovy"] = w.findJars(w.installCorpus(conformance.Gradle), "groovy")
		libraries["scala-2.13"] = w.findJars(w.installCorpus(conformance.Spark), "scala-library", "scala-reflect")
		libraries["scala-2.11"] = w.findJars(w.installCorpus(conformance.OldSpark), "scala-library", "scala-reflect")
		libraries["legacy"] = w.findJars(w.installCorpus(conformance.OldSpark), "commons-", "xerces", "antlr", "oro",
			"log4j", "jdo")
	}
	for name, jars := range libraries {
		args := []string{"weave", "--contracts", "contracts.toml", "--output", name}
		if name == builtinCorpus {
			args = []string{"weave", "--builtin", "collections,streams", "--output", name}
		}
		output := w.runTass(0, append(args, jars...)...)
		var woven []string
		for _, jar := range jars {
			woven = append(woven, filepath.Join(name, filepath.Base(jar)))
		}
		verifyClasses := func(jars []string) string {
			return w.runJava(17, 0, append([]string{"-cp", "classes", "VerifyClasses"}, jars...)...)
		}
		before, after := verifyClasses(jars), verifyClasses(woven)
		for line := range strings.Lines(after) {
			if !strings.Contains(before, line) {
				t.Errorf("%s, after weaving: %s", name, line)
			}
		}
		t.Logf("%s: %s%s", name, output, after[strings.LastIndexByte(after[:len(after)-1], '\n')+1:])
	}
}

func TestWovenMavenRuns(t *testing.T) {
	if !*corpora {
		t.Skip("needs -corpora")
	}
	w := newTestFixture(t)
	w.copyDirectory("testdata/corpus")
	w.runTass(0, "weave", "--contracts", "contracts.toml", "--output", "maven",
		testenv.RequireTool(t, conformance.Maven.Tool))
	w.writeFile("pom.xml", "<project><modelVersion>4.0.0</modelVersion>"+
		"<groupId>a</groupId><artifactId>b</artifactId><version>1</version></project>")
	boot := w.findJars(w.resolvePath("maven/boot"), "plexus-classworlds")
	w.requireNoError(os.MkdirAll(w.resolvePath("repository"), 0o777))
	for _, release := range []int{8, 25} {
		output := w.runJava(release, 0, "-cp", boot[0], "-Dclassworlds.conf=maven/bin/m2.conf", "-Dmaven.home=maven",
			"-Dmaven.multiModuleProjectDirectory=.", "org.codehaus.plexus.classworlds.launcher.Launcher",
			"--offline", "-Dmaven.repo.local=repository", "validate")
		w.assertContains(output, "BUILD SUCCESS")
	}
}
