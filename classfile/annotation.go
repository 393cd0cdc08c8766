package classfile

import (
	"iter"
	"strings"
)

// Annotation is an annotation on a class or member (JVMS 4.7.16).
type Annotation struct {
	Type string
	// Constants holds the elements that are a number, a boolean or a string.
	Constants map[string]Index
	// elements is the encoded list of element-value pairs, with its length.
	elements []byte
}

// maxAnnotationDepth limits the recursion through nested element values.
const maxAnnotationDepth = 64

// ListAnnotations yields the annotations with RUNTIME or CLASS retention. Like the JVM, it skips malformed ones.
func (a Attributes) ListAnnotations(pool *Pool) iter.Seq[Annotation] {
	return func(yield func(Annotation) bool) {
		for name, body := range a.All(pool) {
			if name != "RuntimeVisibleAnnotations" && name != "RuntimeInvisibleAnnotations" {
				continue
			}
			c := Cursor{Data: body}
			for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
				if annotation := parseAnnotation(&c, pool, 0); !c.Failed && !yield(annotation) {
					return
				}
			}
		}
	}
}

func parseAnnotation(c *Cursor, pool *Pool, depth int) Annotation {
	a := Annotation{Type: strings.TrimSuffix(strings.TrimPrefix(pool.ReadUTF8(c.ReadIndex()), "L"), ";")}
	a.elements = c.Data[min(c.Offset, len(c.Data)):]
	for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
		name := pool.ReadUTF8(c.ReadIndex())
		if constant := parseElementValue(c, pool, depth); constant != 0 {
			if a.Constants == nil {
				a.Constants = map[string]Index{}
			}
			a.Constants[name] = constant
		}
	}
	return a
}

// parseElementValue reads an element_value, and returns its constant pool index if it is a constant.
func parseElementValue(c *Cursor, pool *Pool, depth int) Index {
	switch tag := c.ReadU1(); {
	case depth > maxAnnotationDepth:
		c.Failed = true
	case tag == 'e':
		c.ReadBytes(4)
	case tag == 'c':
		c.ReadBytes(2)
	case tag == '@':
		parseAnnotation(c, pool, depth+1)
	case tag == '[':
		for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
			parseElementValue(c, pool, depth+1)
		}
	default:
		return c.ReadIndex()
	}
	return 0
}

// ListStrings returns the strings in an element whose value is an array.
func (a Annotation) ListStrings(pool *Pool, element string) (values []string) {
	for c := range a.listArrayValues(pool, element, 's') {
		values = append(values, pool.ReadUTF8(c.ReadIndex()))
	}
	return values
}

// ListNested returns the annotations in an element whose value is an array.
func (a Annotation) ListNested(pool *Pool, element string) (nested []Annotation) {
	for c := range a.listArrayValues(pool, element, '@') {
		nested = append(nested, parseAnnotation(&c, pool, 0))
	}
	return nested
}

// listArrayValues yields a cursor after the tag of each value in the array element that has the given tag.
func (a Annotation) listArrayValues(pool *Pool, element string, tag byte) iter.Seq[Cursor] {
	return func(yield func(Cursor) bool) {
		c := Cursor{Data: a.elements}
		for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
			name := pool.ReadUTF8(c.ReadIndex())
			array := c
			parseElementValue(&c, pool, 0)
			if name != element || array.ReadU1() != '[' {
				continue
			}
			for count := array.ReadU2(); count > 0 && !array.Failed; count-- {
				if value := array; value.ReadU1() == tag && !yield(value) {
					return
				}
				parseElementValue(&array, pool, 0)
			}
		}
	}
}

// GetSimpleName returns the annotation's name without its package or outer class.
func (a Annotation) GetSimpleName() string { return a.Type[strings.LastIndexAny(a.Type, "/$")+1:] }

// SkipAnnotation advances the cursor past one annotation structure.
func (c *Cursor) SkipAnnotation() { parseAnnotation(c, new(Pool), 0) }
