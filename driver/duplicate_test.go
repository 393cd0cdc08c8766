package driver_test

import (
	"testing"

	"tass/classfile/classtest"
)

func TestDuplicateClassNamesTheOtherArchive(t *testing.T) {
	classtest.ChdirToFixture(t,
		classtest.NewZip("first.jar", classtest.New("a/A").SetRelease(8).ToFile()),
		classtest.NewZip("second.jar", classtest.New("a/A").SetRelease(7).ToFile()))
	for settings, expected := range map[string][2]string{
		`inputs = ["first.jar", "second.jar"]`:                         {"second.jar", "first.jar"},
		`inputs = ["first.jar"]` + "\n" + `classpath = ["second.jar"]`: {"first.jar", "second.jar"},
	} {
		findings := runCheck(t, createJob(t, settings)).Findings
		if len(findings) != 1 || [2]string{findings[0].Archive, findings[0].GetConflictingArchive()} != expected {
			t.Errorf("with %s: actual %+v, expected one finding with the archives %s", settings, findings, expected)
		}
	}
}
