package driver_test

import (
	"slices"
	"strings"
	"testing"

	"tass/classfile"
	ct "tass/classfile/classtest"
	"tass/config"
)

// assertKinds checks inputs against container.jar, and compares "kind severity symbol" of each error and warning.
func assertKinds(t *testing.T, inputs string, expected ...string) {
	t.Helper()
	var actual []string
	settings := "release = 17\nclasspath = ['container.jar']\ninputs = ['" + strings.ReplaceAll(
		inputs,
		" ",
		"','",
	) + "']"
	for _, f := range runCheck(t, createJob(t, settings)).Findings {
		if f.Severity >= config.Warning {
			actual = append(actual, strings.TrimSpace(f.Kind+" "+f.Severity.String()+" "+f.Symbol))
		}
	}
	slices.Sort(actual)
	if !slices.Equal(actual, expected) {
		t.Errorf("%s: got %q, expected %q", inputs, actual, expected)
	}
}

func newWar(path string, main *ct.Class, files ...ct.File) ct.File {
	return ct.NewZip(path, append(files, main.ToFileIn("WEB-INF/classes/"))...)
}

func newWithMethod(name, method string) *ct.Class {
	return ct.New(name).AddMethod(publicStatic, method)
}

func TestWarIsChildFirst(t *testing.T) {
	for name, isContainerFirst := range map[string]bool{
		"p/Text": false, "jakarta/servlet/Text": true, "jakarta/servlet/jsp/jstl/Text": false,
		"javax/servlet/Text": false, "org/apache/tomcat/Text": true, "org/w3c/dom/Text2": false,
	} {
		main, bundled := ct.New("Main").AddCalls(name+".added()V"), newWithMethod(name, "added()V")
		ct.ChdirToFixture(t, ct.NewJar("container.jar", ct.New(name), ct.NewInterface("jakarta/servlet/Servlet")),
			newWar("a.war", main, ct.NewJar("WEB-INF/lib/l.jar", bundled)))
		var expected []string
		if isContainerFirst {
			expected = []string{"missing-method error " + classfile.ToBinaryName(name) + ".added()"}
		}
		assertKinds(t, "a.war", expected...)
	}
}

func TestAncestorsDoNotSeeTheWar(t *testing.T) {
	shared := ct.New("p/Shared")
	shared.AddMethod(publicStatic, "run()V", shared.EncodeMemberInstruction(classfile.InvokeStatic, "p/Own.run()V"))
	main, own := ct.New("Main").
		AddCalls("p/Shared.run()V"),
		ct.NewJar(
			"WEB-INF/lib/l.jar",
			newWithMethod("p/Own", "run()V"),
		)
	ct.ChdirToFixture(
		t,
		ct.NewJar("container.jar", ct.New("Unused")),
		ct.NewZip("one.ear", newWar("a.war", main, own), ct.NewJar("lib/shared.jar", shared)),
		ct.NewZip(
			"two.ear",
			newWar("a.war", main, own),
			newWar("b.war", ct.New("B")),
			ct.NewJar("lib/shared.jar", shared),
		),
		newWar("a.war", main, own),
		ct.NewJar("shared.jar", shared),
		newWar("bundled.war", main, own, ct.NewJar("WEB-INF/lib/shared.jar", shared)),
	)
	for _, inputs := range []string{"one.ear", "two.ear", "a.war shared.jar"} {
		assertKinds(t, inputs, "missing-class error p.Own")
	}
	assertKinds(t, "bundled.war")
}

func TestLoaderConstraint(t *testing.T) {
	const method = "create()Lp/Text;"
	newMain := func(calls ...string) *ct.Class {
		main := ct.New("Main").AddCalls(calls...)
		return main.AddMethod(
			publicStatic,
			"run()V",
			main.EncodeMemberInstruction(classfile.InvokeStatic, "p/Shared."+method),
		)
	}
	text := newWithMethod("p/Text", "run()V")
	bundled := ct.NewJar("WEB-INF/lib/l.jar", text)
	ct.ChdirToFixture(t, ct.NewJar("container.jar", text, newWithMethod("p/Shared", method)),
		newWar("loaded.war", newMain("p/Text.run()V"), bundled), newWar("unloaded.war", newMain(), bundled),
		newWar("single.war", newMain("p/Text.run()V")))
	assertKinds(t, "loaded.war", "loader-constraint error p.Shared.create()")
	assertKinds(t, "unloaded.war", "loader-constraint warning p.Shared.create()")
	assertKinds(t, "single.war")
}

func TestWebComponentsNeedTheContainersNamespace(t *testing.T) {
	const servletXML = "<web-app><servlet><servlet-class>p.S</servlet-class></servlet></web-app>"
	newServletWar := func(path, namespace, descriptor string, files ...ct.File) ct.File {
		api := namespace + "/servlet/Servlet"
		servlet := ct.New("p/S").SetInterfaces(api).AddMethod(classfile.Public, "<init>()V")
		return newWar(path, servlet, append(files,
			ct.NewTextFile("WEB-INF/web.xml", descriptor), ct.NewJar("WEB-INF/lib/api.jar", ct.NewInterface(api)))...)
	}
	for container, other := range map[string]string{"jakarta": "javax", "javax": "jakarta"} {
		servicePath := "WEB-INF/classes/META-INF/services/" + other + ".servlet.ServletContainerInitializer"
		ct.ChdirToFixture(t, ct.NewJar("container.jar", ct.NewInterface(container+"/servlet/Servlet")),
			newServletWar("same.war", container, "\uFEFF"+servletXML), newServletWar("other.war", other, servletXML),
			newServletWar("ignored.war", container, servletXML, ct.NewTextFile(servicePath, "p.S")),
			newServletWar("missing.war", container, strings.ReplaceAll(servletXML, "p.S", "p.Absent")),
			newServletWar("truncated.war", container, "<web-app><servlet>"))
		assertKinds(t, "same.war")
		assertKinds(t, "other.war", "web-component-type error p.S")
		assertKinds(t, "ignored.war", "ignored-web-component warning p.S")
		assertKinds(t, "missing.war", "missing-web-component error p.Absent")
		assertKinds(t, "truncated.war", "invalid-web-descriptor error")
	}
}
