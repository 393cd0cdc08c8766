package summary

import (
	"strings"

	"tass/classfile"
	"tass/classfile/verify"
)

// maxConstantDepth limits the nesting of dynamic constants, which can be cyclic.
const maxConstantDepth = 256

// scanConstant emits the references that resolving the loadable constant at index requires (JVMS 5.4.3).
func (s *scanner) scanConstant(index classfile.Index, flags RefFlags, depth int) {
	s.verifier.ConsumeSteps(verify.AllocationCost)
	switch s.pool.GetTag(index) {
	case classfile.TagInteger, classfile.TagFloat, classfile.TagLong, classfile.TagDouble:
	case classfile.TagString:
		if text := s.pool.ReadNamedConstant(index, classfile.TagString); IsClassNameLike(text) {
			s.emitRef(Ref{Key: HashString(text), Kind: RefClassNameString})
		}
	case classfile.TagClass:
		s.emitClassRef(RefClassConstant, s.readClass(index), flags)
	case classfile.TagMethodType:
		s.emitDescriptorRefs(RefClassConstant, s.readMethodType(index), flags)
	case classfile.TagMethodHandle:
		s.scanMethodHandle(index, flags, 0)
	case classfile.TagDynamic:
		s.scanDynamic(index, flags, depth)
	default:
		s.verifier.FailTag(index, "a loadable constant")
	}
}

// IsClassNameLike reports whether text has the form "a.b.Name" or "$Name".
func IsClassNameLike(text string) bool {
	initial := strings.LastIndexByte(text, '.') + 1
	if strings.HasPrefix(text, "$") {
		initial = 1
	}
	return 0 < initial && initial < len(text) && 'A' <= text[initial] && text[initial] <= 'Z' &&
		strings.IndexByte(text, ' ') < 0
}

// scanMethodHandle emits the member of the MethodHandle entry at index, and the classes in its type.
func (s *scanner) scanMethodHandle(index classfile.Index, flags RefFlags, receiver verify.ClassID) {
	descriptor := s.scanHandleMember(index, flags, receiver)
	if !descriptor.IsMethod {
		flags |= InHandle // HotSpot loads the type of a field handle, but does not check access to it
	}
	s.emitDescriptorRefs(RefClassConstant, descriptor, flags&^InLambda)
}

// scanHandleMember emits the member of the MethodHandle entry at index, and returns its descriptor.
func (s *scanner) scanHandleMember(index classfile.Index, flags RefFlags, receiver verify.ClassID) *verify.Descriptor {
	if !s.verifier.CheckTag(index, classfile.TagMethodHandle) {
		return new(verify.Descriptor)
	}
	op, memberIndex := s.pool.ReadMethodHandle(index)
	instantiates := op == classfile.New
	if instantiates {
		op = classfile.InvokeSpecial
	}
	member, descriptor := s.verifier.ReadMemberRef(op, memberIndex)
	if instantiates {
		s.emitClassRef(RefInstantiation, getClassOfType(member.Owner), flags|InHandle)
	}
	if GetRefKind(op).IsVirtual() {
		member.Receiver = receiver
	}
	s.emitMemberRef(member, flags|InHandle)
	return descriptor
}

// scanDynamic emits the references of the dynamic constant or call site at index (JVMS 5.4.3.6).
func (s *scanner) scanDynamic(index classfile.Index, flags RefFlags, depth int) {
	v := &s.verifier
	bootstrapIndex, name, descriptorIndex := s.pool.ReadDynamic(index)
	descriptor := v.ReadDescriptor(descriptorIndex)
	if bootstrapIndex >= len(s.bootstraps) {
		v.Failf("constant pool entry #%d: bootstrap_method_attr_index is %d, but there are %d bootstrap methods",
			index, bootstrapIndex, len(s.bootstraps))
	} else if depth > maxConstantDepth {
		v.Failf("constant pool entry #%d exceeds the limit of %d nested dynamic constants", index, maxConstantDepth)
	}
	if v.Err() != nil {
		return
	}
	bootstrap := s.bootstraps[bootstrapIndex]
	bootstrapClass := readBootstrapClass(s.pool, bootstrap)
	isLambda := bootstrapClass == "java/lang/invoke/LambdaMetafactory" && s.checkLambdaArguments(bootstrap.Arguments)
	// If the bootstrap method exists, so do the platform classes in its descriptor.
	s.scanHandleMember(bootstrap.Handle, flags, 0)
	s.emitDescriptorRefs(RefClassConstant, descriptor, flags)
	for i := 0; i < bootstrap.Arguments.Len() && v.Err() == nil; i++ {
		if argument := bootstrap.Arguments.GetIndex(i); isLambda && i == implementationArgument {
			s.scanMethodHandle(argument, flags|InLambda, s.findLambdaReceiver(descriptor, bootstrap.Arguments))
		} else {
			s.scanConstant(argument, flags, depth+1)
		}
	}
	if isLambda && v.Err() == nil {
		v.Position.Constant = index
		s.scanLambda(name, descriptor, bootstrap.Arguments)
	}
	// The toString of a record calls Class.getSimpleName, which loads the enclosing class.
	if bootstrapClass == "java/lang/runtime/ObjectMethods" && s.pool.ReadUTF8(name) == "toString" {
		enclosingClass, _, _ := s.file.ReadEnclosing()
		s.emitClassRef(RefClassConstant, s.internName(enclosingClass), flags)
	}
}

// readBootstrapClass returns the owner of a bootstrap method.
func readBootstrapClass(pool *classfile.Pool, bootstrap classfile.Bootstrap) string {
	_, method := pool.ReadMethodHandle(bootstrap.Handle)
	owner, _, _ := pool.ReadMemberRef(method)
	return pool.ReadClassName(owner)
}
