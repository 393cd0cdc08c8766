package metadata

import (
	"fmt"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/classfile"
	"tass/classfile/summary"
	"tass/driver/finding"
)

const (
	intUpdater       = "java/util/concurrent/atomic/AtomicIntegerFieldUpdater"
	longUpdater      = "java/util/concurrent/atomic/AtomicLongFieldUpdater"
	referenceUpdater = "java/util/concurrent/atomic/AtomicReferenceFieldUpdater"
)

var invalidUpdaterField = finding.NewKind("invalid-updater-field", func(reason string, c finding.Context) string {
	return fmt.Sprintf("field %s, which a field updater looks up, %s", c.Symbol, reason)
})

func (k checker) checkFieldUpdater(call *constprop.Operation) {
	const volatile = classfile.Bridge // the flags share a bit (JVMS 4.5, 4.6)
	fieldType, nameOperand, typeError := "", call.GetOperand(1), "java/lang/IllegalArgumentException"
	switch call.Owner {
	case intUpdater:
		fieldType = "I"
	case longUpdater:
		fieldType = "J"
	case referenceUpdater:
		if descriptor, isConstant := call.GetOperand(1).GetTypeDescriptor(); isConstant {
			fieldType = descriptor
		}
		nameOperand = call.GetOperand(2)
		typeError = "java/lang/ClassCastException"
	}
	owner := k.loadConstantClass(call.GetOperand(0))
	name, isConstant := nameOperand.GetString()
	if owner == nil || !isConstant {
		return
	}
	report := func(throws, reason string) {
		classes.Report(k.pass, newProblem(call, owner.String()+"."+name, throws, invalidUpdaterField.With(reason)))
	}
	switch fields := owner.FindMembersByName(summary.SigOf(name, "I")); {
	case len(fields) == 0:
		report("java/lang/RuntimeException", "does not exist")
	case fieldType != "" && !owner.FindDeclared(summary.SigOf(name, fieldType)).Exists():
		report(typeError, "does not have the type "+classfile.FormatType(fieldType))
	case len(fields) == 1 && (fields[0].HasNoKnownFlags(volatile) || fields[0].HasAnyKnownFlag(classfile.Static)):
		report("java/lang/IllegalArgumentException", "is not a volatile instance field")
	}
}
