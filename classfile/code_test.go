package classfile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	cf "tass/classfile"
	ct "tass/classfile/classtest"
)

// instructionSet is JVMS chapter 6 in the order of the opcodes. Each line has
// the size, the slots popped and pushed, and the instructions that share them.
// A dot marks a value that depends on the operands.
const instructionSet = `
100 nop
101 aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 iconst_4 iconst_5
102 lconst_0 lconst_1
101 fconst_0 fconst_1 fconst_2
102 dconst_0 dconst_1
201 bipush  301 sipush  201 ldc  301 ldc_w  302 ldc2_w
201 iload  202 lload  201 fload  202 dload  201 aload
101 iload_0 iload_1 iload_2 iload_3  102 lload_0 lload_1 lload_2 lload_3
101 fload_0 fload_1 fload_2 fload_3  102 dload_0 dload_1 dload_2 dload_3
101 aload_0 aload_1 aload_2 aload_3
121 iaload  122 laload  121 faload  122 daload  121 aaload baload caload saload
210 istore  220 lstore  210 fstore  220 dstore  210 astore
110 istore_0 istore_1 istore_2 istore_3  120 lstore_0 lstore_1 lstore_2 lstore_3
110 fstore_0 fstore_1 fstore_2 fstore_3  120 dstore_0 dstore_1 dstore_2 dstore_3
110 astore_0 astore_1 astore_2 astore_3
130 iastore  140 lastore  130 fastore  140 dastore  130 aastore bastore castore sastore
110 pop  120 pop2  112 dup  123 dup_x1  134 dup_x2  124 dup2  135 dup2_x1  146 dup2_x2  122 swap
121 iadd  142 ladd  121 fadd  142 dadd  121 isub  142 lsub  121 fsub  142 dsub
121 imul  142 lmul  121 fmul  142 dmul  121 idiv  142 ldiv  121 fdiv  142 ddiv
121 irem  142 lrem  121 frem  142 drem  111 ineg  122 lneg  111 fneg  122 dneg
121 ishl  132 lshl  121 ishr  132 lshr  121 iushr  132 lushr
121 iand  142 land  121 ior  142 lor  121 ixor  142 lxor  300 iinc
112 i2l  111 i2f  112 i2d  121 l2i l2f  122 l2d  111 f2i  112 f2l f2d  121 d2i  122 d2l  121 d2f  111 i2b i2c i2s
141 lcmp  121 fcmpl fcmpg  141 dcmpl dcmpg
310 ifeq ifne iflt ifge ifgt ifle
320 if_icmpeq if_icmpne if_icmplt if_icmpge if_icmpgt if_icmple if_acmpeq if_acmpne
300 goto  301 jsr  200 ret  .10 tableswitch lookupswitch
110 ireturn  120 lreturn  110 freturn  120 dreturn  110 areturn  100 return
3.. getstatic putstatic getfield putfield invokevirtual invokespecial invokestatic  5.. invokeinterface invokedynamic
301 new  211 newarray  311 anewarray  111 arraylength  110 athrow  311 checkcast instanceof
110 monitorenter monitorexit  ... wide  4.. multianewarray  310 ifnull ifnonnull  500 goto_w  501 jsr_w`

func TestOpcodeTableMatchesJVMS(t *testing.T) {
	var op cf.Op
	var properties string
	for mnemonic := range strings.FieldsSeq(instructionSet) {
		if mnemonic[0] < 'a' {
			properties = mnemonic
			continue
		}
		assertPrinted(t, mnemonic, op.GetMnemonic())
		code := cf.Code{Bytes: []byte{byte(op), 0, 0, 0, 0}}
		in := code.DecodeInstruction(0)
		if properties[0] != '.' && in.Next != int(properties[0]-'0') {
			t.Errorf("%s has size %d, expected %c", mnemonic, in.Next, properties[0])
		}
		if properties[0] != '.' && properties[0] != '1' && (&cf.Code{Bytes: code.Bytes[:in.Next-1]}).
			DecodeInstruction(0).Next != 0 {
			t.Errorf("%s is read past the end of the code", mnemonic)
		}
		// The general form that an instruction is decoded as must have its effect.
		for _, form := range []cf.Op{op, in.Op} {
			pop, push := form.GetStackEffect()
			if !strings.Contains(properties, ".") && fmt.Sprint(pop, push) != properties[1:2]+" "+properties[2:] {
				t.Errorf("%s pops %d and pushes %d, expected %s", mnemonic, pop, push, properties[1:])
			}
		}
		family, _, _ := strings.Cut(mnemonic, "_")
		isBranch := strings.HasPrefix(mnemonic, "if") || family == "goto" || family == "jsr"
		endsBlock := strings.HasSuffix(mnemonic, "return") || strings.HasSuffix(mnemonic, "switch") ||
			slices.Contains([]string{"goto", "ret", "athrow"}, family)
		if op.IsBranch() != isBranch || op.FallsThrough() == endsBlock {
			t.Errorf("%s: IsBranch is %t and FallsThrough %t", mnemonic, op.IsBranch(), op.FallsThrough())
		}
		op++
	}
	assertPrinted(t, "202", op)
	for ; op != 0; op++ {
		if (&cf.Code{Bytes: []byte{byte(op), 0, 0, 0, 0}}).DecodeInstruction(0).Next != 0 {
			t.Errorf("the reserved opcode %d is accepted", op)
		}
	}
}

