package constprop

import (
	"fmt"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// binding is a constructor with its arguments, or the body of a lambda.
// Bindings are interned, so that values remain comparable.
type binding struct {
	method    graph.Member
	arguments []value
}

func (e *Evaluator) bindArguments(method graph.Member, arguments []value) *binding {
	return e.bindings.Get(summaryKey{method: method, arguments: fmt.Sprint(arguments)}, func() *binding {
		return &binding{method, slices.Clone(arguments)}
	})
}

// newInstance returns the result of the new instruction at pc.
func (it *interpreter) newInstance(pc int, name string) value {
	v := newObject(name, pc)
	if v.kind == object && it.mode != modeReflection {
		if c := it.resolveLinkAt(pc).Owner; c.HasClassFile() && c.Name == name {
			return value{kind: instance, class: c, number: pc + 1}
		}
	}
	return v
}

// testInstance returns the result of the instanceof instruction at pc for v. It is known only if v depends on the
// platform, as the result of a probe does.
func (it *interpreter) testInstance(pc int, v value) value {
	if v.kind == instance && v.dependency != independent && v.class.UnresolvedType == nil {
		name := it.pool.ReadClassName(classfile.Index(it.code.DecodeInstruction(pc).Operand))
		return newBoolean(
			!strings.HasPrefix(name, "[") && v.class.IsSubtypeOf(it.body.Class.Loader.LoadClass(name)),
			v.dependency,
		)
	}
	return deriveUnknown(v)
}

// constructInstance records the arguments of a constructor in its receiver, if they may hold or name a platform test.
func (it *interpreter) constructInstance(f *frame, constructor graph.Member, operands []value) {
	receiver := operands[0]
	if receiver.kind != instance || receiver.number == 0 || !constructor.Exists() {
		return
	}
	constructed := receiver
	constructed.number = 0
	isFlag := func(v value) bool { return v.kind == integer && max(v.dependency, it.dependency) != independent }
	if constructor.Class.HasAnyKnownFlag(classfile.Enum) || slices.ContainsFunc(operands, isFlag) {
		constructed.binding = it.bindArguments(constructor, slices.Concat([]value{{}}, operands[1:]))
	}
	updateAliases(f, receiver, constructed)
	operands[0].number = 0 // an allocation site has no meaning in the constructor
}

// evaluateInstanceField returns the value that the constructor of receiver has assigned to field, if that is known.
func (it *interpreter) evaluateInstanceField(receiver value, field graph.Member) (value, bool) {
	b := receiver.binding
	if receiver.kind != instance || b == nil || field.Class != b.method.Class ||
		!field.HasAnyKnownFlag(classfile.Final) {
		return value{}, false
	}
	constructor := it.summarizeCallee(b.method, b.arguments, modeReturnValue)
	v, ok := constructor.writes[field.Key]
	return exportValue(v, max(receiver.dependency, constructor.dependency)), ok
}

// newLambda returns the result of the invokedynamic instruction at pc. The captured values are unknown.
func (it *interpreter) newLambda(pc int) value {
	for _, site := range it.listSitesAt(pc) {
		if ref := it.batch.GetRef(site.Ref); ref.Kind == summary.InvokeStatic && ref.Flags.HasAny(summary.InLambda) {
			return value{kind: lambda, binding: it.bindArguments(it.batch.ResolveLink(site.Ref).Member, nil)}
		}
	}
	return value{kind: object}
}

// selectCallee returns the method that a call executes, and whether no other is possible.
func (it *interpreter) selectCallee(link *graph.Link, receiver value) (graph.Member, bool) {
	m := link.Member
	switch {
	case !link.Use.IsVirtual() || m.HasAnyKnownFlag(classfile.Private|classfile.Final) ||
		link.Owner.HasAnyKnownFlag(classfile.Final) || link.Owner.IsAnonymous():
		return m, true
	case receiver.kind == instance && m.Exists():
		if selected := receiver.class.SelectMethod(m); selected.Exists() {
			return selected, true
		}
	}
	return m, it.isNeverOverridden(m)
}

// exportValue returns v as another method sees it, which depends on the platform tests of the method that computed it.
func exportValue(v value, dependency platformDependency) value {
	switch v.kind {
	case builder, classArray:
		return value{kind: object}
	case unknown, platformUnknown, text, class, methodType:
	default:
		v.dependency = max(v.dependency, dependency)
	}
	v.isTraced = false
	return v
}
