package kotlin

import (
	"strings"

	"tass/classfile"
)

// readElements returns the constants of each element of kotlin.Metadata, which are scalars or arrays of scalars.
func readElements(file *classfile.File) map[string][]classfile.Index {
	c := classfile.Cursor{Data: file.Attributes.Find(&file.Pool, "RuntimeVisibleAnnotations")}
	for count := c.ReadU2(); count > 0 && !c.Failed; count-- {
		body := c
		c.SkipAnnotation()
		if c.Failed || file.Pool.ReadUTF8(body.ReadIndex()) != "Lkotlin/Metadata;" {
			continue
		}
		elements := map[string][]classfile.Index{}
		for range body.ReadU2() {
			name := file.Pool.ReadUTF8(body.ReadIndex())
			elements[name] = readConstants(&body)
		}
		return elements
	}
	return nil
}

func readConstants(c *classfile.Cursor) (constants []classfile.Index) {
	if c.ReadU1() != '[' {
		return []classfile.Index{c.ReadIndex()}
	}
	for count := c.ReadU2(); count > 0 && !c.Failed; count-- {
		c.ReadU1() // tag
		constants = append(constants, c.ReadIndex())
	}
	return constants
}

func readStrings(file *classfile.File, constants []classfile.Index) (values []string) {
	for _, constant := range constants {
		values = append(values, strings.Clone(file.Pool.ReadUTF8(constant)))
	}
	return values
}

// decodeBytes decodes the element d1: a NUL marker, and then one character for each byte.
func decodeBytes(parts []string) (data message) {
	text, hasMarker := strings.CutPrefix(classfile.DecodeModifiedUTF8(strings.Join(parts, "")), "\x00")
	if !hasMarker {
		return nil
	}
	for _, c := range text {
		data = append(data, byte(c))
	}
	return data
}
