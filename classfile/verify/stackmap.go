package verify

import (
	"slices"

	"tass/classfile"
	"tass/classfile/bytecode"
)

// stackMap holds the StackMapTable of the current method.
type stackMap struct {
	// frames is ordered by pc.
	frames     []declaredFrame
	frameTypes []Type
	// frameIndexes maps the pc of a frame to its index. Its other elements are stale, since it is never cleared.
	frameIndexes []uint32
	// creationOffsets has the operand of each Uninitialized_variable_info.
	creationOffsets []int
	reader          bytecode.StackMapReader
}

// declaredFrame is a stack map frame with one type for each slot.
type declaredFrame struct {
	pc                  int
	locals, stack       typeRange
	isThisUninitialized bool
}

// typeRange is a range of stackMap.frameTypes.
type typeRange struct{ start, end uint32 }

func (m *stackMap) getTypes(r typeRange) []Type { return m.frameTypes[r.start:r.end] }

func (v *Verifier) loadStackMap() {
	v.frames = v.frames[:0]
	v.frameTypes = v.frameTypes[:0]
	v.creationOffsets = v.creationOffsets[:0]
	if v.reader.Reset(v.stackMapTable) {
		v.readFrames()
	}
	v.frameIndexes = slices.Grow(v.frameIndexes[:0], len(v.code.Bytes))[:len(v.code.Bytes)]
	for i := range v.frames {
		if pc := v.frames[i].pc; bytecode.ContainsPC(&v.code, pc) {
			v.frameIndexes[pc] = uint32(i)
		}
	}
}

func (v *Verifier) readFrames() {
	r := &v.reader
	v.frameTypes = append(v.frameTypes, v.frame.Locals...)
	f := declaredFrame{locals: typeRange{0, uint32(len(v.frame.Locals))}, isThisUninitialized: v.isThisUninitialized}
	// HotSpot checks the locals of a frame before it decodes the stack.
	for v.hasValidTypes() && v.err == nil && (r.Next() || r.HasMalformedStack) {
		f.pc = r.PC
		switch {
		case r.ChopCount > 0:
			f.locals = v.chopLocals(f.locals, r.ChopCount)
			v.ConsumeSteps(len(v.getTypes(f.locals)))
			f.isThisUninitialized = slices.Contains(v.getTypes(f.locals), uninitializedThis)
		case r.IsFull:
			f.isThisUninitialized = false
			f.locals = v.appendTypes(&f, nil, r.Locals)
		case len(r.Locals) > 0:
			f.locals = v.appendTypes(&f, v.getTypes(f.locals), r.Locals)
		}
		if len(v.getTypes(f.locals)) > v.code.MaxLocals {
			v.failFrameLimit("max_locals", v.code.MaxLocals)
		}
		if r.HasMalformedStack {
			break
		}
		f.stack = v.appendTypes(&f, nil, r.Stack)
		if len(v.getTypes(f.stack)) > v.code.MaxStack {
			v.failFrameLimit("max_stack", v.code.MaxStack)
		}
		if v.hasValidTypes() {
			v.frames = append(v.frames, f)
		}
	}
	switch {
	case !v.hasValidTypes():
	case r.IsMalformed() || r.HasTrailingBytes() && len(v.frames) > 0:
		v.failStage(frameEncodingStage, malformedTable)
	case r.HasTrailingBytes():
		const lastReleaseToReadEmptyTable = 24
		v.failFormatUntil(lastReleaseToReadEmptyTable, malformedTable)
	}
}

func (v *Verifier) failFrameLimit(name string, limit int) {
	v.failStage(frameLimitStage, "the stack map frame for offset %d exceeds %s=%d", v.reader.PC, name, limit)
}

const malformedTable = "malformed StackMapTable attribute"

func (v *Verifier) chopLocals(locals typeRange, count int) typeRange {
	for range count {
		if locals.end == locals.start {
			v.failStage(frameLimitStage, "the stack map frame for offset %d removes too many variables", v.reader.PC)
			break
		}
		locals.end--
		if v.frameTypes[locals.end] == SecondSlot {
			locals.end--
		}
	}
	return locals
}

var itemTypes = [...]Type{
	bytecode.ItemTop: top, bytecode.ItemInteger: integer, bytecode.ItemFloat: float, bytecode.ItemDouble: double,
	bytecode.ItemLong: long, bytecode.ItemNull: null, bytecode.ItemUninitializedThis: uninitializedThis,
	bytecode.ItemObject: top, bytecode.ItemUninitialized: uninitialized,
}

// appendTypes appends prefix and the types of items, which belong to f, to frameTypes, and returns their range.
func (v *Verifier) appendTypes(f *declaredFrame, prefix []Type, items []bytecode.TypeInfo) typeRange {
	v.ConsumeSteps(AllocationCost * len(prefix))
	start, creationCount := len(v.frameTypes), len(v.creationOffsets)
	v.frameTypes = append(v.frameTypes, prefix...)
	for i := 0; i < len(items) && v.failedStage == noFailure; i++ {
		item := items[i]
		t := itemTypes[item.Tag]
		switch item.Tag {
		case bytecode.ItemLong, bytecode.ItemDouble:
			v.frameTypes = append(v.frameTypes, t)
			t = SecondSlot
		case bytecode.ItemUninitializedThis:
			f.isThisUninitialized = true
		case bytecode.ItemUninitialized:
			t += Type(item.Operand)
			v.creationOffsets = append(v.creationOffsets, int(item.Operand))
		case bytecode.ItemObject:
			if index := classfile.Index(item.Operand); v.pool.GetTag(index) == classfile.TagClass {
				t = v.ReadClassType(index)
			} else {
				v.failStage(frameEncodingStage, "StackMapTable: #%d is not a Class entry", index)
				v.creationOffsets = v.creationOffsets[:creationCount] // HotSpot decodes a list before it checks them
			}
		}
		v.frameTypes = append(v.frameTypes, t)
	}
	return typeRange{uint32(start), uint32(len(v.frameTypes))}
}

// getFrame returns the frame at pc. If there is none, it rejects the method and returns an empty frame.
func (v *Verifier) getFrame(pc int) *declaredFrame {
	if 0 <= pc && pc < len(v.frameIndexes) {
		if i := int(v.frameIndexes[pc]); i < len(v.frames) && v.frames[i].pc == pc {
			return &v.frames[i]
		}
	}
	v.failCode("no stack map frame for offset %d", pc)
	return new(declaredFrame)
}
