package classfile

import (
	"encoding/binary"
	"slices"
)

// repairEnclosingMethod returns a copy of the class file in which the EnclosingMethod attribute has the right
// attribute_length, or nil if it has that already. c is at the attributes_count of the class.
func (f *File) repairEnclosingMethod(c Cursor) []byte {
	const bodyLength = 4
	for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
		name, length := f.Pool.ReadUTF8(c.ReadIndex()), c.ReadU4()
		if name == "EnclosingMethod" && length != bodyLength && !c.Failed {
			repaired := slices.Clone(f.Data)
			binary.BigEndian.PutUint32(repaired[c.Offset-4:], bodyLength)
			return repaired
		}
		c.ReadBytes(int(length))
	}
	return nil
}
