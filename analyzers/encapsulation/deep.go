package encapsulation

import (
	"cmp"
	"slices"
	"strings"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/refindex"
	"tass/analyzers/internal/operations"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

const (
	inaccessibleObject = "java/lang/reflect/InaccessibleObjectException"
	illegalAccess      = "java/lang/IllegalAccessException"
)

var deepReflectionMethods = operations.NewMethods([]string{
	"java/lang/reflect/AccessibleObject", "java/lang/reflect/Constructor", "java/lang/reflect/Executable",
	"java/lang/reflect/Field", "java/lang/reflect/Method", "java/lang/invoke/MethodHandles",
}, "setAccessible", "trySetAccessible", "privateLookupIn")

// checkDeepReflection checks the calls that need an open package.
func (c checker) checkDeepReflection() {
	for call := range operations.FindCalls(c.Pass, deepReflectionMethods) {
		if p, ok := c.findProblem(call); ok {
			classes.Report(c.Pass, p)
		} else if call.GetOperand(0).DependsOnParameter() {
			c.checkCallers(call)
		}
	}
}

// checkCallers evaluates the helper method that contains call for each of its callers, and reports at the caller.
func (c checker) checkCallers(call *constprop.Operation) {
	helper := call.Class.GetMember(call.Member)
	query := refindex.Query{Class: helper.Class, Key: helper.Key, MatchKind: summary.RefKind.IsCall}
	name, descriptor := helper.GetNames()
	isHelperCall := func(op classfile.Op, calleeOwner, calleeName string) bool {
		return op.IsInvoke() && calleeName == name && calleeOwner == helper.Class.Name
	}
	for referrer := range refindex.Of(c.Pass).FindReferrers(query) {
		for caller := range operations.Find(c.Pass, referrer, isHelperCall) {
			if caller.Descriptor == descriptor && slices.ContainsFunc(caller.Operands, c.mayNameClosedClass) {
				c.checkCaller(caller, call)
			}
		}
	}
}

func (c checker) checkCaller(caller, call *constprop.Operation) {
	for _, o := range c.evaluator.ListOperationsWith(call.Position, caller.Operands) {
		if o.PC != call.PC {
			continue
		}
		p, ok := c.findProblem(o)
		if !ok {
			return
		}
		p.Place = caller.Position
		if p.Failure.Throws != "" && guard.Of(c.Pass).FindLocalGuard(o.Position, p.Failure).Level != guard.Unguarded {
			p.Trigger = o.Position
		} else if isConditional(o) {
			p.Severity = min(p.Severity, config.Warning)
		}
		classes.Report(c.Pass, p)
	}
}

// isConditional reports whether a branch precedes o in its method, so that o may not execute for a given caller.
func isConditional(o *constprop.Operation) bool {
	code := o.Class.ReadBody().ReadCode(o.Member)
	for pc, in := range code.ListInstructions {
		if pc < o.PC && (in.Op.IsBranch() || in.Op.IsSwitch()) {
			return true
		}
	}
	return false
}

func (c checker) mayNameClosedClass(operand constprop.Operand) bool {
	if name, ok := operand.GetClassName(); ok {
		class := c.Graph.LoadClass(name)
		return class.Origin == graph.Platform || c.Graph.GetModule(class).IsExplicit()
	}
	return operand.IsConstant() ||
		slices.ContainsFunc(
			c.evaluator.ListOrigins(operand),
			func(o *constprop.Operation) bool { return o.Lookup != nil },
		)
}

// findProblem returns the problem of a call of deepReflectionMethods, if it has one.
func (c checker) findProblem(call *constprop.Operation) (p classes.Problem, ok bool) {
	if flag, isConstant := call.GetOperand(1).GetInteger(); isConstant && flag == 0 {
		return p, false
	}
	p = classes.Problem{Place: call.Position, Use: summary.InvokeVirtual, Independent: true}
	p.Failure.Throws = inaccessibleObject
	p.Provider, p.Symbol, p.Severity = c.findClosedTarget(call)
	if p.Provider == nil {
		return p, false
	}
	d := c.newDenial("open", call.Class, p.Provider)
	p.Detail, p.Cause, p.Advice = deniedAccess.With(access{call.Name, d}), closedPackage.With(d), d.formatAdvice()
	switch {
	case c.permitsIllegalAccess(call.Class, p.Provider):
		p.Detail, p.Cause = permittedAccess.With(access{call.Name, d}), finding.Detail{}
		p.Severity, p.Failure.Throws = config.Note, ""
	case call.Name == "trySetAccessible":
		p.Severity, p.Failure.Throws = config.Note, ""
	case call.Name == "privateLookupIn":
		p.Failure.Throws = illegalAccess
	}
	return p, true
}

// findClosedTarget returns the first class whose closed package call may need to be open, or nil. The severity is
// Warning if only some values of the operand need such a package.
func (c checker) findClosedTarget(call *constprop.Operation) (target *graph.Class, symbol string, _ config.Severity) {
	if name, ok := call.GetOperand(0).GetClassName(); ok && !c.isOpen(call.Class, c.Graph.LoadClass(name)) {
		return c.Graph.LoadClass(name), classfile.ToBinaryName(name), config.Error
	}
	severity := config.Error
	for _, origin := range c.evaluator.ListOrigins(call.GetOperand(0)) {
		class, originSymbol, originSeverity := c.findTarget(call, origin)
		if class == nil || c.isOpen(call.Class, class) {
			severity = config.Warning
			continue
		}
		target, symbol, severity = cmp.Or(target, class), cmp.Or(symbol, originSymbol), min(severity, originSeverity)
	}
	return target, symbol, severity
}

// findTarget returns the class whose package call needs to be open for the member from origin, or nil. The severity is
// Warning if the member is not known, since a public one is accessible.
func (c checker) findTarget(call, origin *constprop.Operation) (_ *graph.Class, symbol string, _ config.Severity) {
	if origin.Op == classfile.AALoad {
		origin = origin.GetOperand(0).Source
	}
	if origin == nil || origin.Owner != "java/lang/Class" {
		return nil, "", 0
	}
	if l := origin.Lookup; l != nil && l.Class != nil {
		isAccessible := func(m graph.Member) bool { return c.isAccessible(call.Class, m) }
		switch {
		case l.Result == constprop.NotFound, l.Result == constprop.Found && isAccessible(l.Member):
			return nil, "", 0
		case l.Result == constprop.Found:
			return l.Member.Class, operations.FormatLookup(l), config.Error
		case l.Member.Exists(): // the parameter types are unknown
			if slices.ContainsFunc(l.Member.Class.FindMembersByName(l.Member.Key), isAccessible) {
				return nil, "", 0
			}
			return l.Member.Class, l.Member.Class.String() + "." + l.Name, config.Error
		}
	}
	name, ok := origin.GetOperand(0).GetClassName()
	if !ok || !strings.HasPrefix(origin.Name, "getDeclared") {
		return nil, "", 0
	}
	return c.Graph.LoadClass(name), classfile.ToBinaryName(name), config.Warning
}
