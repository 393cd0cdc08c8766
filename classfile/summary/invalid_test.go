package summary_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	cf "tass/classfile"
	"tass/classfile/bytecode"
	ct "tass/classfile/classtest"
)

const static = cf.Public | cf.Static

// newClassWithCode returns a class for a release whose method has just the given code.
func newClassWithCode(release int, code func(c *ct.Class) []byte) *ct.Class {
	c := ct.New("A").SetRelease(release)
	return c.AddMember(static, "m()V", code(c))
}

func newCodeClass(release int, instructions ...any) *ct.Class {
	return newClassWithCode(release, func(c *ct.Class) []byte {
		return c.EncodeCode(ct.EncodeValues(instructions...), nil)
	})
}

func newClassWithMemberUse(op cf.Op, member string) *ct.Class {
	return newClassWithCode(8, func(c *ct.Class) []byte {
		return c.EncodeCode(ct.EncodeValues(cf.AConstNull, c.EncodeMemberInstruction(op, member), cf.Return), nil)
	})
}

// newSelfAssigningClass returns a class whose constructor stores this in a field before it calls the superclass's.
func newSelfAssigningClass(release int) *ct.Class {
	c := ct.New("A").SetRelease(release).AddMember(0, "f:LA;")
	return c.AddMember(0, "<init>()V", c.EncodeCode(ct.EncodeValues(
		cf.ALoad0, cf.ALoad0, c.EncodeMemberInstruction(cf.PutField, "A.f:LA;"),
		cf.ALoad0, c.EncodeMemberInstruction(cf.InvokeSpecial, "java/lang/Object.<init>()V"), cf.Return), nil))
}

// newArrayPassingClass returns a class that passes an array for an interface, which type checking rejects since Java 9.
func newArrayPassingClass(release int) *ct.Class {
	return newClassWithCode(release, func(c *ct.Class) []byte {
		return c.EncodeCode(ct.EncodeValues(cf.IConst0, cf.NewArray, byte(10),
			c.EncodeMemberInstruction(cf.InvokeStatic, "A.run(Ljava/lang/Runnable;)V"), cf.Return), nil)
	})
}

func modifyClass(c *ct.Class, modify func(c *ct.Class)) *ct.Class {
	modify(c)
	return c
}

type validityCase struct {
	class *ct.Class
	// expectedError is a substring of the error, or empty if the class is valid.
	expectedError string
}

