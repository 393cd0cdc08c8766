package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strings"
)

// The records of the zip format (APPNOTE 4.3). archive/zip is not used because
// it needs several allocations for each entry, and a system call to locate it.
const (
	localSignature, localSize         = "PK\x03\x04", 30
	centralSignature, centralSize     = "PK\x01\x02", 46
	endSignature, endSize             = "PK\x05\x06", 22
	locator64Signature, locator64Size = "PK\x06\x07", 20
	end64Signature, end64Size         = "PK\x06\x06", 56

	stored, deflated = 0, 8
	encrypted        = math.MaxUint16 // a sentinel, not a zip method
	zip64Marker      = math.MaxUint32 // the value is in the zip64 extra field
)

var (
	le = binary.LittleEndian

	// The text of a read error is part of the fingerprint of a finding about an unreadable library.

	errNotZip           = errors.New("not a jar, zip, tar or class file, or a truncated one")
	errCorruptDirectory = errors.New("the zip's central directory is corrupt")
	errDex              = errors.New("this is Android's dex format, which tass does not read; " +
		"pass the class files, jar or aar that it was built from, such as those in build/intermediates/javac")
)

// centralDirectory is the records of a zip's entries.
type centralDirectory struct {
	records []byte
	// base is the file offset that the records' offsets are relative to: the
	// size of the launch script or jmod header, unless they include it.
	base int64
}

// listZip reads the central directory into Entries.
func (a *Archive) listZip() error {
	directory, err := a.readDirectory()
	if err != nil {
		return err
	}
	if err := checkPrefix(a.zip, directory.base); err != nil {
		return err
	}
	return a.parseDirectory(directory.records, directory.base)
}

// hasSignatureAt records a failed read, which would otherwise look like a malformed zip.
func (a *Archive) hasSignatureAt(offset int64, signature string) bool {
	actual := make([]byte, len(signature))
	_, err := a.zip.ReadAt(actual, offset)
	a.recordReadError(err)
	return err == nil && string(actual) == signature
}

func (a *Archive) readDirectory() (centralDirectory, error) {
	// Few zips have a comment, so a short read usually finds the end record.
	for _, tailSize := range [...]int64{1024, end64Size + locator64Size + endSize + math.MaxUint16} {
		tail := make([]byte, min(tailSize, a.zip.Size()))
		tailOffset := a.zip.Size() - int64(len(tail))
		if _, err := io.ReadFull(io.NewSectionReader(a.zip, tailOffset, tailSize), tail); err != nil {
			return centralDirectory{}, err
		}
		for position := len(tail) - endSize + len(endSignature); position >= len(endSignature); {
			position = bytes.LastIndex(tail[:position], []byte(endSignature))
			if position < 0 {
				break
			}
			size, offset, end := parseEnd(tail, position)
			start := tailOffset + int64(end) - size
			if size < 0 || offset < 0 || start < offset || size > 0 && !a.hasSignatureAt(start, centralSignature) {
				continue // the signature is part of a comment, or of an entry
			}
			// A truncated zip may end with the end record of a nested zip.
			after := tail[min(position+endSize+int(le.Uint16(tail[position+20:])), len(tail)):]
			if size == 0 && len(after) > 0 ||
				start > offset && (bytes.HasPrefix(after, []byte("PK")) || a.hasSignatureAt(0, localSignature)) {
				continue
			}
			a.validateEnd(tail, position, start-offset, size)
			directory := centralDirectory{make([]byte, size), start - offset}
			_, err := io.ReadFull(io.NewSectionReader(a.zip, start, size), directory.records)
			return directory, err
		}
	}
	return centralDirectory{}, errNotZip
}

// parseEnd reads the end record at an index of tail, or the zip64 one before
// it. end is the index at which the directory ends.
func parseEnd(tail []byte, position int) (size, offset int64, end int) {
	end = position - locator64Size - end64Size
	if end >= 0 && string(tail[end:][:4]) == end64Signature && string(tail[end+end64Size:][:4]) == locator64Signature {
		return int64(le.Uint64(tail[end+40:])), int64(le.Uint64(tail[end+48:])), end
	}
	return int64(le.Uint32(tail[position+12:])), int64(le.Uint32(tail[position+16:])), position
}

func (a *Archive) parseDirectory(directory []byte, base int64) error {
	count, pathBytes := 0, 0
	for rest := directory; len(rest) > 0; count++ {
		if len(rest) < centralSize || string(rest[:4]) != centralSignature || getRecordSize(rest) > len(rest) {
			return errCorruptDirectory
		}
		a.validateRecord(rest[:getRecordSize(rest)])
		pathBytes += int(le.Uint16(rest[28:]))
		rest = rest[getRecordSize(rest):]
	}
	var paths strings.Builder // all paths share one allocation
	paths.Grow(pathBytes)
	entries := make([]Entry, 0, count)
	for record := directory; len(record) > 0; record = record[getRecordSize(record):] {
		path := record[centralSize:][:le.Uint16(record[28:])]
		if bytes.HasSuffix(path, []byte("/")) {
			continue
		}
		paths.Write(path)
		e := Entry{
			Path:   paths.String()[paths.Len()-len(path):],
			method: le.Uint16(record[10:]),
			crc:    le.Uint32(record[16:]),
		}
		comment := record[centralSize+len(path)+int(le.Uint16(record[30:])) : getRecordSize(record)]
		e.isUnpacked = bytes.HasPrefix(comment, []byte("UNPACK"))
		if record[8]&1 != 0 {
			e.method = encrypted
		}
		compressedSize := uint64(le.Uint32(record[20:]))
		uncompressedSize := uint64(le.Uint32(record[24:]))
		offset := uint64(le.Uint32(record[42:]))
		if uncompressedSize == zip64Marker || compressedSize == zip64Marker || offset == zip64Marker {
			extra := record[centralSize+len(path):][:le.Uint16(record[30:])]
			readZip64Values(extra, &uncompressedSize, &compressedSize, &offset)
		}
		e.uncompressedSize = uint32(min(uncompressedSize, zip64Marker))
		e.compressedSize = uint32(min(compressedSize, zip64Marker))
		e.offset = base + int64(offset)
		entries = append(entries, e)
	}
	a.Entries = entries
	return nil
}

func getRecordSize(record []byte) int {
	return centralSize + int(le.Uint16(record[28:])) + int(le.Uint16(record[30:])) + int(le.Uint16(record[32:]))
}

// readZip64Values replaces each value that overflows 32 bits with the one in the zip64 extra field.
func readZip64Values(extra []byte, values ...*uint64) {
	for len(extra) >= 4 {
		id, size := le.Uint16(extra), min(int(le.Uint16(extra[2:])), len(extra)-4)
		field := extra[4:][:size]
		for _, value := range values {
			if id == zip64Tag && *value == zip64Marker && len(field) >= 8 {
				*value = le.Uint64(field)
				field = field[8:]
			}
		}
		extra = extra[4+size:]
	}
}
