package verify

import (
	"encoding/binary"
	"strings"

	"tass/classfile"
)

// location is a set of the structures that can have an attribute.
type location uint8

const (
	inClass location = 1 << iota
	inField
	inMethod
	inCode
	inRecordComponent
	inDeclaration = inClass | inField | inMethod
)

// attributeKind identifies an attribute that HotSpot reads. Zero means that a name has not been looked up.
type attributeKind uint8

const (
	codeAttribute attributeKind = iota + 1
	lineNumberTableAttribute
	localVariableTableAttribute
	localVariableTypeTableAttribute
	stackMapTableAttribute
	signatureAttribute
	sourceFileAttribute
	innerClassesAttribute
	constantValueAttribute
	exceptionsAttribute
	methodParametersAttribute
	bootstrapMethodsAttribute
	enclosingMethodAttribute
	nestHostAttribute
	nestMembersAttribute
	permittedSubclassesAttribute
	recordAttribute
	syntheticAttribute
	deprecatedAttribute
	firstOpaqueAttribute
	unknownAttribute = attributeKind(len(attributeRules) - 1)
)

const never = anyLaterRelease

// attributeRules says where HotSpot reads an attribute, and from which class version on (JVMS 4.7).
var attributeRules = [...]struct {
	name       string
	locations  location
	minRelease uint8
	// uniqueSince is the first release of HotSpot that rejects a second attribute of the kind.
	uniqueSince uint8
}{
	codeAttribute:                   {"Code", inMethod, 0, 0},
	lineNumberTableAttribute:        {"LineNumberTable", inCode, 0, never},
	localVariableTableAttribute:     {"LocalVariableTable", inCode, 0, never},
	localVariableTypeTableAttribute: {"LocalVariableTypeTable", inCode, 5, never},
	stackMapTableAttribute:          {"StackMapTable", inCode, 6, 0},
	signatureAttribute:              {"Signature", inDeclaration | inRecordComponent, 5, 9},
	sourceFileAttribute:             {"SourceFile", inClass, 0, 0},
	innerClassesAttribute:           {"InnerClasses", inClass, 0, 0},
	constantValueAttribute:          {"ConstantValue", inField, 0, 0},
	exceptionsAttribute:             {"Exceptions", inMethod, 0, 0},
	methodParametersAttribute:       {"MethodParameters", inMethod, 0, 0},
	bootstrapMethodsAttribute:       {"BootstrapMethods", inClass, 7, 0},
	enclosingMethodAttribute:        {"EnclosingMethod", inClass, 5, 0},
	nestHostAttribute:               {"NestHost", inClass, 11, 0},
	nestMembersAttribute:            {"NestMembers", inClass, 11, 0},
	permittedSubclassesAttribute:    {"PermittedSubclasses", inClass, 17, 0},
	recordAttribute:                 {"Record", inClass, 16, 0},
	syntheticAttribute:              {"Synthetic", inDeclaration, 0, never},
	deprecatedAttribute:             {"Deprecated", inDeclaration, 0, never},
	firstOpaqueAttribute:            {"SourceDebugExtension", inClass, 0, 9},
	{"RuntimeVisibleAnnotations", inDeclaration | inRecordComponent, 5, 9},
	{"RuntimeInvisibleAnnotations", inDeclaration | inRecordComponent, 5, 9},
	{"RuntimeVisibleTypeAnnotations", inDeclaration | inRecordComponent, 5, 0},
	{"RuntimeInvisibleTypeAnnotations", inDeclaration | inRecordComponent, 5, 0},
	{"RuntimeVisibleParameterAnnotations", inMethod, 5, 9},
	{"RuntimeInvisibleParameterAnnotations", inMethod, 5, 9},
	{"AnnotationDefault", inMethod, 5, 9},
	{}, // unknownAttribute
}

type attributeSet uint32

func (s attributeSet) contains(kind attributeKind) bool { return s&(1<<kind) != 0 }

// findAttributeKind looks up the name at nameIndex, and stores the result in its entry.
func (v *Verifier) findAttributeKind(nameIndex classfile.Index) attributeKind {
	if !v.CheckTag(nameIndex, classfile.TagUTF8) {
		return unknownAttribute
	}
	name, kind := v.pool.ReadUTF8(nameIndex), codeAttribute
	for kind < unknownAttribute && attributeRules[kind].name != name {
		kind++
	}
	v.entries[nameIndex].attribute = kind
	return kind
}

// checkAttributes checks the attributes that HotSpot reads, and returns their kinds. member is the field or method
// that has them, or nil.
func (v *Verifier) checkAttributes(list classfile.Attributes, l location, member *classfile.Member) attributeSet {
	var seen attributeSet
	for nameIndex, body := range list.ListByNameIndex() {
		var kind attributeKind
		if int(nameIndex) < len(v.entries) {
			kind = v.entries[nameIndex].attribute
		}
		if kind == 0 {
			kind = v.findAttributeKind(nameIndex)
		}
		rule := &attributeRules[kind]
		if rule.locations&l == 0 || v.release < int(rule.minRelease) ||
			kind == constantValueAttribute && !member.Flags.HasAny(accStatic) {
			continue
		}
		if seen.contains(kind) && rule.uniqueSince != never {
			v.failFormatSince(rule.uniqueSince, "%sduplicate %s attribute", v.formatOwner(member), rule.name)
		}
		if kind != codeAttribute && !v.isValidAttribute(kind, body, member) {
			v.Failf("%sinvalid %s attribute (attribute_length=%d)", v.formatOwner(member), rule.name, len(body))
		}
		seen |= 1 << kind
	}
	return seen
}

