package archive_test

import (
	"fmt"
	"strings"
	"testing"

	"tass/classfile/archive"
	ct "tass/classfile/classtest"
)

func TestResources(t *testing.T) {
	ct.ChdirToFixture(t, ct.NewZip("a.war", newClassFile("WEB-INF/classes/A"), newClassFile("module-info"),
		ct.NewTextFile("WEB-INF/web.xml", "first"), ct.NewTextFile("WEB-INF/web.xml", "last")))
	a := mustOpen(t, archive.Input, "a.war")
	content, err := a.ReadResource(a.FindResource("WEB-INF/web.xml"))
	if string(content) != "last" || err != nil || a.GetClassRoot() != "WEB-INF/classes/" {
		t.Errorf("content = %q, err = %v, class root = %q", content, err, a.GetClassRoot())
	}
	if a.FindResource("module-info.class") == nil || a.FindResource("WEB-INF/classes/A.class") != nil {
		t.Errorf("Resources = %v, expected module-info.class and no loadable class", a.Resources)
	}
}

func TestResourceKeyDependsOnContent(t *testing.T) {
	keys := map[string]bool{}
	for _, text := range []string{"a", "b", "a"} {
		ct.ChdirToFixture(t, ct.NewZip("a.jar", ct.NewTextFile("x", text)), ct.NewTextFile("d/META-INF/x", text))
		for _, path := range []string{"a.jar", "d"} {
			var key strings.Builder
			mustOpen(t, archive.Input, path).WriteResourceKey(&key)
			keys[key.String()] = true
		}
	}
	if len(keys) != 4 {
		t.Errorf("got %d distinct keys, expected 4", len(keys))
	}
}

func TestManifestSections(t *testing.T) {
	ct.ChdirToFixture(t, ct.NewZip("a.jar",
		ct.NewTextFile(manifestPath, "A: b\r\n c\r\n\r\n\r\nName: p/\nSEALED: true\n\nName: q/\nA: d\n")))
	a := mustOpen(t, archive.Input, "a.jar")
	parts := []string{a.GetMainAttribute("a")}
	for section := range archive.ParseSections(a.GetManifestText()) {
		parts = append(parts, fmt.Sprint(section.Attributes, len(section.Text)))
	}
	actual := strings.Join(parts, " ")
	if expected := "bc map[a:bc] 12 map[name:p/ sealed:true] 23 map[a:d name:q/] 14"; actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}
