package main

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"tass/classfile"
)

// mutant is a class file with one change.
type mutant struct {
	name, operator string
	data           []byte
}

// mutator changes the bytes of file in place.
type mutator struct {
	*rand.Rand
	file *classfile.File
	// method is a random method. Its Code attribute has the body codeBody, and in is a random instruction at pc.
	method   *classfile.Member
	codeBody []byte
	code     classfile.Code
	pc       int
	in       classfile.Instruction
}

var operators = []struct {
	name  string
	apply func(m *mutator)
}{
	{"opcode", (*mutator).replaceOpcode},
	{"similar opcode", func(m *mutator) { m.changeByte(m.getInstruction()[:1]) }},
	{"operand", func(m *mutator) { m.changeByte(m.getInstruction()[1:]) }},
	{"referenced constant", (*mutator).replaceConstant},
	{"deleted instruction", func(m *mutator) { clear(m.getInstruction()) }},
	{"swapped instructions", (*mutator).swapInstructions},
	{"max_stack or max_locals", func(m *mutator) { m.codeBody[1+2*m.IntN(2)]-- }},
	{"exception table", func(m *mutator) { m.changeByte(m.code.Handlers) }},
	{"StackMapTable", func(m *mutator) { m.changeByte(m.code.Attributes.Find(&m.file.Pool, "StackMapTable")) }},
	{"attribute of Code", func(m *mutator) { m.changeByte(m.code.Attributes) }},
	{"attribute of the class", func(m *mutator) { m.changeByte(m.file.Attributes) }},
	{"attribute name", (*mutator).renameAttribute},
	{"member", func(m *mutator) { m.changeByte(m.pickMemberHeader()) }},
	{"access flag", func(m *mutator) { m.pickMemberHeader()[m.IntN(2)] ^= 1 << m.IntN(8) }},
	{"constant", func(m *mutator) { m.changeByte(m.file.Pool.ReadRawEntry(m.pickIndex())) }},
	{"text", (*mutator).replaceCharacter},
	{"version", func(m *mutator) { m.setRelease(1 + m.IntN(8)) }},
	{"any byte", func(m *mutator) { m.changeByte(m.file.Data[8:]) }},
}

// createMutant applies a random operator to a copy of original. It keeps the name of the class.
func createMutant(random *rand.Rand, original *classfile.File) mutant {
	for {
		f, _ := classfile.Parse(slices.Clone(original.Data))
		m := mutator{Rand: random, file: f}
		// Type inference gets its share of the code of new compilers.
		if f.Version.GetRelease() > 6 && f.Pool.GetRequiredRelease() == 0 && random.IntN(4) == 0 {
			m.setRelease(5 + random.IntN(2))
		}
		m.pickInstruction()
		unchanged := slices.Clone(f.Data)
		operator := pickElement(random, operators)
		operator.apply(&m)
		parsed, err := classfile.Parse(f.Data)
		if !bytes.Equal(f.Data, unchanged) && (err != nil || parsed.GetName() == original.GetName()) {
			return mutant{original.GetName(), operator.name, f.Data}
		}
	}
}

func (m *mutator) setRelease(release int) {
	binary.BigEndian.PutUint16(m.file.Data[6:], classfile.GetVersion(release).Major)
}

// pickInstruction uses a detached nop instruction if the method that it picks has no code.
func (m *mutator) pickInstruction() {
	m.codeBody, m.code, m.in = make([]byte, 4), classfile.Code{Bytes: []byte{0}}, classfile.Instruction{Next: 1}
	if len(m.file.Methods) == 0 {
		return
	}
	m.method = &m.file.Methods[m.IntN(len(m.file.Methods))]
	for range 2 { // prefers long methods, which have branches
		if other := &m.file.Methods[m.IntN(len(m.file.Methods))]; len(other.Attributes) > len(m.method.Attributes) {
			m.method = other
		}
	}
	if body := m.method.Attributes.Find(&m.file.Pool, "Code"); body != nil {
		m.codeBody = body
		m.code, _ = m.file.ParseCode(m.method, body)
		count := 0
		for pc, in := range m.code.ListInstructions {
			count++
			if m.IntN(count) == 0 {
				m.pc, m.in = pc, in
			}
		}
	}
}

func (m *mutator) getInstruction() []byte { return m.code.Bytes[m.pc:m.in.Next] }

func (m *mutator) pickIndex() classfile.Index { return classfile.Index(m.IntN(m.file.Pool.Len())) }

// pickMemberHeader returns the first bytes of a member or, for a class without any, detached bytes.
func (m *mutator) pickMemberHeader() []byte {
	members := slices.Collect(m.file.ListMembers())
	if len(members) == 0 {
		return make([]byte, 2)
	}
	member := pickElement(m.Rand, members)
	return m.file.Data[member.Start:min(member.End, member.Start+16)]
}

func (m *mutator) changeByte(data []byte) {
	if len(data) == 0 {
		return
	}
	switch b := &data[m.IntN(len(data))]; m.IntN(4) {
	case 0:
		*b = byte(m.Uint32())
	case 1:
		*b ^= 1 << m.IntN(8)
	default:
		*b += byte(m.IntN(7) - 3)
	}
}

// replaceOpcode keeps the length of the instruction.
func (m *mutator) replaceOpcode() {
	for range 100 {
		m.code.Bytes[m.pc] = byte(m.IntN(int(classfile.JsrW) + 1))
		if m.code.DecodeInstruction(m.pc).Next == m.in.Next {
			return
		}
	}
}

// replaceConstant makes the instruction refer to another entry with the same tag.
func (m *mutator) replaceConstant() {
	instruction, pool := m.getInstruction(), &m.file.Pool
	for i := 0; i < 100 && len(instruction) >= 3 && m.in.Op >= classfile.GetStatic; i++ {
		if index := m.pickIndex(); pool.GetTag(index) == pool.GetTag(classfile.Index(m.in.Operand)) {
			binary.BigEndian.PutUint16(instruction[1:], uint16(index))
			return
		}
	}
}

// renameAttribute gives an attribute the name of another one, so that it is misplaced, repeated or malformed.
func (m *mutator) renameAttribute() {
	lists := []classfile.Attributes{m.file.Attributes, m.code.Attributes}
	if m.method != nil {
		lists = append(lists, m.method.Attributes)
	}
	var names [][]byte
	for _, list := range lists {
		for _, body := range list.ListByNameIndex() {
			const headerSize = 6
			names = append(names, m.file.Data[m.file.GetOffset(body)-headerSize:][:2])
		}
	}
	if len(names) > 0 {
		copy(pickElement(m.Rand, names), pickElement(m.Rand, names))
	}
}

func (m *mutator) swapInstructions() {
	if m.in.Next < len(m.code.Bytes) {
		second := m.code.Bytes[m.in.Next:m.code.DecodeInstruction(m.in.Next).Next]
		copy(m.code.Bytes[m.pc:], slices.Concat(second, m.getInstruction()))
	}
}

func (m *mutator) replaceCharacter() {
	const headerSize = 3
	if index := m.pickIndex(); m.file.Pool.ReadUTF8(index) != "" {
		text := m.file.Pool.ReadRawEntry(index)[headerSize:]
		text[m.IntN(len(text))] = pickElement(m.Rand, []byte("./;[<>()-IJVLZx1\x00\xC3"))
	}
}
