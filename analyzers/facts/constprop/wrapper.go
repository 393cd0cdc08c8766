package constprop

import (
	"strings"

	"tass/classfile/summary"
)

// modelWrapperMethod evaluates the methods that wrap and unwrap the result of a probe, and reports whether c is one.
// A Boolean is represented by its integer.
func (it *interpreter) modelWrapperMethod(c *invocation) (value, bool) {
	if it.mode == modeReflection {
		return value{}, false
	}
	switch c.owner {
	case "java/lang/Boolean":
		return modelBooleanMethod(c)
	case "java/util/Optional":
		return modelOptionalMethod(c.name, c.getOperand(0), c.getOperand(1))
	case "java/util/Objects":
		if operand := c.getOperand(0); c.name == "isNull" || c.name == "nonNull" {
			return newBoolean((operand.kind == null) == (c.name == "isNull"), operand.dependency), operand.kind >= null
		}
	case kotlinResult, kotlinResultFunctions:
		return modelResultMethod(c.name, c.getOperand(0))
	case "kotlin/LazyKt":
		if c.name == "lazy" && len(c.operands) > 0 {
			return it.newLazy(c.operands[len(c.operands)-1])
		}
	case "kotlin/Lazy":
		if receiver := c.getOperand(0); c.name == "getValue" && receiver.kind == lazy {
			return it.summarizeCallee(receiver.binding.method, nil, modeReturnValue).result, true
		}
	}
	return value{}, false
}

// newLazy returns the Lazy of an initializer, which is a lambda or, before Kotlin 2, the instance of a class.
func (it *interpreter) newLazy(initializer value) (value, bool) {
	if initializer.kind == instance {
		invoke := initializer.class.ResolveMethod(summary.SigOf("invoke", "()Ljava/lang/Object;"))
		return value{kind: lazy, binding: it.bindArguments(invoke, nil)}, true
	}
	return value{kind: lazy, binding: initializer.binding}, initializer.kind == lambda
}

func modelBooleanMethod(c *invocation) (value, bool) {
	first, second := c.getOperand(0), c.getOperand(1)
	switch {
	case c.name == "valueOf" && strings.HasPrefix(c.descriptor, "(Z)"):
		return first, true
	case c.name == "booleanValue":
		if first.kind == nullOrInteger {
			first.kind = integer // null throws
		}
		return first, first.kind != null
	case c.name == "equals" && first.kind == integer && second.kind == integer:
		return newBoolean(first.number == second.number, max(first.dependency, second.dependency)), true
	}
	return value{}, false
}

// isSkippedIfEmpty reports whether the method of Optional with this name ignores its function if there is no value.
func isSkippedIfEmpty(name string) bool {
	return name == "ifPresent" || name == "map" || name == "flatMap" || name == "filter"
}

func modelOptionalMethod(name string, operand, argument value) (value, bool) {
	switch {
	case name == "empty", name == "ofNullable" && operand.kind == null:
		return value{kind: emptyOptional, dependency: operand.dependency}, true
	case name == "of", name == "ofNullable" && operand.kind >= object:
		return value{kind: presentOptional, dependency: operand.dependency}, true
	case operand.kind != emptyOptional && operand.kind != presentOptional:
	case operand.kind == emptyOptional && isSkippedIfEmpty(name):
		return operand, true
	case operand.kind == emptyOptional && name == "orElse":
		return exportValue(argument, operand.dependency), true
	case name == "isPresent", name == "isEmpty":
		return newBoolean((operand.kind == presentOptional) == (name == "isPresent"), operand.dependency), true
	}
	return value{}, false
}

const kotlinSupplier = "kotlin/jvm/functions/Function0"

// Kotlin's compiler inlines runCatching into calls of these classes. A successful Result is the value itself.
const (
	kotlinResult          = "kotlin/Result"
	kotlinResultFunctions = "kotlin/ResultKt"
)

func modelResultMethod(name string, operand value) (value, bool) {
	isFailure := operand.kind == failedResult
	switch {
	case name == "constructor-impl":
		return operand, true
	case name == "createFailure":
		return value{kind: failedResult}, true
	case operand.kind <= platformUnknown || operand.kind == object:
	case name == "isSuccess-impl", name == "isFailure-impl":
		return newBoolean(isFailure == (name == "isFailure-impl"), operand.dependency), true
	}
	return value{}, false
}
