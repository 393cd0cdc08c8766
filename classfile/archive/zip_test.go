package archive_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"tass/classfile/archive"
	ct "tass/classfile/classtest"
)

var le = binary.LittleEndian

// The offsets of fields in a central directory record (APPNOTE 4.3.12).
const methodOffset, crcOffset, compressedSizeOffset, uncompressedSizeOffset, localHeaderOffset = 10, 16, 20, 24, 42

// patchLastRecord overwrites a field of the last record of a zip's central directory.
func patchLastRecord(f ct.File, position int, value any) ct.File {
	f.Data = slices.Clone(f.Data)
	_, _ = binary.Encode(f.Data[bytes.LastIndex(f.Data, []byte("PK\x01\x02"))+position:], le, value)
	return f
}

// writeZip builds a zip with the standard library, after a prefix that its offsets include.
func writeZip(t *testing.T, prefix string, fill func(w *zip.Writer) error) ct.File {
	t.Helper()
	out := bytes.NewBufferString(prefix)
	w := zip.NewWriter(out)
	w.SetOffset(int64(len(prefix)))
	if err := errors.Join(fill(w), w.Close()); err != nil {
		t.Fatal(err)
	}
	return ct.File{Path: "a.jar", Data: out.Bytes()}
}

// addStoredClass adds a class without a data descriptor, unlike ct.NewZip.
func addStoredClass(w *zip.Writer, name string, extra []byte) error {
	f := newClassFile(name)
	size := uint64(len(f.Data))
	entry, err := w.CreateRaw(&zip.FileHeader{Name: f.Path, CRC32: crc32.ChecksumIEEE(f.Data), CompressedSize64: size,
		UncompressedSize64: size, Extra: extra})
	if err == nil {
		_, err = entry.Write(f.Data)
	}
	return err
}

func TestZipVariants(t *testing.T) {
	commented := func(prefix, comment string) ct.File {
		return writeZip(t, prefix, func(w *zip.Writer) error {
			return errors.Join(addStoredClass(w, "A", nil), w.SetComment(comment))
		})
	}
	const script = "#!/bin/sh\nexec java -jar \"$0\"\n"
	size := uint64(len(newClassFile("A").Data))
	zip64 := writeZip(t, "", func(w *zip.Writer) error {
		extra, _ := binary.Append([]byte{0xFE, 0xCA, 0, 0, 1, 0, 24, 0}, le, [...]uint64{size, size, 0})
		return addStoredClass(w, "A", extra)
	})
	for name, f := range map[string]ct.File{
		"data descriptor":            newJar("a.jar", "A"),
		"script, offsets adjusted":   commented(script, ""),
		"script, offsets unadjusted": prependBytes(script, commented("", "")),
		"longest comment":            commented("", strings.Repeat("x", 65535)),
		"end mark in the comment":    commented("", "PK\x05\x06"+strings.Repeat("\x00", 30)),
		"padding after the end":      {Path: "a.jar", Data: append(newJar("", "A").Data, make([]byte, 2000)...)},
		"long extra field": writeZip(t, "",
			func(w *zip.Writer) error { return addStoredClass(w, "A", make([]byte, 60000)) }),
		"zip64 extra field": patchLastRecord(patchLastRecord(zip64, compressedSizeOffset, int64(-1)),
			localHeaderOffset, int32(-1)),
	} {
		t.Run(name, func(t *testing.T) {
			ct.ChdirToFixture(t, f)
			assertContents(t, archive.Input, "a.jar", "A")
		})
	}
}

func TestZip64(t *testing.T) {
	const count = 66_000
	f := writeZip(t, "", func(w *zip.Writer) (err error) {
		for i := 0; i < count && err == nil; i++ {
			err = addStoredClass(w, fmt.Sprint("C", i), nil)
		}
		return errors.Join(err, w.SetComment(strings.Repeat("x", 980))) // the first read covers half of the end records
	})
	ct.ChdirToFixture(t, f)
	if actual := formatArchive(t, mustOpen(t, archive.Input, "a.jar")); strings.Count(actual, "C") != count {
		t.Errorf("%d classes, expected %d", strings.Count(actual, "C"), count)
	}
}

// A truncated download must not be read as the last jar stored in it.
func TestTruncatedZipIsRejected(t *testing.T) {
	data := ct.NewZip("", newJar("BOOT-INF/lib/l.jar", "L").DisableCompression(),
		newClassFile("BOOT-INF/classes/A")).Data
	ct.ChdirToFixture(t)
	for n := range data {
		ct.WriteFiles(t, ".", ct.File{Path: "a.jar", Data: data[:n]})
		assertOpenError(t, "a.jar", "truncated")
	}
	ct.WriteFiles(t, ".", prependBytes("#!/bin/sh\n", ct.File{Path: "a.jar", Data: data[:len(data)-30]}))
	assertOpenError(t, "a.jar", "truncated")
}

