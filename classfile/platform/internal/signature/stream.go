package signature

import (
	"fmt"
	"strings"
)

// The grammar of the Java Object Serialization Specification, section 6.4, as
// far as signatures use it.
const (
	streamHeader = "\xAC\xED\x00\x05"

	tagNull      = 0x70
	tagReference = 0x71
	tagClass     = 0x72
	tagObject    = 0x73
	tagString    = 0x74
	tagArray     = 0x75
	tagBlock     = 0x77
	tagEnd       = 0x78

	firstHandle = 0x7E0000
	// hasWriteMethod means that more data, up to an end tag, follows a class's fields.
	hasWriteMethod = 0x01
)

const (
	// maxDepth bounds how deep objects and superclasses nest. Signatures reach 5.
	maxDepth = 32
	// maxSteps bounds the values read and copied, which references could multiply.
	// A signature of all of a JDK takes about one million.
	maxSteps = 4_000_000
	// bytesPerStep makes long strings count for more.
	bytesPerStep = 64
)

// stream decodes values, which are nil, string, *class or *object. After the
// first error it returns only zero values.
type stream struct {
	data              string
	offset, stepCount int
	handles           []any
	err               error
}

type class struct {
	name           string
	hasWriteMethod bool
	fields         []string
	super          *class
}

// object is an instance or an array.
type object struct {
	class *class
	// values holds the fields of the class itself.
	values []any
	// elements holds an array's elements, or what the write methods wrote.
	elements []any
}

func (o *object) getField(name string) any {
	for i, v := range o.values {
		if o.class.fields[i] == name {
			return v
		}
	}
	return nil
}

func (s *stream) setError(reason string) {
	if s.err == nil {
		s.err = fmt.Errorf("the signature %s (at byte %d)", reason, s.offset)
	}
}

func (s *stream) consumeSteps(steps int) bool {
	s.stepCount += steps
	if s.stepCount > maxSteps {
		s.setError(fmt.Sprintf("exceeds the limit of %d values", maxSteps))
	}
	return s.err == nil
}

func (s *stream) readBytes(n int) string {
	if uint(n) > uint(len(s.data)-s.offset) {
		s.setError("is truncated")
	}
	if s.err != nil {
		return ""
	}
	s.offset += n
	return s.data[s.offset-n : s.offset]
}

// readUint reads a big-endian number of some bytes.
func (s *stream) readUint(size int) (n int) {
	for _, b := range []byte(s.readBytes(size)) {
		n = n<<8 | int(b)
	}
	return n
}

func (s *stream) readString() string { return s.readBytes(s.readUint(2)) }

func (s *stream) readValue(depth int) any {
	if depth > maxDepth {
		s.setError(fmt.Sprintf("exceeds the nesting limit of %d", maxDepth))
	}
	s.consumeSteps(1)
	switch tag := s.readUint(1); tag {
	case tagNull:
		return nil
	case tagReference:
		if i := s.readUint(4) - firstHandle; 0 <= i && i < len(s.handles) {
			return s.handles[i]
		}
	case tagString:
		s.handles = append(s.handles, s.readString())
		return s.handles[len(s.handles)-1]
	case tagClass:
		return s.readClassDescriptor(depth + 1)
	case tagObject, tagArray:
		if c, ok := s.readValue(depth + 1).(*class); ok {
			return s.readObject(c, tag == tagArray, depth+1)
		}
	}
	s.setError("is corrupt")
	return nil
}

func (s *stream) readClassDescriptor(depth int) *class {
	c := &class{name: s.readString()}
	s.handles = append(s.handles, c)
	s.readBytes(8) // the serial version
	c.hasWriteMethod = s.readUint(1)&hasWriteMethod != 0
	for n := s.readUint(2); n > 0 && s.err == nil; n-- {
		if kind := s.readBytes(1); kind != "L" && kind != "[" {
			s.setError("has a field of a primitive type, so it is not Animal Sniffer's")
		}
		c.fields = append(c.fields, s.readString())
		s.readValue(depth) // the field's type
	}
	s.readAnnotation(nil, depth)
	c.super, _ = s.readValue(depth).(*class)
	return c
}

func (s *stream) readObject(c *class, array bool, depth int) *object {
	o := &object{class: c}
	s.handles = append(s.handles, o)
	if !array {
		s.readFields(o, c, depth)
		return o
	}
	for n := s.readUint(4); n > 0 && s.err == nil; n-- {
		o.elements = append(o.elements, s.readValue(depth))
	}
	return o
}

// readFields reads the part of an object that a class and its superclasses declare.
func (s *stream) readFields(o *object, c *class, depth int) {
	if depth > maxDepth {
		s.setError(fmt.Sprintf("exceeds the nesting limit of %d", maxDepth))
	}
	if c == nil || !s.consumeSteps(1+len(c.fields)) {
		return
	}
	s.readFields(o, c.super, depth+1)
	for range c.fields {
		if v := s.readValue(depth); c == o.class && len(o.values) < len(c.fields) {
			o.values = append(o.values, v)
		}
	}
	if c.hasWriteMethod {
		o.elements = s.readAnnotation(o.elements, depth)
	}
}

// readAnnotation appends the values up to an end tag, and skips raw data.
func (s *stream) readAnnotation(values []any, depth int) []any {
	for s.err == nil && !s.skipTag(tagEnd) {
		if s.skipTag(tagBlock) {
			s.readBytes(s.readUint(1))
		} else {
			values = append(values, s.readValue(depth))
		}
	}
	return values
}

func (s *stream) skipTag(tag byte) bool {
	return strings.HasPrefix(s.data[s.offset:], string(rune(tag))) && s.readBytes(1) != ""
}
