package index

import (
	"bytes"
	"encoding/binary"
	"io"
	"maps"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/flate"
)

// table maps keys to records. The pairs are stored in sorted blocks, and a directory
// gives for each block the offset of its first key and its own offset.
type table struct {
	directory, firstKeys, blocks string
	// inflated caches each block that has been read. It is nil if the blocks are uncompressed.
	inflated []atomic.Pointer[string]
}

const (
	entrySize = 8
	// Larger blocks compress better, but take longer to inflate for one class.
	compressedBlockSize = 24 << 10
)

func openTable(data string) table {
	d := decoder{data}
	t := table{directory: d.readString(), firstKeys: d.readString(), blocks: d.readString()}
	if d.readBool() {
		t.inflated = make([]atomic.Pointer[string], t.countBlocks())
	}
	return t
}

func (t *table) countBlocks() int { return len(t.directory) / entrySize }

// getString returns the string in area whose offset is stored in the directory at the given offset.
func (t *table) getString(area string, offset int) string {
	d := decoder{area[binary.LittleEndian.Uint32([]byte(t.directory[offset:offset+4])):]}
	return d.readString()
}

func (t *table) readBlock(i int) string {
	stored := t.getString(t.blocks, i*entrySize+4)
	if t.inflated == nil {
		return stored
	}
	if t.inflated[i].Load() == nil {
		t.inflated[i].Store(new(inflate(stored)))
	}
	return *t.inflated[i].Load()
}

func (t *table) findRecord(key string) (record string, found bool) {
	next := sort.Search(t.countBlocks(), func(i int) bool { return t.getString(t.firstKeys, i*entrySize) > key })
	if next == 0 {
		return "", false
	}
	for d := (decoder{t.readBlock(next - 1)}); d.rest != ""; {
		if k, record := d.readString(), d.readString(); k == key {
			return record, true
		}
	}
	return "", false
}

// listRecords yields each key with its record.
func (t *table) listRecords(yield func(key, record string) bool) {
	for i := range t.countBlocks() {
		for d := (decoder{t.readBlock(i)}); d.rest != ""; {
			if !yield(d.readString(), d.readString()) {
				return
			}
		}
	}
}

func encodeTable(records map[string]encoder, compress bool) string {
	var directory, firstKeys, blocks encoder
	for keys := slices.Sorted(maps.Keys(records)); len(keys) > 0; {
		directory = binary.LittleEndian.AppendUint32(directory, uint32(len(firstKeys)))
		directory = binary.LittleEndian.AppendUint32(directory, uint32(len(blocks)))
		firstKeys.writeString(keys[0])
		var block encoder
		for len(keys) > 0 && (block == nil || compress && len(block) < compressedBlockSize) {
			block.writeString(keys[0])
			block.writeString(string(records[keys[0]]))
			keys = keys[1:]
		}
		if compress {
			block = deflate(block)
		}
		blocks.writeString(string(block))
	}
	var e encoder
	e.writeString(string(directory))
	e.writeString(string(firstKeys))
	e.writeString(string(blocks))
	e.writeBool(compress)
	return string(e)
}

// deflate returns a block's size, and then the block compressed.
func deflate(block []byte) []byte {
	out := bytes.NewBuffer(binary.AppendUvarint(nil, uint64(len(block))))
	w, _ := flate.NewWriter(out, flate.BestCompression) // the level is valid
	_, _ = w.Write(block)                               // writing to a buffer cannot fail
	_ = w.Close()
	return out.Bytes()
}

var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

func inflate(stored string) string {
	d := decoder{stored}
	block := make([]byte, d.readUvarint())
	r := inflaters.Get().(io.Reader)
	defer inflaters.Put(r)
	_ = r.(flate.Resetter).Reset(bytes.NewBufferString(d.rest), nil) // it cannot fail
	if _, err := io.ReadFull(r, block); err != nil {
		panic("the built-in index is corrupt: " + err.Error())
	}
	return string(block)
}
