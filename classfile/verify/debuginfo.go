package verify

import (
	"encoding/binary"
	"slices"

	"tass/classfile"
)

// The sizes of an entry in a LineNumberTable, and in a LocalVariableTable or LocalVariableTypeTable.
const lineNumberSize, variableSize = 4, 10

// codeAttributes has the contents of the attributes of the current Code attribute.
type codeAttributes struct {
	stackMapTable []byte
	// variables is from the LocalVariableTable, and genericVariables from the LocalVariableTypeTable.
	variables, genericVariables []variable
}

// variable packs what identifies a local variable: start_pc, length, name_index and index.
type variable uint64

func (x variable) getRange() (start, end int) { return int(x >> 48), int(x>>48) + int(uint16(x>>32)) }

func (v *Verifier) checkCodeAttributes() {
	v.stackMapTable = nil
	v.variables = v.variables[:0]
	v.genericVariables = v.genericVariables[:0]
	v.checkAttributes(v.code.Attributes, inCode, v.method)
	if len(v.variables) == 0 || v.release < 5 {
		return
	}
	if sortAndFindDuplicate(v.variables) || sortAndFindDuplicate(v.genericVariables) {
		v.failMethodf("a LocalVariableTable or LocalVariableTypeTable has a duplicate entry")
	}
	for _, generic := range v.genericVariables {
		if _, found := slices.BinarySearch(v.variables, generic); !found {
			v.failMethodf("the LocalVariableTypeTable entry for %.200q matches no LocalVariableTable entry",
				v.pool.ReadUTF8(classfile.Index(generic>>16)))
			return
		}
	}
}

func (v *Verifier) areValidLineNumbers(table []byte) bool {
	for ; len(table) >= lineNumberSize; table = table[lineNumberSize:] {
		if int(binary.BigEndian.Uint16(table)) >= len(v.code.Bytes) {
			return false
		}
	}
	return true
}

// addVariables reads a LocalVariableTable or LocalVariableTypeTable, and reports whether it is valid.
func (v *Verifier) addVariables(table []byte, kind attributeKind) bool {
	for ; len(table) >= variableSize; table = table[variableSize:] {
		head, slot := binary.BigEndian.Uint64(table), int(binary.BigEndian.Uint16(table[8:]))
		name, descriptor := classfile.Index(head>>16), classfile.Index(head)
		x := variable(head&^0xFFFF | uint64(slot))
		v.checkEntrySyntax(name, fieldName)
		if kind == localVariableTableAttribute {
			v.checkEntrySyntax(descriptor, fieldDescriptor)
			slot += classfile.CountSlots(v.pool.ReadUTF8(descriptor)) - 1
			v.variables = append(v.variables, x)
		} else {
			v.CheckTag(descriptor, classfile.TagUTF8)
			v.genericVariables = append(v.genericVariables, x)
		}
		if start, end := x.getRange(); start >= len(v.code.Bytes) || end > len(v.code.Bytes) ||
			slot >= v.code.MaxLocals {
			return false
		}
	}
	return true
}
