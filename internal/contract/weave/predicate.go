package weave

import (
	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
	"tass/internal/contract/predicate"
)

// emitPredicateCall calls the synthetic method of p with its variables. One that does not exist, such as result after
// an exception, is passed as zero. Unless the method reports, and so embeds its site, all hooks of the class share it.
func (f *helper) emitPredicateCall(
	p *predicate.Predicate, result string, reports bool, body func(*helper, *predicate.Generator),
) {
	var parameters variables
	for _, v := range p.Variables {
		parameters.addLocal(v, classfile.Local{Type: v.Type})
		f.emitLoadOrZero(v, v.Type)
	}
	key := predicateKey{p, f.isInReceiverClass()}
	if _, isKnown := f.predicates[key]; !isKnown || reports {
		f.predicates[key] = f.defineHelper(parameters, result, func(f *helper) {
			g := f.newGenerator(f.Assembler)
			for _, v := range p.Variables {
				g.Variables[v] = f.vars.getLocal(v)
			}
			body(f, g)
		})
	}
	f.EmitMemberRef(f.predicates[key])
}

// predicateKey determines the bytecode of a predicate's method.
type predicateKey struct {
	*predicate.Predicate
	isInReceiverClass bool
}

// emitSuspend disables checks for a predicate that calls methods. The emitted code returns zero if they are
// already disabled. The result emits the code that enables them again.
func (f *helper) emitSuspend(p *predicate.Predicate, result string) (resume func()) {
	if !p.HasCalls {
		return func() {}
	}
	f.EmitInvokeStatic(abi.ThreadContext, "suspendChecks", "()"+contextType)
	f.EmitDup()
	context := f.StoreNewLocal()
	f.emitSkipIf(classfile.IfNonNull, func() { f.emitReturnZero(result) })
	return func() {
		f.EmitLoad(context)
		f.EmitInvokeStatic(abi.ThreadContext, "resumeChecks", "("+contextType+")V")
	}
}

func (f *helper) emitReturnZero(t string) {
	if t != "V" {
		f.EmitZero(t)
	}
	f.EmitReturn(t)
}

// emitNewFailure replaces the exception or null on top of the stack with a ClauseFailure.
func (f *helper) emitNewFailure(c *plan.Check, g *predicate.Generator) {
	var names, sources []string
	for _, w := range g.Captures {
		names = append(names, w.Text)
		sources = append(sources, w.Source)
	}
	c.Clause.AppendList(names).AppendList(sources).EmitPush(f.Assembler)
	if g.EvaluatedMask != nil {
		f.EmitLoad(*g.EvaluatedMask)
	} else {
		f.EmitInt(0)
	}
	f.EmitInvokeStatic(abi.ClauseFailure, "createFailure",
		"("+classfile.ThrowableType+classfile.StringType+"I)"+failureType)
	for _, w := range g.Captures {
		f.EmitLoad(w.Local)
		g.EmitBox(w.Type)
		f.EmitInvokeVirtual(abi.ClauseFailure, "addValue", "("+classfile.ObjectType+")"+failureType)
	}
}

// emitEvaluation pushes the ClauseFailure of c, or null if it holds.
func (f *helper) emitEvaluation(c *plan.Check) {
	f.emitPredicateCall(c.Predicate, failureType, false, func(f *helper, g *predicate.Generator) {
		var passed, failed edit.Label
		resume := f.emitSuspend(c.Predicate, failureType)
		thrown := f.NewLocal(classfile.ThrowableType)
		g.EvaluatedMask = new(f.NewLocal("I"))
		f.EmitTry(func() {
			c.EmitJumpIfFalse(g, &failed)
			f.EmitJump(classfile.Goto, &passed)
		})
		f.EmitStore(thrown)
		f.BindLabel(&failed)
		resume()
		f.EmitLoad(thrown)
		f.emitNewFailure(c, g)
		f.EmitReturn(failureType)
		f.BindLabel(&passed)
		resume()
		f.emitReturnZero(failureType)
	})
}

// emitSample pushes bit if c holds, and otherwise zero. An exception in c is a violation.
func (f *helper) emitSample(c *plan.Check, bit int) {
	f.emitPredicateCall(c.Predicate, "I", true, func(f *helper, g *predicate.Generator) {
		var passed, failed edit.Label
		resume := f.emitSuspend(c.Predicate, "I")
		f.EmitTry(func() {
			c.EmitJumpIfFalse(g, &failed)
			f.EmitJump(classfile.Goto, &passed)
		})
		resume()
		f.emitNewFailure(c, g)
		f.emitReport(f.StoreNewLocal(), "", blameMethod, nil)
		f.emitReturnZero("I")
		f.BindLabel(&failed)
		resume()
		f.emitReturnZero("I")
		f.BindLabel(&passed)
		resume()
		f.EmitInt(bit)
		f.EmitReturn("I")
	})
}

// emitValue pushes the boxed value of c. If c throws it pushes null, after a violation if reports is true.
func (f *helper) emitValue(c *plan.Check, reports bool) {
	const result = classfile.ObjectType
	if v, isVariable := c.FindVariable(); isVariable {
		f.emitLoadOrZero(v, result)
		return
	}
	f.emitPredicateCall(c.Predicate, result, reports, func(f *helper, g *predicate.Generator) {
		resume := f.emitSuspend(c.Predicate, result)
		f.EmitTry(func() {
			c.EmitBoxed(g)
			resume()
			f.EmitReturn(result)
		})
		resume()
		if reports {
			f.emitNewFailure(c, g)
			f.emitReport(f.StoreNewLocal(), "", blameMethod, nil)
		}
		f.emitReturnZero(result)
	})
}

// emitSnapshot returns the value of an old(...) of p, or a placeholder for its exception.
func (f *helper) emitSnapshot(p *binding, v predicate.Variable) {
	f.emitIfApplies(p, func() {
		g := f.newGenerator(f.Assembler)
		for _, used := range v.Old.Variables {
			g.Variables[used] = f.vars.getLocal(used)
		}
		resume := f.emitSuspend(v.Old, v.Type)
		f.EmitTry(func() {
			v.Old.EmitSnapshot(g)
			resume()
			f.EmitReturn(v.Type)
		})
		resume()
		captureMethods := map[string]string{"J": "captureOldIntFailure", classfile.ObjectType: "captureOldFailure"}
		f.EmitInvokeStatic(abi.ClauseFailure, captureMethods[v.Type], "("+classfile.ThrowableType+")"+v.Type)
		f.EmitReturn(v.Type)
	})
	f.emitReturnZero(v.Type)
}
