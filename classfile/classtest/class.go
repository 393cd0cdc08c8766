// Package classtest builds class files and archives for tests, without a JDK.
// It validates nothing, so it can also build malformed classes.
package classtest

import (
	"cmp"
	"encoding/binary"
	"strings"

	"tass/classfile"
)

// Class is a class file under construction. Its methods return it, for chaining.
type Class struct {
	Name, Super string
	Interfaces  []string
	Flags       classfile.Flags
	Version     classfile.Version

	pool                        []byte
	constants                   map[string]classfile.Index
	slots                       int
	fields, methods, attributes [][]byte
}

// New returns a public class for Java 8.
func New(name string) *Class {
	return &Class{
		Name: name, Super: classfile.Object, Flags: classfile.Public, Version: classfile.GetVersion(8),
		constants: map[string]classfile.Index{},
	}
}

// NewInterface returns a public interface for Java 8.
func NewInterface(name string, extends ...string) *Class {
	return New(name).SetFlags(classfile.Public | classfile.Interface | classfile.Abstract).SetInterfaces(extends...)
}

// SetFlags sets the flags.
func (c *Class) SetFlags(flags classfile.Flags) *Class {
	c.Flags = flags
	return c
}

// SetRelease sets the version to that of a Java release.
func (c *Class) SetRelease(release int) *Class {
	c.Version = classfile.GetVersion(release)
	return c
}

// SetSuperclass sets the superclass.
func (c *Class) SetSuperclass(super string) *Class {
	c.Super = super
	return c
}

// SetInterfaces sets the interfaces.
func (c *Class) SetInterfaces(interfaces ...string) *Class {
	c.Interfaces = interfaces
	return c
}

// U4 is a number that EncodeValues writes in four bytes.
type U4 int

// EncodeValues encodes values as a class file does: an Op, Tag or byte in one byte, an
// int or Index in two, a U4 in four, and strings and bytes as they are.
func EncodeValues(values ...any) (out []byte) {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			out = binary.BigEndian.AppendUint16(out, uint16(v))
		case U4:
			out = binary.BigEndian.AppendUint32(out, uint32(v))
		case string:
			out = append(out, v...)
		case []byte:
			out = append(out, v...)
		default:
			var err error
			if out, err = binary.Append(out, binary.BigEndian, v); err != nil {
				panic(err)
			}
		}
	}
	return out
}

// EncodeList encodes items after their count.
func EncodeList(items ...[]byte) []byte {
	out := EncodeValues(len(items))
	for _, item := range items {
		out = append(out, item...)
	}
	return out
}

// AddConstant returns the index of a pool entry, which it adds if it is new.
func (c *Class) AddConstant(tag classfile.Tag, values ...any) classfile.Index {
	entry := append([]byte{byte(tag)}, EncodeValues(values...)...)
	if _, ok := c.constants[string(entry)]; !ok {
		c.slots++
		c.constants[string(entry)] = classfile.Index(c.slots)
		c.pool = append(c.pool, entry...)
		if tag == classfile.TagLong || tag == classfile.TagDouble {
			c.slots++
		}
	}
	return c.constants[string(entry)]
}

// AddUTF8 returns the entry for a text.
func (c *Class) AddUTF8(text string) classfile.Index {
	return c.AddConstant(classfile.TagUTF8, len(text), text)
}

// AddClassConstant returns the entry for a class.
func (c *Class) AddClassConstant(name string) classfile.Index {
	return c.AddConstant(classfile.TagClass, c.AddUTF8(name))
}

// EncodeClassList encodes a list of classes, as NestMembers has it.
func (c *Class) EncodeClassList(names ...string) []byte {
	out := EncodeValues(len(names))
	for _, name := range names {
		out = binary.BigEndian.AppendUint16(out, uint16(c.AddClassConstant(name)))
	}
	return out
}

// AddNameAndType returns the entry for a member, written as "name()V" or "name:I".
func (c *Class) AddNameAndType(member string) classfile.Index {
	name, descriptor := SplitMember(member)
	return c.AddConstant(classfile.TagNameAndType, c.AddUTF8(name), c.AddUTF8(descriptor))
}

// SplitMember splits "name()V" or "name:I" into name and descriptor.
func SplitMember(member string) (name, descriptor string) {
	at := strings.IndexAny(member, "(:")
	return member[:at], strings.TrimPrefix(member[at:], ":")
}