func listValidityCases() []validityCase {
	return []validityCase{
		{newCodeClass(1, cf.Jsr, 4, cf.Return, cf.AStore, byte(0), cf.Ret, byte(0)), ""},
		{newCodeClass(4, cf.JsrW, ct.U4(6), cf.Return, cf.Wide, cf.AStore, 255, cf.Wide, cf.Ret, 255), ""},
		{newCodeClass(4, cf.Goto, 5, cf.Pop, cf.Return, cf.Jsr, -2, cf.Return), ""},
		{newCodeClass(5, cf.Return, cf.Nop), ""},
		{newCodeClass(6, cf.Goto, 3, cf.Return), ""},
		{ct.New("A").SetRelease(4).AddMethod(0, "<clinit>()V"), ""},
		{ct.New("A").AddMember(cf.Static|cf.Native, "<clinit>()V"), "missing Code attribute"},
		{ct.New("A").AddMethod(0, "odd name-é$()V").AddMember(0, "<f>:I").AddMember(0, "<f>:J"), ""},
		{ct.New("A").AddMember(0, "\xC0\x80€\xED\xA0\x80:I"), ""},
		{ct.New("A").SetRelease(3).AddMember(0, "\xC1\x81\xE0\x81\x81:I"), ""},
		{ct.New("A").SetRelease(4).AddMember(0, "\xC1\x81:I"), "not valid modified UTF-8"},
		{ct.New("A").AddMember(0, "\xE0\x81\x81:I"), "not valid modified UTF-8"},
		{ct.New("A").AddMember(0, "caf\xE9:I"), "not valid modified UTF-8"},
		{ct.New("A").AddMethod(0, "\xF0\x9F\x98\x80()V"), "not valid modified UTF-8"},
		{ct.New("A").AddMethod(static, "m("+strings.Repeat("I", 255)+")V"), ""},
		{ct.New("A").AddAttribute("NestMembers", 1, 999).AddAttribute("Unknown", "?"), ""},

		{newCodeClass(4, cf.Jsr, 4, cf.Return, cf.AStore0, cf.Jsr, -1, cf.Return), "calls itself"},
		{newCodeClass(4, cf.Jsr, 4, cf.Return, cf.AStore0, cf.ALoad0, cf.AThrow), "found return address"},
		{newCodeClass(4, cf.IConst0, cf.IStore0, cf.Ret, byte(0)), "expected a return address"},
		// A subroutine preserves the local variables that it does not use, and only those.
		{newCodeClass(4, cf.IConst0, cf.IStore1, cf.Jsr, 12, cf.ILoad1, cf.FConst0, cf.FStore1, cf.Pop, cf.Jsr, 5,
			cf.FLoad1, cf.Return, cf.AStore0, cf.Ret, byte(0)), ""},
		{newCodeClass(4, cf.IConst0, cf.IStore1, cf.Jsr, 5, cf.ILoad1, cf.Return, cf.AStore0, cf.FConst0, cf.FStore1,
			cf.Ret, byte(0)), "found float, expected int"},
		// An uninitialized object is on the stack at a backward branch.
		{newClassWithCode(8, func(c *ct.Class) []byte {
			code := ct.EncodeValues(cf.New, c.AddClassConstant("A"), cf.IConst0, cf.IfNe, -1, cf.Pop, cf.Return)
			return c.EncodeCode(code, nil,
				c.EncodeAttribute("StackMapTable", 1, byte(64+3), byte(bytecode.ItemUninitialized), 0))
		}), ""},
		{newSelfAssigningClass(5), ""},
		{newSelfAssigningClass(7), "found uninitialized this"},
		{newCodeClass(5, cf.Return, cf.IAdd), ""},
		{newCodeClass(5, cf.Return, cf.Wide, cf.ILoad, 256), "exceeds max_locals"},
		{newCodeClass(5, cf.IConst0, cf.Goto, -1), "on another path"},
		{newCodeClass(6, cf.Jsr, 4, cf.Return, cf.AStore0, cf.Ret, byte(0)), ""},
		{newCodeClass(7, cf.Jsr, 4, cf.Return, cf.AStore0, cf.Ret, byte(0)), "has no subroutines"},
		{newCodeClass(8, cf.LConst0, cf.Pop, cf.Return), "not whole values"},
		{newCodeClass(8, cf.LConst0, cf.LStore0, cf.IConst0, cf.IStore1, cf.LLoad0, cf.Return), "found int"},
		{newCodeClass(8, cf.IConst0, cf.NewArray, byte(10), cf.IConst0, cf.BALoad, cf.Return), "expected byte[]"},
		{newCodeClass(8, cf.IConst0, cf.IReturn), "requires return"},
		{newCodeClass(7, cf.Goto, 3, cf.Return), "no stack map frame for offset 3"},
		{newCodeClass(8, cf.Return, cf.Return), "no stack map frame for offset 1"},
		{newCodeClass(8, cf.Nop), "falls off the end"},
		{newCodeClass(5, cf.Goto, 1, cf.Return), "target offset 1"},
		{newCodeClass(5, cf.Goto, -1), "target offset -1"},
		{newCodeClass(5, cf.Goto, 3), "target offset 3"},
		{newCodeClass(5, byte(203), cf.Return), "invalid instruction"},
		{newCodeClass(5, cf.Return, cf.SIPush), "invalid instruction"},
		{newCodeClass(5), "invalid Code attribute"},
		{newCodeClass(5, make([]byte, 65535), cf.Return), "invalid Code attribute"},
		{newCodeClass(5, cf.New, 1, cf.Return), "has tag"},
		{newCodeClass(5, cf.LdcW, 0, cf.Return), "has tag"},
		{newClassWithCode(5, func(c *ct.Class) []byte {
			return c.EncodeCode(ct.EncodeValues(cf.Return), ct.EncodeValues(0, 2, 0, 0))
		}), "invalid exception handler"},
		{newClassWithCode(5, func(c *ct.Class) []byte {
			return c.EncodeAttribute("Code", 0, 0, ct.U4(1), cf.Return, 0, 0, "?")
		}), "invalid Code attribute"},
		{newClassWithCode(8, func(c *ct.Class) []byte {
			return c.EncodeCode(ct.EncodeValues(cf.Return), nil, c.EncodeAttribute("StackMapTable", 1, byte(200), 0))
		}), "malformed StackMapTable"},
		{newClassWithCode(8, func(c *ct.Class) []byte {
			return c.EncodeCode(ct.EncodeValues(cf.AConstNull, cf.InvokeVirtual,
				c.AddMemberRef(cf.InvokeInterface, "A.m()V"), cf.Return), nil)
		}), "has tag"},
		{newClassWithCode(8, func(c *ct.Class) []byte {
			return c.EncodeCode(ct.EncodeValues(cf.InvokeDynamic,
				c.AddConstant(cf.TagInvokeDynamic, 0, c.AddNameAndType("m()V")), 0, cf.Return), nil)
		}), "there are 0 bootstrap methods"},
		{newClassWithMemberUse(cf.InvokeVirtual, "A.<init>()V"), "expected invokespecial"},
		{newClassWithMemberUse(cf.InvokeStatic, "A.<init>()V"), "expected invokespecial"},
		{newClassWithMemberUse(cf.InvokeSpecial, "A.<init>()I"), "must be <init> and return void"},
		{newClassWithMemberUse(cf.InvokeStatic, "A.<clinit>()V"), "must be <init> and return void"},
		{newClassWithMemberUse(cf.GetStatic, "A.<init>:I"), ""},

		{ct.New("A").AddMember(0, "m()V"), "missing Code attribute"},
		{modifyClass(ct.New("A"), func(c *ct.Class) {
			c.AddMember(cf.Native, "m()V", c.EncodeCode(ct.EncodeValues(cf.Return), nil))
		}), "abstract or native"},
		{modifyClass(ct.New("A"), func(c *ct.Class) {
			code := c.EncodeCode(ct.EncodeValues(cf.Return), nil)
			c.AddMember(0, "m()V", code, code)
		}), "duplicate Code attribute"},
		{ct.New("A").AddMethod(0, "m()V").AddMethod(cf.Static, "m()V"), "duplicate member m"},
		{ct.New("A").AddMember(0, "f:V"), "descriptor"},
		{ct.New("A").AddMethod(0, "m(V)V"), "descriptor"},
		{ct.New("A").AddMethod(0, "m(I"), "descriptor"},
		{ct.New("A").AddMethod(0, "m()VV"), "descriptor"},
		{ct.New("A").AddMethod(static, "m("+strings.Repeat("J", 128)+")V"), "descriptor"},
		{ct.New("A").AddMethod(0, "<init>()I"), "invalid descriptor"},
		{ct.New("A").AddMethod(0, "<m>()V"), "invalid method name"},
		{ct.New("A").AddMember(0, "a.b:I"), "invalid field name"},
		{ct.New("../A"), "invalid class name"},
		{ct.New("[I"), "invalid class name"},
		{ct.New("A").AddMethod(0, "m(La[b;)V"), "invalid method descriptor"},
		{ct.New("A").SetRelease(6).AddMethod(0, "m(La[b;)V"), "invalid method descriptor"},
		{ct.New("A").SetRelease(5).AddMethod(0, "m(La[b;)V"), "invalid method descriptor"},
		{ct.New("A").AddMethod(cf.Native, "m(La[b;)V"), "invalid method descriptor"},
		{ct.New("A").AddMethod(0, "m(La//b;)V"), "invalid method descriptor"},
		{newClassWithMemberUse(cf.GetStatic, "B.f:La[b;"), "invalid field descriptor"},
		{newClassWithMemberUse(cf.InvokeStatic, "B.m()La[b;"), "invalid method descriptor"},
		{newArrayPassingClass(5), ""},
		{newArrayPassingClass(6), ""},
		{newArrayPassingClass(7), "an array is used as a class or interface"},
		{ct.New("A").SetSuperclass("[I"), "invalid superclass"},
		{ct.NewInterface("A").SetSuperclass("java/lang/Thread"), "invalid superclass"},
		{modifyClass(ct.New("A").SetRelease(17), func(c *ct.Class) {
			c.Version.Minor = 3
		}), "invalid class version 61.3"},
		{modifyClass(ct.New("A").SetRelease(6), func(c *ct.Class) {
			c.AddConstant(cf.TagMethodType, c.AddUTF8("()V"))
		}), "requires Java 7"},
	}
}

