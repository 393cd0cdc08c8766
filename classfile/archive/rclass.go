package archive

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tass/classfile"
	"tass/internal/textutil"
)

const (
	// maxSymbolsPerType keeps the constant pool of an R class within 16 bits, as Android's resource IDs are.
	maxSymbolsPerType = 65_000
	// maxResourceTypes bounds the R classes of one aar. Android defines about 25 types.
	maxResourceTypes = 255
	maxSymbolLength  = 1000
)

// resourceFields maps the name of each field of an R class to whether it is an int[] instead of an int.
type resourceFields map[string]bool

// parseSymbolList returns the fields of each resource type in an R.txt, whose lines are like "int id button 0x0".
func parseSymbolList(text string) (map[string]resourceFields, error) {
	fieldsByType := map[string]resourceFields{}
	for i, line := range textutil.SplitLines(text) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		if len(words) < 3 || words[0] != "int" && words[0] != "int[]" ||
			strings.ContainsAny(words[1]+words[2], "/;[") ||
			len(words[1])+len(words[2]) > maxSymbolLength {
			return nil, fmt.Errorf("line %d: %.80q is not a resource symbol", i+1, strings.TrimSpace(line))
		}
		resourceType, name := words[1], strings.ReplaceAll(words[2], ".", "_")
		if fieldsByType[resourceType] == nil {
			fieldsByType[resourceType] = resourceFields{}
		}
		fieldsByType[resourceType][name] = words[0] == "int[]"
		if len(fieldsByType) > maxResourceTypes || len(fieldsByType[resourceType]) > maxSymbolsPerType {
			return nil, limitError(fmt.Sprintf("line %d: the limit is %d resource types with %d symbols each",
				i+1, maxResourceTypes, maxSymbolsPerType))
		}
	}
	return fieldsByType, nil
}

// encodeResourceClass returns the class file of a public class with static fields and no methods (JVMS 4.1).
func encodeResourceClass(name string, fields resourceFields) []byte {
	// The indexes of the constants. The names of the fields follow them.
	const thisClass, superclass, thisName, superName, intType, arrayType, firstFieldName = 1, 2, 3, 4, 5, 6, 7
	data := []byte("\xCA\xFE\xBA\xBE\x00\x00\x00\x2D") // version 45.0, which every platform loads
	appendU2 := func(values ...int) {
		for _, value := range values {
			data = binary.BigEndian.AppendUint16(data, uint16(value))
		}
	}
	fieldNames := slices.Sorted(maps.Keys(fields))
	appendU2(firstFieldName + len(fieldNames))
	data = append(data, byte(classfile.TagClass), 0, thisName, byte(classfile.TagClass), 0, superName)
	for _, text := range slices.Concat([]string{name, classfile.Object, "I", "[I"}, fieldNames) {
		text = classfile.EncodeModifiedUTF8(text)
		data = append(data, byte(classfile.TagUTF8))
		appendU2(len(text))
		data = append(data, text...)
	}
	appendU2(int(classfile.Public|classfile.Final), thisClass, superclass, 0, len(fieldNames))
	for i, fieldName := range fieldNames {
		descriptor := intType
		if fields[fieldName] {
			descriptor = arrayType
		}
		appendU2(int(classfile.Public|classfile.Static), firstFieldName+i, descriptor, 0)
	}
	appendU2(0, 0) // methods and attributes
	return data
}
