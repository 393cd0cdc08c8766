package archive

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	tarBlockSize = 512
	// maxLinkCount bounds the links followed in one path, as Linux does.
	maxLinkCount = 40
)

// isTarHeader reports whether a block has the checksum of a tar header. The
// oldest tar format has no magic number.
func isTarHeader(block []byte) bool {
	_, err := tar.NewReader(bytes.NewReader(block)).Next()
	// The records of an extended header follow the block.
	return err == nil || errors.Is(err, io.ErrUnexpectedEOF)
}

// IsTar reports whether the archive is a tar, compressed or not.
func (a *Archive) IsTar() bool { return a.isTar }

// tarLister reads a tar in one pass, since a compressed one has no random access.
type tarLister struct {
	opener
	archive *Archive
	// Of two members with one path the later replaces the earlier, as in an extraction.
	files map[string]Entry
	// symlinks maps a path to its target, relative to the link's directory.
	symlinks map[string]string
}

// listTar fills a.Entries in the order of their paths, as for a directory.
func (o opener) listTar(a *Archive, stream io.Reader) error {
	a.isTar = true
	a.isDistribution = true
	lister := tarLister{o, a, map[string]Entry{}, map[string]string{}}
	limited := &io.LimitedReader{R: bufio.NewReaderSize(stream, readAheadSize), N: o.inflateLimit.remainingBytes.Load()}
	switch err := lister.readMembers(limited); {
	case limited.N <= 0:
		return newRatioError()
	case IsFatal(err):
		return err
	case err != nil:
		return fmt.Errorf("not a tar archive, or a truncated or corrupt one: %w", err)
	}
	for _, link := range slices.Sorted(maps.Keys(lister.symlinks)) {
		if err := lister.addLink(link, lister.resolveSymlinks(link)); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(lister.files)) {
		a.Entries = append(a.Entries, lister.files[name])
	}
	return nil
}

func (l *tarLister) readMembers(stream *io.LimitedReader) error {
	reader := tar.NewReader(stream)
	for l.ctx.Err() == nil {
		remaining := stream.N
		header, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF) && remaining-stream.N < tarBlockSize:
			return errors.New("the end-of-archive marker is missing")
		case errors.Is(err, io.EOF):
			return checkTarPadding(stream)
		case err != nil:
			return err
		}
		if err := l.readMember(header, reader); err != nil {
			return fmt.Errorf("%s: %w", header.Name, err)
		}
	}
	return l.ctx.Err()
}

// checkTarPadding reads to the end of the stream, which verifies its checksum.
func checkTarPadding(stream io.Reader) error {
	buffer := make([]byte, readAheadSize)
	for {
		count, err := stream.Read(buffer)
		switch {
		case len(bytes.TrimLeft(buffer[:count], "\x00")) > 0:
			return errors.New("data follows the end-of-archive marker")
		case errors.Is(err, io.EOF), errors.Is(err, gzip.ErrHeader): // bsdtar pads the gzip stream too
			return nil
		case err != nil:
			return err
		}
	}
}

func (l *tarLister) readMember(header *tar.Header, content io.Reader) error {
	if err := l.inflateLimit.reserveBytes(tarBlockSize + min(max(header.Size, 0), 1<<50)); err != nil {
		return err
	}
	name := cleanRelativePath(header.Name)
	delete(l.files, name)
	delete(l.symlinks, name)
	switch {
	case header.Typeflag == tar.TypeSymlink:
		l.symlinks[name] = header.Linkname
	case header.Typeflag == tar.TypeLink:
		return l.addLink(name, cleanRelativePath(header.Linkname))
	case header.Typeflag == tar.TypeXGlobalHeader || !header.FileInfo().Mode().IsRegular():
	case !needsContent(name):
		l.files[name] = Entry{Path: name, offset: -1}
	case header.Size > MaxNestedSize:
		return newSizeError(MaxNestedSize)
	default:
		data := make([]byte, header.Size)
		if _, err := io.ReadFull(content, data); err != nil {
			return err
		}
		index := int64(len(l.archive.tarContents))
		l.files[name] = Entry{Path: name, offset: index, uncompressedSize: uint32(len(data)),
			crc: crc32.ChecksumIEEE(data)}
		l.archive.tarContents = append(l.archive.tarContents, data)
	}
	_, err := io.Copy(io.Discard, content)
	return err
}

// needsContent reports whether the file may be read later: code or its metadata.
func needsContent(name string) bool {
	return isClass(name) || IsArchiveName(name) || isAnalyzedResource(name)
}

func (l *tarLister) addLink(name, target string) error {
	entry, found := l.files[target]
	if !found || entry.offset < 0 {
		if isClass(name) || IsContainerName(name) {
			l.archive.addSkipped(name, "it links to no class or jar within the tar")
		}
		return nil
	}
	entry.Path = name
	l.files[name] = entry
	return l.inflateLimit.reserveBytes(int64(entry.uncompressedSize))
}

// resolveSymlinks returns the path that name leads to, or "" if it leaves the tar or loops.
func (l *tarLister) resolveSymlinks(name string) string {
	resolved, linkCount := ".", 0
	for name != "" {
		var component string
		component, name, _ = strings.Cut(name, "/")
		next := path.Join(resolved, component)
		target, isLink := l.symlinks[next]
		switch {
		case next == "..", isLink && (path.IsAbs(target) || linkCount == maxLinkCount):
			return ""
		case isLink:
			name = target + "/" + name
			linkCount++
		default:
			resolved = next
		}
	}
	return resolved
}

// removeTarAliases keeps one entry for each file, whatever links lead to it.
func removeTarAliases(entries []Entry) []Entry {
	seen := map[int64]bool{}
	return slices.DeleteFunc(entries, func(e Entry) bool {
		isAlias := seen[e.offset]
		seen[e.offset] = true
		return isAlias
	})
}

func (a *Archive) getTarContent(e *Entry) ([]byte, error) {
	if e.offset < 0 {
		return nil, errors.New("only classes, jars and their metadata are read from a tar")
	}
	return a.tarContents[e.offset], nil
}