func listClasses(cases []validityCase) (classes []*ct.Class) {
	for _, v := range cases {
		classes = append(classes, v.class)
	}
	return classes
}

func TestInvalidClassesAreRejected(t *testing.T) {
	cases := listValidityCases()
	for i, actual := range listClassErrors(t, listClasses(cases)...) {
		if expected := cases[i].expectedError; (actual == "") != (expected == "") ||
			!strings.Contains(actual, expected) {
			t.Errorf("class %d: actual %q, expected %q", i, actual, expected)
		}
	}
}

func TestWrongLambdaArgumentsFailOnlyTheCallSite(t *testing.T) {
	c := ct.New("A")
	metafactory := c.AddMemberRef(cf.InvokeStatic, "java/lang/invoke/LambdaMetafactory.metafactory()V")
	handle := c.AddConstant(cf.TagMethodHandle, byte(cf.InvokeStatic.GetReferenceKind()), metafactory)
	callSite := c.AddConstant(cf.TagInvokeDynamic, 0, c.AddNameAndType("run()Ljava/lang/Runnable;"))
	c.AddMethod(static, "m()V", cf.Nop, cf.InvokeDynamic, callSite, 0).
		AddAttribute("BootstrapMethods", 1, handle, 3, handle, handle, handle)
	b := summarizeClasses(t, c).Batches[0]
	if len(b.Invalid) > 0 {
		t.Fatal(b.Invalid)
	}
	if r, _ := b.FindRejection(&b.Classes[0], 17); !r.IsAtCallSite || r.IsAtLinking || r.PC != 1 {
		t.Errorf("actual %+v, expected a failure of the call site at offset 1", r)
	}
}

