package weave

import (
	"tass/classfile"
	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
	"tass/internal/contract/predicate"
)

func (f *helper) emitInvariants(phaseSuffix string, party blame) {
	if !f.hasInvariants() || f.suspendsOnly {
		return
	}
	f.emitUnless(outermostKey{}, classfile.IfNull, func() {
		for _, p := range f.bindings {
			if len(p.invariants) > 0 {
				f.emitIfApplies(p, func() { f.emitInvariantChecks(p.Contract, phaseSuffix, party) })
			}
		}
	})
}

// emitInvariantChecks reports each invariant of contract that is false. If the class has a lock, one that is false
// without it is evaluated again under it, so that the program's locking is unchanged while invariants hold.
func (f *helper) emitInvariantChecks(contract *plan.Contract, phaseSuffix string, party blame) {
	failure := f.getFailureLocal()
	for _, c := range contract.Invariants {
		f.emitEvaluation(c)
		f.EmitStore(failure)
		if contract.Lock != nil {
			f.EmitLoad(failure)
			f.emitSkipIf(classfile.IfNull, func() {
				f.EmitLoad(f.vars.getLocal(predicate.Self))
				f.EmitMemberRef(f.defineHelper(newSelfParameter(), failureType, func(f *helper) {
					f.emitLockedEvaluation(c, contract.Lock)
				}))
				f.EmitStore(failure)
			})
		}
		f.emitReport(failure, phaseSuffix, party, contract)
	}
}

// emitLockedEvaluation returns the failure of c under lock. It returns null if the invariant is suspended, or if a
// lock of java.util.concurrent is not available.
func (f *helper) emitLockedEvaluation(c *plan.Check, lock *plan.Lock) {
	emitOutermostLookup(f.Assembler, &f.vars)
	f.emitSkipIf(classfile.IfNonNull, func() { f.emitReturnZero(failureType) })
	f.emitValue(lock.Check, false)
	f.EmitDup()
	object := f.StoreNewLocal()
	f.emitSkipIf(classfile.IfNonNull, func() {
		f.emitEvaluation(c)
		f.EmitReturn(failureType)
	})
	f.EmitLoad(object)
	release := func() {
		f.EmitLoad(object)
		f.Emit(classfile.MonitorExit, 1)
	}
	if lock.IsMonitor {
		f.Emit(classfile.MonitorEnter, 1)
	} else {
		const lockClass = "java/util/concurrent/locks/Lock"
		f.EmitInvokeStatic(abi.InvariantLock, "acquireLock", "("+classfile.ObjectType+")L"+lockClass+";")
		f.EmitDup()
		acquired := f.StoreNewLocal()
		f.emitSkipIf(classfile.IfNonNull, func() { f.emitReturnZero(failureType) })
		release = func() {
			f.EmitLoad(acquired)
			f.EmitMemberRef(classfile.Reference{
				Op: classfile.InvokeInterface, Owner: lockClass, Name: "unlock", Descriptor: "()V", Interface: true,
			})
		}
	}
	f.emitTryFinally(failureType, func() { f.emitEvaluation(c) }, release)
}
