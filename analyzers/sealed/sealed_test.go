package sealed_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/sealed"
	ct "tass/classfile/classtest"
)

func TestSealing(t *testing.T) {
	const (
		message     = "package p is sealed in lib.jar, but also has classes in app.jar"
		asLibrary   = "inputs = ['app.jar']\nclasspath = ['lib.jar']"
		asInput     = "inputs = ['app.jar', 'lib.jar']"
		sealedByJar = "Sealed: TRUE"
	)
	caller, unrelated := ct.New("p/App").AddCalls("p/Lib.run()V"), ct.New("p/App")
	for _, test := range []struct {
		configText, manifest string
		app                  *ct.Class
		expected             []string
	}{
		{asLibrary, sealedByJar, caller, []string{"error: " + message}},
		{asLibrary, "\r\nName: p/\r\nSealed: true", caller, []string{"error: " + message}},
		{asLibrary, "\r\nName: q/\r\nSealed: true", caller, nil},
		{asLibrary, sealedByJar + "\r\n\r\nName: p/\r\nSealed: false", caller, nil},
		{asLibrary, sealedByJar, unrelated, nil},
		{asInput, sealedByJar, caller, []string{"error: " + message}},
		{asInput, sealedByJar, unrelated, []string{"warning: " + message}},
		{asInput, sealedByJar, ct.New("p/Lib"), nil},
	} {
		library := ct.NewZip("lib.jar", ct.NewManifest(test.manifest), ct.New("p/Lib").ToFile())
		files := []ct.File{ct.NewJar("app.jar", test.app), library}
		analyzertest.AssertMessages(t, sealed.Analyzer, test.configText, files, test.expected...)
	}
}
