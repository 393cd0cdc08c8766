package jimage

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/klauspost/compress/zlib"

	"tass/classfile"
)

const (
	compressionMagic = 0xCAFEFAFA
	// maxCompressionCount bounds how often a resource is compressed. jlink has two methods.
	maxCompressionCount = 4
)

// compressionHeader precedes a resource once for each time that jlink compressed it.
type compressionHeader struct {
	Magic                uint32
	CompressedSize, Size uint64
	Method, Arguments    uint32
	Terminal             uint8
}

func (image *Image) decompress(data []byte) ([]byte, error) {
	for range maxCompressionCount {
		var l compressionHeader
		n, _ := binary.Decode(data, image.order, &l) // data that is too short has no header
		if l.Magic != compressionMagic {
			return data, nil
		}
		if l.Size > maxResourceSize {
			break
		}
		var err error
		switch method := image.getString(uint64(l.Method)); method {
		case "zip":
			data, err = inflate(data[n:], int64(l.Size))
		case "compact-cp":
			data, err = image.restoreStrings(data[n:])
		default:
			err = fmt.Errorf("unsupported jimage compression method %.40q", method)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, errCorrupt
}

func inflate(compressed []byte, size int64) (data []byte, err error) {
	r, err := zlib.NewReader(bytes.NewReader(compressed))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, size+1))
	}
	if err != nil || int64(len(data)) != size {
		return nil, errCorrupt
	}
	return data, nil
}

// The tags that replace UTF8 entries whose text is in the image's string table.
const (
	tagSharedString     classfile.Tag = 23
	tagSharedDescriptor classfile.Tag = 25
)

// restoreStrings undoes jlink --compress=1, which changes only the constant pool.
func (image *Image) restoreStrings(compressed []byte) ([]byte, error) {
	in := &cursor{rest: compressed}
	const poolStart = 10
	out := bytes.Clone(in.readBytes(poolStart))
	count := decodeBigEndian(out[max(0, len(out)-2):])
	for i := uint64(1); i < count && !in.failed; i++ {
		var text string
		switch tag := classfile.Tag(decodeBigEndian(in.readBytes(1))); tag {
		case classfile.TagUTF8:
			text = string(in.readBytes(decodeBigEndian(in.readBytes(2))))
		case tagSharedString:
			text = image.getString(in.readCompressedInt())
		case tagSharedDescriptor:
			text = image.readDescriptor(in)
		default:
			if tag == classfile.TagLong || tag == classfile.TagDouble {
				i++
			}
			out = append(append(out, byte(tag)), in.readBytes(getConstantSize(tag))...)
			continue
		}
		in.failed = in.failed || len(text) > math.MaxUint16 || len(out) > maxResourceSize
		out = append(binary.BigEndian.AppendUint16(append(out, byte(classfile.TagUTF8)), uint16(len(text))), text...)
	}
	if in.failed {
		return nil, errCorrupt
	}
	return append(out, in.rest...), nil
}

func getConstantSize(tag classfile.Tag) uint64 {
	switch tag {
	case classfile.TagClass, classfile.TagString, classfile.TagMethodType, classfile.TagModule, classfile.TagPackage:
		return 2
	case classfile.TagMethodHandle:
		return 3
	case classfile.TagLong, classfile.TagDouble:
		return 8
	}
	return 4
}

// readDescriptor reads a descriptor without its classes, and for each L in it a
// package and a simple name.
func (image *Image) readDescriptor(in *cursor) string {
	var out strings.Builder
	template := image.getString(in.readCompressedInt())
	names := &cursor{rest: in.readBytes(in.readCompressedInt())}
	for i := 0; i < len(template) && out.Len() <= math.MaxUint16; i++ {
		out.WriteByte(template[i])
		if template[i] == 'L' {
			if pkg := image.getString(names.readCompressedInt()); pkg != "" {
				out.WriteString(pkg + "/")
			}
			out.WriteString(image.getString(names.readCompressedInt()))
		}
	}
	in.failed = in.failed || names.failed
	return out.String()
}

// cursor reads bytes. Past the end it returns nothing and sets failed.
type cursor struct {
	rest   []byte
	failed bool
}

func (c *cursor) readBytes(n uint64) (data []byte) {
	c.failed = c.failed || n > uint64(len(c.rest))
	if !c.failed {
		data = c.rest[:n]
		c.rest = c.rest[n:]
	}
	return data
}

// readCompressedInt reads four bytes or, if the top bit is set, as many as the next two bits specify.
func (c *cursor) readCompressedInt() uint64 {
	first, extraBytes := decodeBigEndian(c.readBytes(1)), uint64(3)
	if first >= 0x80 {
		extraBytes = max(1, first>>5&3) - 1
		first &= 0x1F
	}
	return first<<(8*extraBytes) | decodeBigEndian(c.readBytes(extraBytes))
}

func decodeBigEndian(b []byte) (n uint64) {
	for _, digit := range b {
		n = n<<8 | uint64(digit)
	}
	return n
}
