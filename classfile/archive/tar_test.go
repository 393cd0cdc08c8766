package archive_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"slices"
	"strings"
	"testing"

	"tass/classfile/archive"
	ct "tass/classfile/classtest"
)

// buildTar treats a path "a -> b" as a symbolic link, and "a => b" as a hard link.
func buildTar(t testing.TB, files ...ct.File) []byte {
	t.Helper()
	var output bytes.Buffer
	writer := tar.NewWriter(&output)
	for _, file := range files {
		header := &tar.Header{Name: file.Path, Size: int64(len(file.Data))}
		for arrow, flag := range map[string]byte{" -> ": tar.TypeSymlink, " => ": tar.TypeLink} {
			if name, target, found := strings.Cut(file.Path, arrow); found {
				header = &tar.Header{Name: name, Linkname: target, Typeflag: flag}
			}
		}
		headerErr := writer.WriteHeader(header)
		if _, err := writer.Write(file.Data); err != nil || headerErr != nil {
			t.Fatal(headerErr, err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return output.Bytes()
}

func compressGzip(t testing.TB, data []byte) []byte {
	t.Helper()
	var output bytes.Buffer
	writer := gzip.NewWriter(&output)
	_, err := writer.Write(data)
	if err := errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
	return output.Bytes()
}

func TestTarDistributions(t *testing.T) {
	link := func(path string) ct.File { return ct.File{Path: path} }
	for expected, files := range map[string][]ct.File{
		"{A} {B}": {newJar("./app/lib/b.jar", "B"), newJar("./app/lib/a.jar", "A"),
			ct.NewTextFile("./app/bin/app", "")},
		"{Long}":        {newJar(strings.Repeat("é", 200)+"/a.jar", "Long")},
		"{Later}":       {newJar("a.jar", "Earlier"), newJar("a.jar", "Later")},
		"p/A {* W [L]}": {newClassFile("p/A"), newWar("webapps/w.war", "W")},
		"{Once}":        {newJar("a-1.jar", "Once"), link("a.jar -> a-1.jar"), link("b.jar => a-1.jar")},
		"{S} {* W [S]}": {
			newClassFile("app/WEB-INF/classes/W"), link("app/WEB-INF/lib/s.jar -> ../../../current/s.jar"),
			link("current -> v1"), newJar("v1/s.jar", "S"),
		},
		"{A} -b.jar -c.jar -d.jar -src.zip": {
			newJar("a.jar", "A"), newJar("src.zip", "X"),
			link("b.jar -> /a.jar"), link("c.jar -> c.jar"), link("d.jar -> ../a.jar"),
		},
	} {
		data := buildTar(t, files...)
		compressed := compressGzip(t, data)
		for _, content := range [][]byte{data, compressed, slices.Concat(compressed, make([]byte, 512))} {
			ct.ChdirToFixture(t, ct.File{Path: "dist", Data: content})
			assertContents(t, archive.Input, "dist", expected)
		}
	}
}

func TestTruncatedTarIsRejected(t *testing.T) {
	data := buildTar(t, newJar("a.jar", "A"), newJar("b.jar", "B"))
	compressed := compressGzip(t, data)
	ct.ChdirToFixture(t)
	for size := 512; size <= len(data)-1024; size += 64 {
		ct.WriteFiles(t, ".", ct.File{Path: "a.tar", Data: data[:size]})
		assertOpenError(t, "a.tar", "truncated")
	}
	for size := 2; size < len(compressed); size++ {
		ct.WriteFiles(t, ".", ct.File{Path: "a.tgz", Data: compressed[:size]})
		assertOpenError(t, "a.tgz", "a.tgz: ")
	}
}

func TestTarDecompressionLimit(t *testing.T) {
	zeros := compressGzip(t, make([]byte, 1<<20))
	header := buildTar(t, ct.File{Path: "zeros.bin", Data: make([]byte, 100<<20)})[:512]
	for _, start := range [][]byte{header, buildTar(t, newJar("a.jar", "A"))} {
		ct.ChdirToFixture(t, ct.File{Path: "a.tgz",
			Data: slices.Concat(compressGzip(t, start), bytes.Repeat(zeros, 100))})
		assertOpenError(t, "a.tgz", "100 times its size")
	}
}

func TestContainerIsNotReadAsItsLastJar(t *testing.T) {
	first, last := string(newJar("", "A").Data), string(newJar("", "B").Data)
	tarData := string(buildTar(t, newJar("b.jar", "B")))
	for content, expected := range map[string]string{
		"\xFD7zXZ\x00" + last:                  "unsupported archive format xz",
		"\x28\xB5\x2F\xFD" + last:              "unsupported archive format zstd",
		"!<arch>\n" + last:                     "unsupported archive format ar",
		"070701" + last:                        "unsupported archive format cpio",
		"BZh9" + last:                          "not a tar archive",
		string(compressGzip(t, []byte(last))):  "not a tar archive",
		"unknown" + first + "separator" + last: "unsupported container",
		"#!/bin/sh\n" + tarData:                "unsupported container",
		tarData + tarData:                      "data follows the end-of-archive marker",
	} {
		ct.ChdirToFixture(t, ct.NewTextFile("dist", content))
		assertOpenError(t, "dist", expected)
	}
	ct.ChdirToFixture(t, ct.NewTextFile("app.exe", "MZ\x00PK\x05\x06"+strings.Repeat("\x00", 600)+last))
	assertContents(t, archive.Input, "app.exe", "B")
}

func FuzzTar(f *testing.F) {
	data := buildTar(f, newJar("v/a.jar", "A"), newClassFile("w/WEB-INF/classes/W"), ct.NewManifest("A: b"),
		ct.File{Path: "b.jar -> d/a.jar"}, ct.File{Path: "d -> v"}, ct.File{Path: "c.jar => v/a.jar"})
	f.Add(data)
	f.Add(compressGzip(f, data))
	fuzzOpen(f)
}
