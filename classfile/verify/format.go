package verify

import (
	"slices"
	"strings"

	"tass/classfile"
)

// CheckFormat checks the current class as HotSpot does when it loads one (JVMS 4.8), except for the Code attributes.
// classfile.Parse omits these checks so that it can read stubs.
func (v *Verifier) CheckFormat() {
	v.checkHeader()
	v.checkConstants()
	f := v.file
	for i := range f.Fields {
		field := &f.Fields[i]
		v.checkEntrySyntax(field.Name, fieldName)
		v.checkEntrySyntax(field.Descriptor, fieldDescriptor)
		if !areValidFieldFlags(field.Flags, f.Flags, v.release) {
			v.Failf("field %s: invalid access_flags 0x%04X", v.formatName(field), field.Flags)
		}
		v.checkAttributes(field.Attributes, inField, field)
	}
	for i := range f.Methods {
		v.checkMethodDeclaration(&f.Methods[i])
	}
	attributes := v.checkAttributes(f.Attributes, inClass, nil)
	if f.IsRepaired {
		v.failFormatSince(9, "invalid EnclosingMethod attribute: expected attribute_length=4")
	}
	if attributes.contains(nestHostAttribute) && attributes.contains(nestMembersAttribute) {
		v.failFormatSince(11, "the class has both a NestHost and a NestMembers attribute")
	}
	if v.requiredBootstrapCount > 0 && !attributes.contains(bootstrapMethodsAttribute) {
		v.failBootstrapCount(0)
	}
}

func (v *Verifier) checkHeader() {
	f := v.file
	release, super := v.release, f.Pool.ReadClassName(f.Super)
	switch {
	case release >= 12 && f.Version.Minor != 0 && !f.Version.IsPreview():
		v.Failf("invalid class version %s: expected minor_version 0 or 65535", f.Version)
	case f.Pool.GetRequiredRelease() > release:
		v.Failf("the constant pool has a tag that requires Java %d, but the class version is %s",
			f.Pool.GetRequiredRelease(), f.Version)
	case strings.HasPrefix(f.GetName(), "["):
		v.Failf("invalid class name %q", classfile.DecodeModifiedUTF8(f.GetName()))
	case !areValidClassFlags(f.Flags, release):
		v.Failf("invalid class access_flags 0x%04X", f.Flags)
	case strings.HasPrefix(super, "["), f.Flags.HasAny(classfile.Interface) && super != classfile.Object:
		v.Failf("invalid superclass %s", classfile.ToBinaryName(super))
	}
	interfaces := make([]Type, 0, 16)
	for i := range f.Interfaces.Len() {
		interfaces = append(interfaces, v.ReadClassType(f.Interfaces.GetIndex(i)))
	}
	if slices.ContainsFunc(interfaces, Type.IsArray) || sortAndFindDuplicate(interfaces) {
		v.Failf("a superinterface is an array type, or is listed twice")
	}
}

func sortAndFindDuplicate[T ~uint32 | ~uint64](values []T) bool {
	if len(values) < 2 {
		return false
	}
	slices.Sort(values)
	for i := 1; i < len(values); i++ {
		if values[i] == values[i-1] {
			return true
		}
	}
	return false
}

func (v *Verifier) checkMethodDeclaration(method *classfile.Member) {
	v.checkEntrySyntax(method.Name, methodName)
	v.checkEntrySyntax(method.Descriptor, methodDescriptor)
	descriptor := v.pool.ReadUTF8(method.Descriptor)
	var isValid bool
	var minRelease uint8
	switch v.pool.ReadUTF8(method.Name) {
	case classfile.ClassInitializer:
		isValid = strings.HasSuffix(descriptor, ")V")
		if isValid && v.release >= 7 {
			isValid, minRelease = method.Flags.HasAny(accStatic) && descriptor == "()V", 9
		}
	case classfile.Constructor:
		isValid = areValidConstructorFlags(method.Flags, v.file.Flags, v.release) && strings.HasSuffix(descriptor, ")V")
	default:
		isValid = areValidMethodFlags(method.Flags, v.file.Flags, v.release)
	}
	if !isValid && v.hasOnlyVisibilityConflict(method) {
		minRelease = 9
	}
	if !isValid {
		v.failFormatSince(minRelease, "method %s: invalid descriptor or access_flags (0x%04X)",
			v.formatName(method), method.Flags)
	}
	v.checkAttributes(method.Attributes, inMethod, method)
}

// hasOnlyVisibilityConflict reports whether the flags of a method are invalid in a way that Java 8 accepts: it
// allows several visibilities on a constructor, and on an interface method before class version 52.
func (v *Verifier) hasOnlyVisibilityConflict(method *classfile.Member) bool {
	flags, classFlags := method.Flags&^visibilityFlags|accPublic, v.file.Flags
	if v.pool.ReadUTF8(method.Name) == classfile.Constructor {
		return hasConflictingVisibility(method.Flags) && areValidConstructorFlags(flags, classFlags, v.release)
	}
	return classFlags.HasAny(accInterface) && v.release < 8 && method.Flags.HasAny(accPublic) &&
		areValidMethodFlags(flags, classFlags, v.release)
}
