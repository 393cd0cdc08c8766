package api

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"tass/classfile"
	"tass/classfile/graph"
)

// JLS 13.1 and 13.4.9: clients have a copy of a constant, and no reference to its field.
func checkConstant(p *memberPair) *change {
	oldField, newField := p.oldLink.Member, p.newLink.Member
	isLinked := p.failure.Kind == graph.NoFailure && newField.Exists()
	if oldField.IsMethod() || isLinked && hasSameClassFile(oldField.Class, newField.Class) {
		return nil
	}
	oldValue := readConstant(oldField)
	if oldValue == "" {
		return nil
	}
	var c *change
	switch newValue := readConstant(newField); {
	case isLinked && (newValue == oldValue || !newField.Class.HasClassFile()):
		return nil
	case isLinked && newValue != "":
		c = constantChanged.newChange("", nil, oldValue, newValue)
	default:
		c = constantRemoved.newChange("", p.refersToMember, oldValue)
	}
	c.isWarning = true
	return c
}

func hasSameClassFile(a, b *graph.Class) bool {
	return a.HasClassFile() && b.HasClassFile() &&
		a.GetArchiveEntry().GetEntry().HasSameContent(b.GetArchiveEntry().GetEntry())
}

// readConstant returns the value of a constant variable as a literal, or "" for any other field.
func readConstant(field graph.Member) string {
	if !field.HasAnyKnownFlag(classfile.Final) || !field.Class.HasClassFile() {
		return ""
	}
	file := field.Class.ReadBody().File
	pool, declaration := &file.Pool, field.Index.GetDeclaration(file)
	index := declaration.Attributes.ReadConstantIndex(pool, "ConstantValue")
	readBits := func(size int) uint64 {
		entry := pool.ReadRawEntry(index)
		return binary.BigEndian.Uint64(append(make([]byte, 8-size), entry[len(entry)-size:]...))
	}
	switch tag, descriptor := pool.GetTag(index), pool.ReadUTF8(declaration.Descriptor); {
	case tag == classfile.TagString:
		return strconv.Quote(classfile.DecodeModifiedUTF8(pool.ReadNamedConstant(index, tag)))
	case tag == classfile.TagInteger && descriptor == "Z":
		return strconv.FormatBool(pool.ReadInteger(index) != 0)
	case tag == classfile.TagInteger:
		return strconv.Itoa(pool.ReadInteger(index))
	case tag == classfile.TagLong:
		return strconv.FormatInt(int64(readBits(8)), 10)
	case tag == classfile.TagFloat:
		return fmt.Sprint(math.Float32frombits(uint32(readBits(4))))
	case tag == classfile.TagDouble:
		return fmt.Sprint(math.Float64frombits(readBits(8)))
	}
	return ""
}
