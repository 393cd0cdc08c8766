// Package android reads the SDK's list of API levels, and lists what D8's desugaring adds to each level.
package android

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/platform/apilevel"
	"tass/classfile/platform/internal/timeline"
)

// maxSupertypes bounds the direct supertypes of one class. Real classes have up to 10.
const maxSupertypes = 100

// API is the content of an api-versions.xml file.
type API struct {
	Classes      timeline.Map
	Requirements Requirements
	// Newest is the highest level that the file mentions.
	Newest int
}

// declaration is one XML element: a class, a supertype or a member.
type declaration struct {
	kind, name           string
	versions, deprecated timeline.Versions
	requirement          apilevel.Requirement
}

// classElement is a class's element and its children.
type classElement struct {
	declaration
	supertypes, members []declaration
}

// Parse reads the text of an api-versions.xml file, in UTF-8, and adds library as an app for level gets it.
func Parse(text string, library DesugaredLibrary, level int) (*API, error) {
	api := &API{Classes: timeline.Map{}, Requirements: Requirements{}, Newest: 1}
	d := xml.NewDecoder(strings.NewReader(text))
	// Names are ASCII, which any encoding that the file may declare preserves.
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	classes, err := api.readClasses(d)
	if _, isSyntax := errors.AsType[*xml.SyntaxError](err); err != nil && !isSyntax {
		line, _ := d.InputPos()
		err = fmt.Errorf("line %d: %w", line, err)
	}
	if err != nil {
		return nil, err
	}
	addHiddenSuperclasses(classes)
	library.addTo(classes, level)
	for name, c := range classes {
		api.Classes[name] = c.buildTimeline(classes)
		api.Requirements.addClass(c)
	}
	return api, nil
}

func (api *API) readClasses(d *xml.Decoder) (map[string]*classElement, error) {
	const maxDepth = 8
	classes, depth := map[string]*classElement{}, 0
	var current *classElement
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return classes, nil
		} else if err != nil {
			return nil, err
		}
		switch element := token.(type) {
		case xml.EndElement:
			depth--
			if depth < 2 {
				current = nil
			}
		case xml.StartElement:
			depth++
			switch {
			case depth == 1 && element.Name.Local != "api", depth > maxDepth:
				err = fmt.Errorf("unexpected element <%.40s> for Android's api-versions.xml", element.Name.Local)
			case depth == 2 && element.Name.Local == "class":
				current = new(classElement)
				current.declaration, err = api.parseDeclaration(element,
					declaration{versions: timeline.NewVersionsFrom(1)})
				classes[current.name] = current
			case depth == 3 && current != nil:
				err = api.addChildElement(current, element)
			}
		}
		if err != nil {
			return nil, err
		}
	}
}

func (api *API) addChildElement(c *classElement, element xml.StartElement) error {
	if !slices.Contains([]string{"extends", "implements", "method", "field"}, element.Name.Local) {
		return nil
	}
	f, err := api.parseDeclaration(element, c.declaration)
	if f.kind == "extends" || f.kind == "implements" {
		c.supertypes = append(c.supertypes, f)
		if len(c.supertypes) > maxSupertypes {
			return fmt.Errorf("class %.60q exceeds the limit of %d supertypes", c.name, maxSupertypes)
		}
		return err
	}
	c.members = append(c.members, f)
	return err
}

// parseDeclaration parses an element, whose API levels are a subset of those of outer.
func (api *API) parseDeclaration(element xml.StartElement, outer declaration) (declaration, error) {
	f := outer
	f.kind, f.name = element.Name.Local, ""
	hasExtensions := false
	for _, attribute := range element.Attr {
		var level apilevel.Level
		var err error
		switch attribute.Name.Local {
		case "name":
			f.name = attribute.Value
		case "sdks":
			hasExtensions = true
			f.requirement.Extensions, err = apilevel.ParseExtensions(attribute.Value)
		case "since":
			level, err = api.parseLevel(attribute.Value)
			f.versions &= timeline.NewVersionsFrom(level.RoundUp())
			f.requirement.Level = max(f.requirement.Level, level)
		case "deprecated":
			level, err = api.parseLevel(attribute.Value)
			f.deprecated = timeline.NewVersionsFrom(level.RoundUp())
		case "removed":
			level, err = api.parseLevel(attribute.Value)
			f.versions &^= timeline.NewVersionsFrom(level.RoundUp())
		}
		if err != nil {
			return f, err
		}
	}
	if !hasExtensions && f.requirement.Level != outer.requirement.Level {
		f.requirement.Extensions = "" // the extension that adds a class lacks its later members
	}
	if f.name == "" {
		return f, fmt.Errorf("<%s> has no name", f.kind)
	}
	return f, nil
}

func (api *API) parseLevel(text string) (apilevel.Level, error) {
	level, err := apilevel.Parse(text)
	if level.GetMajor() < timeline.MaxVersion { // a preview's level is 10000
		api.Newest = max(api.Newest, level.GetMajor())
	}
	return level, err
}

// listMembers splits each member at the level that deprecates it.
func (c *classElement) listMembers() (members []timeline.Member) {
	for _, d := range c.members {
		m := timeline.ParseMemberWithoutFlags(c.name, d.name)
		for _, m.Versions = range [...]timeline.Versions{d.versions &^ d.deprecated, d.versions & d.deprecated} {
			if m.Versions != 0 {
				members = append(members, m)
			}
			m.Flags |= classfile.Deprecated
		}
	}
	return members
}

// buildTimeline gives the class a new header at each API level that changes it.
func (c *classElement) buildTimeline(classes map[string]*classElement) *timeline.Class {
	findChanges := func(v timeline.Versions) timeline.Versions { return v ^ v<<1 }
	starts := findChanges(c.versions) | findChanges(c.deprecated)
	supertypes := slices.Clone(c.supertypes)
	for i := range supertypes {
		// A supertype counts only at the levels that have it. The SDK hides some supertypes.
		if target := classes[supertypes[i].name]; target != nil {
			supertypes[i].versions &= target.versions
		} else {
			supertypes[i].versions = 0
		}
		starts |= findChanges(supertypes[i].versions)
	}
	// Old files do not record when one superclass replaced another.
	slices.SortStableFunc(supertypes, func(a, b declaration) int {
		return a.versions.GetFirst() - b.versions.GetFirst()
	})
	out := &timeline.Class{Members: c.listMembers()}
	for remaining := c.versions; remaining != 0; {
		level := remaining.GetFirst()
		h := timeline.Header{Versions: remaining, Flags: timeline.AssumedFlags, Partial: true}
		if later := starts &^ (timeline.NewSingleVersion(level)<<1 - 1); later != 0 {
			h.Versions &^= timeline.NewVersionsFrom(later.GetFirst())
		}
		if c.deprecated.Has(level) {
			h.Flags |= classfile.Deprecated
		}
		if c.name != classfile.Object {
			h.Super = classfile.Object
		}
		for _, supertype := range supertypes {
			switch {
			case !supertype.versions.Has(level):
			case supertype.kind == "extends":
				h.Super = supertype.name
			default:
				h.Interfaces = append(h.Interfaces, supertype.name)
			}
		}
		out.Headers = append(out.Headers, h)
		remaining &^= h.Versions
	}
	out.SortMembers()
	return out
}
