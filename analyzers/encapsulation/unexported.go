package encapsulation

import (
	"slices"
	"strings"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/internal/operations"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
)

const handleLookup = "java/lang/invoke/MethodHandles$Lookup"

var accessCheckedMethods = operations.NewMethods(
	[]string{
		"java/lang/Class", "java/lang/reflect/Constructor", "java/lang/reflect/Field", "java/lang/reflect/Method",
		handleLookup,
	},
	"newInstance", "invoke", "get", "getBoolean", "getInt", "getLong", "set", "setBoolean", "setInt", "setLong",
	"findVirtual", "findStatic", "findConstructor", "findGetter", "findStaticGetter",
)

// checkUnexportedUses checks the reflective calls and field accesses, which need an exported package.
func (c checker) checkUnexportedUses() {
	isUnexported := func(l *constprop.Lookup) bool {
		return !c.Graph.IsExported(l.Class) || c.Graph.ClassPath.Layer != nil && c.Graph.GetModule(l.Class).IsExplicit()
	}
	for class := range operations.FindClassesWithLookup(c.Pass, accessCheckedMethods, isUnexported) {
		for call := range operations.Find(c.Pass, class, accessCheckedMethods.MatchOperation) {
			target, symbol, severity := c.findUsedClass(call)
			if target == nil || c.isExported(call.Class, target) {
				continue
			}
			d := c.newDenial("export", call.Class, target)
			p := classes.Problem{
				Place: call.Position, Use: summary.InvokeVirtual, Independent: true, Severity: severity,
				Symbol: symbol, Provider: target,
				Detail: deniedAccess.With(access{call.Name, d}), Cause: closedPackage.With(d), Advice: d.formatAdvice(),
			}
			p.Failure.Throws = illegalAccess
			classes.Report(c.Pass, p)
		}
	}
}

// findUsedClass returns the class that the JVM checks access to for a call of accessCheckedMethods, or nil.
func (c checker) findUsedClass(call *constprop.Operation) (_ *graph.Class, symbol string, _ config.Severity) {
	if name, ok := call.GetOperand(0).GetClassName(); ok {
		return c.Graph.LoadClass(name), c.Graph.LoadClass(name).String(), config.Error
	}
	origin := c.evaluator.FindOrigin(call.GetOperand(0))
	if call.Owner == handleLookup {
		// Any other Lookup may have private access.
		const factory = "java/lang/invoke/MethodHandles"
		if (origin.IsCallOf(factory, "lookup") || origin.IsCallOf(factory, "publicLookup")) &&
			call.Lookup != nil && call.Lookup.Result == constprop.Found {
			return call.Lookup.Class, operations.FormatLookup(call.Lookup), config.Error
		}
		return nil, "", 0
	}
	if origin == nil || origin.Lookup == nil || origin.Lookup.Result != constprop.Found ||
		!origin.Lookup.Member.Exists() {
		return nil, "", 0
	}
	severity := config.Error
	if origin != call.GetOperand(0).Source {
		severity = config.Warning // a field may be null where a trial call has failed
	}
	for _, o := range c.evaluator.ListOperations(origin.Position) {
		isUse := o.Op.IsInvoke() && slices.ContainsFunc(o.Operands, func(operand constprop.Operand) bool {
			return c.evaluator.FindOrigin(operand) == origin
		})
		if isUse && deepReflectionMethods.MatchOperation(o.Op, o.Owner, o.Name) {
			return nil, "", 0 // that call fails first
		}
		if isUse && !strings.HasPrefix(o.Owner, "java/") {
			severity = config.Warning // the callee may suppress the access check
		}
	}
	return origin.Lookup.Member.Class, operations.FormatLookup(origin.Lookup), severity
}
