package driver_test

import (
	"slices"
	"strings"
	"testing"

	"tass/classfile"
	ct "tass/classfile/classtest"
	"tass/config"
)

// On Java 11 and later, one entry name in Latin-1 hides all the classes of a jar.
func TestRejectedJarDependsOnTarget(t *testing.T) {
	library := ct.NewZip("l.jar", ct.New("p/L").SetRelease(8).ToFile(), ct.NewTextFile("caf\xE9.txt", ""))
	main := ct.New("p/Main").SetSuperclass("p/L").SetRelease(8)
	bundle := func(data []byte) ct.File { return ct.File{Path: "WEB-INF/lib/l.jar", Data: data} }
	ct.ChdirToFixture(t, library, ct.NewJar("app.jar", main),
		ct.NewZip("app.war", main.ToFileIn("WEB-INF/classes/"), bundle(library.Data)),
		ct.NewZip("corrupt.war", main.ToFileIn("WEB-INF/classes/"), bundle([]byte("corrupt"))))
	const withClassPath = "inputs = ['app.jar']\nclasspath = ['l.jar']\n"
	for settings, expected := range map[string][]string{
		"inputs = ['l.jar']\nrelease = 8":       nil,
		"inputs = ['l.jar']\nrelease = 17":      {"classformat error"},
		"inputs = ['app.war']\nrelease = 17":    {"classformat error"},
		"inputs = ['corrupt.war']\nrelease = 8": {"classformat error"},
		withClassPath + "release = 8":           nil,
		withClassPath + "release = 17":          {"classformat warning", "missingclass error"},
	} {
		var actual []string
		for _, finding := range runCheck(t, createJob(t, settings)).Findings {
			if finding.Severity >= config.Warning {
				actual = append(actual, finding.Analyzer+" "+finding.Severity.String())
			}
		}
		slices.Sort(actual)
		if !slices.Equal(actual, expected) {
			t.Errorf("%s: got %q, expected %q", strings.ReplaceAll(settings, "\n", "; "), actual, expected)
		}
	}
}

func TestResourceClassesOfAAR(t *testing.T) {
	widget := ct.New("a/b/Widget").SetRelease(8)
	var code []any
	for _, field := range []string{"a/b/R$id.button:I", "a/b/R$styleable.Widget:[I", "a/b/R$id.absent:I"} {
		code = append(code, widget.EncodeMemberInstruction(classfile.GetStatic, field), classfile.Pop)
	}
	classes := ct.NewJar("classes.jar", widget.AddMethod(classfile.Public|classfile.Static, "run()V", code...))
	ct.ChdirToFixture(t,
		ct.NewJar("app.jar", ct.New("p/Main").SetRelease(8).AddCalls("a/b/Widget.run()V")),
		ct.NewZip("lib.aar", classes, ct.NewTextFile("AndroidManifest.xml", `<manifest package="a.b"/>`),
			ct.NewTextFile("R.txt", "int id button 0x0\nint[] styleable Widget { 0x0 }\nint string name 0x0\n")))
	for _, settings := range []string{
		"inputs = ['lib.aar']\ncomplete = true", "inputs = ['app.jar']\nclasspath = ['lib.aar']",
	} {
		report := runCheck(t, createJob(t, settings))
		if len(report.Findings) != 1 || report.Findings[0].Symbol != "a.b.R$id.absent" ||
			report.Summary.UnreachedClassCount != 0 {
			t.Errorf("%q: got %+v", settings, report)
		}
	}
}
