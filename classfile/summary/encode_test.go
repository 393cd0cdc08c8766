package summary

import (
	"bytes"
	"testing"

	"tass/classfile"
	"tass/classfile/archive"
	ct "tass/classfile/classtest"
)

func FuzzDecode(f *testing.F) {
	file, err := classfile.Parse(ct.New("A").AddCalls("B.m()V").Encode())
	if err != nil {
		f.Fatal(err)
	}
	valid := bytes.Join(listEncodedBlocks([]*Batch{ScanClassSites(0, file), ScanClassSites(1, file)}), nil)
	f.Add(valid)
	f.Add(valid[:len(valid)/3])
	f.Fuzz(func(t *testing.T, data []byte) {
		aligned := append(make([]byte, 0, len(data)+16), data...)
		entries := make([]archive.Entry, 3)
		for _, b := range decodeBatches(aligned, entries) {
			encoded := new(batchEncoder).encode(b)
			if len(encoded) > len(data)+2*wordSize {
				t.Fatalf("input of %d bytes decoded to tables of %d bytes", len(data), len(encoded))
			}
			decoded := decodeBatches(encoded, entries)
			if len(decoded) != 1 || !bytes.Equal(new(batchEncoder).encode(decoded[0]), encoded) {
				t.Errorf("round trip changed batch %v to %v", b, decoded)
			}
		}
	})
}
