package classfile_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	cf "tass/classfile"
)

func TestModifiedUTF8(t *testing.T) {
	for text, modified := range map[string]string{
		"plain": "plain", "é€\uFFFD": "é€\uFFFD", "a\x00b": "a\xC0\x80b", "😀x": "\xED\xA0\xBD\xED\xB8\x80x",
	} {
		if cf.EncodeModifiedUTF8(text) != modified || cf.DecodeModifiedUTF8(modified) != text {
			t.Errorf("%q encodes as %q, and %q decodes as %q", text, cf.EncodeModifiedUTF8(text), modified,
				cf.DecodeModifiedUTF8(modified))
		}
	}
	assertPrinted(t, "\uFFFDa \uFFFD\uFFFD", cf.DecodeModifiedUTF8("\xED\xA0\xBDa"),
		cf.DecodeModifiedUTF8("\xED\xB8\x80\xED\xA0\xBD"))
}

func FuzzNames(f *testing.F) {
	f.Add("(\x00😀[La/B;J)\xED\xA0")
	f.Fuzz(func(t *testing.T, s string) {
		if !utf8.ValidString(cf.DecodeModifiedUTF8(s) + cf.FormatMember(s, s) + cf.FormatType(s)) {
			t.Errorf("%q decodes to invalid UTF-8", s)
		}
		if utf8.ValidString(s) && cf.DecodeModifiedUTF8(cf.EncodeModifiedUTF8(s)) != s {
			t.Errorf("%q changes in an encoding round trip", s)
		}
		if !strings.HasPrefix(s, cf.GetParameterList(s)) {
			t.Errorf("%q has the parameters %q", s, cf.GetParameterList(s))
		}
	})
}

func TestDescriptors(t *testing.T) {
	const method = "(J[[La/B$C;La/(odd);Z)[D"
	assertPrinted(t, "[J [[La/B$C; La/(odd); Z] [D", slices.Collect(cf.ListParameterTypes(method)),
		cf.ParseReturnType(method))
	assertPrinted(t, "m(long, a.B$C[][], a.(odd), boolean) f", cf.FormatMember("m", method), cf.FormatMember("f", "I"))
	for _, malformed := range []string{"", "V", "[V", "[", "L;", "La", "X", strings.Repeat("[", 256) + "I"} {
		if first, _ := cf.CutType(malformed); first != "" {
			t.Errorf("%q is accepted as a field descriptor", malformed)
		}
	}
}
