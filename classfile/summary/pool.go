package summary

import (
	"tass/classfile"
	"tass/classfile/verify"
)

// poolEntry caches what the scanner has computed for a constant pool entry.
type poolEntry struct {
	// hash is the HashName of a UTF8 entry, or the MemberKey of a member reference.
	hash uint64
	// lastRefKey packs the receiver, kind and flags of the last use of a member reference.
	lastRefKey uint32
	// isDeclared means that the classes in a descriptor have been emitted as RefDeclaration.
	isDeclared bool
}

// hashUTF8 returns the HashName of the UTF8 entry at index.
func (s *scanner) hashUTF8(index classfile.Index) uint64 {
	if hash := s.poolEntries[index].hash; hash != 0 {
		return hash
	}
	return s.storeHash(index)
}

func (s *scanner) storeHash(index classfile.Index) uint64 {
	hash := HashName(s.pool.ReadUTF8(index))
	s.poolEntries[index].hash = hash
	return hash
}

func (s *scanner) computeMemberKey(name, descriptor classfile.Index, isMethod bool) MemberKey {
	return combineHashes(s.hashUTF8(name), s.hashUTF8(descriptor), isMethod)
}

// readClass returns the class, or the element class of the array, that the Class entry at index names.
func (s *scanner) readClass(index classfile.Index) ClassNameIndex {
	return getClassOfType(s.verifier.ReadClassType(index))
}

func (s *scanner) readMethodType(index classfile.Index) *verify.Descriptor {
	return s.verifier.ReadDescriptor(s.pool.ReadUTF8Index(index, classfile.TagMethodType))
}

func getClassOfType(t verify.Type) ClassNameIndex { return ClassNameIndex(t.GetClass()) }
