package entrypoints

import (
	"encoding/xml"
	"path"
	"regexp"
	"strings"

	"tass/classfile/archive"
	"tass/config"
)

// listing is a class name in a resource, with its key if that is a properties file.
type listing struct{ key, className string }

// parseResource returns the class names that rule selects in text.
func parseResource(rule config.Discovery, text []byte) (listings []listing, err error) {
	addNames := func(key, list string) {
		for name := range strings.SplitSeq(list, ",") {
			if name = strings.TrimSpace(name); name != "" {
				listings = append(listings, listing{key, name})
			}
		}
	}
	switch content := strings.TrimPrefix(string(text), "\uFEFF"); {
	case rule.Key != "":
		for _, property := range parseProperties(content) {
			if isMatch, _ := path.Match(rule.Key, property.key); isMatch {
				addNames(property.key, property.value)
			}
		}
	case rule.Element != "" || rule.Attribute != "":
		var root xmlElement
		err = archive.DecodeXML(text, &root)
		root.visitValues(rule, func(value string) { addNames("", value) })
	default:
		for _, line := range splitLines(content) {
			line, _, _ = strings.Cut(line, "#")
			addNames("", line)
		}
	}
	return listings, err
}

func splitLines(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
}

type property struct{ key, value string }

var propertyLine = regexp.MustCompile(`^([^=:\s]*)\s*[=:]?\s*(.*)`)

// parseProperties follows java.util.Properties.load, without the escapes that a class name does not need.
func parseProperties(text string) (properties []property) {
	var logicalLine strings.Builder
	for _, line := range append(splitLines(text), "") {
		line = strings.TrimLeft(line, " \t\f")
		if logicalLine.Len() == 0 && (line == "" || line[0] == '#' || line[0] == '!') {
			continue
		}
		if backslashCount := len(line) - len(strings.TrimRight(line, `\`)); backslashCount%2 == 1 {
			logicalLine.WriteString(line[:len(line)-1])
			continue
		}
		logicalLine.WriteString(line)
		match := propertyLine.FindStringSubmatch(logicalLine.String())
		properties = append(properties, property{match[1], match[2]})
		logicalLine.Reset()
	}
	return properties
}

type xmlElement struct {
	XMLName    xml.Name
	Text       string       `xml:",chardata"`
	Attributes []xml.Attr   `xml:",any,attr"`
	Children   []xmlElement `xml:",any"`
}

// visitValues visits the texts or the attributes that rule selects in the tree of e.
func (e xmlElement) visitValues(rule config.Discovery, visit func(string)) {
	isSelected := rule.Element == "" || e.XMLName.Local == rule.Element
	if isSelected && rule.Attribute == "" {
		visit(e.Text)
	}
	for _, attribute := range e.Attributes {
		if isSelected && attribute.Name.Local == rule.Attribute {
			visit(attribute.Value)
		}
	}
	for _, child := range e.Children {
		child.visitValues(rule, visit)
	}
}
