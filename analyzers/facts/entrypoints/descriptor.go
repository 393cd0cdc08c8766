package entrypoints

import (
	"slices"
	"strings"

	"tass/classfile/archive"
)

// descriptor is the part of web.xml or web-fragment.xml that names classes or limits scanning.
type descriptor struct {
	file File

	MetadataComplete token `xml:"metadata-complete,attr"`
	Name             token `xml:"name"`
	Ordering         *struct {
		Names  []token   `xml:"name"`
		Others *struct{} `xml:"others"`
	} `xml:"absolute-ordering"`
	Servlets []struct {
		Name    token `xml:"servlet-name"`
		Class   token `xml:"servlet-class"`
		Enabled token `xml:"enabled"`
	} `xml:"servlet"`
	Filters []struct {
		Name  token `xml:"filter-name"`
		Class token `xml:"filter-class"`
	} `xml:"filter"`
	Listeners []token `xml:"listener>listener-class"`
}

// token is text without the surrounding white space.
type token string

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *token) UnmarshalText(text []byte) error {
	*t = token(strings.TrimSpace(string(text)))
	return nil
}

// readDescriptor returns an empty descriptor if a has none at path, or an invalid one.
func (s *Set) readDescriptor(a *archive.Archive, path string) *descriptor {
	d := &descriptor{file: File{a, path}}
	entry := a.FindResource(path)
	if entry == nil {
		return d
	}
	text, err := a.ReadResource(entry)
	if err == nil {
		err = archive.DecodeXML(text, d)
	}
	if err != nil {
		s.InvalidDescriptors = append(s.InvalidDescriptors, InvalidDescriptor{d.file, err})
		return &descriptor{file: d.file}
	}
	return d
}

func (d *descriptor) isComplete() bool {
	return d.MetadataComplete == "true" || d.MetadataComplete == "1"
}

// includesFragment applies the absolute-ordering of d (Servlet 6.0, section 8.2.2).
func (d *descriptor) includesFragment(name token) bool {
	return d.Ordering == nil || d.Ordering.Others != nil || slices.Contains(d.Ordering.Names, name)
}
