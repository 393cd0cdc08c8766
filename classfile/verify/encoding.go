package verify

import (
	"encoding/binary"
	"unicode/utf8"
)

// isPlainASCII reports whether all bytes of s are from 1 to 127. It tests eight at a time.
func isPlainASCII(s string) bool {
	const lowBits, highBits = 0x0101_0101_0101_0101, 0x8080_8080_8080_8080
	var bits uint64
	if len(s) < 8 {
		for i := range len(s) {
			bits |= uint64(s[i] | (s[i] - 1))
		}
		return bits&highBits == 0
	}
	for end := 8; end < len(s); end += 8 {
		word := binary.LittleEndian.Uint64([]byte(s[end-8 : end]))
		bits |= word | (word - lowBits)
	}
	last := binary.LittleEndian.Uint64([]byte(s[len(s)-8:]))
	return (bits|last|(last-lowBits))&highBits == 0
}

// isModifiedUTF8 implements JVMS 4.4.7. Up to Java 1.3, overlong encodings are valid.
func isModifiedUTF8(s string, release int) bool {
	isContinuation := func(i int) bool { return i < len(s) && s[i]&0xC0 == 0x80 }
	allowsOverlong := release < 4
	for i := 0; i < len(s); i++ {
		switch b := s[i]; {
		case 0 < b && b < utf8.RuneSelf:
		case b&0xE0 == 0xC0 && isContinuation(i+1) && (b >= 0xC2 || s[i:i+2] == "\xC0\x80" || allowsOverlong):
			i++
		case b&0xF0 == 0xE0 && isContinuation(i+1) && isContinuation(i+2) &&
			(b > 0xE0 || s[i+1] >= 0xA0 || allowsOverlong):
			i += 2
		default:
			return false
		}
	}
	return true
}
