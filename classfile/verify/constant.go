package verify

import (
	"strings"

	"tass/classfile"
)

// checkConstants checks every entry of the constant pool, whether or not the class uses it (JVMS 4.4).
func (v *Verifier) checkConstants() {
	pool := v.pool
	for index := range pool.ListEntries(classfile.TagUTF8) {
		if text := pool.ReadUTF8(index); !isPlainASCII(text) && !isModifiedUTF8(text, v.release) {
			v.Failf("constant pool entry #%d is not valid modified UTF-8", index)
		}
	}
	for index := range pool.ListEntries(classfile.TagClass) {
		v.checkSyntax(pool.ReadUTF8Index(index, classfile.TagClass), className, 0)
	}
	for index := range pool.ListEntries(classfile.TagField) {
		_, name, descriptor := pool.ReadMemberRef(index)
		v.checkSyntax(name, fieldName, 0)
		v.checkSyntax(descriptor, fieldDescriptor, 0)
	}
	v.checkMethodRefs(classfile.TagMethod)
	v.checkMethodRefs(classfile.TagInterfaceMethod)
	for index := range pool.ListEntries(classfile.TagMethodType) {
		v.checkSyntax(pool.ReadUTF8Index(index, classfile.TagMethodType), methodDescriptor, 0)
	}
	for index := range pool.ListEntries(classfile.TagMethodHandle) {
		v.checkMethodHandle(index)
	}
	v.requiredBootstrapCount = 0
	v.checkDynamics(classfile.TagDynamic, fieldDescriptor)
	v.checkDynamics(classfile.TagInvokeDynamic, methodDescriptor)
	v.checkNamesAndTypes()
	for _, tag := range [...]classfile.Tag{classfile.TagModule, classfile.TagPackage} {
		for index := range pool.ListEntries(tag) {
			v.FailTag(index, "a tag that is valid outside module-info")
		}
	}
}

func (v *Verifier) checkNamesAndTypes() {
	descriptorCheckRelease := uint8(nameCheckRelease)
	if v.release >= 7 { // every HotSpot checks the descriptor from class version 51 on
		descriptorCheckRelease = 0
	}
	for index := range v.pool.ListEntries(classfile.TagNameAndType) {
		name, descriptor := v.pool.ReadNameAndType(index)
		if classfile.IsMethodDescriptor(v.pool.ReadUTF8(descriptor)) {
			v.checkSyntax(name, methodName, nameCheckRelease)
			v.checkSyntax(descriptor, methodDescriptor, descriptorCheckRelease)
		} else {
			v.checkSyntax(name, fieldName, nameCheckRelease)
			v.checkSyntax(descriptor, fieldDescriptor, descriptorCheckRelease)
		}
	}
}

func (v *Verifier) checkMethodRefs(tag classfile.Tag) {
	for index := range v.pool.ListEntries(tag) {
		_, nameIndex, descriptor := v.pool.ReadMemberRef(index)
		v.checkSyntax(descriptor, methodDescriptor, 0)
		v.checkSyntax(nameIndex, methodName, 0)
		if v.entries[nameIndex].validSyntaxes.contains(ordinaryName) {
			continue
		}
		name := v.pool.ReadUTF8(nameIndex)
		if isInitializerName(name) && (!strings.HasSuffix(v.pool.ReadUTF8(descriptor), ")V") ||
			name != classfile.Constructor && tag == classfile.TagMethod) {
			v.Failf(`constant pool entry #%d: invalid method reference %.200q: a name that starts with "<" must be `+
				"<init> and return void", index, name+v.pool.ReadUTF8(descriptor))
		}
	}
}

func (v *Verifier) checkMethodHandle(index classfile.Index) {
	op, member := v.pool.ReadMethodHandle(index)
	_, name, _ := v.pool.ReadMemberRef(member)
	switch {
	case op.IsFieldAccess(), op == classfile.InvokeInterface:
	case (op == classfile.New) != (v.pool.ReadUTF8(name) == classfile.Constructor):
		v.Failf("constant pool entry #%d: reference_kind %d is invalid for method %.200q",
			index, op.GetReferenceKind(), v.pool.ReadUTF8(name))
	case v.release < 8 && v.pool.GetTag(member) == classfile.TagInterfaceMethod:
		v.FailTag(member, "Methodref")
	}
}

func (v *Verifier) checkDynamics(tag classfile.Tag, expected syntax) {
	for index := range v.pool.ListEntries(tag) {
		bootstrapIndex, _, descriptor := v.pool.ReadDynamic(index)
		v.requiredBootstrapCount = max(v.requiredBootstrapCount, bootstrapIndex+1)
		v.checkSyntax(descriptor, expected, nameCheckRelease)
	}
}

func (v *Verifier) failBootstrapCount(count int) {
	v.Failf("the constant pool has bootstrap_method_attr_index %d, but there are %d bootstrap methods",
		v.requiredBootstrapCount-1, count)
}
