package classfile

import (
	"iter"
)

// Code is a method's Code attribute (JVMS 4.7.3).
type Code struct {
	MaxStack, MaxLocals int
	Bytes               []byte
	Handlers            Handlers
	Attributes          Attributes
}

// MaxCodeLength is the maximum code_length of a method.
const MaxCodeLength = 0xFFFF

// ReadCode returns the Code attribute of m. Bytes is nil if m has none.
func (f *File) ReadCode(m *Member) (Code, error) {
	body := m.Attributes.Find(&f.Pool, "Code")
	if body == nil {
		return Code{}, nil
	}
	return f.ParseCode(m, body)
}

// ParseCode parses body, which is the body of the Code attribute of m.
func (f *File) ParseCode(m *Member, body []byte) (Code, error) {
	c := Cursor{Data: body}
	var code Code
	code.MaxStack = int(c.ReadU2())
	code.MaxLocals = int(c.ReadU2())
	codeLength := int(c.ReadU4())
	code.Bytes = c.ReadBytes(codeLength)
	code.Handlers = c.ReadBytes(handlerSize * int(c.ReadU2()))
	code.Attributes = c.ReadAttributes()
	if c.Failed || c.Offset < len(body) || codeLength == 0 || codeLength > MaxCodeLength {
		return Code{}, newFormatError(f.GetOffset(body),
			"method %s: invalid Code attribute: attribute_length=%d, code_length=%d "+
				"(expected 1 to 65535, and no missing or trailing bytes)", f.Pool.ReadUTF8(m.Name), len(body),
			codeLength)
	}
	return code, nil
}

// FindLine returns the source line of the instruction at pc, or zero.
func (code *Code) FindLine(pool *Pool, pc int) int {
	line, nearest := 0, -1
	for name, body := range code.Attributes.All(pool) {
		if name != "LineNumberTable" {
			continue
		}
		for offset := 2; offset+4 <= len(body); offset += 4 {
			if start := int(decodeU2(body, offset)); nearest < start && start <= pc {
				line, nearest = int(decodeU2(body, offset+2)), start
			}
		}
	}
	return line
}

// Handlers is an exception table in its class-file encoding.
type Handlers []byte

const handlerSize = 8

// Handler is an exception table entry: exceptions of class Type in the pc range [Start, End) transfer control to
// Target. A Type of zero catches all exceptions.
type Handler struct {
	Start, End, Target int
	Type               Index
}

// Covers reports whether pc is in the range of the handler.
func (h Handler) Covers(pc int) bool { return h.Start <= pc && pc < h.End }

// All yields the handlers in the order in which the JVM tries them.
func (t Handlers) All() iter.Seq[Handler] {
	return func(yield func(Handler) bool) {
		for rest := t; len(rest) >= handlerSize; rest = rest[handlerSize:] {
			start, end, target := int(decodeU2(rest, 0)), int(decodeU2(rest, 2)), int(decodeU2(rest, 4))
			if !yield(Handler{start, end, target, Index(decodeU2(rest, 6))}) {
				return
			}
		}
	}
}

// Len returns the number of handlers.
func (t Handlers) Len() int { return len(t) / handlerSize }
