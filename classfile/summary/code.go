package summary

import (
	"tass/classfile"
	"tass/classfile/verify"
)

// The methods in this file implement verify.Consumer.

func (s *scanner) InternClassName(name string) verify.ClassID {
	return verify.ClassID(s.internName(name))
}

func (s *scanner) InternDescriptor(index classfile.Index) uint32 {
	number, _ := s.descriptorNumbers.intern(s.hashUTF8(index))
	return number
}

func (s *scanner) AddSubtypeConstraint(from, to verify.ClassID) {
	s.emitRef(Ref{Owner: ClassNameIndex(to), OperandType: ClassNameIndex(from), Kind: RefAssignability})
}

func (s *scanner) AddCatchType(class verify.ClassID) {
	s.emitClassRef(RefCatchType, ClassNameIndex(class), 0)
}

func (s *scanner) AddClassRef(op classfile.Op, class verify.ClassID) {
	kind := RefClassConstant
	if op == classfile.New {
		kind = RefInstantiation
	}
	s.emitClassRef(kind, ClassNameIndex(class), 0)
}

func (s *scanner) AddMemberRef(ref *verify.MemberRef) {
	var flags RefFlags
	if ref.Op == s.initializerWriteOp {
		flags = InInitializer
	}
	s.emitMemberRef(ref, flags)
}

func (s *scanner) AddConstantRef(index classfile.Index) { s.scanConstant(index, 0, 0) }

func (s *scanner) AddCallSite(index classfile.Index) { s.scanDynamic(index, InBootstrap, 0) }
