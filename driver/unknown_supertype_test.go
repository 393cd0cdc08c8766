package driver_test

import (
	"testing"

	"tass/classfile/classtest"
	"tass/driver"
)

func TestRangeWithUnknownInterface(t *testing.T) {
	worker := classtest.New("a/Worker").SetSuperclass("java/lang/Thread").SetInterfaces("unknown/Marker")
	classtest.ChdirToFixture(t, classtest.NewJar("app.jar", worker.AddCalls("a/Worker.onSpinWait()V")))
	r, err := driver.ComputeRange(t.Context(), createJob(t, "inputs = ['app.jar']"))
	if err != nil {
		t.Fatal(err)
	}
	for _, release := range r.Releases {
		if links, expected := len(release.Errors) == 0, release.Release >= 9; links != expected {
			t.Errorf("Java %d: links = %t, expected %t; errors: %v", release.Release, links, expected, release.Errors)
		}
	}
}
