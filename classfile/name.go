package classfile

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// GetPackage returns the package of a class, in internal form.
func GetPackage(class string) string { return class[:max(0, strings.LastIndexByte(class, '/'))] }

// ToBinaryName returns a class's binary name: java.util.Map$Entry.
func ToBinaryName(class string) string {
	return DecodeModifiedUTF8(strings.ReplaceAll(class, "/", "."))
}

// ToInternalName is the inverse of ToBinaryName.
func ToInternalName(class string) string {
	return EncodeModifiedUTF8(strings.ReplaceAll(class, ".", "/"))
}

// FormatType returns a field descriptor in source syntax: java.lang.String[].
func FormatType(descriptor string) string {
	class, dimensions := ParseElementType(descriptor)
	if class == "" && len(descriptor) > dimensions {
		class = getPrimitiveName(descriptor[dimensions])
	}
	return ToBinaryName(class) + strings.Repeat("[]", dimensions)
}

// FormatMember returns a field's name, or a method as in rotate(double, int).
func FormatMember(name, descriptor string) string {
	if !IsMethodDescriptor(descriptor) {
		return DecodeModifiedUTF8(name)
	}
	var types []string
	for t := range ListParameterTypes(descriptor) {
		types = append(types, FormatType(t))
	}
	return DecodeModifiedUTF8(name) + "(" + strings.Join(types, ", ") + ")"
}

// DecodeModifiedUTF8 converts modified UTF-8 (JVMS 4.4.7) to UTF-8. They differ in NUL and in supplementary
// characters, which modified UTF-8 encodes as surrogate pairs.
func DecodeModifiedUTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	decodeSurrogate := func(s string) rune {
		if len(s) < 3 || s[0] != 0xED {
			return 0
		}
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F)
	}
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if strings.HasPrefix(s, "\xC0\x80") {
			r, size = 0, 2
		} else if high := decodeSurrogate(s); utf16.IsSurrogate(high) {
			r, size = utf16.DecodeRune(high, decodeSurrogate(s[3:])), 6
			if r == utf8.RuneError {
				size = 3
			}
		}
		out.WriteRune(r)
		s = s[size:]
	}
	return out.String()
}

// EncodeModifiedUTF8 converts UTF-8 to modified UTF-8.
func EncodeModifiedUTF8(s string) string {
	prefixLength := 0
	for prefixLength < len(s) && s[prefixLength]-1 < 0xEF {
		prefixLength++
	}
	if prefixLength == len(s) {
		return s
	}
	out := append(make([]byte, 0, len(s)+16), s[:prefixLength]...)
	for _, r := range s[prefixLength:] {
		switch {
		case r == 0:
			out = append(out, 0xC0, 0x80)
		case r > 0xFFFF:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = append(out, 0xED, 0x80|byte(unit>>6)&0x3F, 0x80|byte(unit)&0x3F)
			}
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return string(out)
}
