package loaders

import (
	"cmp"
	"slices"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/refindex"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
)

const classCastException = "java/lang/ClassCastException"

// maxDepth bounds the calls and fields between a value and its cast, and maxSteps the values traced for one cast.
const (
	maxDepth = 4
	maxSteps = 1000
)

func (k checker) checkCasts() {
	evaluator := constprop.Of(k.pass)
	namesCopy := func(l *graph.Link) bool { return l.Use == summary.RefClassConstant && k.Graph.HasOtherCopy(l.Owner) }
	for site := range k.Sites(namesCopy) {
		cast := evaluator.FindOperation(site.Place)
		if cast == nil || cast.Op != classfile.CheckCast || cast.Owner != site.Owner.Name {
			continue
		}
		isTypeTest := func(o *constprop.Operation) bool { return o.Op == classfile.InstanceOf && o.Owner == cast.Owner }
		if slices.ContainsFunc(evaluator.ListOperations(site.Place), isTypeTest) {
			continue
		}
		t := tracer{evaluator: evaluator, index: refindex.Of(k.pass), expected: site.Owner}
		if found := t.traceOperand(cast, 0, traceContext{}); found.otherCopy != nil {
			p := classes.NewClassProblem(site, site.Owner, classCastException)
			if found.hasOtherSource {
				p.Severity = config.Warning
			}
			k.report(p, failingCast, graph.Copies{First: site.Owner, Second: found.otherCopy})
		}
	}
}

// tracer searches backwards from a cast for the classes of its operand.
type tracer struct {
	evaluator *constprop.Evaluator
	index     *refindex.Index
	expected  *graph.Class
	stepCount int
}

// sources describes the non-null values that reach an operand.
type sources struct {
	// otherCopy is set if some value is an instance of that copy of the expected class.
	otherCopy *graph.Class
	// hasOtherSource is true if some value may be of another class.
	hasOtherSource bool
}

var unknownSource = sources{hasOtherSource: true}

func (s sources) join(other sources) sources {
	return sources{cmp.Or(s.otherCopy, other.otherCopy), s.hasOtherSource || other.hasOtherSource}
}

// traceContext is the path from the cast to an operand.
type traceContext struct {
	depth int
	// calls lists the calls whose results are being traced, innermost last.
	calls []*constprop.Operation
	// isFieldValue is true if the value is stored in a field, where another may replace it before the cast.
	isFieldValue bool
}

func (t *tracer) traceOperand(o *constprop.Operation, slot int, context traceContext) sources {
	t.stepCount++
	if o == nil || context.depth > maxDepth || t.stepCount > maxSteps {
		return unknownSource
	}
	operand := o.GetOperand(slot)
	context.depth++
	switch parameterSlot, isParameter := operand.GetParameterSlot(); {
	case operand.IsNull():
		return sources{}
	case operand.InstantiatedClass != "":
		return t.classifyType(o.Class.Loader, classfile.ToDescriptor(operand.InstantiatedClass))
	case operand.Source != nil:
		return t.traceResult(operand.Source, context)
	case isParameter:
		return t.traceParameter(o.Class.GetMember(o.Member), parameterSlot, context)
	}
	return unknownSource
}

// classifyType classifies a value by its static type, which loader resolves.
func (t *tracer) classifyType(loader *graph.Loader, descriptor string) sources {
	if name, dimensions := classfile.ParseElementType(descriptor); name != "" && dimensions == 0 {
		if c := loader.FindClass(name); c != nil && c.FindOtherCopy(t.expected) != nil {
			return sources{otherCopy: c.FindOtherCopy(t.expected)}
		}
	}
	return unknownSource
}

// traceResult traces the value of a call or a field read.
func (t *tracer) traceResult(o *constprop.Operation, context traceContext) (found sources) {
	owner, key := o.Class.Loader.FindClass(o.Owner), summary.SigOf(o.Name, o.Descriptor)
	if owner == nil {
		return unknownSource
	}
	m, resultType := owner.ResolveField(key), o.Descriptor
	if o.Op.IsInvoke() {
		m, resultType = owner.ResolveMethod(key), classfile.ParseReturnType(o.Descriptor)
	}
	if !m.Exists() || !m.Class.HasClassFile() {
		return unknownSource
	}
	if declared := t.classifyType(m.Class.Loader, resultType); declared.otherCopy != nil {
		return declared
	}
	if !m.IsMethod() {
		return t.traceField(m, context)
	}
	context.calls = append(slices.Clip(context.calls), o)
	found.hasOtherSource = m.HasAnyKnownFlag(classfile.Abstract|classfile.Native) ||
		summary.GetRefKind(o.Op).IsVirtual() && t.mayBeOverridden(m)
	for _, inCallee := range t.evaluator.ListOperations(m.GetPosition()) {
		if inCallee.Op == classfile.AReturn {
			found = found.join(t.traceOperand(inCallee, 0, context))
		}
	}
	return found
}

func (t *tracer) mayBeOverridden(m graph.Member) bool {
	return !m.HasAnyKnownFlag(classfile.Private|classfile.Final) && len(t.index.ListDirectSubtypes(m.Class)) > 0
}

func (t *tracer) traceField(field graph.Member, context traceContext) (found sources) {
	context.calls, context.isFieldValue = nil, true
	valueSlot := 1
	if field.HasAnyKnownFlag(classfile.Static) {
		valueSlot = 0
	}
	query := refindex.Query{Class: field.Class, Key: field.Key, MatchKind: summary.RefKind.IsWrite}
	for write := range t.index.FindSites(query) {
		found = found.join(t.traceOperand(t.evaluator.FindOperation(write.Place), valueSlot, context))
	}
	return found
}

func (t *tracer) traceParameter(method graph.Member, slot int, context traceContext) (found sources) {
	file := method.Class.ReadBody().File
	for _, parameter := range file.ListArguments(method.Index.GetDeclaration(file)) {
		if declared := t.classifyType(
			method.Class.Loader,
			parameter.Type,
		); parameter.Slot == slot &&
			declared.otherCopy != nil {
			return declared
		}
	}
	if last := len(context.calls) - 1; last >= 0 {
		call := context.calls[last]
		context.calls = context.calls[:last]
		return t.traceOperand(call, slot, context)
	}
	query := refindex.Query{Class: method.Class, Key: method.Key, MatchKind: summary.RefKind.IsCall}
	for call := range t.index.FindSites(query) {
		argument := t.traceOperand(t.evaluator.FindOperation(call.Place), slot, context)
		if argument.otherCopy != nil && !argument.hasOtherSource && !context.isFieldValue {
			return argument // this call fails, whatever the others pass
		}
		found = found.join(argument)
	}
	return found
}
