package summary

import (
	"tass/classfile"
	"tass/classfile/verify"
)

func (s *scanner) emitRef(ref Ref) {
	index := s.addRef(ref)
	if s.detailed {
		position := s.verifier.Position
		site := Site{Ref: RefID(index), Member: s.member, PC: position.PC, Constant: position.Constant}
		s.sites = append(s.sites, site)
	}
}

// emitClassRef emits a reference to class, unless it cannot fail or the scanned class has already emitted it.
func (s *scanner) emitClassRef(kind RefKind, class ClassNameIndex, flags RefFlags) {
	isLoaded := verify.ClassID(class) == s.verifier.This || verify.ClassID(class) == s.verifier.Object
	if class == 0 || isLoaded && !kind.IsInheritance() && kind != RefInstantiation {
		return
	}
	if !s.detailed && flags&^InBootstrap == 0 && !s.markEmitted(kind, class, flags) {
		return
	}
	s.emitRef(Ref{Owner: class, Kind: kind, Flags: flags})
}

// markEmitted records a class reference in emittedKinds, and reports whether it is new for the scanned class.
func (s *scanner) markEmitted(kind RefKind, class ClassNameIndex, flags RefFlags) bool {
	emitted, bit := &s.emittedKinds[class], uint32(1)<<kind
	if flags == InBootstrap {
		bit <<= 16
	}
	if emitted.generation != s.generation {
		*emitted = kindSet{generation: s.generation}
	}
	isNew := emitted.bits&bit == 0
	emitted.bits |= bit
	return isNew
}

// emitMemberRef emits a member reference with additional flags. Unless sites are recorded, it skips a repetition
// of the previous use of the same constant pool entry, which is what most instructions are.
func (s *scanner) emitMemberRef(member *verify.MemberRef, flags RefFlags) {
	if member.IsInterfaceMethod {
		flags |= OnInterface
	} else if member.Owner.IsArray() {
		flags |= OnArray
	}
	if member.IsConstructor {
		flags |= OnConstructor
	}
	entry, kind := &s.poolEntries[member.Index], GetRefKind(member.Op)
	refKey := uint32(member.Receiver)<<16 | uint32(kind)<<8 | uint32(flags)
	if entry.lastRefKey == refKey && !s.detailed {
		return
	}
	entry.lastRefKey = refKey
	if entry.hash == 0 {
		_, name, descriptor := s.pool.ReadMemberRef(member.Index)
		entry.hash = uint64(s.computeMemberKey(name, descriptor, kind.IsCall()))
	}
	ref := Ref{
		Key: MemberKey(entry.hash), Owner: getClassOfType(member.Owner), OperandType: ClassNameIndex(member.Receiver),
		Kind: kind, Flags: flags,
	}
	if s.detailed || !s.isValidSelfReference(&ref) {
		s.emitRef(ref)
	}
}

// isValidSelfReference reports whether ref cannot fail to link because the scanned class itself implements the
// member. That holds for half of all references.
func (s *scanner) isValidSelfReference(ref *Ref) bool {
	if verify.ClassID(ref.Owner) != s.verifier.This || ref.Flags.HasAny(OnArray) {
		return false
	}
	i, found := s.declaredMembers.search(ref.Key)
	if !found {
		return false
	}
	flags := s.declaredMembers.getMember(i).Flags
	return !flags.HasAny(classfile.Abstract) && flags.HasAny(classfile.Static) == ref.Kind.IsStatic() &&
		(ref.Kind.IsField() || ref.Flags.HasAny(OnInterface) == s.file.Flags.HasAny(classfile.Interface)) &&
		(ref.Kind != InvokeInterface || !flags.HasAny(classfile.Private)) &&
		(!ref.Kind.IsWrite() || !flags.HasAny(classfile.Final) || ref.Flags.HasAny(InInitializer))
}

// emitDescriptorRefs emits a reference to each class in descriptor.
func (s *scanner) emitDescriptorRefs(kind RefKind, descriptor *verify.Descriptor, flags RefFlags) {
	s.verifier.ConsumeSteps(verify.AllocationCost * len(descriptor.Parameters))
	for _, parameter := range descriptor.Parameters {
		s.emitClassRef(kind, getClassOfType(parameter), flags)
	}
	s.emitClassRef(kind, getClassOfType(descriptor.Result), flags)
}
