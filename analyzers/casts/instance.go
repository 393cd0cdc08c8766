package casts

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/internal/message"
	"tass/analyzers/internal/operations"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/driver/finding"
)

const classClass = "java/lang/Class"

var instanceMethods = operations.NewMethods(
	[]string{classClass, "java/lang/reflect/Constructor"}, "newInstance", "asSubclass")

type instanceTypes struct {
	Origin message.Origin `identity:"-"`
	Cast   string
}

var instanceCast = finding.NewKind("reflected-instance-cast", func(a instanceTypes, c finding.Context) string {
	return fmt.Sprintf("class %s in %s is loaded by name and cast to %s, which is not its supertype",
		c.Symbol, a.Origin, a.Cast)
})

// checkInstanceCasts checks the subtype relations that the compiler could not, since it saw only a class name.
func checkInstanceCasts(pass *analysis.Pass) {
	isClassLookup := func(l *constprop.Lookup) bool { return l.Name == "" && l.Result == constprop.Found }
	for c := range operations.FindClassesWithLookup(pass, instanceMethods, isClassLookup) {
		for call := range operations.Find(pass, c, instanceMethods.MatchOperation) {
			if actual := findReflectedClass(pass, call); actual != nil && actual.HasClassFile() {
				checkInstanceUses(pass, call, actual)
			}
		}
	}
}

// findReflectedClass returns the class that the receiver of call is, or whose constructor it is, or nil.
func findReflectedClass(pass *analysis.Pass, call *constprop.Operation) *graph.Class {
	if name, ok := call.GetOperand(0).GetClassName(); ok {
		return call.Class.Loader.FindClass(name)
	}
	origin := constprop.Of(pass).FindOrigin(call.GetOperand(0))
	if origin == nil || origin.Lookup == nil || origin.Lookup.Result == constprop.NotFound {
		return nil
	}
	return origin.Lookup.Class
}

// checkInstanceUses checks call if it is Class.asSubclass, and otherwise each cast of its result.
func checkInstanceUses(pass *analysis.Pass, call *constprop.Operation, actual *graph.Class) {
	if call.Name == "asSubclass" {
		if name, ok := call.GetOperand(1).GetClassName(); ok {
			checkInstanceCast(pass, call, actual, name)
		}
		return
	}
	for _, o := range constprop.Of(pass).ListOperations(call.Position) {
		if o.Op == classfile.CheckCast && o.GetOperand(0).Source == call {
			checkInstanceCast(pass, o, actual, o.Owner)
		} else if name, ok := o.GetOperand(0).GetClassName(); ok && o.IsCallOf(classClass, "cast") &&
			o.GetOperand(1).Source == call {
			checkInstanceCast(pass, o, actual, name)
		}
	}
}

func checkInstanceCast(pass *analysis.Pass, cast *constprop.Operation, actual *graph.Class, expectedName string) {
	expected := cast.Class.Loader.FindClass(expectedName)
	// The analyzer loaders reports a cast to another loader's copy of a supertype.
	if expected == nil || !actual.IsProvablyNotSubtypeOf(expected) || actual.FindOtherCopy(expected) != nil ||
		followsTypeTest(pass, cast, expectedName) {
		return
	}
	p := newProblem(cast, actual.String())
	p.Provider = actual
	p.Detail = instanceCast.With(instanceTypes{message.GetOrigin(actual), expected.String()})
	p.Advice = "use a version of the class that has this supertype"
	classes.Report(pass, p)
}
