package config

import (
	"archive/zip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestInvalidBuildModels(t *testing.T) {
	for text, expected := range map[string]string{
		``:                              "not a build model",
		`{"modules": []}`:               "unsupported build model version 0, expected 1",
		`{"version": 2, "modules": 1}`:  "unsupported build model version 2, expected 1",
		`{"version": 1, "module": []}`:  `unknown field "module"`,
		`{"version": 1, "tool": "ant"}`: `unknown tool "ant"`,

		`{"version": 1, "modules": [{}]}`:                                              "modules[0]: the name is empty",
		`{"version": 1, "modules": [{"name": "a", "artifacts": [{"file": "a.jar"}]}]}`: `a.jar has the scope ""`,
	} {
		if _, err := parseBuildModel(text); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: actual %v, expected %q", text, err, expected)
		}
	}
}

func TestArchiveIsTheInputUnlessItBundlesClasses(t *testing.T) {
	classes := t.TempDir()
	if err := os.WriteFile(filepath.Join(classes, "Own.class"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for entry, isInput := range map[string]bool{
		"Own.class": true, "module-info.class": true, "META-INF/versions/9/New.class": true, "shaded/Lib.class": false,
	} {
		jar, err := os.Create(filepath.Join(t.TempDir(), "a.jar"))
		if err != nil {
			t.Fatal(err)
		}
		writer := zip.NewWriter(jar)
		if _, err := writer.Create(entry); err != nil || writer.Close() != nil || jar.Close() != nil {
			t.Fatal("cannot write ", jar.Name())
		}
		m := buildModule{Classes: []string{classes}, Archive: jar.Name()}
		inputs, _, err := m.listInputsAndClasspath()
		if err != nil || len(inputs) != 1 || slices.Contains(inputs, jar.Name()) != isInput {
			t.Errorf("%s: actual %v, %v", entry, inputs, err)
		}
	}
}

// Every chain of parents ends at the module, whatever cycles the edges have.
func FuzzBuildModel(f *testing.F) {
	f.Add(`{"version": 1, "modules": [{"name": "a", "edges": [
		{"to": "b", "evicted": "1"}, {"from": "b", "to": "c"}, {"from": "c", "to": "b"}, {"from": "c"}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		model, err := parseBuildModel(text)
		if err != nil {
			return
		}
		for _, m := range model.Modules {
			parents := (&Dependencies{Edges: m.Edges}).ComputeParents()
			for component := range parents {
				for range len(parents) {
					component = parents[component]
				}
				if component != "" {
					t.Errorf("the parents %v have a cycle", parents)
				}
			}
		}
	})
}
