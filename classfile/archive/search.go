package archive

import (
	"bytes"
	"encoding/xml"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// FindClassesContaining returns the indexes of the Entries whose content contains text, as a framework that
// scans for an annotation finds them. It inflates every class once for each text, and skips unreadable ones.
func (a *Archive) FindClassesContaining(text string) []int {
	return a.classesByText.Get(text, func() (indexes []int) {
		r := readerPool.Get().(*Reader)
		defer readerPool.Put(r)
		for i := range a.Entries {
			if data, err := r.Read(a, &a.Entries[i]); err == nil && bytes.Contains(data, []byte(text)) {
				indexes = append(indexes, i)
			}
		}
		return indexes
	})
}

// DecodeXML unmarshals a deployment descriptor into result. Only paths and class names are used, so a legacy
// encoding is not converted, and the entities of a DTD are not resolved.
func DecodeXML(text []byte, result any) error {
	decoder := xml.NewDecoder(
		transform.NewReader(bytes.NewReader(text), unicode.BOMOverride(unicode.UTF8.NewDecoder())),
	)
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	return decoder.Decode(result)
}
