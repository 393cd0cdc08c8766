package constprop

import (
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// isSupplierType reports whether descriptor is a functional interface without parameters, in which code wraps a probe.
func isSupplierType(descriptor string) bool {
	switch descriptor {
	case "L" + kotlinSupplier + ";", "L" + privilegedAction + ";", "Ljava/security/PrivilegedExceptionAction;",
		"Ljava/util/function/Supplier;", "Ljava/util/function/BooleanSupplier;":
		return true
	}
	return false
}

// evaluateSupplier returns the result of a call that runs a known supplier, directly or through doPrivileged, if that
// result depends on the platform.
func (it *interpreter) evaluateSupplier(link *graph.Link, c *invocation) (_ value, ok bool) {
	supplier := c.getOperand(0)
	isPrivileged := c.owner == "java/security/AccessController" && c.name == "doPrivileged"
	isDirect := link.Use == summary.InvokeInterface && strings.HasPrefix(c.descriptor, "()") &&
		link.Member.HasAnyKnownFlag(classfile.Abstract)
	var callee *methodSummary
	switch {
	case supplier.kind == lambda && (isPrivileged || isDirect):
		callee = it.summarizeCallee(supplier.binding.method, nil, modeReturnValue)
	case supplier.kind == instance && isPrivileged:
		run := supplier.class.ResolveMethod(summary.SigOf("run", "()Ljava/lang/Object;"))
		callee = it.summarizeCallee(run, []value{supplier}, modeReturnValue)
	default:
		return value{}, false
	}
	return exportValue(callee.result, independent), callee.result.dependency != independent
}
