package classfile

import "iter"

// Instruction is a decoded instruction. The short and wide forms of loads and stores are normalized to the general
// form, ldc_w to ldc, and iconst_<i> and sipush to bipush.
type Instruction struct {
	Op Op
	// Operand is the local variable index, constant pool index, pushed integer or absolute branch target.
	Operand int
	// Next is the pc of the following instruction.
	Next int
}

// decodeRule decodes an opcode without conditional branches, which the processor would mispredict.
// The operand is the next two bytes as a signed integer, shifted and masked, plus implicitOperand.
type decodeRule struct {
	op Op
	// size is zero for the instructions that decodeIrregular handles.
	size, shift     uint8
	implicitOperand int32
	// mask is -1 for a signed operand. pcMask is -1 for an operand that is relative to the pc.
	mask, pcMask int32
}

var decodeRules = func() (rules [256]decodeRule) {
	formats := [...]decodeRule{
		noOperand:          {size: 1},
		signedByte:         {size: 2, shift: 8, mask: -1},
		signedShort:        {size: 3, mask: -1},
		byteIndex:          {size: 2, shift: 8, mask: 0xFF},
		byteIndexAndByte:   {size: 3, shift: 8, mask: 0xFF},
		shortIndex:         {size: 3, mask: 0xFFFF},
		shortIndexAndByte:  {size: 4, mask: 0xFFFF},
		shortIndexAndShort: {size: 5, mask: 0xFFFF},
		shortOffset:        {size: 3, mask: -1, pcMask: -1},
		intOffset:          {},
		variableLength:     {},
	}
	for op := range opcodeTable {
		rule := &rules[op]
		*rule = formats[opcodeTable[op].format]
		rule.op, rule.implicitOperand = normalizeOp(Op(op))
	}
	return rules
}()

// normalizeOp returns the general form of op, and the operand that op implies.
func normalizeOp(op Op) (general Op, implicitOperand int32) {
	switch {
	case IConstM1 <= op && op <= IConst5:
		return BIPush, int32(op) - int32(IConst0)
	case ILoad0 <= op && op <= ALoad3:
		return ILoad + (op-ILoad0)/4, int32(op-ILoad0) % 4
	case IStore0 <= op && op <= AStore3:
		return IStore + (op-IStore0)/4, int32(op-IStore0) % 4
	case op == SIPush:
		return BIPush, 0
	case op == LdcW:
		return Ldc, 0
	}
	return op, 0
}

// DecodeInstruction decodes the instruction at pc. Next is zero if the instruction is invalid or truncated.
func (code *Code) DecodeInstruction(pc int) Instruction {
	b := code.Bytes
	rule := &decodeRules[b[pc]]
	next := pc + int(rule.size)
	if rule.size == 0 {
		return decodeIrregular(b, pc)
	} else if next > len(b) {
		return Instruction{}
	}
	var raw int32
	if rest := b[pc:]; len(rest) > 2 {
		raw = int32(int16(uint16(rest[1])<<8 | uint16(rest[2])))
	} else if len(rest) == 2 {
		raw = int32(int8(rest[1])) << 8
	}
	return Instruction{rule.op, rule.computeOperand(raw, pc), next}
}

// DecodeCommonInstruction is DecodeInstruction for the instructions that have a fixed length and precede at least
// two more bytes. It is small enough to be inlined. If Next is not above pc, DecodeInstruction is needed. Next can
// also exceed the code.
func DecodeCommonInstruction(b *[3]byte, pc int) Instruction {
	rule := &decodeRules[b[0]]
	return Instruction{rule.op, rule.computeOperand(int32(int8(b[1]))<<8|int32(b[2]), pc), pc + int(rule.size)}
}

func (rule *decodeRule) computeOperand(raw int32, pc int) int {
	return int(raw>>(rule.shift&31)&rule.mask + rule.implicitOperand + int32(pc)&rule.pcMask)
}

// decodeIrregular decodes an instruction that has a variable length or a 32-bit offset.
func decodeIrregular(b []byte, pc int) Instruction {
	c := Cursor{Data: b, Offset: pc}
	in := Instruction{Op: Op(c.ReadU1())}
	switch in.Op {
	case GotoW, JsrW:
		in.Operand = pc + c.readS4()
	case Wide:
		in.Op = Op(c.ReadU1())
		in.Operand = int(c.ReadU2())
		if in.Op == IInc {
			c.ReadBytes(2)
		} else if !in.Op.IsLoad() && !in.Op.IsStore() && in.Op != Ret {
			return Instruction{}
		}
	case TableSwitch, LookupSwitch:
		c.ReadBytes(-c.Offset & 3) // padding
		in.Operand = pc + c.readS4()
		if in.Op == TableSwitch {
			low, high := c.readS4(), c.readS4()
			c.ReadBytes(4 * (high - low + 1))
			c.Failed = c.Failed || high < low
		} else {
			c.ReadBytes(8 * c.readS4())
		}
	default:
		return Instruction{}
	}
	if c.Failed {
		return Instruction{}
	}
	in.Next = c.Offset
	return in
}

// ListSwitchCases yields the key and target of each case of the switch instruction in at pc.
// The default target is in.Operand.
func (code *Code) ListSwitchCases(pc int, in Instruction) iter.Seq2[int, int] {
	return func(yield func(key, target int) bool) {
		b := code.Bytes
		table := (pc + 4) &^ 3
		if in.Op == TableSwitch {
			key := decodeS4(b, table+4)
			for offset := table + 12; offset < in.Next && yield(key, pc+decodeS4(b, offset)); offset += 4 {
				key++
			}
			return
		}
		for offset := table + 8; offset < in.Next; offset += 8 {
			if !yield(decodeS4(b, offset), pc+decodeS4(b, offset+4)) {
				return
			}
		}
	}
}

// GetDimensions returns the dimensions operand of the multianewarray instruction at pc.
func (code *Code) GetDimensions(pc int) int { return int(code.Bytes[pc+3]) }

// ListInstructions yields each instruction with its pc. It stops at the first invalid instruction.
func (code *Code) ListInstructions(yield func(int, Instruction) bool) {
	for pc := 0; pc < len(code.Bytes); {
		in := code.DecodeInstruction(pc)
		if in.Next == 0 || !yield(pc, in) {
			return
		}
		pc = in.Next
	}
}
