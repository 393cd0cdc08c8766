package guard

import (
	"slices"
	"strings"
	"testing"

	"tass/classfile/platform/apilevel"
)

func TestParseFileAnnotations(t *testing.T) {
	level26 := apilevel.Requirement{Level: apilevel.New(26, 0)}
	for header, expected := range map[string][]versionAnnotation{
		"@file:RequiresApi(26)\npackage p": {{requirement: level26}},
		"\uFEFF/* a\r\n */ // b\r\n@file:JvmName(\":)\") @file: a.b.RequiresApi( api = Build.VERSION_CODES.O )": {
			{requirement: level26},
		},
		"@file:TargetApi(2_600_000)":               {{level26, "@TargetApi(26)"}},
		`@file:SuppressLint("Other", "NewApi")`:    {{assertion: `@SuppressLint("NewApi")`}},
		`@file:SuppressLint("Other")`:              nil,
		"// @file:RequiresApi(26)":                 nil,
		"@file:RequiresApi(OWN_CONSTANT)":          nil,
		"val text = \"\"\"\n@file:RequiresApi(26)": nil,
	} {
		if actual := parseFileAnnotations(header); !slices.Equal(actual, expected) {
			t.Errorf("%q: got %+v, expected %+v", header, actual, expected)
		}
	}
}

func FuzzParseFileAnnotations(f *testing.F) {
	f.Add("/**/ @file:RequiresApi(api = 26)\n@file:SuppressLint(\"NewApi\")")
	f.Fuzz(func(t *testing.T, text string) {
		if annotations := parseFileAnnotations(text); len(annotations) > strings.Count(text, "@file") {
			t.Errorf("got %+v", annotations)
		}
	})
}
