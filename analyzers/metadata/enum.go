package metadata

import (
	"slices"
	"strings"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/internal/message"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
)

const (
	enumClass = "java/lang/Enum"
	enumMap   = "java/util/EnumMap"
	enumSet   = "java/util/EnumSet"
)

var missingValues = message.NewDeclarationKind("enum-without-values",
	"enum %[2]s has no public static values() in %[3]s, which %[4]s calls by reflection")

// lacksValuesMethod reports whether c is an enum for which Class.getEnumConstants returns null.
func lacksValuesMethod(c *graph.Class) bool {
	if !c.HasAnyKnownFlag(classfile.Enum) || c.Super == nil || c.Super.Name != enumClass {
		return false
	}
	return !slices.ContainsFunc(c.FindMembersByName(summary.SigOf("values", "()V")), func(m graph.Member) bool {
		return m.HasAnyKnownFlag(classfile.Public) && m.HasAnyKnownFlag(classfile.Static)
	})
}

func (k checker) checkEnum(call *constprop.Operation) {
	enum, operand := k.suspect, call.GetOperand(0)
	var throws string
	switch {
	case !lacksValuesMethod(enum):
		return
	case call.Owner == enumMap:
		operand = call.GetOperand(1)
		throws = "java/lang/NullPointerException"
	case call.Owner == enumSet:
		throws = "java/lang/ClassCastException"
	case call.Name == "valueOf":
		if name, _ := call.Class.ReadBody().GetMemberNames(call.Member); call.Class == enum && name == "valueOf" {
			return // the compiler generates this one, so only its callers count
		}
		throws = "java/lang/IllegalArgumentException"
	}
	isEnumValue := operand.Source != nil &&
		classfile.ParseReturnType(operand.Source.Descriptor) == classfile.ToDescriptor(enum.Name)
	callsOwnValueOf := call.Owner == enum.Name && strings.HasPrefix(call.Descriptor, "("+classfile.StringType+")")
	if k.loadConstantClass(operand) != enum && !isEnumValue && !callsOwnValueOf {
		return
	}
	readerName := classfile.ToBinaryName(call.Owner)
	if call.Name == "valueOf" {
		readerName = "java.lang.Enum"
	}
	p := newProblem(call, enum.String(), throws,
		missingValues.With(message.Declaration{Origin: message.GetOrigin(enum), OtherClass: readerName}))
	if throws == "" {
		p.Severity = config.Warning // getEnumConstants returns null
	}
	classes.Report(k.pass, p)
}