// AddMemberRef returns the entry that an instruction needs for "a/B.name()V" or "a/B.name:I".
func (c *Class) AddMemberRef(op classfile.Op, reference string) classfile.Index {
	owner, member, _ := strings.Cut(reference, ".")
	tag := classfile.TagField
	for !op.Accepts(tag) {
		tag++
	}
	return c.AddConstant(tag, c.AddClassConstant(owner), c.AddNameAndType(member))
}

// EncodeMemberInstruction returns an instruction that uses a member.
func (c *Class) EncodeMemberInstruction(op classfile.Op, reference string) []byte {
	if op == classfile.InvokeInterface {
		return EncodeValues(op, c.AddMemberRef(op, reference), byte(1), byte(0))
	}
	return EncodeValues(op, c.AddMemberRef(op, reference))
}

// EncodeAttribute encodes an attribute.
func (c *Class) EncodeAttribute(name string, values ...any) []byte {
	body := EncodeValues(values...)
	return EncodeValues(c.AddUTF8(name), U4(len(body)), body)
}

// AddAttribute adds an attribute to the class.
func (c *Class) AddAttribute(name string, values ...any) *Class {
	c.attributes = append(c.attributes, c.EncodeAttribute(name, values...))
	return c
}

// EncodeCode encodes a Code attribute. Each handler has eight bytes.
func (c *Class) EncodeCode(instructions, handlers []byte, attributes ...[]byte) []byte {
	const maxStack, maxLocals = 256, 256
	return c.EncodeAttribute("Code", maxStack, maxLocals, U4(len(instructions)), instructions, len(handlers)/8,
		handlers, EncodeList(attributes...))
}

// AddMember adds a field or method with just the given attributes.
func (c *Class) AddMember(flags classfile.Flags, member string, attributes ...[]byte) *Class {
	name, descriptor := SplitMember(member)
	list := &c.fields
	if classfile.IsMethodDescriptor(descriptor) {
		list = &c.methods
	}
	*list = append(*list, EncodeValues(int(flags), c.AddUTF8(name), c.AddUTF8(descriptor), EncodeList(attributes...)))
	return c
}

// AddMethod adds a method that runs some instructions and then throws, unless it
// is abstract or native.
func (c *Class) AddMethod(flags classfile.Flags, member string, instructions ...any) *Class {
	if flags.HasAny(classfile.Abstract | classfile.Native) {
		return c.AddMember(flags, member)
	}
	return c.AddMember(flags, member, c.EncodeCode(EncodeValues(EncodeValues(instructions...), classfile.AConstNull,
		classfile.AThrow), nil))
}

// zeroValueOps is keyed by the first character of a descriptor, and omits the types that are an int on the stack.
var zeroValueOps = map[byte]classfile.Op{
	'J': classfile.LConst0, 'F': classfile.FConst0, 'D': classfile.DConst0,
	'L': classfile.AConstNull, '[': classfile.AConstNull,
}

// AddCalls adds a main method that calls static methods with zero values as arguments.
func (c *Class) AddCalls(methods ...string) *Class {
	var code []byte
	for _, method := range methods {
		_, descriptor := SplitMember(method)
		for parameter := range classfile.ListParameterTypes(descriptor) {
			code = append(code, byte(cmp.Or(zeroValueOps[parameter[0]], classfile.IConst0)))
		}
		code = append(code, c.EncodeMemberInstruction(classfile.InvokeStatic, method)...)
	}
	return c.AddMethod(classfile.Public|classfile.Static, "main([Ljava/lang/String;)V", code)
}

// Encode returns the class file.
func (c *Class) Encode() []byte {
	name := c.AddClassConstant(c.Name)
	var super classfile.Index // zero for Object and for a module descriptor
	if c.Super != "" {
		super = c.AddClassConstant(c.Super)
	}
	header := EncodeValues(int(c.Flags), name, super, c.EncodeClassList(c.Interfaces...))
	return EncodeValues("\xCA\xFE\xBA\xBE", c.Version.Minor, c.Version.Major, c.slots+1, c.pool,
		header, EncodeList(c.fields...), EncodeList(c.methods...), EncodeList(c.attributes...))
}
