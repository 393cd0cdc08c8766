package symbol

import (
	"reflect"
	"testing"
)

func TestParse(t *testing.T) {
	for text, expected := range map[string]Symbol{
		" java/util/Date ":             {Name: "java.util.Date"},
		"a.B # run ( )":                {Name: "a.B#run", Parameters: []string{}},
		"a.B.run(int [ ] [],long ...)": {Name: "a.B.run", Parameters: []string{"int[][]", "long[]"}},
		"run(int[]...  rows, ..)":      {Name: "run", Parameters: []string{"int[][] rows", ".."}},
		"int[]run(*) throws E":         {Name: "int[] run", Parameters: []string{"*"}, Suffix: "throws E"},
	} {
		if actual, err := Parse(text); err != nil || !reflect.DeepEqual(actual, expected) {
			t.Errorf("Parse(%q) = %#v, %v; expected %#v", text, actual, err, expected)
		}
	}
}

func TestParseRejectsMalformedParameterList(t *testing.T) {
	for _, text := range []string{"run(", "run)", "run((int))", "run(int)(int)", "run(int,)", "run(,)"} {
		if actual, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %#v, expected an error", text, actual)
		}
	}
}

func TestHasNameSuffix(t *testing.T) {
	const name = "java.util.Map$Entry"
	for suffix, expected := range map[string]bool{
		name: true, "Entry": true, "Map.Entry": true, "util.Map$Entry": true, "try": false, "Map": false,
	} {
		if actual := HasNameSuffix(name, suffix); actual != expected {
			t.Errorf("HasNameSuffix(%q, %q) = %t, expected %t", name, suffix, actual, expected)
		}
	}
}
