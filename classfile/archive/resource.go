package archive

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
)

// FindResource returns the element of Resources that has resourcePath, or nil. Of several, the JVM reads the last.
func (a *Archive) FindResource(resourcePath string) *Entry {
	a.resourceIndexOnce.Do(func() {
		a.resourceIndex = make(map[string]*Entry, len(a.Resources))
		for i := range a.Resources {
			a.resourceIndex[a.Resources[i].Path] = &a.Resources[i]
		}
	})
	return a.resourceIndex[resourcePath]
}

// GetClassRoot returns the prefix of the paths that a class loader searches, such as
// "WEB-INF/classes/". It is empty for a jar.
func (a *Archive) GetClassRoot() string { return a.layout.getClassRoot() }

// ReadResource returns a copy of the content of e. An error gives only the cause. It is safe for
// concurrent use. A tar has the content of only those resources for which isAnalyzedResource is true.
func (a *Archive) ReadResource(e *Entry) ([]byte, error) {
	r := readerPool.Get().(*Reader)
	defer readerPool.Put(r)
	data, err := r.Read(a, e)
	return bytes.Clone(data), err
}

// isAnalyzedResource reports whether an analyzer may read the content of the resource at resourcePath:
// a module descriptor, or a file below META-INF, WEB-INF or BOOT-INF that is not code.
func isAnalyzedResource(resourcePath string) bool {
	if isClass(resourcePath) {
		return path.Base(resourcePath) == moduleInfo
	}
	isMetadata := strings.Contains(resourcePath, "-INF/") || strings.Contains(resourcePath, "-inf/")
	return isMetadata && !IsContainerName(resourcePath)
}

// listReadableResources returns the resources that count towards the inflate limit.
func (a *Archive) listReadableResources() (entries []Entry) {
	for _, e := range a.Resources {
		if isAnalyzedResource(e.Path) || isNativeLibrary(e.Path) {
			entries = append(entries, e)
		}
	}
	return entries
}

// WriteResourceKey writes data that changes with the path or content of any resource, for the key of
// a cache. It reads no entry of a zip.
func (a *Archive) WriteResourceKey(w io.Writer) {
	var key []byte
	for i := range a.Resources {
		e := &a.Resources[i]
		key = le.AppendUint32(key, uint32(len(e.Path)))
		key = append(key, e.Path...)
		key = le.AppendUint64(key, uint64(e.crc)<<32|uint64(e.uncompressedSize))
		key = le.AppendUint16(key, e.method)
		if !a.IsDirectory() {
			continue
		}
		if isAnalyzedResource(e.Path) {
			content, err := a.ReadResource(e)
			key = fmt.Appendln(key, err, len(content))
			key = append(key, content...)
		} else if info, err := os.Stat(a.getNestedName(e.Path)); err == nil && !IsArchiveName(e.Path) {
			key = fmt.Appendln(key, info.Size(), info.ModTime().UnixNano())
		}
	}
	_, _ = w.Write(key) // w is a hash
}
