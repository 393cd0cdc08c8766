package config

import (
	"errors"
	"fmt"
	"slices"
)

// Discovery describes how a framework finds the code that it calls. It has a Resource, an Annotation, a
// Supertype or a Suffix.
type Discovery struct {
	// Resource is the path, in each archive, of a file with one class name on each line.
	Resource string
	// Element or Attribute makes Resource an XML file in which the nodes of that name hold the class names.
	// With an Annotation, Element selects one of its elements as NAME or NAME=VALUE.
	Element, Attribute string
	// Key makes Resource a properties file in which the keys that match this glob hold the class names.
	Key string
	// Annotation is the binary name of an annotation, and Role its meaning.
	Annotation string
	Role       AnnotationRole
	// Marker restricts a Component role to the archives that have this resource.
	Marker string
	// Supertype and Suffix apply to the class literals in reached code. The first selects the subtypes of a class. The
	// second selects the class whose name is that of the literal followed by it.
	Supertype, Suffix string
	// Trigger, if set, is the binary name of a class of the framework. The rule applies once that is reached.
	Trigger string
}

// AnnotationRole is the meaning of an annotation to a framework.
type AnnotationRole string

// The roles. docs/frameworks.md defines them.
const (
	Component        AnnotationRole = ""
	ScannedComponent AnnotationRole = "scanned-component"
	Scan             AnnotationRole = "scan"
	Import           AnnotationRole = "import"
	Callback         AnnotationRole = "callback"
	IfPresent        AnnotationRole = "if-present"
	IfAbsent         AnnotationRole = "if-absent"
	IfInstantiated   AnnotationRole = "if-instantiated"
	UnknownCondition AnnotationRole = "unknown-condition"
	TrueCondition    AnnotationRole = "true-condition"
)

func parseAnnotationRole(name string) (AnnotationRole, error) {
	roles := []AnnotationRole{
		ScannedComponent, Scan, Import, Callback, IfPresent, IfAbsent, IfInstantiated, UnknownCondition, TrueCondition,
	}
	if !slices.Contains(roles, AnnotationRole(name)) {
		return "", fmt.Errorf("unknown role %q; expected one of %q", name, roles)
	}
	return AnnotationRole(name), nil
}

func createDiscoveryKeys(d *Discovery) Keys {
	return Keys{
		"resource":   DecodeString(&d.Resource, ParseString),
		"element":    DecodeString(&d.Element, ParseString),
		"attribute":  DecodeString(&d.Attribute, ParseString),
		"key":        DecodeString(&d.Key, ParseString),
		"annotation": DecodeString(&d.Annotation, ParseString),
		"role":       DecodeString(&d.Role, parseAnnotationRole),
		"marker":     DecodeString(&d.Marker, ParseString),
		"supertype":  DecodeString(&d.Supertype, ParseString),
		"suffix":     DecodeString(&d.Suffix, ParseString),
		"trigger":    DecodeString(&d.Trigger, ParseString),
	}
}

func (s schema) decodeDiscovery(d *Discovery, n Node) error {
	isEmpty := func(text string) bool { return text == "" }
	switch err := s.newTableDecoder(createDiscoveryKeys(d))(n); {
	case err != nil:
		return err
	case len(slices.DeleteFunc([]string{d.Resource, d.Annotation, d.Supertype, d.Suffix}, isEmpty)) != 1:
		return errors.New("[[discovery]] needs exactly one of the keys resource, annotation, supertype and suffix")
	case d.Resource == "" && d.Attribute+d.Key != "":
		return errors.New("[[discovery]] has an attribute or a key but no resource")
	case d.Resource == "" && d.Role == Component && d.Element != "":
		return errors.New("[[discovery]] has an element but no resource or role")
	case d.Key != "" && d.Element+d.Attribute != "":
		return errors.New("[[discovery]] has a key, for a properties file, and an element or attribute, for XML")
	case d.Annotation == "" && d.Role != Component && (d.Role != UnknownCondition || d.Resource == ""):
		return fmt.Errorf("[[discovery]] has the role %s, which needs an annotation", d.Role)
	case d.Marker != "" && (d.Annotation == "" || d.Role != Component):
		return errors.New("[[discovery]] has a marker, which needs an annotation without a role")
	case d.Trigger != "" && d.Annotation != "" && d.Role != Component:
		return errors.New(
			"[[discovery]] has a trigger, but the role of an annotation applies to every discovered class",
		)
	}
	return nil
}
