package jimage

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"strings"
	"testing"
)

const stringTable = "\x00toy\x00toy/box\x00Top\x00class\x00zip\x00compact-cp\x00(L;)V\x00"

func findStringOffset(name string) byte {
	return byte(strings.Index(stringTable, "\x00"+name+"\x00") + 1)
}

// buildImage returns an image of one resource.
func buildImage(order binary.ByteOrder, data []byte, compressed bool) []byte {
	location := []byte{
		attrModule << 3, findStringOffset("toy"), attrParent << 3, findStringOffset("toy/box"), attrBase << 3,
		findStringOffset("Top"), attrExtension << 3, findStringOffset("class"), attrSize << 3, byte(len(data)),
	}
	if compressed {
		location = append(location, attrCompressedSize<<3, byte(len(data)))
	}
	location = append(location, attrEnd)
	image, _ := binary.Append(nil, order, header{magic, majorVersion << 16, 0, 1, 1, uint32(len(location)),
		uint32(len(stringTable))})
	return bytes.Join([][]byte{image, make([]byte, 8), location, []byte(stringTable), data}, nil)
}

func prependCompressionHeader(order binary.ByteOrder, method string, size int, data []byte) []byte {
	head, _ := binary.Append(nil, order, compressionHeader{Magic: compressionMagic, CompressedSize: uint64(len(data)),
		Size: uint64(size), Method: uint32(findStringOffset(method))})
	return append(head, data...)
}

const (
	classPrefix = "\xCA\xFE\xBA\xBE\x00\x00\x00\x35\x00\x04"
	classData   = classPrefix + "\x01\x00\x03Top\x07\x00\x01\x01\x00\x10(Ltoy/box/Top;)V" + "rest"
)

// buildTestImages returns the class stored in each way.
func buildTestImages() (all [][]byte) {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		const short = 0xC0 // a number of two bytes
		pool := []byte{
			23, short, findStringOffset("Top"), 7, 0, 1, 25, 0, 0, 0, findStringOffset("(L;)V"), 0xA4, short,
			findStringOffset("toy/box"), short, findStringOffset("Top"),
		}
		shared := prependCompressionHeader(order, "compact-cp", len(classData), []byte(classPrefix+string(pool)+"rest"))
		var zipped bytes.Buffer
		w := zlib.NewWriter(&zipped)
		_, _ = w.Write(shared)
		_ = w.Close()
		all = append(all, buildImage(order, []byte(classData), false), buildImage(order, shared, true),
			buildImage(order, prependCompressionHeader(order, "zip", len(shared), zipped.Bytes()), true))
	}
	return all
}

func readAll(data []byte) (map[string]string, error) {
	image, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, r := range image.Resources {
		content, err := image.Read(&r)
		if err != nil {
			return nil, err
		}
		files[r.Module+":"+r.Path] = string(content)
	}
	return files, nil
}

func TestEachByteOrderAndCompression(t *testing.T) {
	for i, data := range buildTestImages() {
		if files, err := readAll(data); files["toy:toy/box/Top.class"] != classData {
			t.Errorf("image %d: got %q, %v", i, files, err)
		}
		for n := range data {
			if _, err := readAll(data[:n]); err == nil {
				t.Errorf("image %d: its first %d bytes are accepted as an image", i, n)
			}
		}
	}
}

func FuzzImage(f *testing.F) {
	for _, data := range buildTestImages() {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := readAll(data); err == nil && !HasMagic(data) {
			t.Error("read data that HasMagic rejects")
		}
	})
}
