package legacy

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"tass/internal/usage/usagetest"
)

// encodeFile encodes ints and strings after the magic number.
func encodeFile(items ...any) []byte {
	data := []byte(Magic)
	for _, item := range items {
		if text, ok := item.(string); ok {
			data = append(binary.BigEndian.AppendUint16(data, uint16(len(text))), text...)
		} else {
			data = binary.BigEndian.AppendUint32(data, uint32(item.(int)))
		}
	}
	return data
}

func encodeSample() []byte {
	return encodeFile(1, 7,
		2, "java.util.Set", 2, 2, 7, 1, 1, 3, "a.B\xC0\x80", 1, 1, 3,
		1, "java.lang.System.out", 1, 1, 3,
		1, "java.lang.String.<init>", 2, "byte[]", "int", 2, 1, 3, 2, 7, 1)
}

func TestParse(t *testing.T) {
	survey, err := Parse("old.tdb", encodeSample())
	if err != nil {
		t.Fatal(err)
	}
	survey.Sort()
	expected := []string{
		"old.tdb#3 a.B\x00", "old.tdb#3 java.lang.String.<init>(byte[], int)",
		"old.tdb#3 java.lang.System.out", "old.tdb#3 java.util.Set",
		"old.tdb#7.1 java.lang.String.<init>(byte[], int)", "old.tdb#7.1 java.util.Set",
	}
	if actual := usagetest.ListUses(survey); !slices.Equal(actual, expected) {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestMalformedFiles(t *testing.T) {
	for n := range encodeSample() {
		if _, err := Parse("", encodeSample()[:n]); err == nil {
			t.Errorf("accepted the first %d bytes", n)
		}
	}
	for expected, data := range map[string][]byte{
		"version 2":        encodeFile(2, 0, 0, 0, 0),
		"extra bytes":      append(encodeSample(), 0),
		"invalid count -1": encodeFile(1, 0, -1, 0, 0),
		"truncated":        encodeFile(1, 0, 1, "A", 1, 1<<30, 0, 0),
		"class.member":     encodeFile(1, 0, 0, 1, "out", 0, 0),
	} {
		if _, err := Parse("", data); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("actual %v, expected %q", err, expected)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(encodeSample())
	f.Fuzz(func(t *testing.T, data []byte) {
		survey, err := Parse("f", data)
		if err != nil {
			return
		}
		survey.Sort()
		for _, app := range survey.Applications {
			if app.SymbolCount == 0 {
				t.Errorf("%s refers to no symbol", app.Label)
			}
		}
	})
}