func (v *Verifier) formatOwner(member *classfile.Member) string {
	if member == nil {
		return ""
	}
	return "member " + v.formatName(member) + ": "
}

func (v *Verifier) isValidAttribute(kind attributeKind, body []byte, member *classfile.Member) bool {
	c := classfile.Cursor{Data: body}
	isValid := true
	switch kind {
	case lineNumberTableAttribute:
		isValid = v.areValidLineNumbers(c.ReadBytes(lineNumberSize * int(c.ReadU2())))
	case localVariableTableAttribute, localVariableTypeTableAttribute:
		isValid = v.addVariables(c.ReadBytes(variableSize*int(c.ReadU2())), kind)
	case stackMapTableAttribute:
		v.stackMapTable = c.ReadBytes(len(body))
	case signatureAttribute, sourceFileAttribute:
		isValid = v.pool.GetTag(c.ReadIndex()) == classfile.TagUTF8
	case innerClassesAttribute:
		isValid = v.areValidInnerClasses(c.ReadBytes(innerClassSize * int(c.ReadU2())))
		if v.release < 5 { // HotSpot ignores trailing bytes
			c.Offset = len(body)
		}
	case constantValueAttribute:
		isValid = v.isValidFieldValue(c.ReadIndex(), member)
	case exceptionsAttribute, nestMembersAttribute, permittedSubclassesAttribute:
		classes := c.ReadIndexes()
		isValid = kind != permittedSubclassesAttribute || !v.file.Flags.HasAny(accFinal)
		for i := range classes.Len() {
			isValid = isValid && v.pool.GetTag(classes.GetIndex(i)) == classfile.TagClass
		}
	case methodParametersAttribute:
		c.ReadBytes(4 * int(c.ReadU1()))
	case bootstrapMethodsAttribute:
		isValid = v.areValidBootstraps(&c)
	case enclosingMethodAttribute:
		class, method := c.ReadIndex(), c.ReadIndex()
		isValid = v.pool.GetTag(class) == classfile.TagClass && v.isOptionalEntry(method, classfile.TagNameAndType)
	case nestHostAttribute:
		isValid = v.pool.GetTag(c.ReadIndex()) == classfile.TagClass
	case recordAttribute:
		for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
			v.checkEntrySyntax(c.ReadIndex(), fieldName)
			v.checkEntrySyntax(c.ReadIndex(), fieldDescriptor)
			v.checkAttributes(c.ReadAttributes(), inRecordComponent, nil)
		}
	case syntheticAttribute, deprecatedAttribute:
	default:
		return true
	}
	return isValid && !c.Failed && c.Offset == len(body)
}

func (v *Verifier) isOptionalEntry(index classfile.Index, tag classfile.Tag) bool {
	return index == 0 || v.pool.GetTag(index) == tag
}

func (v *Verifier) isValidFieldValue(value classfile.Index, field *classfile.Member) bool {
	descriptor := v.pool.ReadUTF8(field.Descriptor)
	switch v.pool.GetTag(value) {
	case classfile.TagString:
		return descriptor == classfile.StringType
	case classfile.TagInteger, classfile.TagFloat, classfile.TagLong, classfile.TagDouble:
		return descriptor != "" && primitiveTypes[descriptor[0]].widen() == v.getConstantType(value)
	}
	return false
}

const innerClassSize = 8

func (v *Verifier) areValidInnerClasses(table []byte) bool {
	v.innerClasses = v.innerClasses[:0]
	for ; len(table) > 0; table = table[innerClassSize:] {
		entry := binary.BigEndian.Uint64(table)
		inner, outer, name := classfile.Index(entry>>48), classfile.Index(entry>>32), classfile.Index(entry>>16)
		if v.pool.GetTag(inner) != classfile.TagClass || !v.isOptionalEntry(outer, classfile.TagClass) ||
			!v.isOptionalEntry(name, classfile.TagUTF8) || inner == outer ||
			!areValidClassFlags(classfile.Flags(uint16(entry)), v.release) {
			return false
		}
		if strings.HasPrefix(v.pool.ReadClassName(outer), "[") {
			v.failFormatSince(17, "InnerClasses: the outer class #%d is an array type", outer)
		}
		v.innerClasses = append(v.innerClasses, entry)
	}
	return v.release < 5 || !sortAndFindDuplicate(v.innerClasses)
}

func (v *Verifier) areValidBootstraps(c *classfile.Cursor) bool {
	count := int(c.ReadU2())
	if count < v.requiredBootstrapCount {
		v.failBootstrapCount(count)
	}
	for range count {
		if v.pool.GetTag(c.ReadIndex()) != classfile.TagMethodHandle {
			return false
		}
		arguments := c.ReadIndexes()
		for i := range arguments.Len() {
			if v.getConstantType(arguments.GetIndex(i)) == top {
				return false
			}
		}
	}
	return true
}
