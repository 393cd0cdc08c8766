package driver_test

import (
	"strings"
	"testing"

	ct "tass/classfile/classtest"
	"tass/driver/format"
)

func TestSummaryCountsUncheckedCode(t *testing.T) {
	main := ct.New("p/Main").SetSuperclass("p/Used")
	ct.ChdirToFixture(t, ct.NewJar("app.jar", main, ct.New("p/Other")),
		ct.NewZip("bundle.jar", ct.NewManifest("Bundle-SymbolicName: p"), main.ToFile()),
		ct.NewZip("l.jar", ct.NewManifest("Multi-Release: true"), ct.New("p/Used").ToFile(),
			ct.New("p/Used").ToFileIn("META-INF/versions/9/"), ct.New("p/Unused").ToFile()))
	const unreached = " not reached, so not checked"
	for settings, expected := range map[string]string{
		"inputs = ['app.jar']":                     "on Java 17; 1 class" + unreached,
		"inputs = ['app.jar']\nentry = ['p.Main']": "on Java 17; 2 classes" + unreached,
		"inputs = ['app.jar', 'l.jar']":            "on Java 17",
		"inputs = ['bundle.jar']":                  unreached + "; OSGi bundle wiring is not modelled",
	} {
		r := runCheck(t, createJob(t, "release = 17\nclasspath = ['l.jar']\n"+settings))
		if actual := format.Summarize(r); !strings.HasSuffix(actual, expected) {
			t.Errorf("%q: got %q, expected the suffix %q", settings, actual, expected)
		}
	}
}
