package classfile

import (
	"iter"
	"strings"
)

// ListAnnotationTypes yields the type of every annotation on a member or, for nil,
// on the class. That includes those on its parameters and on the types in its
// declaration and its code (JVMS 4.7.16 to 4.7.21), and on the record component
// of a field.
func (f *File) ListAnnotationTypes(m *Member) iter.Seq[string] {
	return func(yield func(string) bool) {
		lists := [3]Attributes{f.Attributes}
		if m != nil {
			code, _ := f.ReadCode(m)
			lists = [3]Attributes{m.Attributes, code.Attributes, f.findComponentAttributes(m)}
		}
		for _, list := range lists {
			for name, body := range list.All(&f.Pool) {
				if !yieldAnnotationTypes(name, body, &f.Pool, yield) {
					return
				}
			}
		}
	}
}

// findComponentAttributes returns the attributes of the record component that field stores (JVMS 4.7.30).
func (f *File) findComponentAttributes(field *Member) Attributes {
	const maxComponents = 255 // the parameters of the canonical constructor
	c := Cursor{Data: f.Attributes.Find(&f.Pool, "Record")}
	for n := min(c.ReadU2(), maxComponents); n > 0 && !c.Failed; n-- {
		name, descriptor, attributes := c.ReadIndex(), c.ReadIndex(), c.ReadAttributes()
		if name == field.Name && descriptor == field.Descriptor {
			return attributes
		}
	}
	return nil
}

func yieldAnnotationTypes(attribute string, body []byte, pool *Pool, yield func(string) bool) bool {
	kind, ok := strings.CutPrefix(attribute, "RuntimeVisible")
	if !ok {
		kind, ok = strings.CutPrefix(attribute, "RuntimeInvisible")
	}
	if !ok {
		return true
	}
	c := Cursor{Data: body}
	lists := 1
	if kind == "ParameterAnnotations" {
		lists = int(c.ReadU1())
	}
	for range lists {
		for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
			if kind == "TypeAnnotations" {
				skipTypeTarget(&c)
			}
			if a := parseAnnotation(&c, pool, 0); !c.Failed && !yield(a.Type) {
				return false
			}
		}
	}
	return true
}

// skipTypeTarget skips target_type, target_info and type_path (JVMS 4.7.20).
func skipTypeTarget(c *Cursor) {
	switch target := c.ReadU1(); target {
	case 0x13, 0x14, 0x15: // a field, a return type, a receiver
	case 0x00, 0x01, 0x16: // a type parameter, a parameter
		c.ReadBytes(1)
	case 0x40, 0x41: // a local variable
		c.ReadBytes(6 * int(c.ReadU2()))
	case 0x47, 0x48, 0x49, 0x4A, 0x4B: // a cast, a type argument
		c.ReadBytes(3)
	default:
		c.ReadBytes(2)
	}
	c.ReadBytes(2 * int(c.ReadU1()))
}
