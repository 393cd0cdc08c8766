package verify

import (
	"tass/classfile"
)

// parsedEntry caches the parsed form of a constant pool entry.
type parsedEntry struct {
	// descriptor is one more than an index into Verifier.descriptors, for a UTF8 entry or a member reference.
	descriptor uint32
	// class is the type of a Class entry, the owner of a member reference, or the class that a UTF8 entry names.
	class                            Type
	isConstructor, isInterfaceMethod bool
	// validSyntaxes has a bit for each syntax that a UTF8 entry is known to match.
	validSyntaxes syntax
	attribute     attributeKind
}

// MemberRef is the use of a field or method reference by an instruction or a method handle.
type MemberRef struct {
	Owner Type
	Index classfile.Index
	// Receiver is the static class of the object whose member is used. It is zero if there is no receiver, and if
	// the receiver is null, a union, an array or of the current class.
	Receiver      ClassID
	Op            classfile.Op
	IsConstructor bool
	// IsInterfaceMethod marks an InterfaceMethodref.
	IsInterfaceMethod bool
}

// CheckTag reports whether the entry at index has the expected tag, and otherwise rejects the class.
func (v *Verifier) CheckTag(index classfile.Index, expected classfile.Tag) bool {
	if v.pool.GetTag(index) != expected {
		v.FailTag(index, expected.GetName())
		return false
	}
	return true
}

// FailTag rejects the class because the tag of the entry at index is not what expected describes.
func (v *Verifier) FailTag(index classfile.Index, expected string) {
	v.Failf("constant pool entry #%d has tag %s, expected %s", index, v.pool.GetTag(index).GetName(), expected)
}

// ReadClassType returns the type that the Class entry at index names.
func (v *Verifier) ReadClassType(index classfile.Index) Type {
	if v.pool.GetTag(index) == classfile.TagClass && v.entries[index].class != top {
		return v.entries[index].class
	}
	return v.parseClassType(index)
}

func (v *Verifier) parseClassType(index classfile.Index) Type {
	if !v.CheckTag(index, classfile.TagClass) {
		return top
	}
	entry, nameIndex := &v.entries[index], v.pool.ReadUTF8Index(index, classfile.TagClass)
	switch name := v.pool.ReadUTF8(nameIndex); {
	case name == "":
		v.Failf("constant pool entry #%d: empty class name", index)
	case name[0] == '[':
		entry.class = v.ReadDescriptor(nameIndex).Result
	default:
		entry.class = Type(v.internClassName(nameIndex))
	}
	return entry.class
}

// internClassName returns the ID of the class name in the UTF8 entry at index.
func (v *Verifier) internClassName(index classfile.Index) ClassID {
	entry := &v.entries[index]
	if entry.class == top {
		entry.class = Type(v.consumer.InternClassName(v.pool.ReadUTF8(index)))
	}
	return entry.class.GetClass()
}

// ReadDescriptor returns the descriptor in the UTF8 entry at index. The result is valid until Reset.
func (v *Verifier) ReadDescriptor(index classfile.Index) *Descriptor {
	if v.pool.GetTag(index) != classfile.TagUTF8 {
		v.FailTag(index, "Utf8")
		return new(Descriptor)
	}
	d := v.internDescriptor(index)
	if d.isMalformed {
		v.Failf("constant pool entry #%d: invalid descriptor %.200q", index, v.pool.ReadUTF8(index))
	}
	return d
}

// internDescriptor parses the UTF8 entry at index, unless an earlier class had the same text.
func (v *Verifier) internDescriptor(index classfile.Index) *Descriptor {
	entry := &v.entries[index]
	if entry.descriptor == 0 {
		entry.descriptor = v.consumer.InternDescriptor(index) + 1
		if int(entry.descriptor) > len(v.descriptors) {
			v.addDescriptor(v.pool.ReadUTF8(index))
		}
	}
	return &v.descriptors[entry.descriptor-1]
}

// ReadMemberRef returns the reference at index as used by op, a field or invoke instruction, and its descriptor.
// op must accept the tag of the entry. The reference has no Receiver yet, and is valid until the next call.
func (v *Verifier) ReadMemberRef(op classfile.Op, index classfile.Index) (*MemberRef, *Descriptor) {
	entry := &v.entries[index]
	if entry.descriptor == 0 {
		v.parseMemberRef(entry, index)
	}
	v.Position.Constant = index
	v.memberRef = MemberRef{
		Owner: entry.class, Index: index, Op: op,
		IsConstructor: entry.isConstructor, IsInterfaceMethod: entry.isInterfaceMethod,
	}
	return &v.memberRef, &v.descriptors[entry.descriptor-1]
}

func (v *Verifier) parseMemberRef(entry *parsedEntry, index classfile.Index) {
	tag := v.pool.GetTag(index)
	isMethod := tag != classfile.TagField
	owner, nameIndex, descriptorIndex := v.pool.ReadMemberRef(index)
	name, descriptor := v.pool.ReadUTF8(nameIndex), v.ReadDescriptor(descriptorIndex)
	if descriptor.IsMethod != isMethod {
		v.Failf("constant pool entry #%d: invalid descriptor %.200q for a %s",
			index, v.pool.ReadUTF8(descriptorIndex), tag.GetName())
	}
	entry.isInterfaceMethod = tag == classfile.TagInterfaceMethod
	entry.descriptor = v.entries[descriptorIndex].descriptor
	entry.class = v.ReadClassType(owner)
	entry.isConstructor = isMethod && isInitializerName(name)
}
