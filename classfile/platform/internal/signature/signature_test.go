package signature

import (
	"compress/gzip"
	"io"
	"os"
	"strings"
	"testing"
)

func readTestSignature(t testing.TB) []byte {
	t.Helper()
	file, err := os.Open("../../testdata/toy.signature")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	r, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryTruncationIsAnError(t *testing.T) {
	data := readTestSignature(t)
	for n := range len(data) + 1 {
		if _, err := Parse(data[:n]); (err == nil) != (n == len(data)) {
			t.Errorf("%d of %d bytes: got %v", n, len(data), err)
		}
	}
}

func TestMalformedStreams(t *testing.T) {
	const classA = "\x72\x00\x01A\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x78"
	for stream, expected := range map[string]string{
		strings.Repeat("\x73", 1000):             "exceeds the nesting limit",
		"\x73" + classA + "\x71\x00\x7E\x00\x00": "exceeds the nesting limit", // its own superclass
		"\x75" + classA + "\x70\xFF\xFF\xFF\xFF": "truncated",
		"\x71\x00\x7E\x00\x09":                   "corrupt",
		"\x73" + classA + "\x70":                 "not those of an Animal Sniffer signature",
	} {
		if _, err := Parse([]byte(streamHeader + stream)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%.30q: got %v, expected %s", stream, err, expected)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(readTestSignature(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if classes, err := Parse(data); err == nil && classes[""] != nil {
			t.Error("got a class without a name")
		}
	})
}
