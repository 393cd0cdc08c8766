package constprop

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// These limit the calling contexts in which one method is evaluated.
const (
	maxContextDepth = 2
	maxContextCount = 16
)

// IsSelectedByDefault reports whether some call of a method must execute the instruction at position, or another use
// of its reference, unless it fails first. It assumes the constant arguments of that call, the default of each
// property, and that the method runs for the first time.
func (e *Evaluator) IsSelectedByDefault(position graph.Position) bool {
	return e.defaultSelections.Get(position, func() bool {
		contexts := e.listContexts(position.Class.GetMember(position.Member), maxContextDepth)
		return slices.ContainsFunc(contexts, func(arguments []value) bool { return !e.mayBypass(position, arguments) })
	})
}

func (e *Evaluator) mayBypass(position graph.Position, arguments []value) bool {
	it := e.newInterpreter(position.Class.ReadBody(), position.Member, 0, modeReturnValue)
	for i := range it.handlers {
		it.handlers[i].minThrowKind = throwsAny + 1 // only a certain exception enters it
	}
	targets := it.listSitesAt(position.PC)
	isTarget := func(site summary.Site) bool { return len(targets) > 0 && site.Ref == targets[len(targets)-1].Ref }
	isSolved := it.solve(arguments, func(pc int, in classfile.Instruction, f *frame) bool {
		return pc != position.PC && !slices.ContainsFunc(it.listSitesAt(pc), isTarget) && it.executeByDefault(pc, in, f)
	})
	return !isSolved || it.returns
}

type contextKey struct {
	method graph.Member
	depth  int
}

// listContexts returns unknown arguments, and then the arguments of the calls of m, as far as depth levels of callers
// determine them.
func (e *Evaluator) listContexts(m graph.Member, depth int) [][]value {
	if _, descriptor := m.GetNames(); depth == 0 || e.listUses == nil || strings.HasPrefix(descriptor, "()") {
		return [][]value{nil}
	}
	return e.contexts.Get(contextKey{m, depth}, func() [][]value {
		contexts := [][]value{nil}
		for _, call := range e.listUses(m) {
			for _, callerArguments := range e.listContexts(call.Class.GetMember(call.Member), depth-1) {
				it := e.newInterpreter(call.Class.ReadBody(), call.Member, 0, modeReturnValue)
				arguments := it.findOperands(call.PC, callerArguments, it.executeByDefault)
				isListed := slices.ContainsFunc(
					contexts,
					func(other []value) bool { return slices.Equal(other, arguments) },
				)
				if !isListed && len(contexts) < maxContextCount {
					contexts = append(contexts, arguments)
				}
			}
		}
		return contexts
	})
}

// executeByDefault is a transferFunc that also knows unset properties, and fields that are initialized lazily.
func (it *interpreter) executeByDefault(pc int, in classfile.Instruction, f *frame) bool {
	var result value
	if in.Op.IsInvoke() || in.Op == classfile.GetStatic || in.Op == classfile.GetField {
		_, name, descriptor := it.pool.ReadMemberRefNames(classfile.Index(in.Operand))
		if in.Op.IsInvoke() {
			result = findPropertyDefault(name, descriptor, it.peekOperands(pc, in, f))
		} else if classfile.CountSlots(descriptor) == 1 && it.isOnlyWriter(it.resolveLinkAt(pc).Member) {
			result = getDefaultValue(descriptor)
		}
	}
	fallsThrough := it.executeInstruction(pc, in, f)
	if top := len(f.Stack) - 1; fallsThrough && top >= 0 && result.kind != unknown && f.Stack[top].kind == unknown {
		f.Stack[top] = result
	}
	return fallsThrough
}

// findPropertyDefault returns the default of a call such as getProperty(key, "default"), or an unknown value.
// Heuristic: a getter reads a property if its first constant string has a dot, and its last operand is a constant.
func findPropertyDefault(name, descriptor string, operands []value) value {
	key := slices.IndexFunc(operands, func(v value) bool { return v.kind == text })
	if key < 0 || key == len(operands)-1 || !strings.HasPrefix(name, "get") ||
		!strings.Contains(operands[key].text, ".") {
		return value{}
	}
	switch last, returnType := operands[len(operands)-1], classfile.ParseReturnType(descriptor); {
	case !strings.HasSuffix(descriptor, returnType+")"+returnType), last.kind != text && last.kind != integer:
		return value{}
	default:
		return last
	}
}

// isOnlyWriter reports whether the evaluated method writes field, and no other does.
func (it *interpreter) isOnlyWriter(field graph.Member) bool {
	if !field.HasNoKnownFlags(classfile.Final) || field.Class != it.body.Class {
		return false
	}
	writes := it.listFewUses(field)
	isElsewhere := func(write graph.Position) bool { return write.Class != it.body.Class || write.Member != it.member }
	return len(writes) > 0 && !slices.ContainsFunc(writes, isElsewhere)
}
