package classfile

import (
	"iter"
	"maps"
)

// ElementValue is a constant, class or enum constant in the value of an annotation element (JVMS 4.7.16.1).
type ElementValue struct {
	// Descriptor is that of a class or of an enum type. EnumConstant is empty for a class.
	Descriptor, EnumConstant string
	// Constant is the index of a number, a boolean or a string, which has no Descriptor.
	Constant Index
}

// ListElements yields the name and the values of each explicit element. It omits nested annotations.
func (a Annotation) ListElements(pool *Pool) iter.Seq2[string, []ElementValue] {
	return func(yield func(string, []ElementValue) bool) {
		c := Cursor{Data: a.elements}
		for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
			name := pool.ReadUTF8(c.ReadIndex())
			if !yield(name, appendElementValues(nil, &c, pool, 0)) {
				return
			}
		}
	}
}

// FindVisibleAnnotation returns the elements of the annotation of class annotationType that reflection can read.
func (a Attributes) FindVisibleAnnotation(pool *Pool, annotationType string) (map[string][]ElementValue, bool) {
	c := Cursor{Data: a.Find(pool, "RuntimeVisibleAnnotations")}
	for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
		if annotation := parseAnnotation(&c, pool, 0); annotation.Type == annotationType && !c.Failed {
			return maps.Collect(annotation.ListElements(pool)), true
		}
	}
	return nil, false
}

func appendElementValues(list []ElementValue, c *Cursor, pool *Pool, depth int) []ElementValue {
	start := c.Offset
	switch tag := c.ReadU1(); {
	case tag == 'e':
		descriptor := pool.ReadUTF8(c.ReadIndex())
		list = append(list, ElementValue{Descriptor: descriptor, EnumConstant: pool.ReadUTF8(c.ReadIndex())})
	case tag == 'c':
		list = append(list, ElementValue{Descriptor: pool.ReadUTF8(c.ReadIndex())})
	case tag == '[' && depth == 0:
		for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
			list = appendElementValues(list, c, pool, depth+1)
		}
	case !c.Failed:
		c.Offset = start
		if constant := parseElementValue(c, pool, depth); constant != 0 {
			list = append(list, ElementValue{Constant: constant})
		}
	}
	return list
}
