package contract

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/zip"

	"tass/classfile"
	"tass/internal/atomicfile"
	"tass/internal/jvmruntime"
)

// archiveChanges holds the woven classes of one archive. It is nil if there are none.
type archiveChanges struct {
	files map[string][]byte
	// roots are the class roots that have woven classes, such as WEB-INF/classes/.
	roots []string
	// checkClasses holds the generated classes that the woven ones use, by name.
	checkClasses map[string][]byte
	// modulePackages has the packages of each of roots that is a module.
	modulePackages map[string][]string
	// sharesRuntime is set if the runtime is a module of its own.
	sharesRuntime bool
}

func (c *archiveChanges) addClass(file, class string, data []byte) {
	c.files[file] = data
	root, found := strings.CutSuffix(file, classfile.DecodeModifiedUTF8(class)+".class")
	root, _, _ = strings.Cut(root, "META-INF/versions/")
	if !found {
		root = ""
	}
	if !slices.Contains(c.roots, root) {
		c.roots = append(c.roots, root)
	}
}

// listRuntimeFiles yields the runtime's classes for each class root.
func (c *archiveChanges) listRuntimeFiles() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		if c == nil {
			return
		}
		for _, root := range slices.Sorted(slices.Values(c.roots)) {
			for name, data := range c.listRuntimeClasses {
				if !yield(root+name, data) {
					return
				}
			}
		}
	}
}

// listRuntimeClasses yields the class files that the woven classes need, by path.
func (c *archiveChanges) listRuntimeClasses(yield func(string, []byte) bool) {
	for _, f := range jvmruntime.Contract.ListClasses() {
		if !strings.HasPrefix(f.Path, agentClass) && !yield(f.Path, f.Data) {
			return
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.checkClasses)) {
		if !yield(name+".class", c.checkClasses[name]) {
			return
		}
	}
}

func (c *archiveChanges) affectsFile(file string) bool {
	return c != nil && (c.files[file] != nil || path.Base(file) == "module-info.class")
}

// applyToFile returns the new content of file.
func (c *archiveChanges) applyToFile(file string, data []byte) ([]byte, error) {
	if !c.affectsFile(file) {
		return data, nil
	} else if woven := c.files[file]; woven != nil {
		return woven, nil
	}
	data, err := c.rewriteModuleInfo(file, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return data, nil
}

func isSignatureFile(file string) bool {
	directory, name := path.Split(strings.ToUpper(file))
	return directory == "META-INF/" &&
		(slices.Contains([]string{".SF", ".RSA", ".DSA", ".EC"}, path.Ext(name)) || strings.HasPrefix(name, "SIG-"))
}

// rewriteJar returns jar with its changes applied. All other entries keep their bytes.
func (w *writer) rewriteJar(name string, jar []byte) ([]byte, error) {
	in, err := zip.NewReader(bytes.NewReader(jar), int64(len(jar)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	launcher := jar[:max(0, bytes.Index(jar, []byte("PK\x03\x04")))]
	buffer := bytes.NewBuffer(slices.Clone(launcher))
	out := zip.NewWriter(buffer)
	out.SetOffset(int64(len(launcher)))
	c := w.changes[name]
	runtimeFiles := maps.Collect(c.listRuntimeFiles())
	for _, f := range in.File {
		switch nested := name + "!/" + f.Name; {
		case isSignatureFile(f.Name):
			w.addWarning("the copy of " + name + " is not signed, since its signature would be invalid")
		case runtimeFiles[f.Name] != nil: // tass verify has added the shared runtime classes
		case c.affectsFile(f.Name):
			err = replaceEntry(out, f, func(data []byte) ([]byte, error) { return c.applyToFile(f.Name, data) })
		case !strings.HasSuffix(f.Name, ".class") && w.isChanged(nested):
			err = replaceEntry(out, f, func(data []byte) ([]byte, error) { return w.rewriteJar(nested, data) })
		case strings.HasSuffix(f.Name, "/"): // the jar tool deflates empty directory entries, which Copy rejects
			_, err = out.CreateHeader(new(f.FileHeader))
		default:
			err = out.Copy(f)
		}
		if err = cmp.Or(err, w.ctx.Err()); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", name, f.Name, err)
		}
	}
	err = cmp.Or(addFiles(out, runtimeFiles), out.SetComment(in.Comment), out.Close())
	return buffer.Bytes(), err
}

func replaceEntry(out *zip.Writer, f *zip.File, change func([]byte) ([]byte, error)) error {
	in, err := f.Open()
	if err != nil {
		return err
	}
	data, err := io.ReadAll(in)
	if err = errors.Join(err, in.Close()); err != nil {
		return err
	}
	if data, err = change(data); err != nil {
		return err
	}
	header, create := f.FileHeader, out.CreateHeader
	header.Extra = nil
	if header.Method == zip.Store {
		// Java reads a stored entry only if its size precedes the data, as CreateRaw writes it.
		const hasDataDescriptor = 0x8
		header.Flags &^= hasDataDescriptor
		header.CRC32 = crc32.ChecksumIEEE(data)
		header.UncompressedSize64 = uint64(len(data))
		header.CompressedSize64 = uint64(len(data))
		create = out.CreateRaw
	}
	return addFile(create, &header, data)
}

func addFile(create func(*zip.FileHeader) (io.Writer, error), header *zip.FileHeader, data []byte) error {
	entry, err := create(header)
	if err == nil {
		_, err = entry.Write(data)
	}
	return err
}

const manifestPath = "META-INF/MANIFEST.MF"

// addFiles gives every entry a fixed timestamp, so that the output is reproducible.
func addFiles(out *zip.Writer, files map[string][]byte) error {
	names := slices.Sorted(maps.Keys(files))
	if i := slices.Index(names, manifestPath); i > 0 { // JarInputStream requires the manifest first
		names = slices.Insert(slices.Delete(names, i, i+1), 0, manifestPath)
	}
	for _, name := range names {
		header := &zip.FileHeader{
			Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC),
		}
		if err := addFile(out.CreateHeader, header, files[name]); err != nil {
			return err
		}
	}
	return nil
}

func writeJar(path string, files map[string][]byte) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		out := zip.NewWriter(w)
		return cmp.Or(addFiles(out, files), out.Close())
	})
}
