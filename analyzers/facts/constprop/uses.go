package constprop

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/bytecode"
	"tass/classfile/graph"
)

// maxUseCount limits the writes of a mutable flag, and the calls of a constructor, that are evaluated.
const maxUseCount = 4

func (e *Evaluator) listFewUses(m graph.Member) []graph.Position {
	if e.listUses != nil {
		if uses := e.listUses(m); len(uses) <= maxUseCount {
			return uses
		}
	}
	return nil
}

// listFlagWriters returns the methods that write the mutable static field f, or nil unless it is a flag that only its
// own class writes.
func (it *interpreter) listFlagWriters(f graph.Member, descriptor string) (writers []graph.Member) {
	if !isFlagType(descriptor) || !f.HasAnyKnownFlag(classfile.Static) {
		return nil
	}
	for _, write := range it.listFewUses(f) {
		if write.Class != f.Class {
			return nil
		}
		writers = append(writers, f.Class.GetMember(write.Member))
	}
	return writers
}

// evaluateFlagArgument returns what constructor assigns to field, joined over the arguments of all its calls.
// The result is unknown unless it depends on the platform.
func (it *interpreter) evaluateFlagArgument(constructor, field graph.Member) value {
	if _, descriptor := constructor.GetNames(); !strings.Contains(descriptor, "Z") || it.depth >= maxProbeDepth {
		return value{}
	}
	var joined value
	for _, call := range it.listFewUses(constructor) {
		operands := it.evaluateOperands(callKey{call, it.depth + 1})
		if operands == nil {
			return value{}
		}
		v := it.summarizeCallee(constructor, operands, modeReturnValue).writes[field.Key]
		if joined.kind != unknown {
			v = joinValues(joined, v)
		}
		if v.kind != integer {
			return value{}
		}
		joined = v
	}
	if joined.dependency == independent {
		return value{}
	}
	return joined
}

// evaluateFlagParameters returns the arguments of a static or private method m in which each boolean that all its
// calls derive from the same platform test is known, or nil if there is none.
func (e *Evaluator) evaluateFlagParameters(m graph.Member) (arguments []value) {
	_, descriptor := m.GetNames()
	if !m.HasAnyKnownFlag(classfile.Static|classfile.Private) ||
		!slices.Contains(slices.Collect(classfile.ListParameterTypes(descriptor)), "Z") {
		return nil
	}
	isUndecided := func(v value) bool { return v.kind != integer || v.dependency == independent }
	for i, call := range e.listFewUses(m) {
		operands := e.evaluateOperands(callKey{call, 1})
		if i == 0 {
			arguments = slices.Clone(operands)
		}
		for slot := range arguments {
			if slot >= len(operands) || operands[slot] != arguments[slot] || isUndecided(operands[slot]) {
				arguments[slot] = value{}
			}
		}
		if !slices.ContainsFunc(arguments, func(v value) bool { return v.kind == integer }) {
			return nil
		}
	}
	return arguments
}

type callKey struct {
	graph.Position
	depth int
}

// evaluateOperands returns the operands of a call, or nil if they are unknown.
func (e *Evaluator) evaluateOperands(call callKey) []value {
	return e.callOperands.Get(call, func() []value {
		it := e.newInterpreter(call.Class.ReadBody(), call.Member, call.depth, modeReturnValue)
		return it.findOperands(call.PC, nil, it.executeInstruction)
	})
}

// findOperands evaluates the method for arguments, and returns the operands of the invoke instruction at callPC, or
// nil if they are unknown.
func (it *interpreter) findOperands(callPC int, arguments []value, transfer transferFunc) (operands []value) {
	isSolved := it.solve(arguments, func(pc int, in classfile.Instruction, f *frame) bool {
		if pc == callPC && in.Op.IsInvoke() {
			operands = slices.Clone(it.peekOperands(pc, in, f))
		}
		return transfer(pc, in, f)
	})
	if !isSolved {
		return nil
	}
	for i, v := range operands {
		operands[i] = exportValue(v, it.dependency)
	}
	return operands
}

// peekOperands returns the stack slots that the instruction at pc pops.
func (it *interpreter) peekOperands(pc int, in classfile.Instruction, f *frame) []value {
	pops, _ := bytecode.GetStackEffect(it.pool, &it.code, pc, in)
	return f.Stack[max(0, len(f.Stack)-pops):]
}
