package classfile

import "encoding/binary"

// Cursor reads big-endian values from Data. A read past the end returns zero and sets Failed, so a parser checks for
// errors once. A parser also sets Failed for malformed data.
type Cursor struct {
	Data   []byte
	Offset int
	Failed bool
}

// ReadBytes reads n bytes without copying them.
func (c *Cursor) ReadBytes(n int) []byte {
	if uint(n) > uint(len(c.Data)-c.Offset) {
		c.fail()
		return nil
	}
	c.Offset += n
	return c.Data[c.Offset-n : c.Offset]
}

// ReadU1 reads an unsigned byte.
func (c *Cursor) ReadU1() uint8 {
	if c.Offset >= len(c.Data) {
		c.Failed = true
		return 0
	}
	c.Offset++
	return c.Data[c.Offset-1]
}

// ReadU2 reads an unsigned 16-bit integer.
func (c *Cursor) ReadU2() uint16 {
	if offset := uint(c.Offset); offset+1 < uint(len(c.Data)) {
		c.Offset += 2
		return uint16(c.Data[offset])<<8 | uint16(c.Data[offset+1])
	}
	c.fail()
	return 0
}

// ReadU4 reads an unsigned 32-bit integer.
func (c *Cursor) ReadU4() uint32 {
	if rest := c.Data[c.Offset:]; len(rest) >= 4 {
		c.Offset += 4
		return binary.BigEndian.Uint32(rest)
	}
	c.fail()
	return 0
}

func (c *Cursor) readS4() int { return int(int32(c.ReadU4())) }

// ReadIndex reads a constant pool index.
func (c *Cursor) ReadIndex() Index { return Index(c.ReadU2()) }

func (c *Cursor) fail() {
	c.Offset = len(c.Data)
	c.Failed = true
}

// ReadIndexes reads a count and that many constant pool indexes.
func (c *Cursor) ReadIndexes() Indexes { return c.ReadBytes(2 * int(c.ReadU2())) }

// ReadAttributes reads a count and that many attributes.
func (c *Cursor) ReadAttributes() Attributes {
	n := c.ReadU2()
	data, start, end := c.Data, c.Offset, int64(c.Offset)
	for ; n > 0 && end+attributeHeaderSize <= int64(len(data)); n-- {
		end += attributeHeaderSize + int64(binary.BigEndian.Uint32(data[end+2:end+attributeHeaderSize]))
	}
	if n > 0 || end > int64(len(data)) {
		c.fail()
		return nil
	}
	c.Offset = int(end)
	return data[start:end]
}

const attributeHeaderSize = 6

func decodeU2(b []byte, offset int) uint16 { return uint16(b[offset])<<8 | uint16(b[offset+1]) }
func decodeS4(b []byte, offset int) int    { return int(int32(binary.BigEndian.Uint32(b[offset:]))) }
