package archive

import (
	"bytes"
	"cmp"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
)

// unsupportedFormats maps magic numbers to containers that are refused. Each
// can hold a jar verbatim, which a search for a zip's end record would find.
var unsupportedFormats = map[string]string{
	"\xFD7zXZ\x00": "xz", "\x28\xB5\x2F\xFD": "zstd", "\x04\x22\x4D\x18": "lz4", "LZIP": "lzip", "\x89LZO": "lzop",
	"\x5D\x00\x00": "lzma", "\x1F\x9D": "compress", "7z\xBC\xAF\x27\x1C": "7z", "Rar!\x1A\x07": "RAR",
	"!<arch>\n": "ar or deb", "\xED\xAB\xEE\xDB": "rpm", "07070": "cpio", "\xC7\x71": "cpio", "MSCF": "cab",
	"xar!": "xar", "hsqs": "squashfs", "\xD0\xCF\x11\xE0": "msi",
}

var errUnknownContainer = errors.New("unsupported container: another archive precedes the zip at its end; " +
	"extract it and pass the directory")

// listFile detects the format of an archive's content, and fills a.Entries.
func (o opener) listFile(a *Archive, content *io.SectionReader) error {
	a.zip = content
	if err := o.listByFormat(a); err != nil {
		return cmp.Or(a.GetReadError(), a.wrapError(err))
	}
	return a.GetReadError()
}

func (o opener) listByFormat(a *Archive) error {
	buffer := make([]byte, tarBlockSize)
	count, err := a.zip.ReadAt(buffer, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	header, stream := string(buffer[:count]), io.NewSectionReader(a.zip, 0, a.zip.Size())
	switch {
	case strings.HasPrefix(header, localSignature), o.purpose == Referenced:
		return a.listZip()
	case isTarHeader(buffer):
		return o.listTar(a, stream)
	case strings.HasPrefix(header, "\x1F\x8B"):
		decompressed, err := gzip.NewReader(stream)
		if err != nil {
			return fmt.Errorf("invalid gzip header: %w", err)
		}
		return o.listTar(a, decompressed)
	case strings.HasPrefix(header, "BZh"):
		return o.listTar(a, bzip2.NewReader(stream))
	case strings.HasPrefix(header, "dex\n"):
		return errDex
	}
	for magic, format := range unsupportedFormats {
		if strings.HasPrefix(header, magic) {
			return fmt.Errorf("unsupported archive format %s; extract it and pass the directory", format)
		}
	}
	a.isJmod = strings.HasPrefix(header, "JM\x01\x00")
	return a.listZip()
}

// checkPrefix accepts the prefixSize bytes before a zip if they are a launcher,
// such as a script or an executable, and refuses them if they hold an archive.
func checkPrefix(zip *io.SectionReader, prefixSize int64) error {
	if prefixSize == 0 {
		return nil
	}
	if prefixSize > MaxFileSize {
		return limitError(fmt.Sprintf("the data before the zip exceeds the limit of %d MB", MaxFileSize>>20))
	}
	prefix := make([]byte, prefixSize)
	if _, err := zip.ReadAt(prefix, 0); err != nil {
		return err
	}
	if bytes.Contains(prefix, []byte("ustar\x0000")) || bytes.Contains(prefix, []byte("ustar  \x00")) {
		return errUnknownContainer
	}
	// An executable may have the signature as a constant, so the record must point to a directory.
	end := 0
	for before := range bytes.SplitAfterSeq(prefix, []byte(endSignature)) {
		end += len(before)
		if record := end - len(endSignature); record >= 0 && record+endSize <= len(prefix) {
			size, _, directoryEnd := parseEnd(prefix, record)
			start := int64(directoryEnd) - size
			if size > 0 && start >= 0 && bytes.HasPrefix(prefix[start:], []byte(centralSignature)) {
				return errUnknownContainer
			}
		}
	}
	return nil
}
