package weave

import (
	"fmt"
	"slices"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/contract/abi"
)

// instrumentDelegations prevents this(...) and super calls from raising the method's events again.
func (m *methodWeaver) instrumentDelegations(h *hook) {
	for pc, in := range m.Code.ListInstructions {
		if !in.Op.IsInvoke() {
			continue
		}
		if to, ok := m.findDelegationTarget(pc, m.class.Pool.ReadReference(in.Op, classfile.Index(in.Operand))); ok {
			m.CodeBefore[pc] = m.NewSnippet(nil, func(a *edit.Assembler) {
				a.EmitString(formatDelegationTarget(to, h.hasBinding((*binding).isTraced)))
				a.EmitInvokeStatic(abi.ThreadContext, "setDelegationTarget", "("+classfile.StringType+")V")
			})
		}
	}
}

// formatDelegationTarget returns the runtime's key for a delegation to r. If traced is false, the delegating
// constructor raises no events, and r may raise them.
func formatDelegationTarget(r classfile.Reference, traced bool) string {
	return fmt.Sprint(classfile.DecodeModifiedUTF8(r.Owner+"."+r.Name+r.Descriptor), " ", traced)
}

// findDelegationTarget returns the method that call runs, if it is this(...) or a super call of this method.
func (m *methodWeaver) findDelegationTarget(pc int, call classfile.Reference) (to classfile.Reference, ok bool) {
	if call.Name == classfile.Constructor {
		return call, slices.Contains(m.initCallPCs, pc) && call.Owner == m.class.GetName()
	}
	// Scala calls a trait's method through a static forwarder.
	if call.Op == classfile.InvokeStatic && call.Interface && call.Name == m.name+"$" {
		_, rest := classfile.CutType(call.Descriptor[1:])
		call.Op = classfile.InvokeSpecial
		call.Name = m.name
		call.Descriptor = "(" + rest
	}
	if call.Op != classfile.InvokeSpecial || call.Owner == m.class.GetName() ||
		!slices.Contains(m.listSignatures(m.name, m.descriptor), signature{call.Name, call.Descriptor}) {
		return to, false
	}
	if code := m.findImplementation(call); code.Exists() {
		call.Owner = code.Class.Name
		call.Name, call.Descriptor = code.GetNames()
	}
	return call, true
}
