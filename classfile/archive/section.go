package archive

import (
	"bytes"
	"iter"
	"strings"
)

// Section is one section of a manifest or signature file.
type Section struct {
	// Attributes maps each name, in lower case, to its last value.
	Attributes map[string]string
	// Text is the bytes of the section, with the blank line that ends it.
	Text []byte
}

// GetAttribute returns the value of name, in any letter case, or "".
func (s Section) GetAttribute(name string) string { return s.Attributes[strings.ToLower(name)] }

// ParseSections yields the main section of text, which may be empty, and then each named section.
func ParseSections(text []byte) iter.Seq[Section] {
	return func(yield func(Section) bool) {
		for rest, isMain := text, true; isMain || len(rest) > 0; isMain = false {
			section := Section{map[string]string{}, rest[:getSectionLength(rest)]}
			rest = rest[len(section.Text):]
			for name, value := range parseMainSection(section.Text) {
				section.Attributes[strings.ToLower(name)] = value
			}
			if (isMain || len(section.Attributes) > 0) && !yield(section) {
				return
			}
		}
	}
}

func getSectionLength(text []byte) int {
	for rest := text; ; {
		end := bytes.IndexAny(rest, "\r\n")
		if end < 0 {
			return len(text)
		}
		rest = trimLineBreak(rest[end:])
		if end == 0 {
			return len(text) - len(rest)
		}
	}
}

// GetMainAttribute returns the value of name, in any letter case, in the manifest's main section, or "".
func (a *Archive) GetMainAttribute(name string) (value string) {
	for attributeName, attributeValue := range parseMainSection(a.manifestText) {
		if strings.EqualFold(attributeName, name) {
			value = attributeValue
		}
	}
	return value
}

// GetManifestText returns the manifest, for ParseSections, or nil. The caller must not modify it.
func (a *Archive) GetManifestText() []byte { return a.manifestText }
