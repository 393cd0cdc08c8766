package archive

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/zeebo/xxh3"
)

// Reader reads entries into memory that it reuses. Its zero value is ready,
// and each goroutine needs its own.
type Reader struct {
	// window holds the bytes of zip that start at windowOffset.
	window       []byte
	windowOffset int64
	zip          *io.SectionReader

	// compressed is a Buffer, since the inflater reads that type without copying.
	compressed bytes.Buffer
	inflater   io.ReadCloser
	data       []byte
}

// readerPool is for occasional small files, whose cost a new inflater would dominate.
var readerPool = sync.Pool{New: func() any { return new(Reader) }}

// readAheadSize avoids a system call for each entry when they are read in order.
const readAheadSize = 128 << 10

// maxDeflateRatio is the highest compression ratio of the deflate format.
const maxDeflateRatio = 1032

var errCorruptEntry = errors.New("the zip entry is corrupt")

// Read returns an entry's bytes, which are valid until the next call. An error
// gives only the cause, since the caller knows the archive and the entry.
func (r *Reader) Read(a *Archive, e *Entry) ([]byte, error) {
	data, err := r.readEntry(a, e, MaxFileSize)
	if err != nil {
		a.recordReadError(err)
	}
	return data, err
}

func (r *Reader) readEntry(a *Archive, e *Entry, limit int) ([]byte, error) {
	if a.IsDirectory() {
		return r.readFile(filepath.Join(a.dir, e.Path), limit)
	}
	data, err := r.readCompressed(a, e, limit)
	switch {
	case err != nil:
		return nil, err
	case e.method == deflated:
		if data, err = r.inflate(data, int(e.uncompressedSize)); err != nil {
			return nil, fmt.Errorf("%w: it does not inflate to its stated size", errCorruptEntry)
		}
	case e.method == encrypted:
		return nil, errors.New("the zip entry is encrypted")
	case e.method != stored:
		return nil, fmt.Errorf("the zip entry has compression method %d, which the JVM does not read", e.method)
	}
	if crc32.ChecksumIEEE(data) != e.crc {
		return nil, fmt.Errorf("%w: CRC-32 mismatch", errCorruptEntry)
	}
	return data, nil
}

func (r *Reader) readFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// Most files are small, and are read without a stat call.
	buffer := bytes.NewBuffer(r.data[:0])
	_, err = buffer.ReadFrom(io.LimitReader(file, readAheadSize))
	if err == nil && buffer.Len() == readAheadSize {
		if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
			return nil, newSizeError(limit)
		}
		_, err = buffer.ReadFrom(io.LimitReader(file, int64(limit-readAheadSize)))
	}
	r.data = buffer.Bytes()
	return r.data, err
}

func (r *Reader) inflate(compressed []byte, uncompressedSize int) ([]byte, error) {
	if uncompressedSize/maxDeflateRatio > len(compressed) {
		return nil, io.ErrUnexpectedEOF // before allocating the declared size
	}
	r.compressed = *bytes.NewBuffer(compressed)
	if r.inflater == nil {
		r.inflater = flate.NewReader(&r.compressed)
	} else if err := r.inflater.(flate.Resetter).Reset(&r.compressed, nil); err != nil {
		return nil, err
	}
	r.data = slices.Grow(r.data[:0], uncompressedSize)[:uncompressedSize]
	_, err := io.ReadFull(r.inflater, r.data)
	return r.data, err
}

func (r *Reader) readCompressed(a *Archive, e *Entry, limit int) ([]byte, error) {
	if int64(max(e.uncompressedSize, e.compressedSize)) > int64(limit) {
		return nil, newSizeError(limit)
	}
	if a.isTar {
		return a.getTarContent(e)
	}
	start, err := r.readDataOffset(a, e)
	if err != nil {
		return nil, err
	}
	return r.readRange(a.zip, start, int(e.compressedSize), 0)
}

func (r *Reader) readDataOffset(a *Archive, e *Entry) (int64, error) {
	const typicalExtraSize = 64
	header, err := r.readRange(a.zip, e.offset, localSize,
		len(e.Path)+typicalExtraSize+int(min(e.compressedSize, readAheadSize)))
	if err != nil {
		return 0, err
	}
	if string(header[:4]) != localSignature {
		return 0, errCorruptEntry
	}
	return e.offset + localSize + int64(le.Uint16(header[26:])) + int64(le.Uint16(header[28:])), nil
}

// readRange returns count bytes of zip. If they are not buffered, it also buffers extraCount bytes after them.
func (r *Reader) readRange(zip *io.SectionReader, position int64, count, extraCount int) ([]byte, error) {
	if position < 0 || position > zip.Size()-int64(count) {
		return nil, errCorruptEntry
	}
	end := r.windowOffset + int64(len(r.window))
	if zip != r.zip || position < r.windowOffset || position+int64(count) > end {
		if zip == r.zip && r.windowOffset <= position && position <= end+localSize {
			extraCount = readAheadSize
		}
		size := int(min(int64(count+extraCount), zip.Size()-position))
		r.zip = zip
		r.windowOffset = position
		r.window = slices.Grow(r.window[:0], size)[:size]
		if readCount, err := zip.ReadAt(r.window, position); readCount < size {
			r.zip = nil
			if errors.Is(err, io.EOF) {
				err = errCorruptEntry
			}
			return nil, err
		}
	}
	return r.window[position-r.windowOffset:][:count], nil
}

// Digest is a hash of content.
type Digest [16]byte

// ComputeDigest hashes the paths of some entries of a zip, and everything that determines
// their content, without inflating them.
func (r *Reader) ComputeDigest(a *Archive, entries []Entry) (Digest, error) {
	hashes := r.data[:0]
	for i := range entries {
		e := &entries[i]
		compressed, err := r.readCompressed(a, e, MaxFileSize)
		if err != nil {
			return Digest{}, err
		}
		hashes = le.AppendUint64(hashes, xxh3.Hash(compressed))
		hashes = le.AppendUint64(hashes, uint64(e.crc)<<32|uint64(e.uncompressedSize))
		hashes = le.AppendUint64(hashes, uint64(e.method)<<32|uint64(e.rootLength)<<16|uint64(len(e.Path)))
		hashes = append(hashes, e.Path...)
	}
	r.data = hashes
	return xxh3.Hash128(hashes).Bytes(), nil
}
