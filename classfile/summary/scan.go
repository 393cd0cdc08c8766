package summary

import (
	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/verify"
)

// scanner extracts the declarations and references of class files. It is the consumer of its verifier, which also
// holds the first error of the current class.
type scanner struct {
	builder
	verifier verify.Verifier
	// detailed enables the recording of Sites.
	detailed bool
	// generation counts the scanned classes. It invalidates the entries of emittedKinds.
	generation uint32

	file        *classfile.File
	pool        *classfile.Pool
	poolEntries []poolEntry // by constant pool index
	bootstraps  []classfile.Bootstrap
	// declaredMembers is empty if only one member is scanned.
	declaredMembers Members
	memberBuffer    []Member
	sorter          memberSorter

	member MemberIndex
	// initializerWriteOp is the instruction with which the current method may set a final field, or Nop.
	initializerWriteOp classfile.Op
}

// begin starts a batch that is expected to hold the classes in entries[start:end].
func (s *scanner) begin(entries []archive.Entry, start, end int) {
	s.reset()
	s.internEntryNames(entries, start, end)
	s.verifier.Reset(s)
}

// add adds the summary of f to the batch, or a ClassError if f is invalid.
func (s *scanner) add(entry int, f *classfile.File) {
	v := &s.verifier
	s.beginClass(f)
	v.CheckFormat()
	class := s.scanHeader()
	class.Entry = uint32(entry)
	class.members = s.addMemberTable()
	s.declaredMembers = s.GetMembers(&class)
	for member := range f.ListMembers() {
		if v.Err() != nil {
			break
		}
		s.member++
		s.scanMember(member)
	}
	if s.hasNameOverflow {
		v.Failf("the class exceeds the limit of 49,000 referenced class names")
	}
	rejections := v.EndClass()
	if err := v.Err(); err != nil {
		s.discardClassRefs()
		s.rejectClass(entry, f.Version, err)
		return
	}
	s.addRejections(rejections)
	s.Classes = append(s.Classes, class)
}

// addMember adds the references of one member of f, which must be valid.
func (s *scanner) addMember(f *classfile.File, index MemberIndex) {
	s.beginClass(f)
	s.member = index
	s.scanMember(index.GetDeclaration(f))
}

func (s *scanner) beginClass(f *classfile.File) {
	s.file = f
	s.pool = &f.Pool
	s.poolEntries = resizeSlice(s.poolEntries, f.Pool.Len())
	clear(s.poolEntries)
	s.bootstraps = f.AppendBootstraps(s.bootstraps[:0])
	s.declaredMembers = ""
	s.member = 0
	s.generation++
	s.verifier.BeginClass(f)
}

func (s *scanner) rejectClass(entry int, version classfile.Version, err error) {
	s.Invalid = append(s.Invalid, ClassError{uint32(entry), err.Error(), version})
}

func (s *scanner) scanHeader() Class {
	f, super := s.file, ClassNameIndex(s.verifier.Super)
	s.emitClassRef(RefSuperclass, super, 0)
	c := Class{
		Flags: f.Flags | f.Attributes.ReadDeprecationFlags(s.pool), Version: f.Version,
		Name: ClassNameIndex(s.verifier.This), Super: super, interfaces: s.addClassList(f.Interfaces),
	}
	for _, superinterface := range s.ListInterfaces(&c) {
		s.emitClassRef(RefInterface, superinterface, 0)
	}
	// The JVM ignores an attribute in a class version that predates it.
	release := f.Version.GetRelease()
	if release >= 11 {
		c.NestHost = s.internName(s.pool.ReadClassName(f.Attributes.ReadConstantIndex(s.pool, "NestHost")))
		c.nestMembers = s.addClassList(f.Attributes.ReadIndexes(s.pool, "NestMembers"))
	}
	if release >= 17 && f.Attributes.Find(s.pool, "PermittedSubclasses") != nil {
		c.Sealed = true
		c.permitted = s.addClassList(f.Attributes.ReadIndexes(s.pool, "PermittedSubclasses"))
	}
	return c
}

func (s *scanner) addClassList(classes classfile.Indexes) span {
	start := len(s.classLists)
	for i := range classes.Len() {
		s.classLists = append(s.classLists, s.readClass(classes.GetIndex(i)))
	}
	return span{uint32(start), uint32(len(s.classLists))}
}

// addMemberTable must run before any code is scanned, since isValidSelfReference searches the table.
func (s *scanner) addMemberTable() span {
	v, members := &s.verifier, s.memberBuffer[:0]
	for m := range s.file.ListMembers() {
		index, isMethod := MemberIndex(len(members)+1), len(members) >= len(s.file.Fields)
		if s.pool.ReadUTF8(m.Name) == "" || v.ReadDescriptor(m.Descriptor).IsMethod != isMethod || v.Err() != nil {
			v.Failf("member %d: invalid name %q or descriptor %.200q",
				index, s.pool.ReadUTF8(m.Name), s.pool.ReadUTF8(m.Descriptor))
			break
		}
		members = append(members, Member{s.computeMemberKey(m.Name, m.Descriptor, isMethod), m.Flags, index})
	}
	s.memberBuffer = members
	s.sorter.sortByKey(members)
	for i := 1; i < len(members); i++ {
		if members[i].Key == members[i-1].Key {
			v.Failf("duplicate member %s", s.pool.ReadUTF8(members[i].Index.GetDeclaration(s.file).Name))
		}
	}
	start := len(s.members)
	s.members = appendMembers(s.members, members)
	return span{uint32(start), uint32(len(s.members))}
}

func (s *scanner) scanMember(m *classfile.Member) {
	descriptor := s.verifier.ReadDescriptor(m.Descriptor)
	if entry := &s.poolEntries[m.Descriptor]; !entry.isDeclared || s.detailed {
		entry.isDeclared = true
		s.emitDescriptorRefs(RefDeclaration, descriptor, 0)
	}
	var code []byte
	var exceptions classfile.Indexes
	isDeprecated := false
	for name, body := range m.Attributes.All(s.pool) {
		switch name {
		case "Code":
			code = body
		case "Deprecated":
			isDeprecated = true
		case "Exceptions":
			exceptions = body[min(2, len(body)):] // skips number_of_exceptions
		}
	}
	if isDeprecated && s.declaredMembers != "" {
		i, _ := s.declaredMembers.search(s.computeMemberKey(m.Name, m.Descriptor, descriptor.IsMethod))
		addFlags(s.members[len(s.members)-len(s.declaredMembers):], i, m.Attributes.ReadDeprecationFlags(s.pool))
	}
	if !descriptor.IsMethod {
		return
	}
	for i := range exceptions.Len() {
		s.emitClassRef(RefDeclaration, s.readClass(exceptions.GetIndex(i)), 0)
	}
	s.initializerWriteOp = getInitializerWriteOp(s.pool.ReadUTF8(m.Name))
	s.verifier.VerifyMethod(m, descriptor, code)
}

func getInitializerWriteOp(methodName string) classfile.Op {
	switch methodName {
	case classfile.Constructor:
		return classfile.PutField
	case classfile.ClassInitializer:
		return classfile.PutStatic
	}
	return classfile.Nop
}
