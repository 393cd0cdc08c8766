package edit

import (
	"errors"
	"slices"

	"tass/classfile"
	"tass/classfile/bytecode"
)

// minStackMapVersion is the first class version whose verifier reads frames.
const minStackMapVersion = 50

func (e *Editor) toTypeInfo(descriptor string) bytecode.TypeInfo {
	if classfile.IsReference(descriptor) {
		class := e.AddNamedConstant(classfile.TagClass, classfile.GetClassName(descriptor))
		return bytecode.TypeInfo{Tag: bytecode.ItemObject, Operand: uint16(class)}
	}
	tags := [...]bytecode.ItemTag{bytecode.ItemInteger, bytecode.ItemLong, bytecode.ItemFloat, bytecode.ItemDouble}
	return bytecode.TypeInfo{Tag: tags[classfile.ILoad.SelectForType(descriptor)-classfile.ILoad]}
}

func (e *Editor) toTypeInfos(locals []classfile.Local) (list []bytecode.TypeInfo) {
	for _, v := range locals {
		list = append(list, e.toTypeInfo(v.Type))
	}
	return list
}

// readFullFrames returns the initial local variables of method m, and its frames expanded to full frames.
func (e *Editor) readFullFrames(
	m *classfile.Member, code *classfile.Code,
) (initial []bytecode.TypeInfo, frames []bytecode.StackMapFrame, err error) {
	initial = e.toTypeInfos(e.File.ListArguments(m))
	if e.File.Pool.ReadUTF8(m.Name) == classfile.Constructor && len(initial) > 0 {
		initial[0] = bytecode.TypeInfo{Tag: bytecode.ItemUninitializedThis}
	}
	var r bytecode.StackMapReader
	locals := initial
	for r.Reset(code.Attributes.Find(&e.File.Pool, "StackMapTable")); r.Next(); {
		if r.ChopCount > len(locals) {
			return nil, nil, errMalformedFrames
		} else if r.IsFull {
			locals = nil
		}
		locals = slices.Concat(locals[:len(locals)-r.ChopCount], r.Locals)
		frames = append(frames, bytecode.StackMapFrame{PC: r.PC, Locals: locals, Stack: slices.Clone(r.Stack)})
	}
	if r.IsMalformed() {
		err = errMalformedFrames
	}
	return initial, frames, err
}

var errMalformedFrames = errors.New("malformed StackMapTable attribute")

// expandToSlots returns locals with one entry for each slot, truncated or padded to the length slots.
func expandToSlots(locals []bytecode.TypeInfo, slots int) []bytecode.TypeInfo {
	expanded := make([]bytecode.TypeInfo, 0, slots)
	for _, v := range locals {
		expanded = append(expanded, v)
		if v.IsCategory2() {
			expanded = append(expanded, bytecode.TypeInfo{})
		}
	}
	return append(expanded, make([]bytecode.TypeInfo, max(0, slots-len(expanded)))...)[:slots]
}

// compactSlots is the inverse of expandToSlots.
func compactSlots(slots []bytecode.TypeInfo) (locals []bytecode.TypeInfo) {
	for i := 0; i < len(slots); i++ {
		locals = append(locals, slots[i])
		if slots[i].IsCategory2() {
			i++
		}
	}
	return locals
}

// addStackMapTable adds a StackMapTable to attributes, with each of the full frames in its shortest encoding. locals
// are the initial local variables.
func (e *Editor) addStackMapTable(
	attributes classfile.Attributes, locals []bytecode.TypeInfo, frames []bytecode.StackMapFrame,
) classfile.Attributes {
	if len(frames) == 0 || e.File.Version.Major < minStackMapVersion {
		return attributes
	}
	var out writer
	out.writeU2(len(frames))
	pc := -1
	for _, f := range frames {
		delta, growth := f.PC-pc-1, len(f.Locals)-len(locals)
		common := min(len(f.Locals), len(locals))
		sharesPrefix := slices.Equal(f.Locals[:common], locals[:common])
		switch {
		case sharesPrefix && growth == 0 && len(f.Stack) <= 1 && delta < bytecode.SameLocals1StackItem:
			out.writeBytes(byte(delta + bytecode.SameLocals1StackItem*len(f.Stack)))
		case sharesPrefix && growth == 0 && len(f.Stack) == 1:
			out.writeBytes(bytecode.SameLocals1StackItemExtended)
			out.writeU2(delta)
		case sharesPrefix && -3 <= growth && growth <= 3 && len(f.Stack) == 0:
			out.writeBytes(byte(bytecode.SameFrameExtended + growth))
			out.writeU2(delta)
			out.writeTypes(f.Locals[common:])
		default:
			out.writeBytes(bytecode.FullFrame)
			out.writeU2(delta, len(f.Locals))
			out.writeTypes(f.Locals)
			out.writeU2(len(f.Stack))
		}
		out.writeTypes(f.Stack)
		pc = f.PC
		locals = f.Locals
	}
	return e.replaceAttribute(attributes, "StackMapTable", out)
}

func (o *writer) writeTypes(list []bytecode.TypeInfo) {
	for _, v := range list {
		o.writeBytes(byte(v.Tag))
		if v.Tag >= bytecode.ItemObject {
			o.writeU2(int(v.Operand))
		}
	}
}
