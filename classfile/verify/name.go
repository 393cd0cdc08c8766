package verify

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tass/classfile"
)

// syntax is a set of grammars that the text of a UTF8 entry can match (JVMS 4.2 and 4.3).
type syntax uint8

const (
	className syntax = 1 << iota
	fieldName
	methodName
	fieldDescriptor
	methodDescriptor
	// ordinaryName is a valid name for any member, and not that of an initializer.
	ordinaryName
)

func (s syntax) contains(grammar syntax) bool { return s&grammar != 0 }

var syntaxNames = map[syntax]string{
	className: "class name", fieldName: "field name", methodName: "method name",
	fieldDescriptor: "field descriptor", methodDescriptor: "method descriptor",
}

// nameCheckRelease is the first release that checks unused NameAndType entries, the slashes in a class name, and
// the class names in a descriptor for more than dots.
const nameCheckRelease = 9

// checkEntrySyntax is checkSyntax on every release, for an index that may not be that of a UTF8 entry.
func (v *Verifier) checkEntrySyntax(index classfile.Index, s syntax) {
	if int(index) >= len(v.entries) || !v.entries[index].validSyntaxes.contains(s) {
		v.checkNewSyntax(index, s, 0)
	}
}

// checkSyntax checks the text of the UTF8 entry at index, on the releases from minRelease on.
func (v *Verifier) checkSyntax(index classfile.Index, s syntax, minRelease uint8) {
	if v.entries[index].validSyntaxes&s == 0 {
		v.checkNewSyntax(index, s, minRelease)
	}
}

func (v *Verifier) checkNewSyntax(index classfile.Index, s syntax, minRelease uint8) {
	if v.pool.GetTag(index) != classfile.TagUTF8 {
		v.FailTag(index, "Utf8")
		return
	}
	text, entry := v.pool.ReadUTF8(index), &v.entries[index]
	var isValid bool
	switch {
	case s.contains(fieldName | methodName):
		isValid = isValidMemberName(text, s == methodName, v.release)
		if isValid && s == methodName && !isInitializerName(text) {
			entry.validSyntaxes |= fieldName | ordinaryName
		}
	case v.release < 5:
		isValid = matchesTypeSyntax(text, s, isIdentifierPath)
	case s == className && !strings.HasPrefix(text, "["):
		isValid = v.isValidClass(v.internClassName(index), text)
	default:
		d := v.internDescriptor(index)
		isValid = d.IsMethod == (s == methodDescriptor) && d.isValid
	}
	if isValid {
		entry.validSyntaxes |= s
		return
	}
	if v.release >= 5 && isValidOnJava8(text, s) {
		minRelease = max(minRelease, nameCheckRelease)
	}
	v.ConsumeSteps(len(text))
	v.failFormatSince(minRelease, "constant pool entry #%d: invalid %s %.200q",
		index, syntaxNames[s], classfile.DecodeModifiedUTF8(text))
}

func isValidOnJava8(text string, s syntax) bool {
	switch {
	case s == fieldName || s == methodName:
		return false
	case s == className && !strings.HasPrefix(text, "["):
		return text != "" && findIllegalBytes(text)&illegalInAllNames == 0
	}
	return matchesTypeSyntax(text, s, func(name string) bool { return !strings.Contains(name, ".") })
}

// matchesTypeSyntax checks the name in a Class entry or a descriptor. isValidClass checks each class name in it.
func matchesTypeSyntax(text string, s syntax, isValidClass func(string) bool) bool {
	if s == className && !strings.HasPrefix(text, "[") {
		return isValidClass(text)
	}
	cutType := func() bool {
		first, rest := classfile.CutType(text)
		text = rest
		class, _ := classfile.ParseElementType(first)
		return first != "" && (class == "" || isValidClass(class))
	}
	if s == methodDescriptor {
		if !classfile.IsMethodDescriptor(text) {
			return false
		}
		for text = text[1:]; !strings.HasPrefix(text, ")"); {
			if !cutType() {
				return false
			}
		}
		text = text[1:]
	}
	return s == methodDescriptor && text == "V" || cutType() && text == ""
}

const illegalInAllNames, illegalInFieldNames, illegalInMethodNames = 1, 2, 4

var illegalNameBytes = [256]uint8{
	'.': illegalInAllNames, ';': illegalInAllNames, '[': illegalInAllNames, '/': illegalInFieldNames,
	'<': illegalInMethodNames, '>': illegalInMethodNames,
}

func findIllegalBytes(name string) (illegal uint8) {
	for i := range len(name) {
		illegal |= illegalNameBytes[name[i]]
	}
	return illegal
}

// isValidClassName implements JVMS 4.2.1.
func isValidClassName(name string) bool {
	return name != "" && findIllegalBytes(name)&illegalInAllNames == 0 && name[0] != '/' &&
		name[len(name)-1] != '/' && !strings.Contains(name, "//")
}

// isValidMemberName implements JVMS 4.2.2.
func isValidMemberName(name string, isMethod bool, release int) bool {
	switch illegal := findIllegalBytes(name); {
	case isMethod && illegal != 0:
		return name == classfile.Constructor || name == classfile.ClassInitializer
	case illegal&^illegalInMethodNames != 0:
		return false
	}
	return name != "" && (release >= 5 || isIdentifierPath(name))
}

func isInitializerName(name string) bool { return strings.HasPrefix(name, "<") }

// isIdentifierPath reports whether name has only the characters of a Java identifier and single slashes, as class
// versions before 49 require.
func isIdentifierPath(name string) bool {
	for i, r := range classfile.DecodeModifiedUTF8(name) {
		var isStart, isPart bool
		if r < utf8.RuneSelf {
			isStart = 'a' <= r|0x20 && r|0x20 <= 'z' || r == '_' || r == '$' || r == '/'
			isPart = '0' <= r && r <= '9' || r == 0
		} else {
			isStart = unicode.In(r, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc) ||
				r == utf8.RuneError // an overlong encoding
			isPart = unicode.In(r, unicode.Nd, unicode.Mc, unicode.Mn, unicode.Cf, unicode.Cc)
		}
		if !isStart && (!isPart || i == 0) {
			return false
		}
	}
	return name != "" && !strings.Contains(name, "//")
}
