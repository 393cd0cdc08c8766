package services

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/constprop"
	"tass/classfile/graph"
)

// findIteration returns the call that throws for an invalid provider of load, or nil if it is in another
// method. readsAll is false if the method may read only the first provider.
func findIteration(
	pass *analysis.Pass, load *constprop.Operation, failsInHasNext bool,
) (trigger *constprop.Operation, readsAll bool) {
	call := findReceiverCall(pass, load, "iterator", "forEach", "findFirst")
	if call == nil || call.Name != "iterator" {
		return call, call != nil && call.Name == "forEach"
	}
	names := []string{"next", "forEachRemaining"}
	if failsInHasNext {
		names = append(names, "hasNext")
	}
	trigger = findReceiverCall(pass, call, names...)
	return trigger, trigger != nil && (trigger.Name == "forEachRemaining" || isInLoop(trigger.Position))
}

// isInLoop reports whether a backward branch spans position.
func isInLoop(position graph.Position) bool {
	code := position.Class.ReadBody().ReadCode(position.Member)
	for pc, in := range code.ListInstructions {
		if in.Op.IsBranch() && in.Operand <= position.PC && position.PC < pc {
			return true
		}
	}
	return false
}

// findReceiverCall returns the first call on the result of source, in its method, that has one of names, or nil.
func findReceiverCall(pass *analysis.Pass, source *constprop.Operation, names ...string) *constprop.Operation {
	for _, o := range constprop.Of(pass).ListOperations(source.Position) {
		if o.Op.IsInvoke() && o.GetOperand(0).Source == source && slices.Contains(names, o.Name) {
			return o
		}
	}
	return nil
}
