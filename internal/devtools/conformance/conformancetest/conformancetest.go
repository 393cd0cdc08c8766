// Package conformancetest provides the prerequisites of the conformance tests, or skips them.
package conformancetest

import (
	"os/exec"
	"strings"
	"testing"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/testenv"
)

// BuildTass builds the binary under test.
func BuildTass(t *testing.T) conformance.Tass {
	t.Helper()
	// go test caches a result until a file that the test has looked at changes,
	// and cannot see what go build reads.
	sources, err := conformance.RunCommand(exec.Command("go", "list", "-deps", "-f",
		`{{if not .Standard}}{{if .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{println .}}{{end}}`+
			`{{range .EmbedFiles}}{{$.Dir}}/{{println .}}{{end}}{{end}}{{end}}`,
		"tass/cmd/tass"))
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.Lines(string(sources)) {
		testenv.RequireFile(t, strings.TrimSpace(path))
	}
	tass, err := conformance.Build(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return tass
}

// RequireJDK returns a release's JDK, for code that also needs [conformance.ASM].
func RequireJDK(t *testing.T, release int) conformance.JDK {
	t.Helper()
	testenv.RequireFile(t, conformance.ASM)
	return conformance.JDK(testenv.RequireJDK(t, release))
}
