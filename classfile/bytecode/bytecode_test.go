package bytecode_test

import (
	"fmt"
	"slices"
	"testing"

	cf "tass/classfile"
	"tass/classfile/bytecode"
	ct "tass/classfile/classtest"
)

// parseCode adds a method with the Code attribute attribute to c, and returns the parsed code.
func parseCode(t *testing.T, c *ct.Class, attribute []byte) (*cf.Pool, *cf.Code) {
	t.Helper()
	f, err := cf.Parse(c.AddMember(0, "m()V", attribute).Encode())
	if err != nil {
		t.Fatal(err)
	}
	code, err := f.ReadCode(&f.Methods[0])
	if err != nil {
		t.Fatal(err)
	}
	return &f.Pool, &code
}

func assertFormatted(t *testing.T, expected string, value any) {
	t.Helper()
	if actual := fmt.Sprint(value); actual != expected {
		t.Errorf("actual %s, expected %s", actual, expected)
	}
}

func TestControlFlowGraph(t *testing.T) {
	code := &cf.Code{
		Bytes: ct.EncodeValues(
			cf.IfEq, 24, // pc 0
			cf.LookupSwitch, []int32{17, 1, 5, 21}, // pc 3
			cf.Jsr, 5, // pc 20
			cf.Nop, cf.Return, cf.Ret, byte(0)), // pcs 23, 24 and 25
		Handlers: ct.EncodeValues(0, 3, 24, 0),
	}
	successors := map[int][]int{}
	for pc, in := range code.ListInstructions {
		successors[pc] = slices.Collect(bytecode.ListSuccessors(code, pc, in))
	}
	assertFormatted(t, "map[0:[24 3] 3:[20 24] 20:[25 23] 23:[24] 24:[] 25:[]]", successors)
	assertFormatted(t, "[20 23 24 25]", slices.Compact(slices.Sorted(bytecode.ListLeaders(code))))
	assertFormatted(t, "[{0 3 24 0}]", slices.Collect(bytecode.ListCoveringHandlers(code, 0)))
	assertFormatted(t, "[]", slices.Collect(bytecode.ListCoveringHandlers(code, 3)))
}

func TestGetStackEffect(t *testing.T) {
	c := ct.New("A")
	instructions := ct.EncodeValues(
		c.EncodeMemberInstruction(cf.GetStatic, "A.f:J"), c.EncodeMemberInstruction(cf.PutStatic, "A.f:J"),
		c.EncodeMemberInstruction(cf.GetField, "A.f:D"), c.EncodeMemberInstruction(cf.PutField, "A.f:[D"),
		c.EncodeMemberInstruction(cf.InvokeStatic, "A.m(JI)V"),
		c.EncodeMemberInstruction(cf.InvokeInterface, "A.m(D)J"),
		cf.InvokeDynamic, c.AddConstant(cf.TagInvokeDynamic, 0, c.AddNameAndType("m(I)I")), 0,
		cf.MultiANewArray, c.AddClassConstant("[[[I"), byte(2), cf.LShl, cf.Dup2X1)
	pool, code := parseCode(t, c, c.EncodeCode(instructions, nil))
	var effects [][2]int
	for pc, in := range code.ListInstructions {
		pops, pushes := bytecode.GetStackEffect(pool, code, pc, in)
		effects = append(effects, [2]int{pops, pushes})
	}
	assertFormatted(t, "[[0 2] [2 0] [1 2] [2 0] [3 0] [3 2] [1 1] [2 1] [3 2] [3 5]]", effects)
}

func TestApplyStackOp(t *testing.T) {
	for op, expected := range map[cf.Op]string{
		cf.Dup: "abcdd", cf.DupX1: "abdcd", cf.DupX2: "adbcd",
		cf.Dup2: "abcdcd", cf.Dup2X1: "acdbcd", cf.Dup2X2: "cdabcd", cf.Swap: "abdc",
	} {
		frame := bytecode.Frame[byte]{Stack: []byte("abcd")}
		frame.ApplyStackOp(op)
		assertFormatted(t, expected, string(frame.Stack))
	}
}

func TestFrameReturnsZeroValuesOnUnderflow(t *testing.T) {
	frame := bytecode.Frame[int]{Stack: []int{7}}
	frame.ApplyStackOp(cf.Dup2X2)
	assertFormatted(t, "[0 0 7 0 0 0 7]", frame.PopSlots(7))
	assertFormatted(t, "[0 0]", []int{frame.Pop(), frame.GetLocal(3)})
}

func TestStackMapReader(t *testing.T) {
	readFrames := func(table []byte) (frames []bytecode.StackMapFrame, isMalformed bool) {
		var r bytecode.StackMapReader
		r.Reset(table)
		for r.Next() {
			frame := r.StackMapFrame
			frame.Locals, frame.Stack = slices.Clone(r.Locals), slices.Clone(r.Stack)
			frames = append(frames, frame)
		}
		return frames, r.IsMalformed()
	}
	frames, isMalformed := readFrames(ct.EncodeList(
		[]byte{3},
		ct.EncodeValues(byte(64+1), bytecode.ItemNull),
		ct.EncodeValues(byte(247), 100, bytecode.ItemObject, 9),
		ct.EncodeValues(byte(248), 0),
		ct.EncodeValues(byte(251), 0),
		ct.EncodeValues(byte(253), 0, bytecode.ItemLong, bytecode.ItemUninitialized, 5),
		ct.EncodeValues(byte(255), 0, 1, bytecode.ItemUninitializedThis, 1, bytecode.ItemFloat)))
	assertFormatted(t, "false", isMalformed)
	assertFormatted(t, "[{3 false 0 [] []} {5 false 0 [] [{5 0}]} {106 false 0 [] [{7 9}]} {107 false 3 [] []} "+
		"{108 false 0 [] []} {109 false 0 [{4 0} {8 5}] []} {110 true 0 [{6 0}] [{2 0}]}]", frames)

	for _, table := range [][]byte{
		ct.EncodeValues(1), ct.EncodeValues(1, byte(128), 0), ct.EncodeValues(1, byte(64), byte(9), 0),
		ct.EncodeValues(1, byte(255), 0, 65535),
	} {
		if frames, isMalformed := readFrames(table); len(frames) > 0 || !isMalformed {
			t.Errorf("table % x: actual frames %v, expected a malformed table", table, frames)
		}
	}
}
