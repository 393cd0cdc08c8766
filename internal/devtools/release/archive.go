package main

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"io"
	"time"
)

// getModTime returns the fixed modification time of every entry, which makes archives reproducible.
func getModTime() time.Time { return time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC) }

// getArchiveFormat returns the kind of archive that the target's users can open.
func (t target) getArchiveFormat() (extension string, writeArchive func(io.Writer, []archiveEntry) error) {
	if t.goos == "windows" {
		return ".zip", writeZip
	}
	return ".tar.gz", writeTar
}

func writeTar(w io.Writer, files []archiveEntry) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: getModTime()}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(f.data); err != nil {
			return err
		}
	}
	return cmp.Or(archive.Close(), compressed.Close())
}

func writeZip(w io.Writer, files []archiveEntry) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: getModTime()}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
