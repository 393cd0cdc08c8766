package constprop

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/bytecode"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// invocation is a method call with its abstract operands.
type invocation struct {
	owner, name, descriptor string
	// operands has the receiver, if any, and then a value for each slot.
	operands []value
	// loader defines the calling class.
	loader *graph.Loader
}

func (c *invocation) getOperand(i int) value {
	if i < len(c.operands) {
		return c.operands[i]
	}
	return value{}
}

// maxProbeDepth limits the depth of the callees that are evaluated for a probe.
const maxProbeDepth = 3

// executeInvoke executes an invoke instruction, and reports whether execution continues.
func (it *interpreter) executeInvoke(pc int, in classfile.Instruction, f *frame) bool {
	pops, pushes := bytecode.GetStackEffect(it.pool, &it.code, pc, in)
	c := invocation{operands: f.PopSlots(pops), loader: it.body.Class.Loader}
	c.owner, c.name, c.descriptor = it.pool.ReadMemberRefNames(classfile.Index(in.Operand))
	link := it.resolveLinkAt(pc)

	var result value
	continues := true
	if resolver := selectResolver(link.Owner, c.name, c.descriptor); resolver != nil {
		result, continues = it.executeLookup(pc, f, resolver, new(c)) // the copy keeps c off the heap
	} else if it.isDelegatingLookup(&link, &c) {
		lookup := invocation{name: "forName", operands: []value{c.operands[0], {}}}
		result, continues = it.executeLookup(pc, f, resolveClassLookup, &lookup)
	} else if modelled, ok := it.modelLibraryMethod(f, &c); ok {
		result = modelled
	} else if supplied, ok := it.evaluateSupplier(&link, &c); ok {
		it.enterCoveringHandlers(pc, f, throwsAny)
		result = supplied
	} else {
		for _, v := range c.operands {
			if v.kind == builder {
				updateAliases(f, v, value{kind: object}) // the callee may append to it
			}
		}
		returnType := classfile.ParseReturnType(c.descriptor)
		if c.name == classfile.Constructor && len(c.operands) > 0 {
			it.constructInstance(f, link.Member, c.operands)
		}
		isRelevant := it.shouldEvaluate(returnType, in.Next) || in.Op == classfile.InvokeStatic && it.isEnum(returnType)
		result, continues = it.evaluateCall(pc, f, &link, &c, isRelevant)
	}
	f.PushSlots(pushes, result)
	return continues
}

// evaluateCall applies the summary of the callee if the call is in a probe, or if isRelevant holds and the result is
// likely to be constant. Otherwise the result is unknown.
func (it *interpreter) evaluateCall(
	pc int, f *frame, link *graph.Link, c *invocation, isRelevant bool,
) (result value, continues bool) {
	m, isStaticallyBound := it.selectCallee(link, c.getOperand(0))
	arguments := c.operands
	if link.Use != summary.InvokeStatic && len(arguments) > 0 {
		arguments = arguments[1:]
	}
	mode := modeReturnValue
	isTrialCall := c.name != classfile.Constructor && slices.ContainsFunc(c.operands, isTraced)
	if it.isInProbe(pc) && it.depth < maxProbeDepth &&
		(it.mode != modeException || m.Class == it.body.Class || isTrialCall) {
		mode = modeException
	}
	isKnown := func(v value) bool { return v.kind != unknown && v.kind != object && v.kind != instance }
	switch {
	case m.Exists() && m.Class.Origin == graph.Platform && !strings.HasPrefix(c.owner, "java/lang/reflect/"):
		it.enterCoveringHandlers(pc, f, throwsFromPlatform)
		result = deriveUnknown(c.operands...)
	case isStaticallyBound && (mode == modeException ||
		isRelevant && (len(arguments) == 0 || slices.ContainsFunc(arguments, isKnown) || it.mayBeVersionHelper(c) ||
			it.startsWithFlagTest(m))):
		callee := it.summarizeCallee(m, c.operands, mode)
		if !callee.returns && callee.dependency != independent &&
			it.throwException(pc, f, callee.thrown, callee.dependency) {
			return value{}, false
		}
		it.enterCoveringHandlers(pc, f, throwsFromPlatform)
		if callee.mayThrow {
			it.enterCoveringHandlers(pc, f, throwsAny)
		}
		result = exportValue(callee.result, independent)
		if callee.dependency != independent && it.isEnum(classfile.ParseReturnType(c.descriptor)) {
			result = value{kind: platformUnknown} // the choice of enum constant depends on the platform
		}
	default:
		it.enterCoveringHandlers(pc, f, throwsAny)
		result = deriveUnknown(c.operands...)
	}
	if !isRelevant {
		return result, true
	}
	return it.applyNameHeuristics(m, c.name, classfile.ParseReturnType(c.descriptor), result, arguments), true
}

func (it *interpreter) isEnum(descriptor string) bool {
	name, dimensions := classfile.ParseElementType(descriptor)
	return it.mode != modeReflection && it.depth <= 1 && name != "" && dimensions == 0 &&
		it.graph.LoadClass(name).HasAnyKnownFlag(classfile.Enum)
}

// executeInvokeDynamic models string concatenation, and the lambdas that may wrap a probe.
func (it *interpreter) executeInvokeDynamic(pc int, in classfile.Instruction, f *frame) {
	bootstrapIndex, name, descriptor := it.pool.ReadDynamic(classfile.Index(in.Operand))
	pops, pushes := bytecode.GetStackEffect(it.pool, &it.code, pc, in)
	operands := f.PopSlots(pops)
	result := value{kind: object}
	returnType := classfile.ParseReturnType(it.pool.ReadUTF8(descriptor))
	switch {
	case it.pool.ReadUTF8(name) == "makeConcatWithConstants":
		if arguments := it.body.ListBootstraps()[bootstrapIndex].Arguments; arguments.Len() == 1 {
			result = concatenateStrings(it.pool.ReadNamedConstant(arguments.GetIndex(0), classfile.TagString), operands)
		}
	case !classfile.IsReference(returnType):
		result = value{}
	case isSupplierType(returnType) && it.mode != modeReflection:
		result = it.newLambda(pc)
	}
	f.PushSlots(pushes, result)
}
