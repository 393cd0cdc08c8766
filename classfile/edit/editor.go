// Package edit writes class files: it adds constants, attributes and methods to a parsed class, assembles new
// code, and splices code into existing methods. It never loads another class, since it derives stack map frames
// without type inference.
package edit

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"tass/classfile"
)

// Editor writes a modified copy of a class file. It only appends to the constant pool, so unmodified structures stay
// valid, and without modifications it reproduces the input bytes.
type Editor struct {
	File *classfile.File

	constants  constantPool
	bootstraps []classfile.Bootstrap // nil while they are unchanged
	fields     []classfile.Member
	methods    []classfile.Member
	attributes classfile.Attributes
	err        error
}

// NewEditor returns an editor for f. It does not modify f.
func NewEditor(f *classfile.File) *Editor {
	return &Editor{File: f, fields: slices.Clip(f.Fields), methods: slices.Clone(f.Methods), attributes: f.Attributes}
}

// Fail records err, which EncodeClass returns unless an error precedes it.
func (e *Editor) Fail(err error) { e.err = cmp.Or(e.err, err) }

// failf records an exceeded class-file limit.
func (e *Editor) failf(format string, args ...any) { e.Fail(fmt.Errorf(format, args...)) }

// SetCode replaces the code of the method at index i.
func (e *Editor) SetCode(i int, code classfile.Code) {
	e.methods[i].Attributes = e.replaceAttribute(e.methods[i].Attributes, "Code", encodeCode(&code))
}

// AddField adds a field.
func (e *Editor) AddField(flags classfile.Flags, name, descriptor string) {
	e.fields = append(
		e.fields,
		classfile.Member{Flags: flags, Name: e.AddUTF8(name), Descriptor: e.AddUTF8(descriptor)},
	)
}

// AddMethod adds a method.
func (e *Editor) AddMethod(flags classfile.Flags, name, descriptor string, code classfile.Code) {
	if slots := classfile.CountParameterSlots(descriptor); slots > classfile.MaxParameterSlots {
		e.failf("method %s has %d parameter slots, above the limit of %d", name, slots, classfile.MaxParameterSlots)
	}
	e.methods = append(e.methods, classfile.Member{Flags: flags, Name: e.AddUTF8(name),
		Descriptor: e.AddUTF8(descriptor)})
	e.SetCode(len(e.methods)-1, code)
}

// SetAttribute replaces or adds an attribute of the class.
func (e *Editor) SetAttribute(name string, body []byte) {
	e.attributes = e.replaceAttribute(e.attributes, name, body)
}

// replaceAttribute returns attributes with the body of the attribute name replaced, or with that attribute appended.
func (e *Editor) replaceAttribute(attributes classfile.Attributes, name string, body []byte) classfile.Attributes {
	var out writer
	found := false
	for c := (classfile.Cursor{Data: attributes}); c.Offset < len(attributes); {
		index, old := c.ReadIndex(), c.ReadBytes(int(c.ReadU4()))
		if !found && (e.File.Pool.ReadUTF8(index) == name ||
			int(index) >= e.File.Pool.Len() && index == e.AddUTF8(name)) {
			old = body
			found = true
		}
		out.writeAttribute(index, old)
	}
	if !found {
		out.writeAttribute(e.AddUTF8(name), body)
	}
	return classfile.Attributes(out)
}

// EncodeClass returns the class file.
func (e *Editor) EncodeClass() ([]byte, error) {
	if e.bootstraps != nil {
		var table writer
		table.writeU2(len(e.bootstraps))
		for _, b := range e.bootstraps {
			table.writeU2(int(b.Handle))
			table.writeIndexes(b.Arguments)
		}
		e.SetAttribute("BootstrapMethods", table)
	}
	f := e.File
	if len(e.methods) > math.MaxUint16 {
		e.failf("the class has %d methods, above the limit of %d", len(e.methods), math.MaxUint16)
	}
	out := make(writer, 0, len(f.Data)+len(e.constants.added))
	out.writeU4(classfile.Magic)
	out.writeU2(int(f.Version.Minor), int(f.Version.Major), f.Pool.Len()+e.constants.count)
	for i := range f.Pool.Len() {
		out = append(out, f.Pool.ReadRawEntry(classfile.Index(i))...)
	}
	out = append(out, e.constants.added...)
	out.writeU2(int(f.Flags), int(f.This), int(f.Super))
	out.writeIndexes(f.Interfaces)
	for _, members := range [...][]classfile.Member{e.fields, e.methods} {
		out.writeU2(len(members))
		for _, m := range members {
			out.writeU2(int(m.Flags), int(m.Name), int(m.Descriptor))
			out.writeAttributes(m.Attributes)
		}
	}
	out.writeAttributes(e.attributes)
	return out, e.err
}

func encodeCode(code *classfile.Code) []byte {
	var out writer
	out.writeU2(code.MaxStack, code.MaxLocals)
	out.writeU4(uint32(len(code.Bytes)))
	out = append(out, code.Bytes...)
	out.writeU2(code.Handlers.Len())
	out = append(out, code.Handlers...)
	out.writeAttributes(code.Attributes)
	return out
}

func appendHandler(t classfile.Handlers, h classfile.Handler) classfile.Handlers {
	out := writer(t)
	out.writeU2(h.Start, h.End, h.Target, int(h.Type))
	return classfile.Handlers(out)
}

// writer appends big-endian values. It is the counterpart of classfile.Cursor.
type writer []byte

func (o *writer) writeBytes(values ...byte) { *o = append(*o, values...) }

func (o *writer) writeU2(values ...int) {
	for _, v := range values {
		*o = binary.BigEndian.AppendUint16(*o, uint16(v))
	}
}

func (o *writer) writeU4(v uint32) { *o = binary.BigEndian.AppendUint32(*o, v) }

func (o *writer) writeIndexes(list classfile.Indexes) {
	o.writeU2(list.Len())
	o.writeBytes(list...)
}

func (o *writer) writeAttribute(name classfile.Index, body []byte) {
	o.writeU2(int(name))
	o.writeU4(uint32(len(body)))
	o.writeBytes(body...)
}

func (o *writer) writeAttributes(list classfile.Attributes) {
	count := 0
	for range list.All(new(classfile.Pool)) {
		count++
	}
	o.writeU2(count)
	o.writeBytes(list...)
}

func putU2(b []byte, offset, v int) { binary.BigEndian.PutUint16(b[offset:], uint16(v)) }
func putU4(b []byte, offset, v int) { binary.BigEndian.PutUint32(b[offset:], uint32(v)) }
