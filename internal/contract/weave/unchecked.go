package weave

import (
	"fmt"
	"slices"

	"tass/classfile"
	"tass/internal/contract/plan"
)

// UncheckedCall is a call that may run a contract's method, and that has no check.
type UncheckedCall struct {
	// Line is that of the contract, or zero for a built-in rule.
	Line int
	// Callee and Reason describe all such calls, and Caller is the source location of this one.
	Callee, Reason, Caller string
}

// recordAbsentType records the contracts that call may evade, because the hierarchy of its class is incomplete.
func (m *methodWeaver) recordAbsentType(pc int, call classfile.Reference, bindings []*binding) {
	for _, t := range m.TargetsByName[call.Name] {
		isBound := slices.ContainsFunc(bindings, func(p *binding) bool { return p.Target == t })
		if isBound || !t.MayImplement(call) {
			continue
		}
		if absent := m.FindAbsentType(call); absent != nil {
			m.recordUncheckedCall(pc, call, t,
				absent.String()+" is in neither the inputs nor the class path; add its jar with --classpath")
		}
	}
}

func (m *methodWeaver) recordUncheckedCall(pc int, call classfile.Reference, t *plan.Target, reason string) {
	if !t.Contract.IncludesClass(m.class.GetName()) {
		return
	}
	line := t.Contract.Line
	if t.Contract.Builtin != "" {
		line = 0
	}
	caller := fmt.Sprintf("%s.%s(%s:%d)", classfile.ToBinaryName(m.class.GetName()), m.name, m.class.ReadSourceFile(),
		m.Code.FindLine(&m.class.Pool, pc))
	m.UncheckedCalls = append(m.UncheckedCalls, UncheckedCall{line, formatCallee(call), reason, caller})
}

func formatCallee(call classfile.Reference) string {
	return classfile.ToBinaryName(call.Owner) + "." + plan.FormatMethod(call.Name, call.Descriptor)
}
