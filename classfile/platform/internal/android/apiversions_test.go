package android

import (
	"os"
	"testing"

	"tass/classfile/platform/internal/timeline"
)

func FuzzParse(f *testing.F) {
	seed, err := os.ReadFile("../../testdata/api-versions.xml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(seed))
	f.Add(`<api><class name="A" since="0"><extends name="A" since="63"/></class></api>`)
	f.Fuzz(func(t *testing.T, text string) {
		api, err := Parse(text, nil, 1)
		if err != nil {
			return
		}
		for name, c := range api.Classes {
			var seen timeline.Versions
			for _, h := range c.Headers {
				if seen&h.Versions != 0 {
					t.Errorf("%s has two headers for a level", name)
				}
				seen |= h.Versions
			}
			timeline.ComputeMemberSpan(api.Classes, name, "absent", "()V") // terminates on cyclic supertypes
		}
	})
}

func FuzzParseDesugaredLibrary(f *testing.F) {
	api, err := os.ReadFile("../../testdata/api-versions.xml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add("android/toy/Future\nandroid/toy/Top#COLOUR\r\nandroid/toy/Modular#later()V\n")
	f.Fuzz(func(t *testing.T, text string) {
		library, err := parseDesugaredLibrary(text)
		if err != nil {
			return
		}
		desugared, err := Parse(string(api), library, 1)
		if err != nil {
			t.Fatal(err)
		}
		for name := range library {
			if c := desugared.Classes[name]; c != nil && !c.GetVersions().Has(1) {
				t.Errorf("%s is listed, but absent on level 1", name)
			}
		}
	})
}
