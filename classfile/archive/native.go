package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"os"
	"path"
	"slices"

	"github.com/klauspost/compress/flate"
)

func isNativeLibrary(file string) bool {
	return slices.Contains([]string{".so", ".dll", ".dylib", ".jnilib"}, getExtension(file))
}

// ListNativeLibraries returns the resources that are shared libraries, without the builds for further processors
// that have the same file name. ELF files come first, because their symbols are near the start.
func (a *Archive) ListNativeLibraries() (libraries []*Entry) {
	isListed := map[string]bool{}
	for i := range a.Resources {
		if name := path.Base(a.Resources[i].Path); isNativeLibrary(name) && !isListed[name] {
			isListed[name] = true
			libraries = append(libraries, &a.Resources[i])
		}
	}
	slices.SortStableFunc(libraries, func(x, y *Entry) int {
		return cmp.Compare(getExtension(y.Path), getExtension(x.Path)) // ".so" is the greatest
	})
	return libraries
}

// OpenResource returns a stream of the content of e, for a caller that may need only its start. It does not
// verify the checksum.
func (a *Archive) OpenResource(e *Entry) (io.ReadCloser, error) {
	if a.IsDirectory() {
		file, err := os.Open(a.getNestedName(e.Path))
		a.recordReadError(err)
		return file, err
	}
	if a.isTar {
		content, err := a.getTarContent(e)
		return io.NopCloser(bytes.NewReader(content)), err
	}
	start, err := new(Reader).readDataOffset(a, e)
	a.recordReadError(err)
	var content io.Reader = io.NewSectionReader(a.zip, start, int64(e.compressedSize))
	if e.method == deflated {
		content = flate.NewReader(bufio.NewReaderSize(content, readAheadSize))
	}
	return io.NopCloser(recordingReader{io.LimitReader(content, int64(e.uncompressedSize)), a}), err
}

// recordingReader passes the errors of a stream to recordReadError.
type recordingReader struct {
	stream  io.Reader
	archive *Archive
}

func (r recordingReader) Read(buffer []byte) (int, error) {
	count, err := r.stream.Read(buffer)
	r.archive.recordReadError(err)
	return count, err
}
