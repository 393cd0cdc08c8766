package classfile

import (
	"encoding/binary"
	"iter"
)

// Attributes is a list of attributes in its class-file encoding (JVMS 4.7).
type Attributes []byte

// All yields each attribute's name and body.
func (a Attributes) All(pool *Pool) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for name, body := range a.ListByNameIndex() {
			if !yield(pool.ReadUTF8(name), body) {
				return
			}
		}
	}
}

// ListByNameIndex yields each attribute's name index and body.
func (a Attributes) ListByNameIndex() iter.Seq2[Index, []byte] {
	return func(yield func(Index, []byte) bool) {
		for start := attributeHeaderSize; start <= len(a); start += attributeHeaderSize {
			header := (*[attributeHeaderSize]byte)(a[start-attributeHeaderSize : start])
			end := start + int(binary.BigEndian.Uint32(header[2:])) // the reader has checked the lengths
			if !yield(Index(binary.BigEndian.Uint16(header[:])), a[start:end]) {
				return
			}
			start = end
		}
	}
}

// Find returns the body of the first attribute with the name, or nil.
func (a Attributes) Find(pool *Pool, name string) []byte {
	for n, body := range a.All(pool) {
		if n == name {
			return body
		}
	}
	return nil
}

// ReadIndexes returns an attribute that is a list of pool indexes, such as
// Exceptions, NestMembers or PermittedSubclasses.
func (a Attributes) ReadIndexes(pool *Pool, name string) Indexes {
	c := Cursor{Data: a.Find(pool, name)}
	return c.ReadIndexes()
}

// ReadConstantIndex returns an attribute that is one pool index, such as SourceFile,
// NestHost or ConstantValue.
func (a Attributes) ReadConstantIndex(pool *Pool, name string) Index {
	c := Cursor{Data: a.Find(pool, name)}
	return c.ReadIndex()
}

// ReadSourceFile returns the name of the source file, if the class records it.
func (f *File) ReadSourceFile() string {
	return f.Pool.ReadUTF8(f.Attributes.ReadConstantIndex(&f.Pool, "SourceFile"))
}

// ReadEnclosing returns the enclosing class of a nested class. For a local or anonymous class in a method, it also
// returns the name and descriptor of that method.
func (f *File) ReadEnclosing() (class, name, descriptor string) {
	pool := &f.Pool
	if body := f.Attributes.Find(pool, "EnclosingMethod"); body != nil {
		c := Cursor{Data: body}
		class = pool.ReadClassName(c.ReadIndex())
		nameIndex, descriptorIndex := pool.ReadNameAndType(c.ReadIndex())
		return class, pool.ReadUTF8(nameIndex), pool.ReadUTF8(descriptorIndex)
	}
	class, _ = f.readInnerClassEntry()
	return class, "", ""
}

// ReadNestedFlags returns the source-level modifiers of a nested class.
func (f *File) ReadNestedFlags() Flags {
	_, flags := f.readInnerClassEntry()
	return flags
}

// readInnerClassEntry returns the outer class and flags in the InnerClasses entry for f itself.
func (f *File) readInnerClassEntry() (string, Flags) {
	c := Cursor{Data: f.Attributes.Find(&f.Pool, "InnerClasses")}
	for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
		inner, outer, _, flags := c.ReadIndex(), c.ReadIndex(), c.ReadIndex(), c.ReadU2()
		if f.Pool.ReadClassName(inner) == f.GetName() {
			return f.Pool.ReadClassName(outer), Flags(flags)
		}
	}
	return "", 0
}

// Bootstrap is a bootstrap method and its static arguments (JVMS 4.7.23).
type Bootstrap struct {
	Handle    Index
	Arguments Indexes
}

// AppendBootstraps appends the class's bootstrap methods to list.
func (f *File) AppendBootstraps(list []Bootstrap) []Bootstrap {
	c := Cursor{Data: f.Attributes.Find(&f.Pool, "BootstrapMethods")}
	for n := c.ReadU2(); n > 0; n-- {
		b := Bootstrap{c.ReadIndex(), c.ReadIndexes()}
		if c.Failed {
			break
		}
		list = append(list, b)
	}
	return list
}

// ReadDeprecationFlags returns the Deprecated and ForRemoval flags that the attributes specify.
func (a Attributes) ReadDeprecationFlags(pool *Pool) Flags {
	if a.Find(pool, "Deprecated") == nil {
		return 0
	}
	for annotation := range a.ListAnnotations(pool) {
		if annotation.Type == "java/lang/Deprecated" && pool.ReadInteger(annotation.Constants["forRemoval"]) != 0 {
			return Deprecated | ForRemoval
		}
	}
	return Deprecated
}
