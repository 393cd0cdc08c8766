package maven

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"tass/internal/textfile"
)

// element is an XML element of a POM. Its methods accept a nil receiver.
type element struct {
	XMLName  xml.Name
	Text     string     `xml:",chardata"`
	Children []*element `xml:",any"`
	Combine  string     `xml:"combine.children,attr"`
}

func readPOM(path string) (*element, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	project, err := parsePOM(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return project, nil
}

func parsePOM(text string) (*element, error) {
	// The declared encoding is ignored, since the relevant settings are ASCII.
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(text, "?")))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	decoder.Entity = xml.HTMLEntity // as in Maven's parser
	project := new(element)
	if err := decoder.Decode(project); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if project.XMLName.Local != "project" {
		return nil, errors.New("not a POM: the root element is not <project>")
	}
	return project, nil
}

// findAll returns the elements at a path such as modules/module, in which * matches any name.
func (e *element) findAll(path string) (found []*element) {
	if e == nil {
		return nil
	}
	name, rest, hasRest := strings.Cut(path, "/")
	for _, child := range e.Children {
		switch {
		case child.XMLName.Local != name && name != "*":
		case hasRest:
			found = append(found, child.findAll(rest)...)
		default:
			found = append(found, child)
		}
	}
	return found
}

func (e *element) findFirst(path string) *element {
	if found := e.findAll(path); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (e *element) getText(path string) string {
	if found := e.findFirst(path); found != nil {
		return strings.TrimSpace(found.Text)
	}
	return ""
}
