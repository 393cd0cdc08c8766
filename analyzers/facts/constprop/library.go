package constprop

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"tass/classfile"
)

// These limit the size of the strings and arrays that are tracked as constants.
const (
	maxStringLength = 1024
	maxArrayLength  = 255
)

const kotlinIntrinsics = "kotlin/jvm/internal/Intrinsics"

// modelLibraryMethod evaluates the library methods that names, types and versions flow through, and reports whether
// c is one. None of them throws an exception that a probe catches.
func (it *interpreter) modelLibraryMethod(f *frame, c *invocation) (value, bool) {
	if v, ok := it.modelProbeMethod(c); ok {
		return v, true
	}
	if v, ok := it.modelWrapperMethod(c); ok {
		return v, true
	}
	first, second := c.getOperand(0), c.getOperand(1)
	switch c.owner {
	case "java/lang/StringBuilder", "java/lang/StringBuffer":
		return modelStringBuilder(f, c)
	case "java/lang/String":
		return modelStringMethod(c.name, c.operands)
	case "java/lang/Integer":
		n, err := strconv.Atoi(first.text)
		if c.name == "parseInt" && len(c.operands) == 1 && first.kind == text && err == nil {
			return newInteger(n, first.dependency), true
		}
	case "java/lang/Class":
		element, dimensions := classfile.ParseElementType(first.text)
		if c.name == "getName" && first.kind == class && dimensions == 0 && element != "" {
			return newString(strings.ReplaceAll(element, "/", "."), independent), true
		}
		return value{}, c.name == "getClassLoader"
	case "java/lang/Thread", "java/lang/ClassLoader", "java/lang/invoke/MethodHandles":
		return value{}, c.name == "currentThread" || strings.HasSuffix(c.name, "ClassLoader") ||
			strings.HasSuffix(c.name, "ookup")
	case "java/lang/invoke/MethodType":
		return newMethodType(c.operands), c.name == "methodType"
	case kotlinIntrinsics:
		if c.name == "areEqual" {
			return modelStringMethod("equals", []value{first, second})
		}
		return value{}, strings.HasPrefix(c.name, "check")
	}
	return it.modelVersionMethod(c)
}

func modelStringMethod(name string, operands []value) (value, bool) {
	if len(operands) == 1 && operands[0].kind == text && name == "valueOf" {
		return operands[0], true
	}
	if len(operands) == 1 && operands[0].kind == text && name == "hashCode" { // as in a switch
		var hash int32
		for _, unit := range utf16.Encode([]rune(classfile.DecodeModifiedUTF8(operands[0].text))) {
			hash = 31*hash + int32(unit)
		}
		return newInteger(int(hash), operands[0].dependency), true
	}
	if len(operands) > 1 && operands[0].kind == text && operands[0].dependency == dependsOnVersion &&
		(name == "replace" || name == "substring") {
		return shortenVersion(operands[0].text, operands[1:])
	}
	if name == "indexOf" && len(operands) == 2 && operands[1].kind == integer {
		operands = []value{operands[0], newString(string(rune(operands[1].number)), independent)}
	}
	if len(operands) != 2 || operands[0].kind != text || operands[1].kind != text {
		return value{}, false
	}
	a, b, dependency := operands[0].text, operands[1].text, max(operands[0].dependency, operands[1].dependency)
	switch name {
	case "equals":
		return newBoolean(a == b, dependency), true
	case "equalsIgnoreCase":
		return newBoolean(strings.EqualFold(a, b), dependency), true
	case "indexOf":
		return newInteger(strings.Index(a, b), dependency), dependency == dependsOnVersion
	case "startsWith":
		return newBoolean(strings.HasPrefix(a, b), dependency), true
	case "concat":
		return concatenateStrings("\x01\x01", operands), true
	}
	return value{}, false
}

