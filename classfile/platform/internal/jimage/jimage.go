// Package jimage reads lib/modules, the file in which Java 9 and later keep
// their classes. The format has no specification; the JDK's package
// jdk.internal.jimage defines it.
package jimage

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	magic        = 0xCAFEDADA
	majorVersion = 1

	// maxIndexSize bounds the tables, and the names that they encode. A JDK has under 5 MB of either.
	maxIndexSize = 64 << 20
	// maxResourceSize bounds a class, compressed or not.
	maxResourceSize = 64 << 20
)

var errCorrupt = errors.New("corrupt or truncated jimage")

// Image is an open jimage. It is safe for concurrent use.
type Image struct {
	// Resources lists the files.
	Resources []Resource

	order   binary.ByteOrder
	strings string
	data    *io.SectionReader
}

// Resource is a file in an image.
type Resource struct {
	Module, Path string

	offset, compressedSize, size uint64
}

type header struct {
	Magic, Version, Flags, Resources, TableLength, LocationsSize, StringsSize uint32
}

// The kinds of attribute in a location.
const (
	attrEnd = iota
	attrModule
	attrParent
	attrBase
	attrExtension
	attrOffset
	attrCompressedSize
	attrSize
)

// HasMagic reports whether a file that starts with head is a jimage.
func HasMagic(head []byte) bool { return detectByteOrder(head) != nil }

// detectByteOrder returns the order of the machine that the image is for, or nil.
func detectByteOrder(head []byte) binary.ByteOrder {
	for _, order := range [...]binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(head) >= 4 && order.Uint32(head) == magic {
			return order
		}
	}
	return nil
}

// Open reads an image's table of contents.
func Open(file io.ReaderAt, size int64) (*Image, error) {
	var h header
	head := make([]byte, binary.Size(h))
	_, err := file.ReadAt(head, 0)
	image := &Image{order: detectByteOrder(head)}
	if err != nil || image.order == nil {
		return nil, errors.New("not a jimage")
	}
	if _, err := binary.Decode(head, image.order, &h); err != nil {
		return nil, err
	}
	if h.Version>>16 != majorVersion {
		return nil, fmt.Errorf("unsupported jimage version %d.%d, expected major version %d",
			h.Version>>16, h.Version&0xFFFF, majorVersion)
	}
	// A hash table comes first. It needs a class's module, so it is of no use here.
	tableSize := 4 * int64(h.TableLength)
	start, length := int64(len(head))+tableSize, tableSize+int64(h.LocationsSize)+int64(h.StringsSize)
	if start+length > size || length > maxIndexSize {
		return nil, errCorrupt
	}
	index := make([]byte, length)
	if _, err := io.ReadFull(io.NewSectionReader(file, start, length), index); err != nil {
		return nil, err
	}
	offsets, locations := index[:tableSize], index[tableSize:][:h.LocationsSize]
	image.strings = string(index[len(offsets)+len(locations):])
	image.data = io.NewSectionReader(file, start+length, size-start-length)
	return image, image.listResources(offsets, locations)
}

func (image *Image) listResources(offsets, locations []byte) error {
	nameBytes := 0
	for ; len(offsets) > 0; offsets = offsets[4:] {
		attributes, ok := parseLocation(locations, image.order.Uint32(offsets))
		module, parent := image.getString(attributes[attrModule]), image.getString(attributes[attrParent])
		base, extension := image.getString(attributes[attrBase]), image.getString(attributes[attrExtension])
		nameBytes += len(module) + len(parent) + len(base) + len(extension)
		if !ok || nameBytes > maxIndexSize {
			return errCorrupt
		}
		// The two pseudo-modules hold the directories of the jrt file system.
		if extension == "" || module == "modules" || module == "packages" {
			continue
		}
		if parent != "" {
			parent += "/"
		}
		image.Resources = append(image.Resources, Resource{module, parent + base + "." + extension,
			attributes[attrOffset], attributes[attrCompressedSize], attributes[attrSize]})
	}
	return nil
}

// parseLocation returns a location's attributes by kind. Each is a byte with
// the kind and the length, and then a big-endian value.
func parseLocation(locations []byte, offset uint32) (attributes [32]uint64, ok bool) {
	rest := locations[min(uint64(offset), uint64(len(locations))):]
	for range attributes {
		if len(rest) == 0 {
			break
		}
		kind, length := rest[0]>>3, int(rest[0]&7)+1
		if kind == attrEnd || length >= len(rest) {
			return attributes, kind == attrEnd
		}
		for _, b := range rest[1:][:length] {
			attributes[kind] = attributes[kind]<<8 | uint64(b)
		}
		rest = rest[1+length:]
	}
	return attributes, false
}

// getString returns the string at an offset in the table of strings.
func (image *Image) getString(offset uint64) string {
	s, _, _ := strings.Cut(image.strings[min(offset, uint64(len(image.strings))):], "\x00")
	return s
}

// Read returns a resource's bytes.
func (image *Image) Read(r *Resource) ([]byte, error) {
	stored := r.size
	if r.compressedSize != 0 {
		stored = r.compressedSize
	}
	if end := uint64(image.data.Size()); stored > maxResourceSize || r.offset > end || stored > end-r.offset {
		return nil, errCorrupt
	}
	data := make([]byte, stored)
	if _, err := image.data.ReadAt(data, int64(r.offset)); err != nil {
		return nil, err
	}
	if r.compressedSize != 0 {
		return image.decompress(data)
	}
	return data, nil
}