// A few bytes can require billions of steps, or of bytes of memory.
func TestVerificationStepLimit(t *testing.T) {
	const n = 16000
	wideFrame := ct.EncodeValues(byte(255), 0, 65000, make([]byte, 65000), 0)
	nops := ct.EncodeValues(make([]byte, 2*n+1), cf.Return)
	encodeWideCode := func(c *ct.Class, handlers, table []byte) []byte {
		return c.EncodeAttribute("Code", 1, 65535, ct.U4(len(nops)), nops, len(handlers)/8, handlers, 1, table)
	}
	frames := newClassWithCode(8, func(c *ct.Class) []byte {
		grow, shrink := ct.EncodeValues(byte(252), 0, bytecode.ItemTop), ct.EncodeValues(byte(250), 0)
		return encodeWideCode(c, nil, c.EncodeAttribute("StackMapTable", 2*n+1, wideFrame,
			bytes.Repeat(ct.EncodeValues(grow, shrink), n)))
	})
	handlers := newClassWithCode(8, func(c *ct.Class) []byte {
		return encodeWideCode(c, bytes.Repeat(ct.EncodeValues(0, 1, 0, 0), 65535),
			c.EncodeAttribute("StackMapTable", 1, wideFrame))
	})
	constants := ct.New("A").SetRelease(17)
	handle := constants.AddConstant(cf.TagMethodHandle, byte(6), constants.AddMemberRef(cf.InvokeStatic, "B.make()V"))
	argument, bootstraps := constants.AddConstant(cf.TagInteger, int32(0)), [][]byte{}
	for i := range 64 {
		bootstraps = append(bootstraps, ct.EncodeValues(handle, 2, argument, argument))
		argument = constants.AddConstant(cf.TagDynamic, i, constants.AddNameAndType("c:I"))
	}
	constants.AddMethod(static, "m()V", cf.LdcW, argument).
		AddAttribute("BootstrapMethods", ct.EncodeList(bootstraps...))
	for i, actual := range listClassErrors(t, frames, handlers, constants) {
		if !strings.Contains(actual, "exceeds the verification limit") {
			t.Errorf("class %d: actual %q", i, actual)
		}
	}
}

func TestClassNameLimit(t *testing.T) {
	c := ct.New("A")
	for i := range 300 {
		var parameters strings.Builder
		for j := range 250 {
			fmt.Fprintf(&parameters, "LC%d_%d;", i, j)
		}
		c.AddMethod(cf.Native, "m("+parameters.String()+")V")
	}
	if actual := listClassErrors(t, c, ct.New("B")); !strings.Contains(actual[0], "exceeds the limit") ||
		actual[1] != "" {
		t.Errorf("actual %q", actual)
	}
}
