package prohibited_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/missingclass"
	"tass/analyzers/prohibited"
	ct "tass/classfile/classtest"
)

func TestProhibitedPackages(t *testing.T) {
	const (
		inputs = "inputs = ['app.jar']\nclasspath = ['lib.jar']\n"
		reason = " cannot be loaded, because only the platform may define package "
	)
	app := ct.New("p/Main").AddCalls("java/own/A.run()V", "java/util/B.run()V")
	files := []ct.File{
		ct.NewJar("app.jar", app, ct.New("java/own/A"), ct.New("java/own/Unused")),
		ct.NewJar("lib.jar", ct.New("java/util/B")),
	}
	ownPackage := "error: class java.own.A in app.jar" + reason + "java.own"
	analyzertest.AssertMessages(t, prohibited.Analyzer, inputs+"release = 8", files,
		ownPackage, "error: class java.util.B in lib.jar"+reason+"java.util")
	analyzertest.AssertMessages(t, missingclass.Analyzer, inputs+"release = 8", files)
	analyzertest.AssertMessages(t, prohibited.Analyzer, inputs+"release = 17", files, ownPackage)
}
