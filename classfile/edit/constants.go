package edit

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"tass/classfile"
)

// constantPool holds the entries that an Editor appends to the constant pool.
type constantPool struct {
	added []byte
	count int
	// index maps the bytes of every entry, original or added, to its index.
	index map[string]classfile.Index
	// members avoids six lookups in index for each repeated member reference.
	members map[classfile.Reference]classfile.Index
}

// addConstant returns the index of entry, appending it if it is new.
func (e *Editor) addConstant(entry []byte) classfile.Index {
	c, pool := &e.constants, &e.File.Pool
	if c.index == nil {
		c.index = make(map[string]classfile.Index, pool.Len())
		c.members = map[classfile.Reference]classfile.Index{}
		for i := range pool.Len() {
			c.index[string(pool.ReadRawEntry(classfile.Index(i)))] = classfile.Index(i)
		}
	}
	if i, ok := c.index[string(entry)]; ok {
		return i
	}
	i := classfile.Index(pool.Len() + c.count)
	c.index[string(entry)] = i
	c.added = append(c.added, entry...)
	c.count++
	if classfile.Tag(entry[0]) == classfile.TagLong || classfile.Tag(entry[0]) == classfile.TagDouble {
		c.count++
	}
	if pool.Len()+c.count > math.MaxUint16 {
		e.failf("the constant pool exceeds the limit of %d entries", math.MaxUint16)
	}
	return i
}

func (e *Editor) addIndexEntry(tag classfile.Tag, to ...classfile.Index) classfile.Index {
	entry := append(make([]byte, 0, 5), byte(tag))
	for _, i := range to {
		entry = binary.BigEndian.AppendUint16(entry, uint16(i))
	}
	return e.addConstant(entry)
}

// AddUTF8 returns the entry for a text that is in modified UTF-8.
func (e *Editor) AddUTF8(text string) classfile.Index {
	if len(text) > math.MaxUint16 {
		e.failf("a string constant has %d bytes, above the limit of %d", len(text), math.MaxUint16)
	}
	entry := binary.BigEndian.AppendUint16(append(make([]byte, 0, 256), byte(classfile.TagUTF8)), uint16(len(text)))
	return e.addConstant(append(entry, text...))
}

// AddNamedConstant returns a Class, String, MethodType, Module or Package entry.
func (e *Editor) AddNamedConstant(tag classfile.Tag, text string) classfile.Index {
	return e.addIndexEntry(tag, e.AddUTF8(text))
}

// AddLiteral returns the entry for an int32, int64, float32, float64 or string.
func (e *Editor) AddLiteral(value any) classfile.Index {
	tag := classfile.TagInteger
	switch value := value.(type) {
	case string:
		return e.AddNamedConstant(classfile.TagString, classfile.EncodeModifiedUTF8(value))
	case int64:
		tag = classfile.TagLong
	case float32:
		tag = classfile.TagFloat
	case float64:
		tag = classfile.TagDouble
	}
	entry, _ := binary.Append([]byte{byte(tag)}, binary.BigEndian, value) // numbers cannot fail
	return e.addConstant(entry)
}

func (e *Editor) addNameAndType(name, descriptor string) classfile.Index {
	return e.addIndexEntry(classfile.TagNameAndType, e.AddUTF8(name), e.AddUTF8(descriptor))
}

func (e *Editor) addMemberRef(r classfile.Reference) classfile.Index {
	if i, ok := e.constants.members[r]; ok {
		return i
	}
	tag := classfile.TagField
	if classfile.IsMethodDescriptor(r.Descriptor) {
		tag = classfile.TagMethod
		if r.Interface {
			tag = classfile.TagInterfaceMethod
		}
	}
	i := e.addIndexEntry(tag, e.AddNamedConstant(classfile.TagClass, r.Owner), e.addNameAndType(r.Name, r.Descriptor))
	e.constants.members[r] = i
	return i
}

// AddMethodHandle returns a MethodHandle entry.
func (e *Editor) AddMethodHandle(r classfile.Reference) classfile.Index {
	kind := r.Op.GetReferenceKind()
	entry := writer{byte(classfile.TagMethodHandle), byte(kind)}
	entry.writeU2(int(e.addMemberRef(r)))
	return e.addConstant(entry)
}

// AddCallSite returns an InvokeDynamic entry.
func (e *Editor) AddCallSite(b classfile.Bootstrap, name, descriptor string) classfile.Index {
	if e.bootstraps == nil {
		e.bootstraps = e.File.AppendBootstraps(nil)
	}
	i := slices.IndexFunc(e.bootstraps, func(old classfile.Bootstrap) bool {
		return old.Handle == b.Handle && bytes.Equal(old.Arguments, b.Arguments)
	})
	if i < 0 {
		i = len(e.bootstraps)
		e.bootstraps = append(e.bootstraps, b)
	}
	return e.addIndexEntry(classfile.TagInvokeDynamic, classfile.Index(i), e.addNameAndType(name, descriptor))
}
