package classfile

import "strings"

// Op is an opcode (JVMS chapter 6).
type Op uint8

// operandFormat is the layout of the bytes that follow an opcode.
type operandFormat uint8

const (
	noOperand operandFormat = iota
	signedByte
	signedShort
	byteIndex
	byteIndexAndByte
	shortIndex
	shortIndexAndByte
	shortIndexAndShort
	shortOffset
	intOffset
	variableLength
)

// opProperty holds what interpreters read for each instruction, in a form that needs no bounds check or parsing.
type opProperty struct {
	pops, pushes           uint8
	format                 operandFormat
	isBranch, fallsThrough bool
}

var opProperties = func() (properties [256]opProperty) {
	for op := range opcodeTable {
		row := &opcodeTable[op]
		properties[op] = opProperty{
			pops:         countStackSlots(row.pops),
			pushes:       countStackSlots(row.pushes),
			isBranch:     row.format == shortOffset || row.format == intOffset,
			format:       row.format,
			fallsThrough: row.fallsThrough,
		}
	}
	return properties
}()

func countStackSlots(types string) (count uint8) {
	for i := range len(types) {
		if types[i] != '?' {
			count += uint8(CountSlots(types[i : i+1]))
		}
	}
	return count
}

// GetMnemonic returns the name of the instruction in the JVMS, or "reserved".
func (op Op) GetMnemonic() string {
	if int(op) >= len(opcodeTable) {
		return "reserved"
	}
	return opcodeTable[op].mnemonic
}

// GetStackEffect returns the number of slots that op pops and pushes regardless of its operands.
// bytecode.GetStackEffect adds those that a descriptor or a dimension count determines.
func (op Op) GetStackEffect() (pops, pushes int) {
	return int(opProperties[op].pops), int(opProperties[op].pushes)
}

// GetStackTypes returns the values that op pops and pushes, in the notation of opcodeTable.
func (op Op) GetStackTypes() (pops, pushes string) {
	return opcodeTable[op].pops, opcodeTable[op].pushes
}

// FallsThrough reports whether the next instruction can execute after op.
func (op Op) FallsThrough() bool { return opProperties[op].fallsThrough }

// IsBranch reports whether op has exactly one branch target.
func (op Op) IsBranch() bool { return opProperties[op].isBranch }

// IsSwitch reports whether op is tableswitch or lookupswitch.
func (op Op) IsSwitch() bool { return op == TableSwitch || op == LookupSwitch }

// IsSubroutineCall reports whether op is jsr or jsr_w.
func (op Op) IsSubroutineCall() bool { return op == Jsr || op == JsrW }

// IsReturn reports whether op returns from the method.
func (op Op) IsReturn() bool { return IReturn <= op && op <= Return }

// IsInvoke reports whether op invokes a method reference. That excludes invokedynamic.
func (op Op) IsInvoke() bool { return InvokeVirtual <= op && op <= InvokeInterface }

// IsFieldAccess reports whether op reads or writes a field.
func (op Op) IsFieldAccess() bool { return GetStatic <= op && op <= PutField }

// HasConstantOperand reports whether the operand of op is a constant pool index.
func (op Op) HasConstantOperand() bool {
	format := opProperties[op].format
	return op == Ldc || shortIndex <= format && format <= shortIndexAndShort
}

// IsLoad reports whether op is the general form of a load from a local variable.
func (op Op) IsLoad() bool { return ILoad <= op && op <= ALoad }

// IsStore reports whether op is the general form of a store to a local variable.
func (op Op) IsStore() bool { return IStore <= op && op <= AStore }

// IsDupOrSwap reports whether op duplicates or swaps operand stack slots.
func (op Op) IsDupOrSwap() bool { return Dup <= op && op <= Swap }

// Accepts reports whether op can use a member reference with the given tag.
// New stands for a constructor call, as in a method handle.
func (op Op) Accepts(tag Tag) bool {
	switch op {
	case GetStatic, PutStatic, GetField, PutField:
		return tag == TagField
	case InvokeVirtual, New:
		return tag == TagMethod
	case InvokeInterface:
		return tag == TagInterfaceMethod
	}
	return op.IsInvoke() && (tag == TagMethod || tag == TagInterfaceMethod)
}

// SelectForType returns the variant of the int instruction op for the type descriptor:
// IAdd.SelectForType("J") is ladd, and IReturn.SelectForType("V") is return.
func (op Op) SelectForType(descriptor string) Op {
	offset := strings.IndexByte("JFDLV", strings.ReplaceAll(descriptor[:1], "[", "L")[0]) + 1
	if (op == IALoad || op == IAStore) && offset == 0 {
		offset = map[string]int{"Z": 5, "B": 5, "C": 6, "S": 7}[descriptor]
	}
	return op + Op(offset)
}
