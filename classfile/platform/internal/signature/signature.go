// Package signature reads the .signature files of Animal Sniffer, after gzip decompression.
//
// Such a file is a stream of serialized Java objects, one for each class, and then a null. It
// records no flags.
package signature

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"tass/classfile"
	"tass/classfile/platform/internal/timeline"
)

const className = "org.codehaus.mojo.animal_sniffer.Clazz"

// HasMagic reports whether a file that starts with head is a Java serialization stream.
func HasMagic(head []byte) bool { return bytes.HasPrefix(head, []byte(streamHeader)) }

// Parse returns the classes of a signature.
func Parse(data []byte) (timeline.Map, error) {
	if !HasMagic(data) {
		return nil, errors.New("not a Java serialization stream")
	}
	s := &stream{data: string(data), offset: len(streamHeader)}
	classes := timeline.Map{}
	for {
		v := s.readValue(0)
		if s.err != nil || v == nil {
			return classes, s.err
		}
		o, _ := v.(*object)
		if o == nil || o.class.name != className {
			return nil, errors.New("the serialized Java objects are not those of an Animal Sniffer signature")
		}
		name, c := s.convertClass(o)
		if name == "" {
			return nil, fmt.Errorf("the signature has a class without a name (before byte %d)", s.offset)
		}
		classes[name] = c
	}
}

func (s *stream) convertClass(o *object) (string, *timeline.Class) {
	name, _ := o.getField("name").(string)
	s.consumeSteps(len(name) / bytesPerStep)
	super, _ := o.getField("superClass").(string)
	c := &timeline.Class{Headers: []timeline.Header{{
		Versions: timeline.AllVersions, Flags: timeline.AssumedFlags, Super: super,
		Interfaces: s.listStrings(o.getField("superInterfaces")), Partial: true,
	}}}
	for _, text := range s.listStrings(o.getField("signatures")) {
		if m := timeline.ParseMemberWithoutFlags(name, text); m.Name != classfile.ClassInitializer {
			if field, descriptor, ok := strings.Cut(m.Name, "#"); ok && m.Descriptor == "" {
				m.Name, m.Descriptor = field, descriptor
			}
			c.Members = append(c.Members, m)
		}
	}
	c.SortMembers()
	return name, c
}

// listStrings returns the strings in a set or array.
func (s *stream) listStrings(v any) (list []string) {
	if o, ok := v.(*object); ok && s.consumeSteps(len(o.elements)) {
		for _, element := range o.elements {
			if text, ok := element.(string); ok && s.consumeSteps(len(text)/bytesPerStep) {
				list = append(list, text)
			}
		}
	}
	return list
}
