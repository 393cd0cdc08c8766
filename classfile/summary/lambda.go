package summary

import (
	"tass/classfile"
	"tass/classfile/verify"
)

// The indexes of the static arguments that both bootstrap methods of LambdaMetafactory take.
const (
	erasedTypeArgument = iota
	implementationArgument
	instantiatedTypeArgument
	fixedArgumentCount
)

// checkLambdaArguments reports whether the static arguments of a call site have the types that LambdaMetafactory takes.
func (s *scanner) checkLambdaArguments(arguments classfile.Indexes) bool {
	hasTag := func(i int, tag classfile.Tag) bool { return s.pool.GetTag(arguments.GetIndex(i)) == tag }
	if arguments.Len() >= fixedArgumentCount && hasTag(erasedTypeArgument, classfile.TagMethodType) &&
		hasTag(implementationArgument, classfile.TagMethodHandle) &&
		hasTag(instantiatedTypeArgument, classfile.TagMethodType) {
		return true
	}
	for i := range min(arguments.Len(), fixedArgumentCount) {
		if hasTag(i, classfile.TagDynamic) {
			return false // its value is not known
		}
	}
	s.verifier.FailCallSite("expected a MethodType, a MethodHandle and a MethodType as arguments of LambdaMetafactory")
	return false
}

// scanLambda emits the interfaces that the object from a lambda call site implements, and the type adaptations that
// LambdaMetafactory checks when it links the call site.
func (s *scanner) scanLambda(name classfile.Index, callSite *verify.Descriptor, arguments classfile.Indexes) {
	v := &s.verifier
	erasedIndex := s.pool.ReadUTF8Index(arguments.GetIndex(erasedTypeArgument), classfile.TagMethodType)
	erased := v.ReadDescriptor(erasedIndex)
	instantiated := s.readMethodType(arguments.GetIndex(instantiatedTypeArgument))
	op, member := s.pool.ReadMethodHandle(arguments.GetIndex(implementationArgument))
	owner, _, descriptor := s.pool.ReadMemberRef(member)
	implementation := v.ReadDescriptor(descriptor)
	if v.Err() != nil {
		return
	}
	key := s.computeMemberKey(name, erasedIndex, true)
	s.emitRef(Ref{Key: key, Owner: getClassOfType(callSite.Result), Kind: RefLambda})
	for i := fixedArgumentCount; i < arguments.Len(); i++ {
		if marker := arguments.GetIndex(i); s.pool.GetTag(marker) == classfile.TagClass {
			s.emitRef(Ref{Key: key, Owner: s.readClass(marker), Kind: RefLambda})
		}
	}

	var buffers [2][16]verify.Type
	actual := append(append(buffers[0][:0], callSite.Parameters...), instantiated.Parameters...)
	formal := buffers[1][:0]
	if op != classfile.InvokeStatic && op != classfile.New {
		formal = append(formal, v.ReadClassType(owner))
	}
	s.emitAdaptations(actual, append(formal, implementation.Parameters...))
	s.emitAdaptations(instantiated.Parameters, erased.Parameters)
}

// findLambdaReceiver returns the receiver class of a method reference: the first captured value, or else the first
// parameter.
func (s *scanner) findLambdaReceiver(callSite *verify.Descriptor, arguments classfile.Indexes) verify.ClassID {
	types := callSite.Parameters
	if len(types) == 0 {
		types = s.readMethodType(arguments.GetIndex(instantiatedTypeArgument)).Parameters
	}
	if len(types) == 0 || types[0].IsArray() {
		return 0
	}
	return types[0].GetClass()
}

// emitAdaptations pairs from and to by parameter, not by slot, since boxing changes the number of slots.
func (s *scanner) emitAdaptations(from, to []verify.Type) {
	for len(from) > 0 && len(to) > 0 {
		switch {
		case from[0] == verify.SecondSlot:
			from = from[1:]
		case to[0] == verify.SecondSlot:
			to = to[1:]
		default:
			if s.verifier.NeedsSubtypeCheck(from[0], to[0]) {
				source, target := getClassOfType(from[0]), getClassOfType(to[0])
				s.emitRef(Ref{Owner: target, OperandType: source, Kind: RefLambdaAdaptation, Flags: InBootstrap})
			}
			from, to = from[1:], to[1:]
		}
	}
}

// ReadLambda returns the name and the descriptors of the method that the object from a lambda call site implements.
// callSite is the Constant of a RefLambda site.
func ReadLambda(
	f *classfile.File, bootstraps []classfile.Bootstrap, callSite classfile.Index,
) (name string, descriptors []string) {
	bootstrapIndex, nameIndex, _ := f.Pool.ReadDynamic(callSite)
	arguments := bootstraps[bootstrapIndex].Arguments
	for i := range arguments.Len() {
		// The method types after the fixed arguments are bridges.
		descriptor := f.Pool.ReadNamedConstant(arguments.GetIndex(i), classfile.TagMethodType)
		if descriptor != "" && i != instantiatedTypeArgument {
			descriptors = append(descriptors, descriptor)
		}
	}
	return f.Pool.ReadUTF8(nameIndex), descriptors
}
