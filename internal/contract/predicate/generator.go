package predicate

import (
	"cmp"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/classfile/graph"
	"tass/internal/contract/abi"
)

// Generator emits predicates into one method.
//
// A reference on the stack may have the verification type Object. It is cast at its use, so the verifier never
// loads a class to check assignability.
type Generator struct {
	*edit.Assembler
	Graph     *graph.Graph
	Variables map[Variable]classfile.Local
	// IsInReceiverClass is set if this is an instance of the generated class.
	IsInReceiverClass bool

	// IsInBootstrapLoader is set if the generated class can link only to java.base.
	IsInBootstrapLoader bool
	// EvaluatedMask, if set, is an int local whose bit i records that Captures[i] has been evaluated.
	EvaluatedMask *classfile.Local
	Captures      []Capture

	bound map[*binding]classfile.Local
}

// Capture is a subexpression whose value a violation shows.
type Capture struct {
	Text string
	// Source has the collections that the enclosing quantifiers range over. The value may be a part of them.
	Source string
	classfile.Local
}

const maxCaptures = 31

const baseModule = "java.base"

// emitCapture stores a copy of the top of the stack.
func (g *Generator) emitCapture(text, source, t string) {
	i := slices.IndexFunc(g.Captures, func(w Capture) bool { return w.Text == text && w.Type == abi.EraseType(t) })
	if g.EvaluatedMask == nil || i < 0 && len(g.Captures) == maxCaptures {
		return
	}
	if i < 0 {
		i = len(g.Captures)
		g.Captures = append(g.Captures, Capture{text, source, g.NewLocal(abi.EraseType(t))})
	}
	g.EmitDup()
	g.EmitStore(g.Captures[i].Local)
	g.EmitLoad(*g.EvaluatedMask)
	g.EmitInt(1 << i)
	g.Emit(classfile.IOr, 2, "I")
	g.EmitStore(*g.EvaluatedMask)
}

// EmitBox boxes the top of the stack, if t is primitive.
func (g *Generator) EmitBox(t string) {
	if box := boxType(t); box != t {
		g.EmitInvokeStatic(classfile.GetClassName(box), "valueOf", "("+t+")"+box)
	}
}

func (g *Generator) emitUnbox(t string) {
	g.emitCast(boxType(t))
	g.EmitInvokeVirtual(classfile.GetClassName(boxType(t)), classfile.FormatType(t)+"Value", "()"+t)
}

func (g *Generator) emitCast(t string) {
	if classfile.IsReference(t) && t != classfile.ObjectType && t != g.GetTopType() {
		g.EmitTypeOp(classfile.CheckCast, t)
	}
}

// emitConversion boxes, unboxes, widens or narrows the top of the stack. It emits no reference cast.
func (g *Generator) emitConversion(from, to string) {
	if classfile.IsReference(to) {
		g.EmitBox(from)
		return
	}
	if classfile.IsReference(from) {
		from = unboxType(from)
		if classfile.IsReference(from) {
			from = to
		}
		g.emitUnbox(from)
	}
	if from == to || to == "Z" {
		return
	}
	// The twelve conversion opcodes are ordered IJFD by IJFD, without the diagonal.
	source := strings.Index("IJFD", promoteTypes(from, "I"))
	target := strings.Index("IJFD", promoteTypes(to, "I"))
	if target > source {
		g.Emit(classfile.I2L+classfile.Op(3*source+target-1), 1, to)
	} else if target < source {
		g.Emit(classfile.I2L+classfile.Op(3*source+target), 1, to)
	}
	if narrow := strings.Index("BCS", to); narrow >= 0 {
		g.Emit(classfile.I2B+classfile.Op(narrow), 1, to)
	}
}

// isTypeAccessible reports whether the generated class has access to t (JVMS 5.4.4).
func (g *Generator) isTypeAccessible(t string) bool {
	element, _ := classfile.ParseElementType(t)
	if element != "" && g.IsInBootstrapLoader {
		class := g.Graph.LoadClass(element)
		return class.Origin == graph.Platform && class.IsPublic() &&
			cmp.Or(class.Platform.Module, baseModule) == baseModule
	}
	return element == "" || g.Graph.LoadClass(element).IsPublic() || g.isSamePackage(element)
}

func (g *Generator) isSamePackage(class string) bool {
	return classfile.GetPackage(class) == classfile.GetPackage(g.File.GetName())
}

// emitTypeCheck emits checkcast or instanceof, or a reflective equivalent if t is inaccessible.
func (g *Generator) emitTypeCheck(op classfile.Op, t string, operand value) {
	r := classfile.Reference{Owner: classfile.GetClassName(t), Name: "cast"}
	switch result := classfile.ObjectType; {
	case g.isTypeAccessible(t):
		operand.emitPush(g)
		g.EmitTypeOp(op, t)
	case op == classfile.InstanceOf:
		r.Name, result = "isInstance", "Z"
		fallthrough
	default:
		abi.EmitReflectiveAccess(g.Assembler, r, "("+classfile.ObjectType+")"+result, func() { operand.emitPush(g) })
	}
}

// emitMemberAccess reads a field or calls a method of the class qualifyingClass. The operands have the
// member's parameter types, apart from reference casts.
func (g *Generator) emitMemberAccess(m member, qualifyingClass *graph.Class, operands []value) {
	r := m.newReference(qualifyingClass)
	switch {
	case m.HasAnyKnownFlag(classfile.Public):
	case m.HasAnyKnownFlag(classfile.Protected) && g.IsInReceiverClass &&
		(m.HasAnyKnownFlag(classfile.Static) || operands[0].isThis) && !qualifyingClass.IsInterface():
		r.Owner = g.File.GetName()
	case m.HasAnyKnownFlag(classfile.Private):
		r.Owner = m.Class.Name
		if r.Op == classfile.InvokeVirtual || r.Op == classfile.InvokeInterface {
			r.Op = classfile.InvokeSpecial
		}
	}
	popped, pushed := r.GetOperandTypes()
	if !g.isMemberAccessible(m, r) {
		r.Owner = m.Class.Name
		abi.EmitReflectiveAccess(g.Assembler, r, abi.FormatErasedDescriptor(popped, pushed), func() {
			for _, operand := range operands {
				operand.emitPush(g)
			}
		})
		return
	}
	for i, operand := range operands {
		operand.emitPush(g)
		g.emitCast(popped[i])
	}
	g.EmitMemberRef(r)
}

func (g *Generator) isMemberAccessible(m member, r classfile.Reference) bool {
	popped, _ := r.GetOperandTypes()
	isInaccessible := func(t string) bool { return !g.isTypeAccessible(t) }
	switch {
	case slices.ContainsFunc(append(popped, classfile.ToDescriptor(r.Owner)), isInaccessible),
		r.Interface && r.Op == classfile.InvokeStatic && g.File.Version.GetRelease() < 8:
		return false
	case m.HasAnyKnownFlag(classfile.Private):
		return m.Class.Name == g.File.GetName()
	}
	return m.HasAnyKnownFlag(classfile.Public) || g.isSamePackage(m.Class.Name) ||
		m.HasAnyKnownFlag(classfile.Protected) && r.Owner == g.File.GetName()
}