func TestDecodeOperands(t *testing.T) {
	for expected, bytes := range map[cf.Instruction][]byte{
		{cf.BIPush, -1, 2}:   {byte(cf.IConstM1)},
		{cf.BIPush, -2, 3}:   ct.EncodeValues(cf.BIPush, int8(-2)),
		{cf.BIPush, -300, 4}: ct.EncodeValues(cf.SIPush, -300),
		{cf.Ldc, 200, 3}:     ct.EncodeValues(cf.Ldc, byte(200)),
		{cf.Ldc, 40000, 4}:   ct.EncodeValues(cf.LdcW, 40000),
		{cf.ALoad, 3, 2}:     {45},
		{cf.DStore, 1, 2}:    {72},
		{cf.IInc, 200, 4}:    ct.EncodeValues(cf.IInc, byte(200), byte(1)),
		{cf.IInc, 300, 7}:    ct.EncodeValues(cf.Wide, cf.IInc, 300, 1),
		{cf.Ret, 300, 5}:     ct.EncodeValues(cf.Wide, cf.Ret, 300),
		{cf.Goto, 0, 4}:      ct.EncodeValues(cf.Goto, -1),
		{cf.JsrW, 0, 6}:      ct.EncodeValues(cf.JsrW, ct.U4(-1)),
		{}:                   ct.EncodeValues(cf.Wide, cf.Nop, 0),
	} {
		if actual := (&cf.Code{Bytes: ct.EncodeValues(cf.Nop, bytes)}).DecodeInstruction(1); actual != expected {
			t.Errorf("% x is %v, expected %v", bytes, actual, expected)
		}
	}
}

func TestDecodeSwitches(t *testing.T) {
	for pc := range 4 {
		decode := func(op cf.Op, table ...int32) (cases []int, size int) {
			code := cf.Code{Bytes: ct.EncodeValues(make([]byte, pc), op, make([]byte, 3-pc), table)}
			in := code.DecodeInstruction(pc)
			if in.Next != 0 {
				for value := range code.ListSwitchCases(pc, in) {
					cases = append(cases, value)
				}
				cases = append(cases, in.Operand-pc)
				for _, target := range code.ListSwitchCases(pc, in) {
					cases = append(cases, target-pc)
				}
			}
			return cases, in.Next
		}
		assertCases := func(expected string, op cf.Op, table ...int32) {
			t.Helper()
			cases, size := decode(op, table...)
			assertPrinted(t, expected, cases, size)
		}
		assertCases("[-1 0 9 7 8] 24", cf.TableSwitch, 9, -1, 0, 7, 8)
		assertCases("[-5 6 9 7 8] 28", cf.LookupSwitch, 9, 2, -5, 7, 6, 8)
		assertCases("[9] 12", cf.LookupSwitch, 9, 0)
		assertCases("[] 0", cf.TableSwitch, 9, 1, 0)
		assertCases("[] 0", cf.TableSwitch, 9, -1<<31, 1<<31-1)
		assertCases("[] 0", cf.LookupSwitch, 9, -1)
	}
}

func parseCodeWithAttributes(t *testing.T, name string, bodies ...[]byte) (*cf.Pool, *cf.Code) {
	t.Helper()
	c := ct.New("A")
	var attributes [][]byte
	for _, body := range bodies {
		attributes = append(attributes, c.EncodeAttribute(name, body))
	}
	f := parse(t, c.AddMember(0, "m()V", c.EncodeCode([]byte{0}, nil, attributes...)))
	code, err := f.ReadCode(&f.Methods[0])
	if err != nil {
		t.Fatal(err)
	}
	return &f.Pool, &code
}

func TestFindLineWithUnorderedEntries(t *testing.T) {
	pool, code := parseCodeWithAttributes(t, "LineNumberTable", ct.EncodeValues(2, 9, 30, 2, 10),
		ct.EncodeValues(1, 5, 20))
	assertPrinted(t, "0 10 20 30", code.FindLine(pool, 1), code.FindLine(pool, 4), code.FindLine(pool, 5),
		code.FindLine(pool, 99))
}
