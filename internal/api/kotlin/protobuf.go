package kotlin

import (
	"encoding/binary"
	"iter"
)

// message is an encoded Protocol Buffers message. Reading stops at the first malformed field.
type message []byte

// field is a varint or a length-delimited field. Kotlin's metadata has no other wire type.
type field struct {
	value   uint64
	content message
}

const (
	wireVarint          = 0
	wireLengthDelimited = 2
)

// cutDelimited splits m into its length-prefixed first part and the rest.
func (m message) cutDelimited() (first, rest message) {
	length, size := binary.Uvarint(m)
	if size <= 0 || length > uint64(len(m)-size) {
		return nil, nil
	}
	end := size + int(length)
	return m[size:end], m[end:]
}

// listFields yields the fields with the given number.
func (m message) listFields(number uint64) iter.Seq[field] {
	return func(yield func(field) bool) {
		for rest := m; len(rest) > 0; {
			tag, tagSize := binary.Uvarint(rest)
			rest = rest[max(tagSize, 0):]
			value, valueSize := binary.Uvarint(rest)
			f := field{value: value}
			switch wireType := tag & 7; {
			case tagSize > 0 && valueSize > 0 && wireType == wireVarint:
				rest = rest[valueSize:]
			case tagSize > 0 && wireType == wireLengthDelimited:
				f.content, rest = rest.cutDelimited()
			default:
				return
			}
			if tag>>3 == number && !yield(f) {
				return
			}
		}
	}
}

func (m message) findField(number uint64) (_ field, found bool) {
	for f := range m.listFields(number) {
		return f, true
	}
	return field{}, false
}

func (m message) countFields(number uint64) (count int) {
	for range m.listFields(number) {
		count++
	}
	return count
}
