package edit

import (
	"math"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/bytecode"
)

// Label is a branch target. The zero value is an unbound label.
type Label struct {
	pc    int
	jumps []int
	stack []string
}

// Assembler emits the code of a method, and tracks the type of each stack value. It derives stack map frames without
// inference: every local variable has one type and is initialized to zero, and the stack must be equal on every path
// to a label. A method is limited to 32 KB, so that all branch offsets fit in 16 bits.
type Assembler struct {
	*Editor
	// Parameters are the parameters of the method.
	Parameters []classfile.Local

	code                writer
	stack               []string
	locals              []classfile.Local
	maxStack, maxLocals int
	labels              []*Label
	handlers            []classfile.Handler
}

// NewAssembler starts the code of a static method.
func (e *Editor) NewAssembler(parameters ...string) *Assembler {
	a := &Assembler{Editor: e, code: make(writer, 0, 128), stack: make([]string, 0, 8)}
	for _, t := range parameters {
		a.NewLocal(t)
	}
	a.Parameters = a.locals
	a.locals = nil
	return a
}

// NewLocal allocates a local variable of type t.
func (a *Assembler) NewLocal(t string) classfile.Local {
	a.locals = append(a.locals, classfile.Local{Slot: a.maxLocals, Type: t})
	a.maxLocals += classfile.CountSlots(t)
	return a.locals[len(a.locals)-1]
}

// GetTopType returns the type of the value on top of the stack.
func (a *Assembler) GetTopType() string { return a.stack[len(a.stack)-1] }

// SetTopType declares that the top value has a type to which it is assignable.
func (a *Assembler) SetTopType(t string) { a.applyStackEffect(1, t) }

func (a *Assembler) applyStackEffect(pops int, pushes ...string) {
	a.stack = a.stack[:len(a.stack)-pops]
	for _, t := range pushes {
		if t != "V" {
			a.stack = append(a.stack, t)
		}
	}
	depth := 0
	for _, t := range a.stack {
		depth += classfile.CountSlots(t)
	}
	a.maxStack = max(a.maxStack, depth)
}

// Emit emits an instruction without operands that pops and pushes some values.
func (a *Assembler) Emit(op classfile.Op, pops int, pushes ...string) {
	a.code.writeBytes(byte(op))
	a.applyStackEffect(pops, pushes...)
}

// EmitDup duplicates the top value.
func (a *Assembler) EmitDup() {
	a.Emit([...]classfile.Op{1: classfile.Dup, classfile.Dup2}[classfile.CountSlots(a.GetTopType())], 0, a.GetTopType())
}

// EmitReturn returns a value of the type, or none for "V".
func (a *Assembler) EmitReturn(t string) {
	a.Emit(classfile.IReturn.SelectForType(t), min(classfile.CountSlots(t), 1))
}

// EmitZero pushes the default value of a type.
func (a *Assembler) EmitZero(t string) {
	ops := [...]classfile.Op{
		classfile.IConst0, classfile.LConst0, classfile.FConst0, classfile.DConst0, classfile.AConstNull,
	}
	a.Emit(ops[classfile.ILoad.SelectForType(t)-classfile.ILoad], 0, t)
}

// EmitInt pushes an int.
func (a *Assembler) EmitInt(n int) {
	switch {
	case -1 <= n && n <= 5:
		a.Emit(classfile.Op(int(classfile.IConst0)+n), 0, "I")
	case n == int(int16(n)):
		a.Emit(classfile.SIPush, 0, "I")
		a.code.writeU2(n)
	default:
		a.EmitConstant(int32(n), "I")
	}
}

// EmitBoolean pushes a boolean.
func (a *Assembler) EmitBoolean(value bool) { a.EmitInt(slices.Index([]bool{false, true}, value)) }

// EmitConstant pushes the constant value, whose descriptor is t. See AddLiteral for the supported types.
func (a *Assembler) EmitConstant(value any, t string) {
	a.Emit([...]classfile.Op{1: classfile.LdcW, classfile.Ldc2W}[classfile.CountSlots(t)], 0, t)
	a.code.writeU2(int(a.AddLiteral(value)))
}

// EmitString pushes a string.
func (a *Assembler) EmitString(s string) { a.EmitConstant(s, classfile.StringType) }

// EmitLoad pushes variables.
func (a *Assembler) EmitLoad(variables ...classfile.Local) {
	for _, v := range variables {
		a.emitLocalOp(classfile.ILoad, classfile.ILoad0, v)
		a.applyStackEffect(0, v.Type)
	}
}

// EmitStore pops into a variable.
func (a *Assembler) EmitStore(v classfile.Local) {
	a.emitLocalOp(classfile.IStore, classfile.IStore0, v)
	a.applyStackEffect(1)
}

// StoreNewLocal pops into a new variable.
func (a *Assembler) StoreNewLocal() classfile.Local {
	v := a.NewLocal(a.GetTopType())
	a.EmitStore(v)
	return v
}

func (a *Assembler) emitLocalOp(general, short classfile.Op, v classfile.Local) {
	switch op := general.SelectForType(v.Type); {
	case v.Slot < 4:
		a.code.writeBytes(byte(short + 4*(op-general) + classfile.Op(v.Slot)))
	case v.Slot <= math.MaxUint8:
		a.code.writeBytes(byte(op), byte(v.Slot))
	default:
		a.code.writeBytes(byte(classfile.Wide), byte(op))
		a.code.writeU2(v.Slot)
	}
}