// shortenVersion models the common ways to remove the "1." from "1.8".
func shortenVersion(version string, arguments []value) (value, bool) {
	switch from := arguments[0]; {
	case len(arguments) == 1 && from.kind == integer && 0 <= from.number && from.number <= len(version):
		return newString(version[from.number:], dependsOnVersion), true
	case len(arguments) == 2 && from.kind == integer && arguments[1].kind == integer && 0 <= from.number &&
		from.number <= arguments[1].number && arguments[1].number <= len(version):
		return newString(version[from.number:arguments[1].number], dependsOnVersion), true
	case len(arguments) == 2 && from.kind == text && arguments[1].kind == text && arguments[1].text == "":
		return newString(strings.ReplaceAll(version, from.text, ""), dependsOnVersion), true
	}
	return value{}, false
}

// concatenateStrings substitutes operands into a StringConcatFactory recipe.
func concatenateStrings(recipe string, operands []value) value {
	parts := strings.Split(recipe, "\x01")
	result := newString(strings.Clone(parts[0]), independent)
	for i, v := range operands {
		if v.kind != text || len(parts) != len(operands)+1 || len(result.text) > maxStringLength {
			return value{kind: object}
		}
		result.text += v.text + parts[i+1]
		result.dependency = max(result.dependency, v.dependency)
	}
	return result
}

func newObject(name string, pc int) value {
	if name == "java/lang/StringBuilder" || name == "java/lang/StringBuffer" {
		return value{kind: builder, number: pc}
	}
	return value{kind: object}
}

func modelStringBuilder(f *frame, c *invocation) (value, bool) {
	b := c.getOperand(0)
	switch {
	case b.kind != builder:
		return value{}, false
	case c.name == "toString":
		return newString(b.text, independent), true
	case c.name == classfile.Constructor && c.descriptor != "(Ljava/lang/String;)V":
		return value{}, c.descriptor == "()V" || c.descriptor == "(I)V"
	case (c.name == "append" || c.name == classfile.Constructor) && len(c.operands) == 2 &&
		c.operands[1].kind == text && len(b.text) < maxStringLength:
		longer := b
		longer.text += c.operands[1].text
		updateAliases(f, b, longer)
		return longer, true
	}
	return value{}, false
}

// unknownElement represents an unknown class in the text of a classArray.
const unknownElement = "?"

func newArray(element string, length value, pc int) value {
	if element != "java/lang/Class" || length.kind != integer || length.number < 0 || length.number > maxArrayLength {
		return value{kind: object}
	}
	return value{kind: classArray, number: pc, text: strings.Repeat(unknownElement+",", length.number)}
}

func loadElement(f *frame) {
	operands := f.PopSlots(2)
	element := deriveUnknown(operands...)
	if operands[0].kind == anyMethod {
		element = operands[0]
	}
	f.Push(element)
}

func storeElement(f *frame) {
	operands := f.PopSlots(3)
	array, index, element := operands[0], operands[1], operands[2]
	if array.kind != classArray {
		return
	}
	elements := strings.Split(array.text, ",")
	if index.kind != integer || index.number < 0 || index.number >= len(elements)-1 || element.kind != class {
		updateAliases(f, array, value{kind: object})
		return
	}
	elements[index.number] = element.text
	updateAliases(f, array, value{kind: classArray, number: array.number, text: strings.Join(elements, ",")})
}

// formatParameterList returns the parameter list, such as "(IJ)", for values that are classes or arrays of classes.
func formatParameterList(values []value) (string, bool) {
	var list strings.Builder
	for _, v := range values {
		if v.kind != class && v.kind != classArray && v.kind != null || strings.Contains(v.text, unknownElement) {
			return "", false
		}
		list.WriteString(strings.ReplaceAll(v.text, ",", ""))
	}
	return "(" + list.String() + ")", true
}

func newMethodType(operands []value) value {
	if len(operands) > 0 && operands[0].kind == class {
		if list, ok := formatParameterList(operands[1:]); ok {
			return value{kind: methodType, text: list + operands[0].text}
		}
	}
	return value{kind: object}
}

// getPrimitiveDescriptor returns the descriptor of the type that a wrapper class holds.
func getPrimitiveDescriptor(wrapper string) string {
	switch name, _ := strings.CutPrefix(wrapper, "java/lang/"); name {
	case "Boolean":
		return "Z"
	case "Long":
		return "J"
	case "Byte", "Character", "Double", "Float", "Integer", "Short", "Void":
		return name[:1]
	}
	return ""
}
