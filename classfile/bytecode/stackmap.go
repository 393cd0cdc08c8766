package bytecode

import "tass/classfile"

// StackMapFrame is an entry of a StackMapTable (JVMS 4.7.4). Its locals are relative to the previous frame.
type StackMapFrame struct {
	PC int
	// IsFull means that Locals replaces all local variables. Otherwise the last ChopCount variables are removed,
	// and Locals is appended.
	IsFull        bool
	ChopCount     int
	Locals, Stack []TypeInfo
}

// TypeInfo is a verification_type_info structure: the type of a local variable or stack entry.
type TypeInfo struct {
	Tag ItemTag
	// Operand is the Class entry of ItemObject, or the pc of the new instruction of ItemUninitialized.
	Operand uint16
}

// IsCategory2 reports whether the type occupies two slots.
func (t TypeInfo) IsCategory2() bool { return t.Tag == ItemLong || t.Tag == ItemDouble }

// ItemTag is the tag of a TypeInfo.
type ItemTag uint8

// The ITEM_ constants of the JVMS.
const (
	ItemTop ItemTag = iota
	ItemInteger
	ItemFloat
	ItemDouble
	ItemLong
	ItemNull
	ItemUninitializedThis
	ItemObject
	ItemUninitialized
)

// The values of frame_type at which a range starts. The chop frames precede SameFrameExtended, and the append
// frames follow it.
const (
	SameLocals1StackItem         = 64
	firstReservedFrameType       = 128
	SameLocals1StackItemExtended = 247
	SameFrameExtended            = 251
	FullFrame                    = 255
)

// StackMapReader decodes the frames of a StackMapTable. Each frame reuses the memory of the previous one.
type StackMapReader struct {
	StackMapFrame
	// HasMalformedStack means that Next has stopped at a frame of which only Stack is invalid.
	HasMalformedStack bool
	cursor            classfile.Cursor
	remainingCount    uint16
}

// Reset starts reading table, the body of a StackMapTable attribute, and reports whether it is not empty.
func (r *StackMapReader) Reset(table []byte) bool {
	r.cursor = classfile.Cursor{Data: table}
	r.PC = -1
	r.HasMalformedStack = false
	r.remainingCount = 0
	if len(table) > 0 {
		r.remainingCount = r.cursor.ReadU2()
	}
	return len(table) > 0
}

// Next decodes the next frame. It returns false at the end of the table and at a malformed frame.
func (r *StackMapReader) Next() bool {
	if r.remainingCount == 0 {
		return false
	}
	r.remainingCount--
	c := &r.cursor
	frameType := c.ReadU1()
	offsetDelta := int(frameType % SameLocals1StackItem)
	localCount, stackCount := 0, int(frameType/SameLocals1StackItem)
	r.IsFull = frameType == FullFrame
	r.ChopCount = 0
	if frameType >= firstReservedFrameType {
		offsetDelta = int(c.ReadU2())
		stackCount = 0
		switch {
		case frameType < SameLocals1StackItemExtended:
			c.Failed = true
		case frameType == SameLocals1StackItemExtended:
			stackCount = 1
		case frameType <= SameFrameExtended:
			r.ChopCount = int(SameFrameExtended - frameType)
		case frameType < FullFrame:
			localCount = int(frameType - SameFrameExtended)
		default:
			localCount = int(c.ReadU2())
		}
	}
	r.PC += offsetDelta + 1
	r.Locals = r.appendTypes(r.Locals[:0], localCount)
	hasLocals := !c.Failed
	if r.IsFull {
		stackCount = int(c.ReadU2())
	}
	r.Stack = r.appendTypes(r.Stack[:0], stackCount)
	r.HasMalformedStack = hasLocals && c.Failed
	return !c.Failed
}

// IsMalformed reports whether Next stopped at a malformed frame.
func (r *StackMapReader) IsMalformed() bool { return r.cursor.Failed }

// HasTrailingBytes reports whether the table has bytes after the frames that Next has decoded.
func (r *StackMapReader) HasTrailingBytes() bool { return r.cursor.Offset < len(r.cursor.Data) }

func (r *StackMapReader) appendTypes(types []TypeInfo, count int) []TypeInfo {
	for c := &r.cursor; count > 0 && !c.Failed; count-- {
		t := TypeInfo{Tag: ItemTag(c.ReadU1())}
		if t.Tag >= ItemObject {
			t.Operand = c.ReadU2()
			c.Failed = c.Failed || t.Tag > ItemUninitialized
		}
		types = append(types, t)
	}
	return types
}