// EmitTypeOp emits new, checkcast or instanceof.
func (a *Assembler) EmitTypeOp(op classfile.Op, t string) {
	switch op {
	case classfile.New:
		a.Emit(op, 0, t)
	case classfile.InstanceOf:
		a.Emit(op, 1, "Z")
	default:
		a.Emit(op, 1, t)
	}
	a.code.writeU2(int(a.AddNamedConstant(classfile.TagClass, classfile.GetClassName(t))))
}

// EmitNewArray pops a length, and pushes an array of the type element.
func (a *Assembler) EmitNewArray(element string) {
	if classfile.IsReference(element) {
		a.EmitTypeOp(classfile.ANewArray, element)
		a.SetTopType("[" + element)
		return
	}
	const firstCode = 4 // T_BOOLEAN
	a.Emit(classfile.NewArray, 1, "["+element)
	a.code.writeBytes(byte(firstCode + strings.Index("ZCFDBSIJ", element)))
}

// EmitMemberRef reads a field or calls a method.
func (a *Assembler) EmitMemberRef(r classfile.Reference) {
	popped, pushed := r.GetOperandTypes()
	a.Emit(r.Op, len(popped), pushed)
	a.code.writeU2(int(a.addMemberRef(r)))
	if r.Op == classfile.InvokeInterface {
		a.code.writeBytes(byte(1+classfile.CountParameterSlots(r.Descriptor)), 0)
	}
}

// EmitPutStatic pops into a static field.
func (a *Assembler) EmitPutStatic(field classfile.Reference) {
	a.Emit(classfile.PutStatic, 1)
	a.code.writeU2(int(a.addMemberRef(field)))
}

// EmitInvokeStatic calls a static method of a class.
func (a *Assembler) EmitInvokeStatic(owner, name, descriptor string) {
	a.EmitMemberRef(classfile.Reference{Op: classfile.InvokeStatic, Owner: owner, Name: name, Descriptor: descriptor})
}

// EmitInvokeVirtual calls an instance method of a class.
func (a *Assembler) EmitInvokeVirtual(owner, name, descriptor string) {
	a.EmitMemberRef(classfile.Reference{Op: classfile.InvokeVirtual, Owner: owner, Name: name, Descriptor: descriptor})
}

// EmitInvokeDynamic emits invokedynamic.
func (a *Assembler) EmitInvokeDynamic(b classfile.Bootstrap, name, descriptor string) {
	parameters := slices.Collect(classfile.ListParameterTypes(descriptor))
	a.Emit(classfile.InvokeDynamic, len(parameters), classfile.ParseReturnType(descriptor))
	a.code.writeU2(int(a.AddCallSite(b, name, descriptor)), 0)
}

// EmitJump emits a branch.
func (a *Assembler) EmitJump(op classfile.Op, to *Label) {
	to.jumps = append(to.jumps, len(a.code))
	pops, _ := op.GetStackEffect()
	a.Emit(op, pops)
	a.code.writeU2(0)
	to.stack = slices.Clone(a.stack)
}

// BindLabel binds l to the next instruction.
func (a *Assembler) BindLabel(l *Label) {
	if len(l.jumps) > 0 {
		a.stack = l.stack
	}
	l.pc = len(a.code)
	l.stack = slices.Clone(a.stack)
	a.labels = append(a.labels, l)
}

// EmitTry emits body, which must not fall through, and then starts a catch-all handler for it.
func (a *Assembler) EmitTry(body func()) {
	start := len(a.code)
	body()
	a.handlers = append(a.handlers, classfile.Handler{Start: start, End: len(a.code), Target: len(a.code)})
	a.applyStackEffect(len(a.stack), classfile.ThrowableType)
	a.BindLabel(new(Label))
}

// FinishCode returns the code.
func (a *Assembler) FinishCode() classfile.Code {
	prologue := &Assembler{Editor: a.Editor}
	for _, v := range a.locals {
		prologue.EmitZero(v.Type)
		prologue.EmitStore(v)
	}
	shift := len(prologue.code)
	if shift+len(a.code) > math.MaxInt16 {
		a.failf("a generated method has %d bytes of code, above the limit of 32 KB", shift+len(a.code))
	}
	parameters := a.toTypeInfos(a.Parameters)
	locals := slices.Concat(parameters, a.toTypeInfos(a.locals))
	frames := make([]bytecode.StackMapFrame, 0, len(a.labels))
	for _, l := range a.labels {
		for _, jump := range l.jumps {
			putU2(a.code, jump+1, l.pc-jump)
		}
		frame := bytecode.StackMapFrame{PC: shift + l.pc, Locals: locals}
		for _, t := range l.stack {
			frame.Stack = append(frame.Stack, a.toTypeInfo(t))
		}
		frames = append(frames, frame)
	}
	code := classfile.Code{
		MaxStack: max(a.maxStack, prologue.maxStack), MaxLocals: a.maxLocals, Bytes: append(prologue.code, a.code...),
	}
	for _, h := range a.handlers {
		shifted := classfile.Handler{Start: h.Start + shift, End: h.End + shift, Target: h.Target + shift, Type: h.Type}
		code.Handlers = appendHandler(code.Handlers, shifted)
	}
	frames = slices.CompactFunc(frames, func(f, g bytecode.StackMapFrame) bool { return f.PC == g.PC })
	code.Attributes = a.addStackMapTable(nil, parameters, frames)
	return code
}