func TestCorruptEntries(t *testing.T) {
	valid := newJar("a.jar", "A")
	for _, c := range []struct {
		file     ct.File
		expected string
	}{
		{patchLastRecord(valid, crcOffset, int32(7)), "CRC-32 mismatch"},
		{patchLastRecord(valid, uncompressedSizeOffset, int32(999)), "does not inflate"},
		{patchLastRecord(valid, uncompressedSizeOffset, int32(60<<20)), "does not inflate"},
		{patchLastRecord(valid, compressedSizeOffset, int32(1<<20)), "entry is corrupt"},
		{patchLastRecord(valid, localHeaderOffset, int32(1)), "entry is corrupt"},
		{patchLastRecord(valid, localHeaderOffset, int32(-2)), "entry is corrupt"},
	} {
		ct.ChdirToFixture(t, c.file)
		a := mustOpen(t, archive.Input, "a.jar")
		if _, err := new(archive.Reader).Read(a, &a.Entries[0]); err == nil ||
			!strings.Contains(err.Error(), c.expected) {
			t.Errorf("got %v, expected %q", err, c.expected)
		}
	}
	ct.ChdirToFixture(t, patchLastRecord(ct.NewZip("a.jar", newClassFile("A"), newClassFile("B")), 0, int32(0)))
	assertOpenError(t, "a.jar", "directory is corrupt")
}

func TestModificationIsDetected(t *testing.T) {
	for _, file := range []string{"app/WEB-INF/lib/l.jar", "app/sub/a.jar"} {
		ct.ChdirToFixture(t, newJar(file, "L"), newClassFile("app/A"))
		a := mustOpen(t, archive.Input, "app")
		if err := a.CheckUnmodified(); err != nil {
			t.Fatal(err)
		}
		if err := os.Truncate(file, 10); err != nil {
			t.Fatal(err)
		}
		nested := slices.Concat(a.NestedInputs, a.Libraries)[0]
		if _, err := new(archive.Reader).Read(nested, &nested.Entries[0]); err == nil {
			t.Errorf("%s is truncated, but Read succeeded", file)
		}
		if err := a.CheckUnmodified(); err == nil || !strings.Contains(err.Error(), "changed while it was read") {
			t.Errorf("%s: got %v", file, err)
		}
	}
}

func TestOpeningStopsWhenCancelled(t *testing.T) {
	ct.ChdirToFixture(t, newJar("a.jar", "A"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, readErrs := archive.Input.OpenAll(ctx, []string{"."}); len(readErrs) != 1 ||
		!errors.Is(readErrs[0], context.Canceled) {
		t.Errorf("got %v", readErrs)
	}
}

func FuzzArchive(f *testing.F) {
	for _, seed := range []ct.File{
		ct.NewZip("", ct.NewManifest("Multi-Release: true", "Class-Path: a.jar file:/b/", " c").DisableCompression(),
			newClassFile("META-INF/versions/9/A"), ct.NewTextFile("META-INF/services/a.B", "c.D # e\n")),
		prependBytes("#!", ct.NewZip("", newClassFile("BOOT-INF/classes/A").DisableCompression(),
			newJar("BOOT-INF/lib/l.jar", "L").DisableCompression())),
		ct.NewZip("", ct.NewZip("a.ear",
			ct.NewTextFile("META-INF/application.xml",
				"<a><module><ejb>e.jar</ejb></module></a>").DisableCompression()).DisableCompression()),
		prependBytes("JM\x01\x00", newJar("", "classes/module-info")),
		ct.NewZip("", ct.NewZip("a.ear", newWar("b.war", "B").DisableCompression()).DisableCompression()),
		{Data: []byte("PK\x06\x06" + strings.Repeat("\x00", 52) + "PK\x06\x07" + strings.Repeat("\x00",
			16) + "PK\x05\x06" + strings.Repeat("\x00", 18))},
	} {
		f.Add(seed.Data)
	}
	fuzzOpen(f)
}

// fuzzOpen opens each input as a file, and reads all that it holds.
func fuzzOpen(f *testing.F) {
	f.Helper()
	dir := f.TempDir()
	var r archive.Reader
	var readAll func(a *archive.Archive)
	readAll = func(a *archive.Archive) {
		for i := range a.Entries {
			_, _ = r.Read(a, &a.Entries[i])
			a.Entries[i].GetClassName()
		}
		a.ReadServices()
		_, _ = r.ComputeDigest(a, a.Entries)
		for _, nested := range slices.Concat(a.NestedInputs, a.Libraries) {
			readAll(nested)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		ct.WriteFiles(t, dir, ct.File{Path: "a.jar", Data: data})
		a, err := archive.Open(dir + "/a.jar")
		if err == nil {
			defer a.Close()
			readAll(a)
		} else if !strings.HasPrefix(err.Error(), dir) {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
