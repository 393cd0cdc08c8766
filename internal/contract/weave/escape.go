package weave

import (
	"slices"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
	"tass/internal/contract/predicate"
)

// escape is a value that is passed or returned to unwoven code, which may fulfil its obligations unobserved.
type escape struct {
	contract *plan.Contract
	value    predicate.Variable
}

// findEscapes returns the arguments that call passes to unwoven code.
func (w *weaver) findEscapes(call classfile.Reference) (escapes []escape) {
	index := 0
	for t := range classfile.ListParameterTypes(call.Descriptor) {
		for _, c := range w.ListEscapingContracts(t) {
			if c.IncludesClass(w.class.GetName()) && !w.isWovenCallee(c, call) {
				argument := predicate.Variable{Kind: predicate.Argument, Index: index, Type: classfile.ObjectType}
				escapes = append(escapes, escape{c, argument})
			}
		}
		index++
	}
	return escapes
}

// isWovenCallee reports whether the call sites of c are checked in the method that call resolves to.
func (w *weaver) isWovenCallee(c *plan.Contract, call classfile.Reference) bool {
	callee := w.ResolveMethod(call)
	return callee.Exists() && callee.Class.Origin == graph.Input && c.IncludesClass(callee.Class.Name)
}

// emitEscapes notifies the monitors of the hook's escapes. A new object of a contract's class wraps its argument.
func (f *helper) emitEscapes() {
	for _, e := range f.escapes {
		f.emitConstant(f.Assembler, abi.ProtocolMonitor, e.contract.Protocol)
		f.EmitLoad(f.vars.getLocal(e.value))
		if f.isConstructor() && f.Graph.LoadClass(f.callee.Owner).IsSubtypeOf(e.contract.Class) {
			f.EmitLoad(f.vars.getLocal(predicate.Self))
		} else {
			f.EmitZero(classfile.ObjectType)
		}
		f.EmitInvokeVirtual(abi.ProtocolMonitor, "recordEscape", "("+classfile.ObjectType+classfile.ObjectType+")V")
	}
}

// findReturnEscapes returns the contracts for which the result of a method may reach an unwoven caller: it is the body
// of a lambda, or overrides an unwoven method.
func (w *weaver) findReturnEscapes(m *classfile.Member) (escapes []escape) {
	name, descriptor := w.class.Pool.ReadUTF8(m.Name), w.class.Pool.ReadUTF8(m.Descriptor)
	for _, c := range w.ListEscapingContracts(classfile.ParseReturnType(descriptor)) {
		isCallback := m.Flags.HasAny(classfile.Synthetic) || slices.ContainsFunc(w.supertypes[1:],
			func(super *graph.Class) bool {
				return super.Origin != graph.Input && super.FindDeclared(summary.SigOf(name, descriptor)).Exists()
			})
		if isCallback && c.IncludesClass(w.class.GetName()) {
			escapes = append(escapes, escape{c, predicate.Variable{Kind: predicate.Result, Type: classfile.ObjectType}})
		}
	}
	return escapes
}

func (m *methodWeaver) instrumentReturnEscapes() {
	escapes := m.findReturnEscapes(m.Member)
	if len(escapes) == 0 {
		return
	}
	h := &hook{weaver: m.weaver, escapes: escapes, atCallSite: true}
	h.callee = classfile.Reference{Descriptor: "()" + classfile.ParseReturnType(m.descriptor)}
	var result variables
	result.addLocal(escapes[0].value, classfile.Local{Type: classfile.ObjectType})
	m.ExitCode = append(m.ExitCode, m.NewSnippet([]string{classfile.ObjectType}, func(a *edit.Assembler) {
		a.EmitDup()
		h.emitHelperCall(a, escapes[0].value, result, "V", func(f *helper) {
			f.emitEscapes()
			f.EmitReturn("V")
		})
	})...)
	m.changed = true
}
