package summary

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	"tass/classfile/archive"
)

// An encoded table is its length as one word, then its memory, padded to a multiple of wordSize.
// Only the same build decodes it, so the native layout and byte order are safe. Elements must be pointer-free.
const wordSize = 8

var padding [wordSize]byte

// batchEncoder holds the buffers that are reused between batches.
type batchEncoder struct {
	parts   [][]byte
	lengths []byte
}

// encode returns the tables of b as one block, in the order that batchDecoder.decode reads.
func (e *batchEncoder) encode(b *Batch) []byte {
	e.parts = e.parts[:0]
	e.lengths = e.lengths[:0]
	encodeTable(e, []span{b.namedEntryRange})
	encodeTable(e, b.Classes)
	encodeTable(e, b.refs)
	encodeTable(e, b.sites)
	encodeTable(e, b.classNames)
	encodeTable(e, b.classLists)
	encodeTable(e, b.referrers)
	encodeTable(e, b.referrerGroupStarts)
	encodeTable(e, b.rejections)
	encodeTable(e, b.rejectionReasons)
	encodeTable(e, b.members)
	encodeTable(e, b.nameBytes)
	return bytes.Join(e.parts, nil)
}

func encodeTable[T any](e *batchEncoder, table []T) {
	data := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(table))), len(table)*int(unsafe.Sizeof(*new(T))))
	e.lengths = binary.NativeEndian.AppendUint64(e.lengths, uint64(len(table)))
	e.parts = append(e.parts, e.lengths[len(e.lengths)-wordSize:], data, padding[:-len(data)&(wordSize-1)])
}

// listEncodedBlocks returns the blocks from which batches were decoded.
func listEncodedBlocks(batches []*Batch) (blocks [][]byte) {
	for _, b := range batches {
		blocks = append(blocks, b.encoded)
	}
	return blocks
}

// decodeBatches returns batches that point into data and entries, or nil if either is truncated.
func decodeBatches(data []byte, entries []archive.Entry) (batches []*Batch) {
	d := batchDecoder{remaining: data}
	for len(d.remaining) > 0 {
		b := d.decode(entries)
		if b == nil {
			return nil
		}
		batches = append(batches, b)
	}
	return batches
}

type batchDecoder struct {
	remaining   []byte
	isTruncated bool
}

// decode returns the next batch, or nil if it is malformed.
func (d *batchDecoder) decode(entries []archive.Entry) *Batch {
	block := d.remaining
	b := new(Batch)
	var entryRanges []span
	decodeTable(d, &entryRanges)
	decodeTable(d, &b.Classes)
	decodeTable(d, &b.refs)
	decodeTable(d, &b.sites)
	decodeTable(d, &b.classNames)
	decodeTable(d, &b.classLists)
	decodeTable(d, &b.referrers)
	decodeTable(d, &b.referrerGroupStarts)
	decodeTable(d, &b.rejections)
	decodeTable(d, &b.rejectionReasons)
	decodeTable(d, &b.members)
	decodeTable(d, &b.nameBytes)
	if d.isTruncated || len(entryRanges) != 1 {
		return nil
	}
	named := entryRanges[0]
	if named.start > named.end || int(named.end) > len(entries) {
		return nil
	}
	b.namedEntryRange = named
	b.namedEntries = entries[named.start:named.end]
	b.encoded = block[:len(block)-len(d.remaining)]
	return b
}

func decodeTable[T any](d *batchDecoder, table *[]T) {
	data := d.remaining
	elementSize := int(unsafe.Sizeof(*new(T)))
	if len(data) < wordSize || binary.NativeEndian.Uint64(data) > uint64((len(data)-wordSize)/elementSize) {
		d.isTruncated = true
		return
	}
	length := int(binary.NativeEndian.Uint64(data))
	if length > 0 {
		*table = unsafe.Slice((*T)(unsafe.Pointer(&data[wordSize])), length)
	}
	paddedSize := (length*elementSize + wordSize - 1) &^ (wordSize - 1)
	d.remaining = data[min(len(data), wordSize+paddedSize):]
}

// viewAsString returns table[start:end] as a string, without a copy.
func viewAsString(table []byte, start, end uint32) string {
	return unsafe.String(unsafe.SliceData(table[start:end]), end-start)
}
