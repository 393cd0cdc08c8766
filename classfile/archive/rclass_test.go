package archive

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"tass/classfile"
)

func TestParseSymbolList(t *testing.T) {
	fieldsByType, err := parseSymbolList(
		"\uFEFFint id a 0x0\r\n\r\nint[] styleable V { 0x0, 0x0 }\rint  style T.Dark 0\n",
	)
	expected := map[string]resourceFields{"id": {"a": false}, "styleable": {"V": true}, "style": {"T_Dark": false}}
	if err != nil || !maps.EqualFunc(fieldsByType, expected, maps.Equal) {
		t.Errorf("got %v and the error %v", fieldsByType, err)
	}
	if _, err := parseSymbolList("int id a 0\nlong id b 0"); err == nil || !strings.HasPrefix(err.Error(), "line 2:") {
		t.Errorf("got the error %v, expected one for line 2", err)
	}
}

func FuzzResourceClasses(f *testing.F) {
	f.Add("int id button 0x0\nint[] styleable View { 0x0 }\nint styleable View_größe 0\n")
	f.Fuzz(func(t *testing.T, text string) {
		fieldsByType, _ := parseSymbolList(text)
		for _, fields := range fieldsByType {
			file, err := classfile.Parse(encodeResourceClass("p/R$type", fields))
			if err != nil || file.GetName() != "p/R$type" || len(slices.Collect(file.ListMembers())) != len(fields) {
				t.Errorf("the class of %v is invalid: %v", fields, err)
			}
		}
	})
}
